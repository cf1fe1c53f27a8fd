// Matrices and geometry, as arithmetic on vectors. Sums of products run from the last term to the first.

import {
  apply,
  assemble,
  choose,
  converted,
  fma,
  gathered,
  like,
  minus,
  negated,
  over,
  part,
  plus,
  scaled,
  times,
} from '../../ir/builder';
import { allComponents } from '../../ir/components';
import { NONE, Node, opOf, typeOf } from '../../ir/nodes';
import { swizzle } from '../../ir/vectors';
import { Op } from '../../shared/ops';
import {
  columnOf,
  columnsOf,
  isFloat,
  isMatrix,
  isScalar,
  isVector,
  lanesOf,
  matrixOf,
  scalarOf,
} from '../../shared/types';

/** `NONE` for any other operation. */
export function expandLinearAlgebra(node: Node, a: Node, b: Node, c: Node): Node {
  const type = typeOf(node);
  switch (opOf(node)) {
    case Op.Add:
    case Op.Sub:
    case Op.Mul:
    case Op.MatrixCompMult:
      if (!isMatrix(type)) return NONE;
      for (let i = 0; i < columnsOf(type); i++)
        gathered.push(apply(opOf(node) === Op.MatrixCompMult ? Op.Mul : opOf(node), part(a, i), part(b, i)));
      return assemble(type);
    case Op.Negate:
      return isMatrix(type) ? scaledMatrix(a, like(a, -1)) : NONE;
    case Op.OuterProduct:
      for (let i = 0; i < columnsOf(type); i++) gathered.push(times(a, part(b, i)));
      return assemble(type);
    case Op.MatrixMul:
      if (isVector(typeOf(a))) return combine(transposed(b), a);
      if (isVector(typeOf(b))) return combine(a, b);
      for (let i = 0; i < columnsOf(type); i++) gathered.push(combine(a, part(b, i)));
      return assemble(type);
    case Op.Transpose:
      return transposed(a);
    case Op.Determinant:
      return minor(a, allComponents(lanesOf(typeOf(a))), allComponents(lanesOf(typeOf(a))));
    case Op.Inverse:
      return inverse(a);
    case Op.Dot:
      return dot(a, b);
    case Op.Length:
      return length(a);
    case Op.Distance:
      return length(minus(a, b));
    case Op.Normalize:
      return isScalar(type) ? apply(Op.Sign, a) : times(a, apply(Op.InverseSqrt, dot(a, a)));
    case Op.Cross: {
      const second = negated(times(rotated(node, a, 2), rotated(node, b, 1)));
      return fma(rotated(node, a, 1), rotated(node, b, 2), second);
    }
    case Op.Reflect:
      return fma(negated(b), scaled(dot(a, b), 2), a);
    case Op.FaceForward:
      return choose(apply(Op.Less, dot(c, b), like(a, 0)), a, negated(a));
    case Op.Refract:
      return refracted(a, b, converted(c, scalarOf(type)));
  }
  return NONE;
}

function rotated(place: Node, vector: Node, by: i32): Node {
  return swizzle(place, vector, by === 1 ? 0b001001 : 0b010010, 3);
}

function addProduct(a: Node, b: Node, sum: Node): Node {
  if (sum === NONE) return times(a, b);
  return isFloat(typeOf(a)) ? fma(a, b, sum) : plus(sum, times(a, b));
}

function dot(a: Node, b: Node): Node {
  let sum = NONE;
  for (let i = lanesOf(typeOf(a)) - 1; i >= 0; i--) sum = addProduct(part(a, i), part(b, i), sum);
  return sum;
}

function length(vector: Node): Node {
  return isScalar(typeOf(vector)) ? apply(Op.Abs, vector) : apply(Op.Sqrt, dot(vector, vector));
}

/** The sum of the columns, each times its weight. */
function combine(matrix: Node, weights: Node): Node {
  let sum = NONE;
  for (let i = columnsOf(typeOf(matrix)) - 1; i >= 0; i--) sum = addProduct(part(matrix, i), part(weights, i), sum);
  return sum;
}

function scaledMatrix(matrix: Node, factor: Node): Node {
  for (let i = 0; i < columnsOf(typeOf(matrix)); i++) gathered.push(times(part(matrix, i), factor));
  return assemble(typeOf(matrix));
}

function transposed(matrix: Node): Node {
  const type = typeOf(matrix);
  const result = matrixOf(scalarOf(type), lanesOf(type), columnsOf(type));
  for (let row = 0; row < lanesOf(type); row++) {
    for (let column = 0; column < columnsOf(type); column++) gathered.push(part(part(matrix, column), row));
    gathered.push(assemble(columnOf(result)));
  }
  return assemble(result);
}

/** The determinant of the columns and rows whose bits are set. Value numbering shares what repeats. */
function minor(matrix: Node, columns: i32, rows: i32): Node {
  const column = part(matrix, ctz(columns));
  if (popcnt(columns) === 1) return part(column, ctz(rows));
  let sum = NONE;
  for (let rest = rows, term = 0; rest !== 0; rest &= rest - 1, term++) {
    const product = times(part(column, ctz(rest)), minor(matrix, columns & (columns - 1), rows & ~(1 << ctz(rest))));
    sum = term === 0 ? product : term & 1 ? minus(sum, product) : plus(sum, product);
  }
  return sum;
}

function inverse(matrix: Node): Node {
  const type = typeOf(matrix);
  const all = allComponents(lanesOf(type));
  for (let column = 0; column < lanesOf(type); column++) {
    for (let row = 0; row < lanesOf(type); row++) {
      const cofactor = minor(matrix, all & ~(1 << row), all & ~(1 << column));
      gathered.push((row + column) & 1 ? negated(cofactor) : cofactor);
    }
    gathered.push(assemble(columnOf(type)));
  }
  const adjugate = assemble(type);
  return scaledMatrix(adjugate, over(like(matrix, 1), minor(matrix, all, all)));
}

function refracted(incident: Node, normal: Node, ratio: Node): Node {
  const one = like(ratio, 1);
  const zero = like(ratio, 0);
  const cosine = dot(normal, incident);
  const k = fma(negated(ratio), times(ratio, fma(negated(cosine), cosine, one)), one);
  const along = fma(ratio, cosine, apply(Op.Sqrt, k));
  const result = fma(negated(along), normal, times(ratio, incident));
  return choose(apply(Op.Less, k, zero), zero, result);
}

// Operations that mix the components of vectors and matrices. Each reads the operand slots and fills the result.
import { Op } from '../../shared/ops';
import { columnsOf, isFloat, isVector, lanesOf, scalarOf, Type } from '../../shared/types';
import { isDemanded } from './faults';
import { floatOperation, integerOperation, roundTo } from './scalars';
import { get, put, RESULT } from './values';

let scalar: Type = Type.F32;

function apply(op: Op, a: f64, b: f64): f64 {
  return isFloat(scalar) ? floatOperation(op, scalar, a, b, 0) : integerOperation(op, scalar, a, b, 0, 0);
}

function times(a: f64, b: f64): f64 {
  return apply(Op.Mul, a, b);
}

function minus(a: f64, b: f64): f64 {
  return apply(Op.Sub, a, b);
}

function dot(left: i32, right: i32, lanes: i32): f64 {
  let sum = 0.0;
  for (let i = 0; i < lanes; i++) sum = apply(Op.Add, sum, times(get(left, i), get(right, i)));
  return sum;
}

function length(slot: i32, lanes: i32): f64 {
  return lanes === 1 ? abs(get(slot, 0)) : roundTo(scalar, sqrt(dot(slot, slot, lanes)));
}

/** Returns whether it knows the opcode. */
export function evaluateLinearAlgebra(op: Op, first: Type, second: Type): bool {
  scalar = scalarOf(first);
  const lanes = lanesOf(first);
  switch (op) {
    case Op.Dot:
      put(RESULT, 0, dot(0, 1, lanes));
      return true;
    case Op.Length:
      put(RESULT, 0, length(0, lanes));
      return true;
    case Op.Distance:
      for (let i = 0; i < lanes; i++) put(0, i, minus(get(0, i), get(1, i)));
      put(RESULT, 0, length(0, lanes));
      return true;
    case Op.Normalize:
      for (let i = 0; i < lanes; i++) put(RESULT, i, apply(Op.Div, get(0, i), length(0, lanes)));
      return true;
    case Op.Cross:
      for (let i = 0; i < 3; i++) {
        const j = (i + 1) % 3;
        const k = (i + 2) % 3;
        put(RESULT, i, minus(times(get(0, j), get(1, k)), times(get(0, k), get(1, j))));
      }
      return true;
    case Op.Reflect:
      for (let i = 0; i < lanes; i++) put(RESULT, i, minus(get(0, i), times(times(2, dot(0, 1, lanes)), get(1, i))));
      return true;
    case Op.FaceForward:
      for (let i = 0; i < lanes; i++) put(RESULT, i, dot(1, 2, lanes) < 0 ? get(0, i) : -get(0, i));
      return !isNaN(dot(1, 2, lanes));
    case Op.Refract:
      refract(lanes, get(2, 0));
      return true;
    case Op.Transpose:
      for (let i = 0; i < lanes * columnsOf(first); i++)
        put(RESULT, (i % lanes) * columnsOf(first) + i / lanes, get(0, i));
      return true;
    case Op.Determinant:
      put(RESULT, 0, minor(lanes, 0, 0));
      return true;
    case Op.Inverse:
      for (let i = 0; i < lanes * lanes; i++) put(RESULT, i, inverseAt(lanes, i / lanes, i % lanes));
      // GPUs take other steps, whose rounding can matter a great deal.
      return isDemanded();
    case Op.OuterProduct:
      multiply(lanes, 1, lanesOf(second));
      return true;
    case Op.MatrixCompMult:
      for (let i = 0; i < lanes * columnsOf(first); i++) put(RESULT, i, times(get(0, i), get(1, i)));
      return true;
    case Op.MatrixMul:
      multiply(isVector(first) ? 1 : lanes, lanesOf(second), columnsOf(second));
      return true;
  }
  return false;
}

function refract(lanes: i32, ratio: f64): void {
  const cosine = dot(0, 1, lanes);
  const k = minus(1, times(times(ratio, ratio), minus(1, times(cosine, cosine))));
  const along = k < 0 ? 0 : apply(Op.Add, times(ratio, cosine), roundTo(scalar, sqrt(k)));
  for (let i = 0; i < lanes; i++) put(RESULT, i, k < 0 ? 0 : minus(times(ratio, get(0, i)), times(along, get(1, i))));
}

/** By Cramer's rule. */
function inverseAt(size: i32, column: i32, row: i32): f64 {
  const cofactor = minor(size, 0, 1 << column, row);
  return apply(Op.Div, (column + row) & 1 ? -cofactor : cofactor, minor(size, 0, 0));
}

/** The determinant of the columns from `column` on, without the rows in the bit set and the column `leftOut`. */
function minor(size: i32, column: i32, rowsTaken: i32, leftOut: i32 = -1): f64 {
  if (column === leftOut) column++;
  if (column === size) return 1;
  let sum = 0.0;
  let op = Op.Add;
  for (let row = 0; row < size; row++) {
    if (rowsTaken & (1 << row)) continue;
    sum = apply(op, sum, times(get(0, column * size + row), minor(size, column + 1, rowsTaken | (1 << row), leftOut)));
    op = op === Op.Add ? Op.Sub : Op.Add;
  }
  return sum;
}

function multiply(rows: i32, inner: i32, columns: i32): void {
  for (let i = 0; i < rows * columns; i++) {
    let sum = 0.0;
    for (let k = 0; k < inner; k++)
      sum = apply(Op.Add, sum, times(get(0, k * rows + (i % rows)), get(1, (i / rows) * inner + k)));
    put(RESULT, i, sum);
  }
}

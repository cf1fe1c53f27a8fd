// NVIDIA's OpenGL driver 387.92 miscompiles the sum of a float vector and a scalar, and a vector that is constructed
// from nothing but a scalar product or quotient. This does all three on vectors. Nothing may run after it.

import { before, emit, part, widened } from '../ir/builder';
import { replace } from '../ir/edit';
import { NONE, Node, next, operand, operandCount, opOf, previous, setOperand, typeOf } from '../ir/nodes';
import { Op } from '../shared/ops';
import { isFloat, isScalar, isVector, lanesOf, Type, vectorOf } from '../shared/types';
import { SideTable } from '../support/side-table';

/** By scalar product or quotient that becomes a vector, the most lanes that a user wants. */
const wantedLanes = new SideTable();
/** By the scalar that has taken a product's place, the vector whose first component it is. */
const vectors = new SideTable();

export function vectorizeVectorScalar(): bool {
  findWidenedProducts();
  vectors.clear();
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    before(node);
    if (opOf(node) === Op.Splat) {
      if (vectors[unconverted(operand(node, 0))] === NONE) continue;
      replace(node, asVector(operand(node, 0), lanesOf(typeOf(node))));
    } else if (isVectorSum(node)) {
      if (typeOf(operand(node, 0)) === typeOf(operand(node, 1))) continue;
      for (let i = 0; i < 2; i++) setOperand(node, i, asVector(operand(node, i), lanesOf(typeOf(node))));
    } else if (wantedLanes[node] !== 0) {
      widenProduct(node, wantedLanes[node]);
    } else continue;
    progress = true;
  }
  return progress;
}

function isVectorSum(node: Node): bool {
  return opOf(node) === Op.Add && isVector(typeOf(node)) && isFloat(typeOf(node));
}

/** A constructor converts its argument, so `ivec2(int(a * b))` is the pattern too. */
function unconverted(value: Node): Node {
  return opOf(value) === Op.Convert ? operand(value, 0) : value;
}

/** Backwards, so that a product that is widened has those among its operands widened too. */
function findWidenedProducts(): void {
  wantedLanes.clear();
  for (let node = previous(NONE); node !== NONE; node = previous(node)) {
    const lanes = opOf(node) === Op.Splat || isVectorSum(node) ? lanesOf(typeOf(node)) : wantedLanes[node];
    for (let i = 0; lanes > 0 && i < operandCount(node); i++) {
      const source = unconverted(operand(node, i));
      const isProduct = opOf(source) === Op.Mul || opOf(source) === Op.Div;
      if (isProduct && typeOf(source) === Type.F32) wantedLanes[source] = max(wantedLanes[source], lanes);
    }
  }
}

function widenProduct(product: Node, lanes: i32): void {
  const left = asVector(operand(product, 0), lanes);
  const right = asVector(operand(product, 1), lanes);
  const vector = emit(opOf(product), typeOf(left), left, right);
  const scalar = part(vector, 0);
  vectors[scalar] = vector;
  replace(product, scalar);
}

function asVector(value: Node, lanes: i32): Node {
  if (!isScalar(typeOf(value))) return value;
  const type = vectorOf(typeOf(value), lanes);
  const vector = vectors[value];
  // A swizzle whose immediate is 0 repeats the first component.
  if (vector !== NONE) return typeOf(vector) === type ? vector : emit(Op.Swizzle, type, vector);
  if (vectors[unconverted(value)] === NONE) return widened(value, type);
  return emit(Op.Convert, type, asVector(unconverted(value), lanes));
}

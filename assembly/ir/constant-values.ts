// Questions about the values of constants, for code to which an undefined value may as well be zero.

import { Op } from '../shared/ops';
import { isFloat, isVector, Type } from '../shared/types';
import { bitsOf } from './constants';
import { immediateOf, Node, operand, operandCount, opOf, typeOf } from './nodes';

export function isZeroOrUndef(node: Node): bool {
  const op = opOf(node);
  if (op !== Op.Composite) return op === Op.Zero || op === Op.Undef || (op === Op.Const && bitsOf(node) === 0);
  for (let i = 0; i < operandCount(node); i++) if (!isZeroOrUndef(operand(node, i))) return false;
  return true;
}

/** The one scalar in every lane of a constant vector, or else the node itself. */
export function unsplat(node: Node): Node {
  if (opOf(node) !== Op.Composite || !isVector(typeOf(node))) return node;
  for (let i = 1; i < operandCount(node); i++) if (operand(node, i) !== operand(node, 0)) return node;
  return operand(node, 0);
}

/** The number that an `Op.Const` of up to 32 bits stands for. A bool is 0 or 1. */
export function scalarValueOf(constant: Node): f64 {
  const bits = immediateOf(constant);
  if (isFloat(typeOf(constant))) return reinterpret<f32>(bits);
  return typeOf(constant) === Type.U32 ? <f64>(<u32>bits) : <f64>bits;
}

/** Whether the node is a constant, and each scalar in it passes the test. */
export function everyScalar(node: Node, test: (value: f64) => bool): bool {
  if (opOf(node) === Op.Const) return test(scalarValueOf(node));
  if (opOf(node) !== Op.Composite) return isZeroOrUndef(node) && test(0);
  for (let i = 0; i < operandCount(node); i++) if (!everyScalar(operand(node, i), test)) return false;
  return true;
}

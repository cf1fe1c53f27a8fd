// In the arm of an `if` that has found an integer equal to a constant, the constant takes its place.

import { isConstant } from '../../ir/constants';
import { nextMarker, terminatorOf } from '../../ir/control-flow';
import { hasOneUse, Node, next, operand, operandCount, opOf, setOperand, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { isInteger } from '../../shared/types';

/** Of a tree of `&&`s. */
const MAX_DEPTH: i32 = 4;

export function useEqualities(fn: Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.If) continue;
    const test = operand(node, 0);
    if (opOf(test) === Op.NotEqual ? substitute(test, nextMarker(node)) : assume(test, node, MAX_DEPTH))
      progress = true;
  }
  return progress;
}

function assume(test: Node, arm: Node, depth: i32): bool {
  if (opOf(test) !== Op.And || depth === 0) return opOf(test) === Op.Equal && substitute(test, arm);
  const progress = assume(operand(test, 0), arm, depth - 1);
  return assume(operand(test, 1), arm, depth - 1) || progress;
}

function substitute(comparison: Node, arm: Node): bool {
  const value = operand(comparison, 0);
  const constant = operand(comparison, 1);
  if (opOf(constant) !== Op.Const || !isInteger(typeOf(value)) || isConstant(value) || hasOneUse(value)) return false;
  let progress = false;
  // The driver counts what the arm passes to a phi as used after it.
  for (let node = next(arm), last = terminatorOf(arm); node !== last; node = next(node)) {
    for (let i = 0; i < operandCount(node); i++) {
      if (operand(node, i) !== value) continue;
      setOperand(node, i, constant);
      progress = true;
    }
  }
  return progress;
}

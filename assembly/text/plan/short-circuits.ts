// Out of SSA, the only phis left stand for `&&` and `||`. Each follows an `If`, one of whose arms passes a constant.

import { isEmptyArm, markerOfPhi, nextMarker, terminatorOf } from '../../ir/control-flow';
import { immediateOf, Node, next, operand, operandCount, opOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';

export function hasPhi(end: Node): bool {
  return opOf(next(end)) === Op.Phi;
}

/** The `If`, whose condition is the left operand. */
export function branchOf(phi: Node): Node {
  return nextMarker(markerOfPhi(phi));
}

/** Whether the phi is `left || right`. Otherwise it is `left && right`, whose else arm only passes `false`. */
export function isDisjunction(phi: Node): bool {
  const otherwise = nextMarker(branchOf(phi));
  if (!isEmptyArm(otherwise)) return true;
  const value = operand(terminatorOf(otherwise), 0);
  return opOf(value) !== Op.Const || immediateOf(value) !== 0;
}

/** The arm that works out the right operand. */
export function armOfRightSide(phi: Node): Node {
  return isDisjunction(phi) ? nextMarker(branchOf(phi)) : branchOf(phi);
}

/** How many values the text of a node is made from. */
export function sideCount(node: Node): i32 {
  return opOf(node) === Op.Phi ? 2 : operandCount(node);
}

/** An operand, where a phi counts as an operator with two. */
export function sideOf(node: Node, index: i32): Node {
  if (opOf(node) !== Op.Phi) return operand(node, index);
  return operand(index === 0 ? branchOf(node) : terminatorOf(armOfRightSide(node)), 0);
}

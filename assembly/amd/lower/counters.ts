// The counters of loops, as the driver recognises them: a phi that changes by a constant step.

import { pointeeOf } from '../../analysis/memory';
import { isConstant } from '../../ir/constants';
import { inputOf, markerOfPhi, nextMarker, terminatorOf } from '../../ir/control-flow';
import { flagsOf, NONE, Node, operand, opOf, typeOf } from '../../ir/nodes';
import { countOf } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { isIntegerCast } from './build';

export function withoutIntegerCasts(value: Node): Node {
  while (isIntegerCast(value)) value = operand(value, 0);
  return value;
}

function withoutStep(value: Node): Node {
  value = withoutIntegerCasts(value);
  const op = opOf(value);
  const isStep = op === Op.Add || op === Op.Mul || op === Op.ShiftLeft || op === Op.ShiftRight;
  return isStep && isConstant(operand(value, 1)) ? withoutIntegerCasts(operand(value, 0)) : value;
}

function isCounter(value: Node, loop: Node): bool {
  if (opOf(value) !== Op.Phi || markerOfPhi(value) !== loop) return false;
  const stepped = withoutIntegerCasts(inputOf(value, terminatorOf(nextMarker(loop))));
  return stepped !== value && withoutStep(stepped) === value;
}

/** The counter that a value is, before its step or after, or `NONE`. */
export function counterIn(value: Node, loop: Node): Node {
  return isCounter(withoutStep(value), loop) ? withoutStep(value) : NONE;
}

/** The length of the array or vector that a node indexes with a bare counter, or 0. A guard hides the counter. */
export function lengthWalkedBy(node: Node, loop: Node): i32 {
  const op = opOf(node);
  if ((op !== Op.Element && op !== Op.Index) || !(flagsOf(node) & Flag.Unguarded)) return 0;
  if (!isCounter(withoutIntegerCasts(operand(node, 1)), loop)) return 0;
  return countOf(op === Op.Element ? pointeeOf(operand(node, 0)) : typeOf(operand(node, 0)));
}

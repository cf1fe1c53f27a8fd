// Takes out of a loop what is the same on each trip, if it is done before the loop can be left. That saves work, and
// costs the registers that hold it.

import { isConstant } from '../../ir/constants';
import { bodyOf, endOf, inputOf, markerOfPhi, nextInArm, nextMarker } from '../../ir/control-flow';
import { moveBefore } from '../../ir/edit';
import { is, NONE, Node, next, operand, operandCount, opOf, targetOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { SideTable } from '../../support/side-table';

/** By node, the loop that it was last found in. */
const loops = new SideTable();
const MAX_TEST_DEPTH: i32 = 8;

export function hoistInvariants(fn: Node): bool {
  let progress = false;
  loops.clear();
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node))
    if (opOf(node) === Op.Loop && hoistFrom(node)) progress = true;
  return progress;
}

function hoistFrom(loop: Node): bool {
  const end = endOf(loop);
  for (let node = loop; node !== end; node = next(node)) loops[node] = loop;
  let progress = false;
  let leads: bool = true;
  for (let node = bodyOf(loop), following = NONE; opOf(node) !== Op.Repeat; node = following) {
    following = nextInArm(node);
    if (is(node, Trait.Terminator)) {
      if (opOf(node) !== Op.Continue) break;
      following = bodyOf(nextMarker(loop));
    } else if (is(node, Trait.Marker)) {
      // The driver moves each test that leads the loop to its end, if the outcome on the first trip is known.
      const leaves = jumpsOutOf(node, loop);
      leads = leads && leaves && opOf(node) === Op.If && isKnownAtFirst(operand(node, 0), loop, MAX_TEST_DEPTH);
      if (leaves && !leads) break;
    } else if (isInvariant(node, loop)) {
      moveBefore(node, loop);
      loops[node] = NONE;
      progress = true;
    }
  }
  return progress;
}

function isInvariant(node: Node, loop: Node): bool {
  if ((!is(node, Trait.Pure) && opOf(node) !== Op.Intrinsic) || opOf(node) === Op.Phi) return false;
  for (let i = 0; i < operandCount(node); i++) if (loops[operand(node, i)] === loop) return false;
  return true;
}

function jumpsOutOf(construct: Node, loop: Node): bool {
  for (let node = construct, end = endOf(construct); node !== end; node = next(node))
    if (opOf(node) === Op.Break && targetOf(node) === endOf(loop)) return true;
  return false;
}

function isKnownAtFirst(value: Node, loop: Node, depth: i32): bool {
  if (opOf(value) === Op.Phi) return markerOfPhi(value) === loop && isConstant(inputOf(value, loop));
  if (isConstant(value) || depth === 0 || !is(value, Trait.Pure)) return isConstant(value);
  for (let i = 0; i < operandCount(value); i++) if (!isKnownAtFirst(operand(value, i), loop, depth - 1)) return false;
  return true;
}

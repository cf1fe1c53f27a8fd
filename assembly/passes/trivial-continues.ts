// Removes each `continue` that only skips the rest of a loop's body, by making that rest the other arm of its `if`.
// A loop with one way round has no phis in its continuing part, and can be unrolled.
import { nextMarker } from '../ir/control-flow';
import { mergeJumps } from '../ir/merge-jumps';
import { hasOneUse, Node, next, opOf } from '../ir/nodes';
import { Op } from '../shared/ops';

export function removeTrivialContinues(fn: Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) === Op.Loop && !hasOneUse(nextMarker(node)) && mergeJumps(node, Op.Continue, nextMarker(node)))
      progress = true;
  }
  return progress;
}

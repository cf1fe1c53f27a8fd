// Replaces a short `if` that only chooses values with selects, computing both arms.

import { hasConstantPath, isReadOnly, isShared } from '../analysis/memory';
import { inputOf, jumpsTo, lastPhiOf, nextMarker, phiCount, terminatorOf } from '../ir/control-flow';
import { insertTernary, moveRange, removeRange, replaceUses } from '../ir/edit';
import {
  firstUse,
  flagsOf,
  is,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  opOf,
  previous,
  setFlags,
  typeOf,
  userOf,
} from '../ir/nodes';
import { latencyOf } from '../ir/signatures';
import { Latency } from '../ir/terms';
import { Op, Trait } from '../shared/ops';
import { Flag } from '../shared/stream';
import { isScalarOrVector } from '../shared/types';
import { forSize } from '../support/settings';

const MAX_INSTRUCTIONS: i32 = 8;
/** Beyond this, repeating the condition is longer than the `if`. */
const MAX_SELECTS_FOR_SIZE: i32 = 2;

export function ifToSelect(fn: Node): bool {
  let progress = false;
  // At the end of each `if`, so that inner ones go first.
  for (let node = fn, end = nextMarker(fn), loops = 0; node !== end; node = next(node)) {
    loops += i32(opOf(node) === Op.Loop) - i32(opOf(node) === Op.Continuing);
    if (opOf(node) !== Op.End || opOf(nextMarker(node)) !== Op.If || !onlyChooses(nextMarker(node), node)) continue;
    if (loops > 0 && feedsDivergentSample(node)) continue;
    node = replaceWithSelects(nextMarker(node), node);
    progress = true;
  }
  return progress;
}

export function onlyChooses(branch: Node, end: Node): bool {
  if (flagsOf(branch) & Flag.DontExpand) return false;
  if (lastPhiOf(end) === NONE || (forSize() && phiCount(end) > MAX_SELECTS_FOR_SIZE)) return false;
  if (!jumpsTo(terminatorOf(branch), end) || !jumpsTo(previous(end), end)) return false;
  let instructions = 0;
  for (let node = next(branch); node !== end && instructions <= MAX_INSTRUCTIONS; node = next(node)) {
    if (opOf(node) === Op.Exit || opOf(node) === Op.Else) continue;
    if (!maySpeculate(node)) return false;
    if (latencyOf(opOf(node)) !== Latency.Free) instructions++;
  }
  for (let phi = next(end); opOf(phi) === Op.Phi; phi = next(phi)) if (!isScalarOrVector(typeOf(phi))) return false;
  return instructions <= MAX_INSTRUCTIONS;
}

/**
 * A sample that need not be uniform may stand in a loop that its neighbours have left. Its level then comes from the
 * coordinates that they still hold, which computing both arms would change.
 */
function feedsDivergentSample(end: Node): bool {
  for (let phi = next(end); opOf(phi) === Op.Phi; phi = next(phi)) {
    for (let use = firstUse(phi); use !== NONE; use = nextUse(use)) {
      const user = userOf(use);
      if (is(user, Trait.Derivative) && is(user, Trait.Texture) && flagsOf(user) & Flag.Filter) return true;
    }
  }
  return false;
}

/** The condition may be what keeps an index in range, a divisor from zero, or a load from racing. */
function maySpeculate(node: Node): bool {
  if (opOf(node) === Op.Load) {
    const pointer = operand(node, 0);
    return hasConstantPath(pointer) && (isReadOnly(pointer) || !isShared(pointer));
  }
  if (opOf(node) === Op.Index) return false;
  const mayTrap = opOf(node) === Op.Div || opOf(node) === Op.Rem;
  return (
    is(node, Trait.Pure) && !is(node, Trait.Texture | Trait.Intrinsic) && !(mayTrap && flagsOf(node) & Flag.Unguarded)
  );
}

/** Returns the last select. */
export function replaceWithSelects(branch: Node, end: Node): Node {
  const onTrue = terminatorOf(branch);
  const onFalse = previous(end);
  moveRange(next(branch), onTrue, branch);
  moveRange(next(nextMarker(branch)), onFalse, branch);
  for (let phi = next(end); opOf(phi) === Op.Phi; phi = next(phi)) {
    const choice = insertTernary(
      branch,
      Op.Select,
      typeOf(phi),
      inputOf(phi, onFalse),
      inputOf(phi, onTrue),
      operand(branch, 0),
    );
    setFlags(choice, flagsOf(phi));
    replaceUses(phi, choice);
  }
  const last = previous(branch);
  removeRange(branch, next(lastPhiOf(end)));
  return last;
}

// Moves discards to the start of the shader, where that changes nothing for other lanes.

import { bodyOf, depthChange, nextMarker } from '../../ir/control-flow';
import { moveBefore } from '../../ir/edit';
import { is, NONE, Node, next, operand, operandCount, opOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { Feature } from '../machine/chips';
import { chipHas } from '../machine/program';
import { takesDerivatives } from './images';
import { Intrinsic, imageOpcodeOf, intrinsicOf } from './intrinsics';

const isNeeded = new SideTable();
const needed = new List();

/** Takes each discard at the top level, with what it depends on, to the start: the sooner a wave ends, the better. */
export function hoistDiscards(fn: Node): bool {
  isNeeded.clear();
  let last = NONE;
  for (let node = bodyOf(fn), end = nextMarker(fn), depth = 0; node !== end; node = next(node)) {
    depth += depthChange(node);
    const isDiscard = intrinsicOf(node) === Intrinsic.DiscardIf;
    // A lane that is discarded too soon would miss its writes, or fail its neighbours.
    if (
      !isDiscard &&
      (seesNeighbours(node) || opOf(node) === Op.IntrinsicRead || is(node, Trait.Effect | Trait.Subgroup))
    )
      break;
    if (isDiscard && depth === 0 && markDependencies(node)) last = node;
  }
  if (last === NONE) return false;
  let place = bodyOf(fn);
  for (let node = place, stop = next(last), following = NONE; node !== stop; node = following) {
    following = next(node);
    if (!isNeeded[node]) continue;
    if (node === place) place = following;
    else moveBefore(node, place);
  }
  return true;
}

/** Marks nothing if there is a phi among them. */
function markDependencies(discard: Node): bool {
  needed.clear();
  needed.push(discard);
  isNeeded[discard] = 1;
  for (let done = 0; done < needed.length; done++) {
    const node = needed[done];
    if (opOf(node) === Op.Phi) {
      while (needed.length > 0) isNeeded[needed.pop()] = 0;
      return false;
    }
    for (let i = 0; i < operandCount(node); i++) {
      if (!isNeeded[operand(node, i)]) needed.push(operand(node, i));
      isNeeded[operand(node, i)] = 1;
    }
  }
  return true;
}

/** Whether it reads the other lanes of its quad, which then have to run even if they are no pixel's. */
export function needsQuad(node: Node): bool {
  const kind = intrinsicOf(node);
  if (kind === Intrinsic.Interpolate || kind === Intrinsic.FlatInput) return chipHas(Feature.AttributeRing);
  return seesNeighbours(node);
}

function seesNeighbours(node: Node): bool {
  const kind = intrinsicOf(node);
  if (kind === Intrinsic.ImageRead) return takesDerivatives(imageOpcodeOf(node));
  return (
    kind === Intrinsic.QuadPermute ||
    kind === Intrinsic.Shuffle ||
    kind === Intrinsic.Butterfly ||
    is(node, Trait.Derivative)
  );
}

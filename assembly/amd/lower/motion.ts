// Moves what is cheap to make, or only read, to where it is needed: first to a block, and then within it.

import { nextMarker } from '../../ir/control-flow';
import { moveBefore } from '../../ir/edit';
import { firstUse, is, NONE, Node, next, nextUse, operand, opOf, previous, typeOf, userOf } from '../../ir/nodes';
import { Reach, sinkWithin } from '../../passes/sink';
import { Op, Trait } from '../../shared/ops';
import { isFloat, isInteger, Type } from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { Sinking } from '../shared/passes';
import { Intrinsic, intrinsicOf, isUniformLoad } from './intrinsics';
import { requestedSinking } from './request';

/** What costs no register where it stands, or only one that is about to be used. */
function isMovable(node: Node): bool {
  const op = opOf(node);
  if (op === Op.Extract || op === Op.Bitcast || is(node, Trait.Comparison)) return true;
  if (op === Op.Not) return typeOf(node) === Type.Bool;
  if (op === Op.Convert) return isInteger(typeOf(node)) && !isFloat(typeOf(operand(node, 0)));
  const kind = intrinsicOf(node);
  if (kind >= Intrinsic.SharedConstant && kind <= Intrinsic.VertexInput) return true;
  return kind === Intrinsic.Argument || isUniformLoad(node);
}

export function sinkAsDriver(fn: Node): bool {
  return requestedSinking() !== Sinking.Off && sinkWithin(fn, reachOf);
}

function reachOf(node: Node): Reach {
  const isLoad = opOf(node) === Op.Intrinsic && intrinsicOf(node) === Intrinsic.Load;
  if (!isLoad && !isMovable(node)) return Reach.Nowhere;
  if (requestedSinking() === Sinking.IntoLoops) return Reach.IntoLoops;
  return isLoad ? Reach.WithinItsLoop : Reach.OutOfLoops;
}

export function moveToUses(fn: Node): bool {
  return moveWithinBlocks(fn, isMovable);
}

export function moveUniformLoads(fn: Node): bool {
  return moveWithinBlocks(
    fn,
    (node: Node): bool => isUniformLoad(node) || opOf(node) === Op.Extract || opOf(node) === Op.Bitcast,
  );
}

/** Nodes are ranked from the end of the function. One that moves takes the rank of the user that it stands before. */
const ranks = new SideTable();
/** By rank, the first node that has it. */
const leaders = new List();

function moveWithinBlocks(fn: Node, mayMove: (node: Node) => bool): bool {
  let progress = false;
  let blockEnd = 0;
  ranks.clear();
  leaders.clear();
  for (let node = nextMarker(fn), earlier = NONE; node !== fn; node = earlier) {
    earlier = previous(node);
    if (is(node, Trait.Marker | Trait.Terminator)) blockEnd = leaders.length;
    if (!mayMove(node)) {
      ranks[node] = leaders.length;
      leaders.push(node);
      continue;
    }
    let rank = blockEnd;
    for (let use = firstUse(node); use !== NONE; use = nextUse(use)) rank = max(rank, ranks[userOf(use)]);
    if (next(node) !== leaders[rank]) progress = true;
    moveBefore(node, leaders[rank]);
    ranks[node] = rank;
    leaders[rank] = node;
  }
  return progress;
}

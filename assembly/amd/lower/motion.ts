// Moves what is cheap to make, or only read, to where it is needed: first to a block, and then within it.

import { nextMarker } from '../../ir/control-flow';
import { moveBefore } from '../../ir/edit';
import {
  firstUse,
  is,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  previous,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { Reach, sinkWithin } from '../../passes/sink';
import { Op, Trait } from '../../shared/ops';
import { isInteger, Type } from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { Sinking } from '../shared/passes';
import { calculates, Intrinsic, intrinsicOf, isSteadyLoad, isUniformLoad, Memory, memoryOf } from './intrinsics';
import { request } from './request';

/** It is no instruction, or only moves bits. */
function isCopy(node: Node): bool {
  const op = opOf(node);
  if (is(node, Trait.Shuffle) || op === Op.Bitcast) return true;
  if (op === Op.Convert) return typeOf(operand(node, 0)) === Type.Bool && isInteger(typeOf(node));
  const kind = intrinsicOf(node);
  return kind === Intrinsic.Argument || kind === Intrinsic.SharedConstant || kind === Intrinsic.LanesBelow;
}

function isInputOrCopy(node: Node): bool {
  const kind = intrinsicOf(node);
  const isFetched = kind === Intrinsic.VertexInput && operandCount(node) > 0;
  return isCopy(node) || (kind >= Intrinsic.Interpolate && kind <= Intrinsic.VertexInput && !isFetched);
}

function isComparison(node: Node): bool {
  return is(node, Trait.Comparison) || (opOf(node) === Op.Not && typeOf(node) === Type.Bool);
}

/** Arithmetic on one value holds no more registers for being done later. */
function hasOneVariable(node: Node): bool {
  if (!is(node, Trait.ByComponent) && !calculates(intrinsicOf(node)) && intrinsicOf(node) !== Intrinsic.Address)
    return false;
  let variable = NONE;
  for (let i = 0; i < operandCount(node); i++) {
    const value = operand(node, i);
    if (is(value, Trait.Constant) || intrinsicOf(value) === Intrinsic.SharedConstant) continue;
    if (variable !== NONE && variable !== value) return false;
    variable = value;
  }
  return true;
}

function isMovable(node: Node): bool {
  return isInputOrCopy(node) || isComparison(node) || hasOneVariable(node) || isUniformLoad(node);
}

function reachOf(isLoad: bool): Reach {
  if (request.sinking === Sinking.Off) return Reach.Nowhere;
  if (request.sinking === Sinking.IntoLoops) return Reach.IntoLoops;
  return isLoad ? Reach.WithinItsLoop : Reach.OutOfLoops;
}

/** Before vertices are fetched, which then stay where they are. */
export function moveInputs(fn: Node): bool {
  const sank = sinkWithin(fn, (node: Node): Reach => (isInputOrCopy(node) ? reachOf(false) : Reach.Nowhere));
  return moveWithinBlocks(fn, isInputOrCopy) || sank;
}

export function sinkAsDriver(fn: Node): bool {
  return sinkWithin(fn, (node: Node): Reach => {
    const isLoad = isSteadyLoad(node) && (memoryOf(node) === Memory.Uniform || memoryOf(node) === Memory.Storage);
    return isLoad || isMovable(node) ? reachOf(isLoad) : Reach.Nowhere;
  });
}

/** Comparisons go last, so that little stands between one and what it decides. */
export function moveToUses(fn: Node): bool {
  const moved = moveWithinBlocks(fn, isMovable);
  return moveWithinBlocks(fn, (node: Node): bool => isComparison(node) || opOf(node) === Op.Bitcast) || moved;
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

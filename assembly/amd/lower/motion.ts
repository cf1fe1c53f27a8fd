// Moves what is cheap to make, or only read, to where it is needed: first to a block, and then within it.

import { bodyOf, depthChange, nextMarker } from '../../ir/control-flow';
import { moveBefore } from '../../ir/edit';
import {
  firstUse,
  immediateOf,
  is,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  previous,
  setOperand,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { Reach, sinkWithin } from '../../passes/sink';
import { Op, Trait } from '../../shared/ops';
import { isFloat, isInteger, Type } from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { inlineCode } from '../machine/values';
import { Sinking } from '../shared/passes';
import { at, intrinsic } from './build';
import { takesDerivatives } from './images';
import { Intrinsic, imageOpcodeOf, intrinsicOf, isUniformLoad } from './intrinsics';
import { requestedSinking } from './request';

/** A literal costs a word each time, so one that is used this often gets a register. */
const MIN_SHARED_USES: i32 = 4;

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

const useCounts = new SideTable();
const registers = new SideTable();

export function shareConstants(fn: Node): bool {
  const top = bodyOf(fn);
  const end = nextMarker(fn);
  useCounts.clear();
  registers.clear();
  for (let node = top; node !== end; node = next(node))
    for (let i = 0; i < operandCount(node); i++) if (needsLiteral(node, i)) useCounts[operand(node, i)] += 1;
  let progress = false;
  at(top);
  for (let node = top; node !== end; node = next(node)) {
    for (let i = 0; i < operandCount(node); i++) {
      const value = operand(node, i);
      if (useCounts[value] < MIN_SHARED_USES || !needsLiteral(node, i)) continue;
      if (registers[value] === NONE) registers[value] = intrinsic(Intrinsic.SharedConstant, 0, typeOf(value), value);
      setOperand(node, i, registers[value]);
      progress = true;
    }
  }
  return progress;
}

function needsLiteral(user: Node, index: i32): bool {
  const value = operand(user, index);
  if (opOf(value) !== Op.Const || typeOf(value) === Type.F16 || !is(user, Trait.ByComponent)) return false;
  return inlineCode(immediateOf(value), false) < 0;
}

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
    if (!isDiscard && (needsQuad(node) || opOf(node) === Op.IntrinsicRead || is(node, Trait.Effect | Trait.Subgroup)))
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
  if (kind === Intrinsic.ImageRead) return takesDerivatives(imageOpcodeOf(node));
  return kind === Intrinsic.QuadPermute || kind === Intrinsic.Shuffle || is(node, Trait.Derivative);
}

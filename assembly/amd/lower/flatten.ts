// The driver's choices of which branches and loops to do away with.

import { pointeeOf } from '../../analysis/memory';
import { tripsBefore, UNKNOWN } from '../../analysis/trip-count';
import { boolConstant, isConstant } from '../../ir/constants';
import {
  bodyOf,
  depthChange,
  endOf,
  inputOf,
  isEmptyArm,
  jumpsTo,
  lastPhiOf,
  markerOfPhi,
  nextInArm,
  nextMarker,
  terminatorOf,
} from '../../ir/control-flow';
import { moveRange, removeRange } from '../../ir/edit';
import {
  is,
  NONE,
  Node,
  next,
  nodeLimit,
  operand,
  operandCount,
  opOf,
  previous,
  setOperand,
  typeOf,
} from '../../ir/nodes';
import { countOf, spaceOf } from '../../ir/type-table';
import { replaceWithSelects } from '../../passes/if-to-select';
import { MAX_MODULE_NODES } from '../../passes/settings';
import { unrollWithin } from '../../passes/unroll-loops';
import { Latency, latencyOf, Op, Trait } from '../../shared/ops';
import { isInteger, isScalar, Space, Type } from '../../shared/types';
import { apply, at, elseOf, intrinsic } from './build';
import { Intrinsic, intrinsicOf } from './intrinsics';
import { scalarCount } from './layout';

const MAX_FLATTENED: i32 = 8;
const MAX_TRIPS: i32 = 32;
/** For a straight loop whose loads could overlap once it is unrolled. */
const MAX_PIPELINED_TRIPS: i32 = 128;
const COST_PER_TRIP: i32 = 26;
/** The cost of what may not run in lanes that did not ask for it. */
const BARRED: i32 = 1 << 20;

export function flattenIfs(fn: Node): bool {
  let progress = false;
  // At the end of each `if`, so that inner ones go first.
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.End || opOf(nextMarker(node)) !== Op.If) continue;
    const branch = nextMarker(node);
    if (!jumpsTo(terminatorOf(branch), node) || !jumpsTo(previous(node), node)) continue;
    if (onlyDiscards(branch, node)) node = discardOnCondition(branch, node);
    else if (isCheap(branch, node)) node = replaceWithSelects(branch, node);
    else if (!joinConditions(branch, node)) continue;
    progress = true;
  }
  return progress;
}

/** What the driver counts as arithmetic. Moves, and what becomes a modifier, are free. */
function arithmeticCost(node: Node): i32 {
  const op = opOf(node);
  if (op === Op.Index) return BARRED;
  if (latencyOf(op) === Latency.Free || op === Op.Else || op === Op.Negate || op === Op.Abs || op === Op.Saturate)
    return is(node, Trait.Pure) || op === Op.Else || op === Op.Exit ? 0 : BARRED;
  if (op === Op.Convert && isInteger(typeOf(node)) && isInteger(typeOf(operand(node, 0)))) return 0;
  if (op === Op.Sin || op === Op.Cos) return 2;
  if (op === Op.Intrinsic)
    return intrinsicOf(node) >= Intrinsic.Machine && intrinsicOf(node) <= Intrinsic.HalfBits ? 1 : BARRED;
  return is(node, Trait.Pure | Trait.Derivative) && !is(node, Trait.Texture) && op !== Op.ArrayLength ? 1 : BARRED;
}

/** Stops counting past `most`. */
function costBetween(first: Node, stop: Node, most: i32): i32 {
  let cost = 0;
  for (let node = first; node !== stop && cost <= most; node = next(node)) cost += arithmeticCost(node);
  return cost;
}

function isCheap(branch: Node, end: Node): bool {
  if (lastPhiOf(end) === NONE || costBetween(next(branch), end, MAX_FLATTENED) > MAX_FLATTENED) return false;
  for (let phi = next(end); opOf(phi) === Op.Phi; phi = next(phi)) if (!isScalar(typeOf(phi))) return false;
  return true;
}

function isDiscard(node: Node): bool {
  return opOf(node) === Op.Discard || intrinsicOf(node) === Intrinsic.DiscardIf;
}

function onlyDiscards(branch: Node, end: Node): bool {
  const arm = isEmptyArm(branch) ? elseOf(end) : branch;
  if (lastPhiOf(end) !== NONE || (arm === branch && !isEmptyArm(elseOf(end)))) return false;
  return isDiscard(next(arm)) && next(next(arm)) === terminatorOf(arm);
}

function discardOnCondition(branch: Node, end: Node): Node {
  const isNegated = isEmptyArm(branch);
  const discard = next(isNegated ? elseOf(end) : branch);
  at(branch);
  let condition = isNegated ? apply(Op.Not, operand(branch, 0)) : operand(branch, 0);
  if (operandCount(discard) > 0) condition = apply(Op.And, condition, operand(discard, 0));
  const result = intrinsic(Intrinsic.DiscardIf, 0, Type.Void, condition);
  removeRange(branch, next(end));
  return result;
}

/** `if a { little; if b { rest } }` becomes `little; if a && b { rest }`, where both pass the same to the phis. */
function joinConditions(outer: Node, end: Node): bool {
  if (!isEmptyArm(elseOf(end))) return false;
  const exit = terminatorOf(outer);
  const innerEnd = opOf(previous(exit)) === Op.Phi ? markerOfPhi(previous(exit)) : previous(exit);
  if (opOf(innerEnd) !== Op.End || opOf(nextMarker(innerEnd)) !== Op.If) return false;
  const inner = nextMarker(innerEnd);
  if (!isEmptyArm(elseOf(innerEnd)) || !jumpsTo(previous(innerEnd), innerEnd)) return false;
  if (!jumpsTo(terminatorOf(inner), innerEnd) || costBetween(next(outer), inner, MAX_FLATTENED) > MAX_FLATTENED)
    return false;
  for (let i = 0; i < operandCount(exit); i++) {
    const value = operand(exit, i);
    const isInner = opOf(value) === Op.Phi && markerOfPhi(value) === innerEnd;
    if ((isInner ? inputOf(value, previous(innerEnd)) : value) !== operand(previous(end), i)) return false;
  }
  moveRange(next(outer), inner, outer);
  at(outer);
  setOperand(outer, 0, apply(Op.And, operand(inner, 0), operand(outer, 0)));
  setOperand(inner, 0, boolConstant(true));
  return true;
}

export function unrollAsDriver(fn: Node): bool {
  return unrollWithin(fn, allowedTrips);
}

/** The driver unrolls only an innermost loop with at most two exits, each an `if` at the top of its body. */
function allowedTrips(loop: Node): i32 {
  const end = endOf(loop);
  let cost = 1;
  let nodes = 0;
  let exits = 0;
  let branches = 0;
  let hasLoads = false;
  let indexedLength = 0;
  for (let node = next(loop), depth = 0; node !== end; node = next(node), nodes++) {
    const op = opOf(node);
    if (op === Op.Loop || op === Op.Switch) return op === Op.Loop ? 1 : UNKNOWN;
    depth += depthChange(node);
    branches += i32(op === Op.If);
    if (op === Op.Break && (depth !== 1 || ++exits > 2)) return UNKNOWN;
    cost += loopCost(node);
    if (is(node, Trait.Texture) || isIndexedIn(node, Space.Uniform) || isIndexedIn(node, Space.Storage))
      hasLoads = true;
    if (isIndexedIn(node, Space.Function)) indexedLength = countOf(pointeeOf(operand(node, 0)));
    if (op === Op.Index) indexedLength = countOf(typeOf(operand(node, 0)));
  }
  const most = branches === 1 && hasLoads ? MAX_PIPELINED_TRIPS : MAX_TRIPS;
  // Unrolling a walk over a whole array keeps the array in registers, at any cost.
  const isForced = indexedLength <= most && indexedLength > 0 && takesExactly(loop, indexedLength);
  const trips = isForced ? indexedLength : min(most, (most * COST_PER_TRIP) / cost);
  return min(trips, (MAX_MODULE_NODES - nodeLimit()) / nodes - 1);
}

function loopCost(node: Node): i32 {
  const op = opOf(node);
  if (is(node, Trait.Marker | Trait.Terminator | Trait.Access | Trait.Shuffle) || op === Op.Phi || op === Op.Bitcast)
    return 0;
  if (op === Op.Mix) return 3;
  // A composite moves a vector at a time, and a difference is a negation and a sum.
  if (op === Op.Load) return (scalarCount(typeOf(node)) + 3) >> 2;
  return op === Op.Sub || op === Op.Sin || op === Op.Cos ? 2 : 1;
}

function isIndexedIn(node: Node, space: Space): bool {
  return opOf(node) === Op.Element && spaceOf(typeOf(node)) === space && !isConstant(operand(node, 1));
}

function takesExactly(loop: Node, trips: i32): bool {
  for (let node = bodyOf(loop); !is(node, Trait.Terminator); node = nextInArm(node))
    if (opOf(node) === Op.If && tripsBefore(node, loop, trips) === trips) return true;
  return false;
}

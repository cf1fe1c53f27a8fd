// The driver's choice of which loops to unroll: an innermost one that counts by a constant step, with at most two exits,
// each an `if` at the top of its body, and whose copies stay within a cost.

import { pointeeOf } from '../../analysis/memory';
import { breaksOn, tripsBefore, UNKNOWN } from '../../analysis/trip-count';
import { isConstant } from '../../ir/constants';
import {
  bodyOf,
  depthChange,
  endOf,
  inputOf,
  markerOfPhi,
  nextInArm,
  nextMarker,
  terminatorOf,
} from '../../ir/control-flow';
import { flagsOf, is, NONE, Node, next, nodeLimit, operand, opOf, typeOf } from '../../ir/nodes';
import { countOf, spaceOf } from '../../ir/type-table';
import { unrollWithin } from '../../passes/unroll-loops';
import { Op, Trait } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { Space } from '../../shared/types';
import { MAX_MODULE_NODES } from '../../support/settings';
import { isIntegerCast } from './build';
import { scalarCount } from './layout';

const MAX_TRIPS: i32 = 32;
/** For a straight loop whose loads could overlap once it is unrolled. */
const MAX_PIPELINED_TRIPS: i32 = 128;
/** The driver obeys `Unroll` at any cost. */
const MAX_HINTED_TRIPS: i32 = 4096;
const COST_PER_TRIP: i32 = 26;

export function unrollAsDriver(fn: Node): bool {
  return unrollWithin(fn, allowedTrips);
}

function allowedTrips(loop: Node): i32 {
  const test = countingTest(loop);
  if (test === NONE) return 0;
  let cost = 1;
  let nodes = 0;
  let exits = 0;
  let branches = 0;
  let hasLoads = false;
  let walkedLength = 0;
  for (let node = next(loop), end = endOf(loop), depth = 0; node !== end; node = next(node), nodes++) {
    const op = opOf(node);
    if (op === Op.Loop || op === Op.Switch) return op === Op.Loop ? 1 : UNKNOWN;
    depth += depthChange(node);
    branches += i32(op === Op.If);
    if (op === Op.Break && (depth !== 1 || ++exits > 2)) return UNKNOWN;
    cost += costOf(node);
    if (is(node, Trait.Texture) || indexesBuffer(node)) hasLoads = true;
    walkedLength = max(walkedLength, lengthWalkedBy(node, loop));
  }
  const most = branches === 1 && hasLoads ? MAX_PIPELINED_TRIPS : MAX_TRIPS;
  // Unrolling a walk over a whole array keeps the array in registers, so it is done at any cost.
  const isForced = walkedLength > 0 && tripsBefore(test, loop, min(walkedLength, most)) === walkedLength;
  const trips = isForced ? walkedLength : min(most, (most * COST_PER_TRIP) / cost);
  return min(flagsOf(loop) & Flag.Expand ? MAX_HINTED_TRIPS : trips, (MAX_MODULE_NODES - nodeLimit()) / nodes - 1);
}

/** The exit that compares a counter with a constant, or `NONE`. */
function countingTest(loop: Node): Node {
  for (let node = bodyOf(loop); !is(node, Trait.Terminator); node = nextInArm(node)) {
    if (opOf(node) !== Op.If || breaksOn(node, loop) === UNKNOWN) continue;
    const condition = opOf(operand(node, 0)) === Op.Not ? operand(operand(node, 0), 0) : operand(node, 0);
    if (!is(condition, Trait.Comparison) || !isConstant(operand(condition, 1))) continue;
    if (isCounter(withoutStep(operand(condition, 0)), loop)) return node;
  }
  return NONE;
}

function withoutStep(value: Node): Node {
  value = withoutIntegerCasts(value);
  const op = opOf(value);
  const isStep = op === Op.Add || op === Op.Mul || op === Op.ShiftLeft || op === Op.ShiftRight;
  return isStep && isConstant(operand(value, 1)) ? withoutIntegerCasts(operand(value, 0)) : value;
}

function withoutIntegerCasts(value: Node): Node {
  while (isIntegerCast(value)) value = operand(value, 0);
  return value;
}

function isCounter(value: Node, loop: Node): bool {
  if (opOf(value) !== Op.Phi || markerOfPhi(value) !== loop) return false;
  return withoutStep(inputOf(value, terminatorOf(nextMarker(loop)))) === value;
}

/** In the driver's instructions, where a difference is a negation and a sum, and a composite moves a vector at a time. */
function costOf(node: Node): i32 {
  const op = opOf(node);
  if (is(node, Trait.Marker | Trait.Terminator | Trait.Access) || isIntegerCast(node)) return 0;
  if (op === Op.Phi || op === Op.Bitcast || op === Op.Extract) return 0;
  if (op === Op.Mix) return 3;
  if (op === Op.Load) return (scalarCount(typeOf(node)) + 3) >> 2;
  if (op === Op.Sub) return isConstant(operand(node, 1)) ? 1 : 2;
  return op === Op.Sin || op === Op.Cos ? 2 : 1;
}

function indexesBuffer(node: Node): bool {
  if (opOf(node) !== Op.Element || isConstant(operand(node, 1))) return false;
  return spaceOf(typeOf(node)) === Space.Uniform || spaceOf(typeOf(node)) === Space.Storage;
}

/** The length of a local array that the node indexes with a bare counter, or 0. A guard hides the counter. */
function lengthWalkedBy(node: Node, loop: Node): i32 {
  const isLocal = opOf(node) === Op.Element && spaceOf(typeOf(node)) === Space.Function;
  if ((!isLocal && opOf(node) !== Op.Index) || !(flagsOf(node) & Flag.Unguarded)) return 0;
  if (!isCounter(withoutIntegerCasts(operand(node, 1)), loop)) return 0;
  return countOf(isLocal ? pointeeOf(operand(node, 0)) : typeOf(operand(node, 0)));
}

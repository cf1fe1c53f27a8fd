// The driver's choice of which loops to unroll: an innermost one that counts by a constant step, with at most two exits,
// each an `if` at the top of its body, and whose copies stay within a cost.

import { breaksOn, tripsBefore, UNKNOWN } from '../../analysis/trip-count';
import { isConstant } from '../../ir/constants';
import { bodyOf, depthChange, endOf, jumpsTo, nextInArm, nextMarker } from '../../ir/control-flow';
import {
  firstUse,
  flagsOf,
  indexOfUse,
  is,
  NONE,
  Node,
  next,
  nextUse,
  nodeLimit,
  operand,
  opOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { spaceOf, textureFlagsOf } from '../../ir/type-table';
import { removeDeadControlFlow } from '../../passes/dead-control-flow';
import { mayUnroll, unrollWithin } from '../../passes/unroll-loops';
import { Op, Trait } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { Space, TextureFlag } from '../../shared/types';
import { MAX_MODULE_NODES } from '../../support/settings';
import { make } from '../machine/arena';
import { isIntegerCast } from './build';
import { counterIn, lengthWalkedBy } from './counters';
import { scalarCount } from './layout';
import { peelIfBounded } from './peel';

const MAX_TRIPS: i32 = 32;
/** For a straight loop whose loads could overlap once it is unrolled. */
const MAX_PIPELINED_TRIPS: i32 = 128;
/** The driver obeys `Unroll` at any cost. */
const MAX_HINTED_TRIPS: i32 = 4096;
/** Copies that keep their tests nest in each other, and so have to stay well within `Limit.Depth`. */
const MAX_NESTED_TRIPS: i32 = 128;
const COST_PER_TRIP: i32 = 26;

export function unrollAsDriver(fn: Node): bool {
  if (unrollWithin(fn, countedTrips)) return true;
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node))
    if (opOf(node) === Op.End && opOf(nextMarker(node)) === Op.Loop && peelUncounted(nextMarker(node))) progress = true;
  if (progress) removeDeadControlFlow(fn);
  return progress;
}

/** What the driver sees in a loop. */
@unmanaged
class Survey {
  /** False if it holds a switch, or has an exit that is no `if` at the top of its body. */
  isPlain!: bool;
  holdsLoop!: bool;
  cost!: i32;
  nodes!: i32;
  exits!: i32;
  branches!: i32;
  hasLoads!: bool;
  /** Of the arrays that a counter indexes: the longest that is local, and the shortest of all. */
  longestLocal!: i32;
  shortest!: i32;

  static of(loop: Node): Survey {
    const survey = make<Survey>();
    survey.cost = 1;
    for (let node = next(loop), end = endOf(loop), depth = 0; node !== end; node = next(node), survey.nodes++) {
      const op = opOf(node);
      if (op === Op.Loop) survey.holdsLoop = true;
      depth += depthChange(node);
      if (op === Op.Switch || (jumpsTo(node, end) && (depth !== 1 || ++survey.exits > 2))) return survey;
      survey.branches += i32(op === Op.If);
      survey.cost += costOf(node);
      if (readsTexture(node) || indexesBuffer(node)) survey.hasLoads = true;
      const length = lengthWalkedBy(node, loop);
      if (length > 0 && (survey.shortest === 0 || length < survey.shortest)) survey.shortest = length;
      if (op === Op.Index || (length > 0 && spaceOf(typeOf(node)) === Space.Function))
        survey.longestLocal = max(survey.longestLocal, length);
    }
    survey.isPlain = true;
    return survey;
  }

  /** `most` is the limit for a loop that costs little. */
  affordableTrips(loop: Node, most: i32): i32 {
    return this.within(flagsOf(loop) & Flag.Expand ? MAX_HINTED_TRIPS : min(most, (most * COST_PER_TRIP) / this.cost));
  }

  within(trips: i32): i32 {
    return min(trips, (MAX_MODULE_NODES - nodeLimit()) / this.nodes - 2);
  }
}

function countedTrips(loop: Node): i32 {
  const test = countingTest(loop);
  if (test === NONE) return 0;
  const survey = Survey.of(loop);
  if (!survey.isPlain) return UNKNOWN;
  // The driver moves a test that comes first to the end, and then counts one trip fewer.
  const uncounted = i32(comesFirst(test, loop));
  // Around another loop, it unrolls only what it counts as one trip.
  if (survey.holdsLoop)
    return tripsBefore(test, loop, 2) === 1 + uncounted && survey.affordableTrips(loop, MAX_TRIPS) > 0 ? 2 : 0;
  const most = survey.branches === 1 && survey.hasLoads ? MAX_PIPELINED_TRIPS : MAX_TRIPS;
  const length = survey.longestLocal;
  // Unrolling a walk over a whole array keeps the array in registers, so it is done at any cost.
  const isForced = length > 0 && tripsBefore(test, loop, min(length, most)) === length;
  const trips = isForced ? length : survey.affordableTrips(loop, most) + uncounted;
  return survey.within(survey.exits > 1 ? min(trips, MAX_NESTED_TRIPS) : trips);
}

function comesFirst(test: Node, loop: Node): bool {
  let node = bodyOf(loop);
  while (opOf(node) !== Op.If) node = next(node);
  return node === test && !is(nextInArm(test), Trait.Terminator);
}

function peelUncounted(loop: Node): bool {
  if (!mayUnroll(loop)) return false;
  const survey = Survey.of(loop);
  if (!survey.isPlain || survey.holdsLoop) return false;
  const most = min(survey.affordableTrips(loop, MAX_TRIPS), MAX_NESTED_TRIPS);
  for (let node = bodyOf(loop); !is(node, Trait.Terminator); node = nextInArm(node)) {
    if (opOf(node) !== Op.If || breaksOn(node, loop) === UNKNOWN) continue;
    if (peelIfBounded(loop, node, most, survey.exits === 1 ? survey.shortest : 0)) return true;
  }
  return false;
}

/** The exit that compares a counter with a constant, or `NONE`. */
function countingTest(loop: Node): Node {
  for (let node = bodyOf(loop); !is(node, Trait.Terminator); node = nextInArm(node)) {
    if (opOf(node) !== Op.If || breaksOn(node, loop) === UNKNOWN) continue;
    const condition = opOf(operand(node, 0)) === Op.Not ? operand(operand(node, 0), 0) : operand(node, 0);
    if (!is(condition, Trait.Comparison) || !isConstant(operand(condition, 1))) continue;
    if (counterIn(operand(condition, 0), loop) !== NONE) return node;
  }
  return NONE;
}

/** In the driver's instructions, where a difference is a negation and a sum, and a composite moves a vector at a time. */
function costOf(node: Node): i32 {
  const op = opOf(node);
  if (is(node, Trait.Marker | Trait.Terminator | Trait.Access) || isIntegerCast(node)) return 0;
  if (op === Op.Phi || op === Op.Bitcast || op === Op.Extract) return 0;
  if (op === Op.Mix) return 3;
  if (op === Op.Load) return (scalarCount(typeOf(node)) + 3) >> 2;
  if (op === Op.Sub) return isConstant(operand(node, 1)) || sharesNegation(node) ? 1 : 2;
  return op === Op.Sin || op === Op.Cos ? 2 : 1;
}

/** Of the differences that take one value away, all but one do. */
function sharesNegation(difference: Node): bool {
  let use = firstUse(operand(difference, 1));
  while (opOf(userOf(use)) !== Op.Sub || indexOfUse(use) !== 1) use = nextUse(use);
  return userOf(use) !== difference;
}

function readsTexture(node: Node): bool {
  return is(node, Trait.Texture) && !(textureFlagsOf(typeOf(operand(node, 0))) & TextureFlag.Storage);
}

function indexesBuffer(node: Node): bool {
  if (opOf(node) !== Op.Element || isConstant(operand(node, 1))) return false;
  return spaceOf(typeOf(node)) === Space.Uniform || spaceOf(typeOf(node)) === Space.Storage;
}

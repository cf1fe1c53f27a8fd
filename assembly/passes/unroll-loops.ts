// Replaces a loop whose trips can be counted with a copy of its body for each, inside a switch that its other
// breaks leave. For size, only where the copies are no longer than the loop.
import { breaksOn, tripsBefore, UNKNOWN } from '../analysis/trip-count';
import { cloneRange, copies, copyOf } from '../ir/clone';
import { boolConstant, undefOf } from '../ir/constants';
import { bodyOf, endOf, insertJump, jumpsTo, nextInArm, nextMarker, terminatorOf } from '../ir/control-flow';
import { removeRange } from '../ir/edit';
import {
  appendOperand,
  flagsOf,
  hasOneUse,
  is,
  Node,
  next,
  nodeLimit,
  operand,
  operandCount,
  opOf,
  previous,
  setOperand,
  targetOf,
  typeOf,
} from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { Setting } from '../shared/settings';
import { Flag } from '../shared/stream';
import { List } from '../support/list';
import { forSize, MAX_MODULE_NODES, setting } from '../support/settings';
import { weightOf } from './cost';
import { openOneTripSwitch, removeDeadControlFlow } from './dead-control-flow';

/** The copies may weigh this much for each trip that the limit allows. */
const WEIGHT_PER_TRIP: i32 = 32;
const MIN_TRIP_ALLOWANCE: i32 = 16;
const MAX_TRIPS: i32 = 4096;
/** What the counter, the test and the markers weigh: the part of a loop that the copies lose. */
const LOOP_WEIGHT: i32 = 12;

const inputs = new List();
const callees = new List();

export function unrollLoops(fn: Node): bool {
  return setting(Setting.UnrollLimit) !== 0 && unrollWithin(fn, affordableTrips);
}

/** `limitOf` gives the most trips that a loop may have. */
export function unrollWithin(fn: Node, limitOf: (loop: Node) => i32): bool {
  let progress = false;
  // At the end of each loop, so that inner ones go first.
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.End || opOf(nextMarker(node)) !== Op.Loop) continue;
    if (tryToUnroll(nextMarker(node), limitOf)) progress = true;
  }
  // Each copy has its exit test, now on a constant.
  if (progress) removeDeadControlFlow(fn);
  return progress;
}

/** Whether the source allows it, and each trip ends in the one way. */
export function mayUnroll(loop: Node): bool {
  const continuing = nextMarker(loop);
  if (flagsOf(loop) & Flag.DontExpand || !hasOneUse(continuing)) return false;
  return jumpsTo(terminatorOf(loop), continuing) && opOf(terminatorOf(continuing)) === Op.Repeat;
}

function tryToUnroll(loop: Node, limitOf: (loop: Node) => i32): bool {
  if (!mayUnroll(loop)) return false;
  const limit = limitOf(loop);
  for (let node = bodyOf(loop); !is(node, Trait.Terminator); node = nextInArm(node)) {
    const trips = opOf(node) === Op.If ? tripsBefore(node, loop, limit) : UNKNOWN;
    if (trips === UNKNOWN) continue;
    unroll(loop, node, trips);
    return true;
  }
  return false;
}

function affordableTrips(loop: Node): i32 {
  const limit = min(setting(Setting.UnrollLimit), MAX_TRIPS);
  let weight = 0;
  let nodes = 0;
  for (let node = next(loop), end = endOf(loop); node !== end; node = next(node), nodes++) {
    // Next to an inner loop or a wait at a barrier, the test and the jump cost little.
    if (opOf(node) === Op.Loop || opOf(node) === Op.Barrier) return 1;
    weight += weightOf(node);
  }
  const allowance = forSize() ? weight : max(limit, MIN_TRIP_ALLOWANCE) * WEIGHT_PER_TRIP;
  if (!forSize()) weight += weightOfCallees(loop, allowance);
  const copyWeight = max(weight - LOOP_WEIGHT, 1);
  return min(min(limit, max(allowance / copyWeight, 1)), (MAX_MODULE_NODES - nodeLimit()) / nodes - 1);
}

/** A driver inlines every call, so a copy of a call costs a copy of its function. Stops counting past `most`. */
function weightOfCallees(loop: Node, most: i32): i32 {
  callees.clear();
  for (let node = next(loop), end = endOf(loop); node !== end; node = next(node))
    if (opOf(node) === Op.Call) callees.push(operand(node, 0));
  let weight = 0;
  while (callees.length > 0) {
    const fn = callees.pop();
    for (let node = bodyOf(fn), end = nextMarker(fn); node !== end && weight <= most; node = next(node)) {
      if (opOf(node) === Op.Call) callees.push(operand(node, 0));
      weight += weightOf(node);
    }
  }
  return weight;
}

function unroll(loop: Node, exitTest: Node, trips: i32): void {
  const before = previous(loop);
  const continuing = nextMarker(loop);
  const end = nextMarker(continuing);
  const leavesOn = breaksOn(exitTest, loop) !== 0;
  copies.clear();
  follow(loop);
  for (let trip = 0; trip <= trips; trip++) {
    cloneRange(bodyOf(loop), terminatorOf(loop), loop);
    setOperand(copyOf(exitTest), 0, boolConstant(trip === trips ? leavesOn : !leavesOn));
    if (trip === trips) break;
    follow(terminatorOf(loop));
    cloneRange(bodyOf(continuing), terminatorOf(continuing), loop);
    follow(terminatorOf(continuing));
  }
  // Never reached, but an arm must end somehow until the last test is folded.
  const last = insertJump(loop, Op.Break, end);
  for (let phi = next(end); opOf(phi) === Op.Phi; phi = next(phi)) appendOperand(last, undefOf(typeOf(phi)));
  removeRange(loop, end);
  openOneTripSwitch(next(before), end);
}

/** Has the phis of the jump's target stand for what it passes them, all at once. */
export function follow(jump: Node): void {
  inputs.clear();
  for (let i = 0; i < operandCount(jump); i++) inputs.push(copyOf(operand(jump, i)));
  for (let phi = next(targetOf(jump)), i = 0; i < inputs.length; phi = next(phi)) copies[phi] = inputs[i++];
}

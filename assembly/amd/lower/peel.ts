// Unrolls a loop whose trips cannot be counted, but have a bound or can be guessed. Each copy keeps its test.

import { breaksOn, tripsBefore, UNKNOWN } from '../../analysis/trip-count';
import { numberIn } from '../../ir/builder';
import { cloneRange, copies, copyOf } from '../../ir/clone';
import { boolConstant, isConstant, undefOf } from '../../ir/constants';
import { bodyOf, endOf, inputOf, insertJump, nextMarker, terminatorOf } from '../../ir/control-flow';
import { remove, removeRange, replace } from '../../ir/edit';
import {
  appendOperand,
  flagsOf,
  immediateOf,
  is,
  NONE,
  Node,
  next,
  operand,
  opOf,
  previous,
  setFlags,
  setOperand,
  typeOf,
} from '../../ir/nodes';
import { openOneTripSwitch } from '../../passes/dead-control-flow';
import { follow } from '../../passes/unroll-loops';
import { Op, Trait } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { isInteger, scalarBytes } from '../../shared/types';
import { make, Vec } from '../machine/arena';
import { isIntegerCast } from './build';
import { counterIn, lengthWalkedBy, withoutIntegerCasts } from './counters';

/** `most` is how many trips may be unrolled, and `shortest` the length of the array that it is guessed to walk, or 0. */
export function peelIfBounded(loop: Node, test: Node, most: i32, shortest: i32): bool {
  const bounded = boundedTrips(loop, test, most);
  if (bounded !== UNKNOWN) peel(loop, test, bounded, 0);
  else if (shortest === 0) return false;
  else {
    const guessed = tripsWith(loop, test, withoutNot(operand(test, 0)), shortest, most);
    if (guessed <= 0) return false;
    peel(loop, test, guessed, shortest);
  }
  return true;
}

function withoutNot(condition: Node): Node {
  return opOf(condition) === Op.Not ? operand(condition, 0) : condition;
}

/** A loop ends no later than its test would with half of a joined condition, or with the constant of a minimum. */
function boundedTrips(loop: Node, test: Node, most: i32): i32 {
  const whole = operand(test, 0);
  const condition = withoutNot(whole);
  const leavesIfTrue = (breaksOn(test, loop) === 1) === (condition === whole);
  if (opOf(condition) === (leavesIfTrue ? Op.Or : Op.And)) {
    let trips = UNKNOWN;
    for (let i = 0; i < 2 && trips === UNKNOWN; i++) {
      const user = condition === whole ? test : whole;
      setOperand(user, 0, operand(condition, i));
      trips = tripsBefore(test, loop, most);
      setOperand(user, 0, condition);
    }
    return trips;
  }
  const op = opOf(condition);
  const staysBelow = leavesIfTrue ? op === Op.GreaterEqual || op === Op.Greater : op === Op.Less || op === Op.LessEqual;
  if (!staysBelow || counterIn(operand(condition, 0), loop) === NONE) return UNKNOWN;
  const limit = operand(condition, 1);
  if (opOf(limit) !== Op.Min || opOf(operand(limit, 1)) !== Op.Const) return UNKNOWN;
  return tripsWith(loop, test, condition, immediateOf(operand(limit, 1)), most);
}

/** If the counter were compared with this limit. */
function tripsWith(loop: Node, test: Node, comparison: Node, limit: i32, most: i32): i32 {
  if (!is(comparison, Trait.Comparison) || !isInteger(typeOf(operand(comparison, 0)))) return UNKNOWN;
  const side = i32(counterIn(operand(comparison, 0), loop) !== NONE);
  const real = operand(comparison, side);
  if (isConstant(real) || counterIn(operand(comparison, 1 - side), loop) === NONE) return UNKNOWN;
  setOperand(comparison, side, numberIn(typeOf(real), limit));
  const trips = tripsBefore(test, loop, most);
  setOperand(comparison, side, real);
  return trips;
}

/**
 * The copies stand in a switch of one case, which their breaks leave. If they only walk an array of a
 * `length`, the loop follows them.
 */
function peel(loop: Node, test: Node, trips: i32, length: i32): void {
  const goesOn = length > 0;
  const before = previous(loop);
  const continuing = nextMarker(loop);
  const end = nextMarker(continuing);
  copies.clear();
  follow(loop);
  for (let trip = 0; trip < trips + i32(!goesOn); trip++) {
    cloneRange(bodyOf(loop), terminatorOf(loop), loop);
    if (trip === trips) setOperand(copyOf(test), 0, boolConstant(breaksOn(test, loop) === 1));
    follow(terminatorOf(loop));
    cloneRange(bodyOf(continuing), terminatorOf(continuing), loop);
    follow(terminatorOf(continuing));
  }
  if (goesOn) appendRest(loop, end);
  if (goesOn) dropStrayAccesses(copyOf(loop), copyOf(withoutNot(operand(test, 0))), length);
  const last = insertJump(loop, Op.Break, end);
  for (let phi = next(end); opOf(phi) === Op.Phi; phi = next(phi))
    appendOperand(last, goesOn ? copyOf(phi) : undefOf(typeOf(phi)));
  removeRange(loop, end);
  openOneTripSwitch(next(before), end);
}

/** A copy of the whole loop, which starts where the last trip left off. */
function appendRest(loop: Node, end: Node): void {
  const starts = make<Vec<Node>>();
  for (let phi = next(loop); opOf(phi) === Op.Phi; phi = next(phi)) starts.push(copyOf(phi));
  cloneRange(loop, bodyOf(end), loop);
  for (let i = 0; i < starts.length; i++) setOperand(copyOf(loop), i, starts[i]);
  setFlags(copyOf(loop), (flagsOf(loop) & ~Flag.Expand) | Flag.DontExpand);
}

/** A counter that has gone up past the end of an array reaches nothing in it, and the source leaves that undefined. */
function dropStrayAccesses(loop: Node, comparison: Node, length: i32): void {
  const counter = withoutWideCasts(operand(comparison, 0));
  const isUpwards = opOf(comparison) === Op.Less || opOf(comparison) === Op.GreaterEqual;
  if (!isUpwards || counterIn(counter, loop) !== counter || scalarBytes(typeOf(counter)) < 4) return;
  const stepped = withoutIntegerCasts(inputOf(counter, terminatorOf(nextMarker(loop))));
  if (opOf(stepped) !== Op.Add || immediateOf(operand(stepped, 1)) <= 0) return;
  for (let node = loop, end = endOf(loop), following = NONE; node !== end; node = following) {
    following = next(node);
    let step = opOf(node) === Op.Load || opOf(node) === Op.Store ? operand(node, 0) : node;
    if (step === node && opOf(node) !== Op.Index) continue;
    while (is(step, Trait.Access) && !walks(step, counter, loop, length)) step = operand(step, 0);
    if (!walks(step, counter, loop, length)) continue;
    if (opOf(node) === Op.Store) remove(node);
    else replace(node, undefOf(typeOf(node)));
  }
}

function walks(step: Node, counter: Node, loop: Node, length: i32): bool {
  return lengthWalkedBy(step, loop) === length && withoutWideCasts(operand(step, 1)) === counter;
}

/** A counter that is cut to fewer than 32 bits wraps round, and so comes back into its array. */
function withoutWideCasts(value: Node): Node {
  while (isIntegerCast(value) && scalarBytes(typeOf(value)) >= 4) value = operand(value, 0);
  return value;
}

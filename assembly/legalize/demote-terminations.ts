// For a target whose discard lets the invocation run on as a helper, turns `Terminate` into that.
//
// A helper could stay for ever in a loop that ending the invocation kept it out of. So a loop that may follow one also
// ends on a flag, unless it plainly ends as soon for a helper as for any other pixel.
import { findCodeAfter, mayFollowDiscard } from '../analysis/after-discard';
import { findSteadyValues, isSteady } from '../analysis/steady';
import { beginIf, jump, pass } from '../ir/build-constructs';
import { before, imitate, loaded, storeTo } from '../ir/builder';
import { boolConstant, zeroOf } from '../ir/constants';
import { bodyOf, endOf, nextFunction, nextMarker } from '../ir/control-flow';
import { addGlobal } from '../ir/entry-points';
import { valueOfScalar } from '../ir/evaluate/values';
import {
  is,
  isUsed,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setImmediate,
  setOp,
  typeOf,
} from '../ir/nodes';
import { pointerTo } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Space, Type } from '../shared/types';
import { nameFrom } from '../support/names';

/** A loop with a constant bound above this may be meant never to reach it. */
const MAX_BOUND: f64 = 0x10000;

export function demoteTerminations(): bool {
  findCodeAfter(Op.Terminate);
  findSteadyValues();
  let flag = NONE;
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) {
    for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
      if (opOf(node) !== Op.Loop || !mayFollowDiscard(node) || isCounted(node)) continue;
      if (flag === NONE) flag = addGlobal(previous(NONE), pointerTo(Type.Bool, Space.Private), nameFrom('discarded'));
      leaveOnFlag(node, fn, flag);
    }
  }
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (opOf(node) !== Op.Terminate) continue;
    before(node);
    if (flag !== NONE) storeTo(flag, boolConstant(true));
    setOp(node, Op.Discard);
    setImmediate(node, 0);
    progress = true;
  }
  return progress;
}

function leaveOnFlag(loop: Node, fn: Node, flag: Node): void {
  const end = endOf(loop);
  before(bodyOf(loop));
  imitate(loop);
  beginIf(loaded(flag));
  // After a break the invocations meet again, so derivatives further on stay in uniform control flow.
  if (isUsed(end)) {
    jump(Op.Break, end);
    for (let phi = next(end); opOf(phi) === Op.Phi; phi = next(phi)) pass(zeroOf(typeOf(phi)));
  } else {
    jump(Op.Return);
    if (typeOf(fn) !== Type.Void) pass(zeroOf(typeOf(fn)));
  }
}

function loadedFrom(value: Node): Node {
  return opOf(value) === Op.Load ? operand(value, 0) : NONE;
}

/** Whether the loop starts by comparing a variable with a steady bound, and only steps it towards that by a constant. */
function isCounted(loop: Node): bool {
  let test = next(loop);
  while (!is(test, Trait.Marker)) test = next(test);
  if (opOf(test) !== Op.If || opOf(next(nextMarker(test))) !== Op.Break) return false;
  const comparison = operand(test, 0);
  const countsUp = opOf(comparison) === Op.Less || opOf(comparison) === Op.LessEqual;
  if (!countsUp && opOf(comparison) !== Op.Greater && opOf(comparison) !== Op.GreaterEqual) return false;
  const counter = loadedFrom(operand(comparison, 0));
  const bound = operand(comparison, 1);
  if (opOf(counter) !== Op.Local || !isSteady(bound) || !isSteady(operand(counter, 0))) return false;
  if (opOf(bound) === Op.Const && abs(valueOfScalar(bound)) > MAX_BOUND) return false;
  // An unsigned variable that counts down can wrap around its bound.
  if (typeOf(bound) === Type.U32 && !countsUp) return false;
  const step = onlyStepOf(counter, loop);
  return countsUp ? step > 0 : step < 0;
}

/** The constant that the continuing part adds to a counter. 0 if the loop, or a value that is not steady, changes it otherwise. */
function onlyStepOf(counter: Node, loop: Node): f64 {
  let store = NONE;
  let isInside = false;
  let isContinuing = false;
  for (let node = next(counter), end = endOf(loop); node !== end; node = next(node)) {
    if (node === loop) isInside = true;
    if (node === nextMarker(loop)) isContinuing = true;
    if (opOf(node) === Op.Load || !hasOperand(node, counter)) continue;
    if (opOf(node) !== Op.Store || (isInside ? !isContinuing || store !== NONE : !isSteady(operand(node, 1)))) return 0;
    if (isInside) store = node;
  }
  const sum = store === NONE ? NONE : operand(store, 1);
  if (opOf(sum) !== Op.Add && opOf(sum) !== Op.Sub) return 0;
  const step = operand(sum, 1);
  if (loadedFrom(operand(sum, 0)) !== counter || opOf(step) !== Op.Const) return 0;
  return opOf(sum) === Op.Add ? valueOfScalar(step) : -valueOfScalar(step);
}

function hasOperand(node: Node, value: Node): bool {
  for (let i = 0; i < operandCount(node); i++) if (operand(node, i) === value) return true;
  return false;
}

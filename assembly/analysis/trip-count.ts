// How many times a loop goes round, found by running its exit test on constants. That costs the trips times the
// header's phis, and needs no pattern: any counter and any test that the evaluator can fold will do.

import { isConstant } from '../ir/constants';
import { endOf, inputOf, jumpsTo, markerOfPhi, nextMarker, terminatorOf } from '../ir/control-flow';
import { evaluate } from '../ir/evaluate';
import { immediateOf, is, NONE, Node, next, operand, operandCount, opOf, previous } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { List } from '../support/list';

export const UNKNOWN: i32 = -1;
/** How long a chain of instructions may lead from a phi to the test, or to the next trip's phi. */
const MAX_DEPTH: i32 = 4;

/** The constant that each phi of the header is on this trip and the next, or `NONE`. */
const current = new List();
const following = new List();

/** The value of the condition on which an `if` breaks out of the loop, or `UNKNOWN` if no arm, or both, end so. */
export function breaksOn(branch: Node, loop: Node): i32 {
  const onTrue = jumpsTo(terminatorOf(branch), endOf(loop));
  return onTrue === jumpsTo(previous(endOf(branch)), endOf(loop)) ? UNKNOWN : i32(onTrue);
}

/** The whole trips before `branch`, an `if` at the top level of the body, breaks; `UNKNOWN` if over the limit. */
export function tripsBefore(branch: Node, loop: Node, limit: i32): i32 {
  const leavesOn = breaksOn(branch, loop);
  if (leavesOn === UNKNOWN) return UNKNOWN;
  const repeat = terminatorOf(nextMarker(loop));
  current.clear();
  for (let i = 0; i < operandCount(loop); i++) current.push(isConstant(operand(loop, i)) ? operand(loop, i) : NONE);
  for (let trips = 0; trips <= limit; trips++) {
    const condition = constantOf(operand(branch, 0), loop, MAX_DEPTH);
    if (condition === NONE) break;
    if (immediateOf(condition) === leavesOn) return trips;
    following.clear();
    for (let phi = next(loop); opOf(phi) === Op.Phi; phi = next(phi))
      following.push(constantOf(inputOf(phi, repeat), loop, MAX_DEPTH));
    for (let i = 0; i < current.length; i++) current[i] = following[i];
  }
  return UNKNOWN;
}

function constantOf(node: Node, loop: Node, depth: i32): Node {
  if (isConstant(node)) return node;
  if (opOf(node) === Op.Phi) return markerOfPhi(node) === loop ? current[immediateOf(node)] : NONE;
  const count = operandCount(node);
  if (depth === 0 || !is(node, Trait.Pure) || opOf(node) === Op.Construct || count > 3) return NONE;
  const a = constantOf(operand(node, 0), loop, depth - 1);
  const b = a !== NONE && count > 1 ? constantOf(operand(node, 1), loop, depth - 1) : NONE;
  const c = b !== NONE && count > 2 ? constantOf(operand(node, 2), loop, depth - 1) : NONE;
  return i32(a !== NONE) + i32(b !== NONE) + i32(c !== NONE) === count ? evaluate(node, a, b, c, NONE) : NONE;
}

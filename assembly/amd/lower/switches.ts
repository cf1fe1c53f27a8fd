// Turns each switch into a row of `if`s, one a case. Results leave through variables, and what follows an early
// `break` is put under a test of a flag.

import { apply, loaded, storeTo, variable } from '../../ir/builder';
import { boolConstant, undefOf } from '../../ir/constants';
import {
  addPhi,
  bodyOf,
  endOf,
  insertJump,
  jumpsTo,
  nextMarker,
  terminatorAfter,
  terminatorOf,
} from '../../ir/control-flow';
import { moveRange, remove, replace } from '../../ir/edit';
import {
  appendOperand,
  isUsed,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setName,
  setOperand,
  setSpan,
  setTarget,
  spanOf,
  typeOf,
} from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { at, guard } from './build';

const results = new List();
/** For the end of an `if`: whether it is a case's, and whether a `break` inside it now arrives there. */
const isCase = new SideTable();
const takesBreak = new SideTable();

export function lowerSwitches(fn: Node): bool {
  let progress = false;
  // At the end of each, so that inner ones go first.
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.End || opOf(nextMarker(node)) !== Op.Switch) continue;
    node = lowerSwitch(nextMarker(node), node);
    progress = true;
  }
  return progress;
}

/** Returns the last node of what takes its place. */
function lowerSwitch(opener: Node, end: Node): Node {
  isCase.clear();
  takesBreak.clear();
  at(opener);
  const hasLeft = variable(boolConstant(false));
  results.clear();
  for (let phi = next(end); opOf(phi) === Op.Phi; phi = next(phi)) {
    results.push(variable(undefOf(typeOf(phi))));
    setName(results.top(), nameOf(phi));
    setSpan(results.top(), spanOf(phi));
  }
  const goesOn = isUsed(end);
  turnCasesIntoIfs(opener, end, goesOn);
  for (let node = opener; node !== end; node = next(node)) {
    if (jumpsTo(node, end)) lowerBreak(node, hasLeft);
    else if (takesBreak[node] && !isCase[node]) skipRestOfArm(node, hasLeft);
  }
  at(end);
  for (let phi = next(end), i = 0; i < results.length; phi = next(phi)) replace(phi, loaded(results[i++]));
  if (!goesOn) remove(next(end));
  const last = previous(end);
  remove(opener);
  remove(end);
  return last;
}

/** The default goes last. If every case jumps away, it needs no test, and ends the arm around the switch. */
function turnCasesIntoIfs(opener: Node, end: Node, goesOn: bool): void {
  const selector = operand(opener, 0);
  let fallback = NONE;
  let fallbackLast = NONE;
  let isOther = boolConstant(true);
  for (let arm = nextMarker(opener); arm !== end; arm = nextMarker(arm)) {
    if (opOf(arm) === Op.Default) {
      fallback = arm;
      fallbackLast = terminatorOf(arm);
      continue;
    }
    at(arm);
    let matches = boolConstant(false);
    for (let i = 0; i < operandCount(arm); i++)
      matches = apply(Op.Or, matches, apply(Op.Equal, selector, operand(arm, i)));
    isOther = apply(Op.And, isOther, apply(Op.Not, matches));
    isCase[guard(matches, next(arm), nextMarker(arm))] = 1;
    remove(arm);
  }
  moveRange(fallback, next(fallbackLast), end);
  if (goesOn) isCase[guard(isOther, next(fallback), end)] = 1;
  remove(fallback);
}

function lowerBreak(jump: Node, hasLeft: Node): void {
  const merge = endOf(next(jump));
  at(jump);
  for (let i = 0; i < results.length; i++) storeTo(results[i], operand(jump, i));
  if (!isCase[merge]) storeTo(hasLeft, boolConstant(true));
  takesBreak[merge] = 1;
  exitWithNothing(jump, merge);
  remove(jump);
}

/** An `Exit` before `place`, for lanes to which the phis will not matter. */
export function exitWithNothing(place: Node, merge: Node): void {
  const exit = insertJump(place, Op.Exit, merge);
  for (let phi = next(merge); opOf(phi) === Op.Phi; phi = next(phi)) appendOperand(exit, undefOf(typeOf(phi)));
}

function skipRestOfArm(merge: Node, hasLeft: Node): void {
  const first = bodyOf(merge);
  const last = terminatorAfter(first);
  const stop = next(last);
  const outer = endOf(stop);
  takesBreak[outer] = 1;
  if (opOf(last) === Op.Exit && first === last) return;
  if (opOf(first) === Op.Unreachable) {
    exitWithNothing(first, outer);
    remove(first);
    return;
  }
  at(first);
  const end = guard(apply(Op.Not, loaded(hasLeft)), first, stop);
  exitWithNothing(stop, outer);
  if (opOf(last) !== Op.Exit) return;
  const exit = previous(stop);
  setTarget(last, end);
  for (let phi = next(outer), i = 0; opOf(phi) === Op.Phi; phi = next(phi)) {
    setOperand(exit, i++, addPhi(end, typeOf(phi), phi));
    appendOperand(previous(end), undefOf(typeOf(phi)));
  }
}

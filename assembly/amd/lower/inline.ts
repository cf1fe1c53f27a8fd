// Leaves one function, which makes no calls and returns only at its end.

import { isPointer, pointeeOf } from '../../analysis/memory';
import { boolConstant, undefOf } from '../../ir/constants';
import { bodyOf, nextAtModuleLevel, nextFunction, nextMarker, terminatorOf } from '../../ir/control-flow';
import { insert, suggestName } from '../../ir/edit';
import {
  appendOperand,
  is,
  isUsed,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  spanOf,
  typeOf,
} from '../../ir/nodes';
import { isCarriedType, lengthNodeOf } from '../../ir/type-table';
import { dropFunctions } from '../../passes/drop-functions';
import { inlineCall } from '../../passes/inline';
import { lowerReturns, mergeReturns, Returns, returnsOf } from '../../passes/lower-returns';
import { Op, Trait } from '../../shared/ops';
import { Type } from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { Refusal } from '../shared/refusals';
import { guard } from './build';
import { nameValues } from './name-values';
import { refuse } from './request';
import { noteInlined } from './sites';

/** The overrides, and the expressions of them, that are left once those with values have been folded. */
const isUnset = new SideTable();
const functions = new List();

export function inlineEverything(): bool {
  functions.clear();
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) {
    nameValues(fn);
    giveAnEnd(fn);
    mergeReturns(fn);
    lowerReturns(fn);
    functions.push(fn);
  }
  // Callers come last. Starting from them, each node is inlined once, when its whole chain of calls is known.
  while (functions.length > 0) {
    const fn = functions.pop();
    if (isUsed(fn)) inlineCallsIn(fn);
  }
  dropFunctions();
  isUnset.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    isUnset[node] = i32(opOf(node) === Op.Override || (is(node, Trait.Pure) && !isCarriedType(typeOf(node))));
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) {
    for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) checkOperands(node);
  }
  return true;
}

/** And the calls in what is inlined. */
function inlineCallsIn(fn: Node): void {
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.Call) continue;
    nameArguments(node);
    const before = previous(node);
    const after = next(node);
    const site = spanOf(node);
    if (!inlineCall(node, false)) return;
    noteInlined(next(before), after, site);
    node = before;
  }
}

/** A load is better known by what it reads. */
function nameArguments(call: Node): void {
  for (let param = next(operand(call, 0)), i = 1; opOf(param) === Op.Param; param = next(param)) {
    const argument = operand(call, i++);
    if (opOf(argument) !== Op.Load) suggestName(argument, nameOf(param));
  }
}

/** A function that never returns gets a return that is never taken, so that code can follow its body. */
function giveAnEnd(fn: Node): void {
  if (opOf(terminatorOf(fn)) !== Op.Unreachable || returnsOf(fn) !== Returns.AtEnd) return;
  guard(boolConstant(true), bodyOf(fn), nextMarker(fn));
  const last = insert(nextMarker(fn), Op.Return, Type.Void, 0);
  if (typeOf(fn) !== Type.Void) appendOperand(last, undefOf(typeOf(fn)));
}

function checkOperands(node: Node): void {
  if (opOf(node) === Op.Call) refuse(Refusal.TooLarge, node);
  for (let i = 0; i < operandCount(node); i++) checkIsSet(operand(node, i));
}

function checkIsSet(value: Node): void {
  if (isUnset[value]) refuse(Refusal.UnsetOverride, value);
  if (opOf(value) !== Op.Global || !isPointer(value)) return;
  if (operandCount(value) > 0) checkIsSet(operand(value, 0));
  const length = lengthNodeOf(pointeeOf(value));
  if (length !== NONE) refuse(Refusal.UnsetOverride, length);
}

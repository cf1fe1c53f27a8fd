// Leaves one function, which makes no calls and returns only at its end.

import { isPointer, pointeeOf } from '../../analysis/memory';
import { boolConstant, undefOf } from '../../ir/constants';
import { bodyOf, nextAtModuleLevel, nextFunction, nextMarker, terminatorOf } from '../../ir/control-flow';
import { insert } from '../../ir/edit';
import { appendOperand, is, NONE, Node, next, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { isCarriedType, lengthNodeOf } from '../../ir/type-table';
import { dropFunctions } from '../../passes/drop-functions';
import { inlineAll } from '../../passes/inline';
import { Returns, returnsOf } from '../../passes/lower-returns';
import { Op, Trait } from '../../shared/ops';
import { Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { Refusal } from '../shared/refusals';
import { guard } from './build';
import { refuse } from './request';

/** The overrides, and the expressions of them, that are left once those with values have been folded. */
const isUnset = new SideTable();

export function inlineEverything(): bool {
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) giveAnEnd(fn);
  inlineAll();
  dropFunctions();
  isUnset.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    isUnset[node] = i32(opOf(node) === Op.Override || (is(node, Trait.Pure) && !isCarriedType(typeOf(node))));
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) {
    for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) checkOperands(node);
  }
  return true;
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

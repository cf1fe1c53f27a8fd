// Leaves one function, which makes no calls and returns only at its end.

import { isPointer, pointeeOf } from '../../analysis/memory';
import { attributeOf } from '../../ir/attributes';
import { boolConstant, undefOf } from '../../ir/constants';
import { bodyOf, endOf, nextAtModuleLevel, nextFunction, nextMarker, terminatorOf } from '../../ir/control-flow';
import { insert, remove } from '../../ir/edit';
import {
  appendOperand,
  immediateOf,
  is,
  isUsed,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  typeOf,
} from '../../ir/nodes';
import { lengthNodeOf } from '../../ir/type-table';
import { dropFunctions } from '../../passes/drop-functions';
import { inlineAll } from '../../passes/inline';
import { Returns, returnsOf } from '../../passes/lower-returns';
import { specializeWithDefaults } from '../../passes/specialize-overrides';
import { Attribute, Stage } from '../../shared/attributes';
import { Op, Trait } from '../../shared/ops';
import { EntryOperand } from '../../shared/stream';
import { Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { program } from '../machine/program';
import { Limit, Refusal } from '../shared/refusals';
import { guard } from './build';
import { refuse, requestedEntry } from './request';
import { exitWithNothing } from './switches';

export function chooseEntryPoint(): bool {
  specializeWithDefaults();
  let index = 0;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.EntryPoint) continue;
    if (index++ === requestedEntry()) describeStage(node);
    else remove(node);
  }
  dropFunctions();
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) runOnAfterDiscards(fn);
  return true;
}

function describeStage(entry: Node): void {
  program.stage = attributeOf(immediateOf(entry), Attribute.Stage);
  if (program.stage !== Stage.Compute) return;
  program.workgroupSizeX = sizeAlong(entry, EntryOperand.SizeX);
  program.workgroupSizeY = sizeAlong(entry, EntryOperand.SizeY);
  program.workgroupSizeZ = sizeAlong(entry, EntryOperand.SizeZ);
  if (program.workgroupSize > Limit.Invocations) refuse(Refusal.WorkgroupTooLarge, entry);
}

function sizeAlong(entry: Node, axis: EntryOperand): i32 {
  const size = operand(entry, axis);
  if (size === NONE) return 1;
  if (opOf(size) !== Op.Const) refuse(Refusal.UnsetOverride, size);
  return max(<i32>min<u32>(immediateOf(size), Limit.Invocations + 1), 1);
}

/** A discard takes its lanes out of `exec`, so outside a loop they need no `return` to keep them from what follows. */
function runOnAfterDiscards(fn: Node): void {
  for (let node = fn, end = nextMarker(fn), loops = 0; node !== end; node = next(node)) {
    loops += i32(opOf(node) === Op.Loop) - i32(opOf(node) === Op.Continuing);
    if (loops > 0 || opOf(node) !== Op.Return || !is(previous(node), Trait.Discards)) continue;
    const merge = endOf(next(node));
    if (opOf(nextMarker(merge)) !== Op.If || !isUsed(merge)) continue;
    exitWithNothing(node, merge);
    remove(node);
  }
}

/** The overrides, and the expressions of them, that are left once those with values have been folded. */
const isUnset = new SideTable();

export function inlineEverything(): bool {
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) giveAnEnd(fn);
  inlineAll();
  dropFunctions();
  isUnset.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    isUnset[node] = i32(opOf(node) === Op.Override || is(node, Trait.Pure));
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

// Leaves one function, which makes no calls and returns only at its end.

import { isPointer, pointeeOf } from '../../analysis/memory';
import { endOf, nextAtModuleLevel, nextFunction, nextMarker } from '../../ir/control-flow';
import { remove } from '../../ir/edit';
import {
  firstUse,
  immediateOf,
  is,
  isUsed,
  NONE,
  Node,
  nameOf,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  previous,
  setName,
  setSpan,
  setType,
  setUse,
  spanOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { attributeOf, lengthNodeOf, localPointerTo, spaceOf } from '../../ir/type-table';
import { dropFunctions } from '../../passes/drop-functions';
import { inlineAll } from '../../passes/inline';
import { specializeWithDefaults } from '../../passes/specialize-overrides';
import { Attribute, Stage } from '../../shared/attributes';
import { Op, Trait } from '../../shared/ops';
import { EntryOperand } from '../../shared/stream';
import { Space } from '../../shared/types';
import { program } from '../machine/program';
import { Limit, Refusal } from '../shared/refusals';
import { variable } from './build';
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
    if (loops > 0 || opOf(node) !== Op.Return || opOf(previous(node)) !== Op.Discard) continue;
    const merge = endOf(next(node));
    if (opOf(nextMarker(merge)) !== Op.If || !isUsed(merge)) continue;
    exitWithNothing(node, merge);
    remove(node);
  }
}

export function inlineEverything(): bool {
  inlineAll();
  dropFunctions();
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) {
    for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) checkOperands(node);
  }
  return true;
}

function checkOperands(node: Node): void {
  if (opOf(node) === Op.Call) refuse(Refusal.TooLarge, node);
  for (let i = 0; i < operandCount(node); i++) checkIsSet(operand(node, i));
}

function checkIsSet(value: Node): void {
  if (opOf(value) === Op.Override) refuse(Refusal.UnsetOverride, value);
  if (opOf(value) !== Op.Global || !isPointer(value)) return;
  const length = lengthNodeOf(pointeeOf(value));
  if (length !== NONE) refuse(Refusal.UnsetOverride, length);
}

/** Has a function use a new local variable in the place of a global. */
export function makeLocal(global: Node, initial: Node): Node {
  const local = variable(initial);
  setName(local, nameOf(global));
  setSpan(local, spanOf(global));
  for (let use = firstUse(global); use !== NONE; ) {
    const user = userOf(use);
    const moved = use;
    use = nextUse(use);
    if (opOf(user) !== Op.EntryPoint) setUse(moved, local);
  }
  retypeChains(local);
  return local;
}

function retypeChains(pointer: Node): void {
  for (let use = firstUse(pointer); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (!is(user, Trait.Access)) continue;
    setType(user, localPointerTo(pointeeOf(user)));
    retypeChains(user);
  }
}

/** Whether a node is a global of that space that code uses. */
export function isUsedIn(node: Node, space: Space): bool {
  if (opOf(node) !== Op.Global || !isPointer(node) || spaceOf(typeOf(node)) !== space) return false;
  for (let use = firstUse(node); use !== NONE; use = nextUse(use)) if (opOf(userOf(use)) !== Op.EntryPoint) return true;
  return false;
}

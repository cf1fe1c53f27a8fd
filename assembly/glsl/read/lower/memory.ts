// Variables and their parts. A variable that needs no memory is its value, and so is any part of it.
import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { assemble, emit, gathered, loaded, pointerToPart, storeTo, useFlags } from '../../../ir/builder';
import { Node, setImmediate, typeOf } from '../../../ir/nodes';
import { countOf, elementOf, kindOf, memberPrecision } from '../../../ir/type-table';
import { MAX_OPERATIONS } from '../../../shared/limits';
import { Op } from '../../../shared/ops';
import { Flag } from '../../../shared/stream';
import { Kind, Type } from '../../../shared/types';
import { focusOn, halt } from '../check/cursor';
import { isStructType } from '../check/types';

let copiedParts = 0;
/** Those of the step that is being lowered. */
let flags = Flag.None;

export function resetMemory(): void {
  copiedParts = 0;
}

export function setStepFlags(others: Flag): void {
  flags = others;
  useFlags(others);
}

export function addStepFlags(more: Flag): void {
  setStepFlags(flags | more);
}

export function pointsToMemory(value: Node): bool {
  return kindOf(typeOf(value)) === Kind.Pointer;
}

/** A pointer's type may be laid out for a block. Then it is copied a part at a time, to or from the type that the source named. */
export function loadAs(pointer: Node, type: Type): Node {
  if (elementOf(typeOf(pointer)) === type) return loaded(pointer);
  const whole = beginCopy(type);
  for (let i = 0; i < countOf(type); i++)
    gathered.push(loadAs(partToCopy(pointer, type, i, whole), elementOf(type, i)));
  setStepFlags(whole);
  return assemble(type);
}

export function storeAs(pointer: Node, value: Node): void {
  const type = typeOf(value);
  if (elementOf(typeOf(pointer)) === type) {
    storeTo(pointer, value);
    return;
  }
  const whole = beginCopy(type);
  for (let i = 0; i < countOf(type); i++) storeAs(partToCopy(pointer, type, i, whole), extractPart(value, i));
  setStepFlags(whole);
}

export function extractPart(value: Node, index: i32): Node {
  const extracted = emit(Op.Extract, elementOf(typeOf(value), index), value);
  setImmediate(extracted, index);
  return extracted;
}

function beginCopy(type: Type): Flag {
  copiedParts += min(countOf(type), MAX_OPERATIONS);
  focusOn(0);
  if (copiedParts > MAX_OPERATIONS >> 3) halt(Message.CopiesTooMuch);
  return flags;
}

function partToCopy(pointer: Node, type: Type, index: i32, whole: Flag): Node {
  if (isStructType(type)) setStepFlags((whole & ~Flag.Precision) | memberPrecision(type, index));
  return pointerToPart(pointer, index);
}

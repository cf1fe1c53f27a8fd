// Variables and their parts. A variable that needs no memory is its value, and so is any part of it.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { alignmentOf, COHERENT_ADDRESS } from '../../../analysis/alignment';
import { attributeOf } from '../../../ir/attributes';
import { assemble, emit, gathered, loaded, part, pointerToPart, storeTo, uint, useFlags } from '../../../ir/builder';
import { emitCarried } from '../../../ir/carried';
import { undefOf } from '../../../ir/constants';
import { NONE, Node, opOf, setImmediate, typeOf } from '../../../ir/nodes';
import {
  bitsOfEncoded,
  countOf,
  elementOf,
  isAggregate,
  kindOf,
  memberPrecision,
  pointerTo,
} from '../../../ir/type-table';
import { Attribute } from '../../../shared/attributes';
import { MAX_OPERATIONS } from '../../../shared/limits';
import { Op } from '../../../shared/ops';
import { Spv } from '../../../shared/spirv-grammar';
import { MemoryAccess } from '../../../shared/spirv-tables';
import { Flag } from '../../../shared/stream';
import { Access, isVector, Kind, Space, scalarBytes, Type } from '../../../shared/types';
import { focusOn, halt } from '../check/cursor';
import { Variable } from '../check/entities';
import { accessMaskOf, hasOrderedMemory, scopeOfSpace } from '../check/memory-model';
import { rootVariable } from '../check/places';
import { Step } from '../check/tape';
import { isBufferReference, isStructType, isUnsized } from '../check/types';
import { hasVulkanModel, knowsVulkan } from '../dialect';

let copiedParts = 0;
/** Those of the step that is being lowered. */
let flags = Flag.None;

/** Of the access that is being lowered: its variable if it may need memory operands. */
let accessed: Variable | null = null;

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

/** Comes before `loadAs` or `storeAs`. */
export function beginAccess(pointer: Step, node: Node): void {
  const mayBeCarried = knowsVulkan() && (hasOrderedMemory || opOf(node) === Op.Carried);
  accessed = mayBeCarried ? rootVariable(pointer) : null;
}

function isCarried(pointer: Node): bool {
  const variable = accessed;
  return (
    knowsVulkan() && variable !== null && (opOf(pointer) === Op.Carried || accessMaskOf(variable, Access.Read) !== 0)
  );
}

/** The writer gives an array or a struct another type in memory, which only its own loads and stores make up for. */
function movesWhole(pointer: Node, type: Type): bool {
  return elementOf(typeOf(pointer)) === type && !(isAggregate(type) && countOf(type) > 0 && isCarried(pointer));
}

/** A load, or with a value a store. */
function access(pointer: Node, value: Node): Node {
  const stores = value !== NONE;
  if (!isCarried(pointer)) return stores ? storeTo(pointer, value) : loaded(pointer);
  const variable = accessed as Variable;
  const isAligned = variable.space === Space.Address;
  const mask = accessMaskOf(variable, stores ? Access.Write : Access.Read) | (isAligned ? MemoryAccess.Aligned : 0);
  const type = elementOf(typeOf(pointer));
  const first = gathered.length;
  gathered.push(pointer);
  if (stores) gathered.push(value);
  const marks = (isAligned ? 3 : 1) << (gathered.length - first);
  gathered.push(uint(mask));
  if (isAligned)
    gathered.push(uint(opOf(pointer) === Op.Carried ? scalarBytes(bitsOfEncoded(type)) : alignmentOf(pointer)));
  if (mask & MemoryAccess.NonPrivate) gathered.push(uint(scopeOfSpace(variable.space)));
  return emitCarried(
    Op.CarriedEffect,
    stores ? Spv.Store : Spv.Load,
    stores ? Type.Void : type,
    gathered.length - first,
    marks,
  );
}

/** The pointer to the block that a reference leads to. */
export function pointerToReferent(reference: Node, block: Variable): Node {
  const pointer = emit(Op.Addressed, pointerTo(block.type, Space.Address, block.access), part(reference, 0));
  // In Vulkan's model each access says so itself.
  const coherence = block.hasAttribute(Attribute.Coherent) && !hasVulkanModel ? COHERENT_ADDRESS : 0;
  setImmediate(pointer, attributeOf(block.attributes, Attribute.Align) | coherence);
  return pointer;
}

/** A pointer's type may be laid out for a block. Then it is copied a part at a time, to or from the type that the source named. */
export function loadAs(pointer: Node, type: Type): Node {
  // An array without a length is only ever named to be discarded.
  if (isCarried(pointer) && isUnsized(type)) return undefOf(type);
  if (movesWhole(pointer, type)) return access(pointer, NONE);
  // A block holds only the address.
  if (isBufferReference(type) && isVector(elementOf(typeOf(pointer))))
    return emit(Op.Construct, type, access(pointer, NONE));
  const whole = beginCopy(type);
  for (let i = 0; i < countOf(type); i++)
    gathered.push(loadAs(partToCopy(pointer, type, i, whole), elementOf(type, i)));
  setStepFlags(whole);
  return assemble(type);
}

export function storeAs(pointer: Node, value: Node): void {
  const type = typeOf(value);
  const isAddress = isBufferReference(type) && isVector(elementOf(typeOf(pointer)));
  if (isAddress || movesWhole(pointer, type)) {
    access(pointer, isAddress ? part(value, 0) : value);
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
  if (countOf(type) === 0) halt(Message.OpenCopy);
  copiedParts += min(countOf(type), MAX_OPERATIONS);
  focusOn(0);
  if (copiedParts > MAX_OPERATIONS >> 3) halt(Message.CopiesTooMuch);
  return flags;
}

function partToCopy(pointer: Node, type: Type, index: i32, whole: Flag): Node {
  if (isStructType(type)) setStepFlags((whole & ~Flag.Precision) | memberPrecision(type, index));
  return pointerToPart(pointer, index);
}

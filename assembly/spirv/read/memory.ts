// Variables, and the loads and stores through pointers.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { alignmentAlong, alignmentOf, COHERENT_ADDRESS } from '../../analysis/alignment';
import { rootOf } from '../../analysis/memory';
import { named } from '../../ir/append';
import { assemble, emit, gathered, pointerToPart, storeTo, uint, variable } from '../../ir/builder';
import { emitCarried } from '../../ir/carried';
import { immediateOf, NONE, Node, opOf, setImmediate, typeOf } from '../../ir/nodes';
import { accessOf, countOf, elementOf, isAggregate, kindOf } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { Spv, StorageClass } from '../../shared/spirv-grammar';
import { MemoryAccess } from '../../shared/spirv-tables';
import { Access, Kind, Type } from '../../shared/types';
import { demand, expect, length, optionalWord, word } from './binary';
import { isVolatile } from './decorations';
import { emitExtract } from './emit';
import { Entity, entityAt, identifierFor, Reference, Sort, TypeEntry } from './entities';
import { copyReference, originOf, referenceFor, resolve } from './references';
import { takesEverything } from './support';
import {
  dataType,
  declaredTypeOf,
  define,
  defineReference,
  isInFirstArm,
  spend,
  typeAt,
  undefinedVariable,
  valueAs,
  valueAt,
} from './values';

/** The word of the memory operands of the access in hand, or 0 if they only allow more than the IR assumes. */
let keptOperands = 0;
/** What the decorations of the memory at an address add to them. */
let impliedMask = MemoryAccess.None;
let isCarried: bool = false;

export function readVariable(): void {
  const pointer = typeAt(1);
  demand(pointer.storage === StorageClass.Function && isInFirstArm(), Message.MisplacedVariable);
  const type = dataType(pointer.pointee as TypeEntry);
  const local = length > 4 ? variable(valueAs(4, type)) : undefinedVariable(type);
  defineReference(new Reference(named(local, identifierFor(entityAt(2)))));
}

export function pointerFor(entity: Entity, access: Access): Node {
  const pointer = resolve(referenceFor(entity));
  expect(kindOf(typeOf(pointer)) === Kind.Pointer);
  demand((accessOf(typeOf(pointer)) & access) !== 0, Message.ReadOnly);
  return pointer;
}

/** `operands` is the word at which the instruction's memory operands would start. */
function beginAccess(entity: Entity, access: Access, operands: i32): Node {
  const pointer = pointerFor(entity, access);
  const root = rootOf(pointer);
  const mask = optionalWord(operands);
  if (opOf(root) === Op.Addressed && mask & MemoryAccess.Aligned)
    setImmediate(root, alignmentAlong(pointer, word(operands + 1)) | (immediateOf(root) & COHERENT_ADDRESS));
  const mayHaveAddress = opOf(root) === Op.Addressed || opOf(root) === Op.Carried;
  impliedMask = mayHaveAddress && originOf(referenceFor(entity)).isVolatile ? MemoryAccess.Volatile : MemoryAccess.None;
  keptOperands = mask & ~(MemoryAccess.Aligned | MemoryAccess.Nontemporal) ? operands : 0;
  // The optimiser cannot tell what a carried pointer leads into.
  isCarried = keptOperands !== 0 || opOf(root) === Op.Carried || isVolatile(root) || impliedMask !== 0;
  if (isCarried && mask !== 0) keptOperands = operands;
  demand(!isCarried || takesEverything(), Message.VolatileAccess);
  return pointer;
}

export function readLoad(): void {
  const type = typeAt(1);
  if (type.sort === Sort.Handle) copyReference();
  else define(loadAs(beginAccess(entityAt(3), Access.Read, 4), dataType(type)));
}

export function readStore(): void {
  const value = valueAt(2);
  storeAs(beginAccess(entityAt(1), Access.Write, 3), value);
}

export function readCopyMemory(): void {
  const source = entityAt(2);
  referenceFor(source);
  const pointee = declaredTypeOf(source).pointee;
  expect(pointee !== null);
  // Each side may have operands of its own, and those for one side would not do for the other.
  const mask = optionalWord(3);
  demand(!(mask & ~MemoryAccess.Aligned) && length <= 4 + i32(mask !== 0), Message.VolatileAccess);
  const value = loadAs(beginAccess(source, Access.Read, 3), dataType(pointee as TypeEntry));
  storeAs(beginAccess(entityAt(1), Access.Write, 3), value);
}

/** A value moves to or from its twin of another layout in this many parts. */
export function partsOfTwins(one: Type, other: Type): i32 {
  const count = countOf(one);
  expect(kindOf(one) !== Kind.Basic && kindOf(one) === kindOf(other) && count > 0 && count === countOf(other));
  spend(count);
  return count;
}

/** The writer gives an array or a struct another type in memory, which only its own loads and stores make up for. */
function movesWhole(pointer: Node, type: Type): bool {
  return elementOf(typeOf(pointer)) === type && !(isCarried && isAggregate(type) && countOf(type) > 0);
}

function loadAs(pointer: Node, type: Type): Node {
  if (movesWhole(pointer, type))
    return isCarried ? carryAccess(Spv.Load, type, pointer, NONE) : emit(Op.Load, type, pointer);
  for (let i = 0, count = partsOfTwins(type, elementOf(typeOf(pointer))); i < count; i++)
    gathered.push(loadAs(pointerToPart(pointer, i), elementOf(type, i)));
  return assemble(type);
}

/** For an instruction that has no memory operands. */
export function storeThrough(entity: Entity, value: Node): void {
  storeAs(beginAccess(entity, Access.Write, length), value);
}

function storeAs(pointer: Node, value: Node): void {
  if (!movesWhole(pointer, typeOf(value))) {
    for (let i = 0, count = partsOfTwins(typeOf(value), elementOf(typeOf(pointer))); i < count; i++)
      storeAs(pointerToPart(pointer, i), emitExtract(value, i));
  } else if (isCarried) carryAccess(Spv.Store, Type.Void, pointer, value);
  else storeTo(pointer, value);
}

function carryAccess(code: Spv, type: Type, pointer: Node, value: Node): Node {
  const first = gathered.length;
  let marks = 0;
  gathered.push(pointer);
  if (value !== NONE) gathered.push(value);
  if (keptOperands !== 0) {
    const root = rootOf(pointer);
    const isAligned = opOf(root) === Op.Addressed;
    const given = word(keptOperands) | impliedMask;
    marks = (isAligned ? 3 : 1) << (gathered.length - first);
    gathered.push(uint(isAligned ? given | MemoryAccess.Aligned : given & ~MemoryAccess.Aligned));
    if (isAligned) gathered.push(uint(alignmentOf(pointer)));
    const scopes = keptOperands + 1 + i32((given & MemoryAccess.Aligned) !== 0);
    expect(length - scopes <= 2);
    for (let i = scopes; i < length; i++) gathered.push(valueAt(i));
  }
  return emitCarried(Op.CarriedEffect, code, type, gathered.length - first, marks);
}

export function arrayLength(): Node {
  const block = pointerFor(entityAt(3), Access.Read);
  const struct = elementOf(typeOf(block));
  expect(kindOf(struct) === Kind.Struct && <u32>word(4) < <u32>countOf(struct));
  const array = elementOf(struct, word(4));
  expect(kindOf(array) === Kind.Array && countOf(array) === 0);
  return emit(Op.ArrayLength, Type.U32, pointerToPart(block, word(4)));
}

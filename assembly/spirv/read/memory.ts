// Pointers and handles, and the loads and stores through them.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { named } from '../../ir/append';
import { assemble, emit, gathered, pointerToElement, pointerToPart, storeTo, variable } from '../../ir/builder';
import { constantIndex } from '../../ir/constants';
import { NONE, Node, opOf, typeOf } from '../../ir/nodes';
import { accessOf, countOf, elementOf, kindOf } from '../../ir/type-table';
import { MAX_TYPE_DEPTH } from '../../shared/limits';
import { Op } from '../../shared/ops';
import { StorageClass } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import { Access, Kind, Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { demand, demandIds, expect, length, optionalWord, word } from './binary';
import { emitExtract } from './emit';
import { Entity, entityAt, entityOf, identifierFor, Reference, Sort } from './entities';
import {
  constantAt,
  dataType,
  declaredTypeOf,
  define,
  defineReference,
  flags,
  integerFor,
  isInFirstArm,
  referenceAt,
  referenceFor,
  spend,
  stamp,
  typeAt,
  undefinedVariable,
  valueAs,
  valueAt,
} from './values';

/** The bits of a memory operand that only allow more than the IR assumes: `Aligned` and `Nontemporal`. */
const ACCESS_HINTS: i32 = 6;

/** The globals that the function or entry point in hand statically uses, as a list and as a set of nodes. */
let usedGlobals: Node[] | null = null;
const isUsedGlobal = new SideTable();

export function beginGlobals(list: Node[]): void {
  usedGlobals = list;
  isUsedGlobal.clear();
}

export function useRoot(root: Node): Node {
  if (opOf(root) === Op.Global && isUsedGlobal[root] === 0) {
    isUsedGlobal[root] = 1;
    (usedGlobals as Node[]).push(root);
  }
  return root;
}

export function useAll(roots: Node[]): void {
  for (let i = 0; i < roots.length; i++) useRoot(roots[i]);
}

export function readVariable(): void {
  const pointer = typeAt(1);
  demand(pointer.storage === StorageClass.Function && isInFirstArm(), Message.MisplacedVariable);
  const type = dataType(pointer.parts[0]);
  const local = length > 4 ? variable(valueAs(4, type)) : undefinedVariable(type);
  defineReference(new Reference(named(local, identifierFor(entityAt(2)))));
}

export function readAccessChain(): void {
  let reference = referenceAt(3);
  let first = 4;
  demandIds(first);
  demand(reference.steps + length - first <= MAX_TYPE_DEPTH, Message.ChainTooLong);
  const members = reference.members;
  if (members !== null) {
    const index = constantAt(first++);
    expect(index < <u32>members.length && members[index] !== NONE);
    reference = new Reference(members[index]);
  } else useRoot(reference.root);
  for (let i = first; i < length; i++) {
    const step = new Reference(reference.root);
    step.base = reference;
    step.index = word(i);
    step.steps = reference.steps + 1;
    reference = step;
  }
  defineReference(reference);
}

/** Gives the instruction in hand the pointer or handle that is its first operand. */
export function copyReference(): void {
  const reference = referenceAt(3);
  useRoot(reference.root);
  defineReference(reference, entityAt(3).sampler);
}

/** The node of a pointer or handle. */
export function resolve(reference: Reference): Node {
  const base = reference.base;
  if (base === null) {
    demand(reference.members === null, Message.WholeBuiltins);
    return useRoot(reference.root);
  }
  const node = resolve(base);
  const isPointer = kindOf(typeOf(node)) === Kind.Pointer;
  const whole = isPointer ? elementOf(typeOf(node)) : typeOf(node);
  const isStruct = kindOf(whole) === Kind.Struct;
  const own = flags;
  stamp(Flag.None);
  const index = integerFor(entityOf(reference.index));
  const fixed = constantIndex(index, whole);
  expect(isStruct ? fixed >= 0 : kindOf(whole) === Kind.Array || countOf(whole) > 0);
  if (fixed < 0) stamp(Flag.Unguarded);
  let step: Node;
  if (isPointer) step = isStruct ? pointerToPart(node, fixed) : pointerToElement(node, index);
  else step = fixed >= 0 ? emitExtract(node, fixed) : emit(Op.Index, elementOf(whole), node, index);
  stamp(own);
  return step;
}

export function pointerFor(entity: Entity, access: Access): Node {
  const pointer = resolve(referenceFor(entity));
  expect(kindOf(typeOf(pointer)) === Kind.Pointer);
  demand((accessOf(typeOf(pointer)) & access) !== 0, Message.ReadOnly);
  return pointer;
}

function demandPlainAccess(index: i32): void {
  demand((optionalWord(index) & ~ACCESS_HINTS) === 0, Message.VolatileAccess);
}

export function readLoad(): void {
  demandPlainAccess(4);
  const type = typeAt(1);
  if (type.sort === Sort.Handle) copyReference();
  else define(loadThrough(entityAt(3), dataType(type)));
}

export function readStore(): void {
  demandPlainAccess(3);
  storeThrough(entityAt(1), valueAt(2));
}

export function readCopyMemory(): void {
  demandPlainAccess(3);
  const source = entityAt(2);
  referenceFor(source);
  const parts = declaredTypeOf(source).parts;
  expect(parts.length > 0);
  storeThrough(entityAt(1), loadThrough(source, dataType(parts[0])));
}

/** A value moves to or from its twin of another layout in this many parts. */
export function partsOfTwins(one: Type, other: Type): i32 {
  const count = countOf(one);
  expect(kindOf(one) !== Kind.Basic && kindOf(one) === kindOf(other) && count > 0 && count === countOf(other));
  spend(count);
  return count;
}

function loadThrough(entity: Entity, type: Type): Node {
  return loadAs(pointerFor(entity, Access.Read), type);
}

function loadAs(pointer: Node, type: Type): Node {
  const pointee = elementOf(typeOf(pointer));
  if (pointee === type) return emit(Op.Load, type, pointer);
  for (let i = 0, count = partsOfTwins(type, pointee); i < count; i++)
    gathered.push(loadAs(pointerToPart(pointer, i), elementOf(type, i)));
  return assemble(type);
}

export function storeThrough(entity: Entity, value: Node): void {
  storeAs(pointerFor(entity, Access.Write), value);
}

function storeAs(pointer: Node, value: Node): void {
  const pointee = elementOf(typeOf(pointer));
  if (pointee === typeOf(value)) storeTo(pointer, value);
  else
    for (let i = 0, count = partsOfTwins(typeOf(value), pointee); i < count; i++)
      storeAs(pointerToPart(pointer, i), emitExtract(value, i));
}

export function arrayLength(): Node {
  const block = pointerFor(entityAt(3), Access.Read);
  const struct = elementOf(typeOf(block));
  expect(kindOf(struct) === Kind.Struct && <u32>word(4) < <u32>countOf(struct));
  const array = elementOf(struct, word(4));
  expect(kindOf(array) === Kind.Array && countOf(array) === 0);
  return emit(Op.ArrayLength, Type.U32, pointerToPart(block, word(4)));
}

// Pointers and handles. The IR's nodes for one are made afresh at each use, from its root.
//
// A pointer to a physical buffer is also a value, its address, which the IR holds as a vec2u.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { COHERENT_ADDRESS } from '../../analysis/alignment';
import { declares } from '../../ir/attributes';
import { emit, pointerToElement, pointerToPart } from '../../ir/builder';
import { carriedUnary, componentTypeOf, nonUniformIndex, pointerToComponent } from '../../ir/carried';
import { constantIndex } from '../../ir/constants';
import { alignOf, sizeOf } from '../../ir/layout';
import { immediateOf, NONE, Node, opOf, setImmediate, typeOf } from '../../ir/nodes';
import {
  arrayWithStride,
  countOf,
  elementOf,
  isCarriedType,
  isHandleType,
  kindOf,
  Member,
  pointerLike,
  pointerTo,
} from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { MAX_TYPE_DEPTH } from '../../shared/limits';
import { Op } from '../../shared/ops';
import { Decoration, Spv, StorageClass } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import { Access, Kind, Space, Type, vectorOf } from '../../shared/types';
import { nameFrom } from '../../support/names';
import { SideTable } from '../../support/side-table';
import { at, demand, demandIds, expect, length, opcode, reject, word } from './binary';
import { isOnlyRead, laidOut } from './buffers';
import { emitExtract } from './emit';
import { decorationOf, Entity, entityAt, entityOf, isDecorated, Reference, Sort, TypeEntry } from './entities';
import { takesEverything } from './support';
import { internStruct } from './types';
import {
  constantAt,
  declaredTypeOf,
  defineReference,
  flags,
  integerFor,
  isOwn,
  spend,
  stamp,
  valueFor,
  visit,
} from './values';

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

/** Reads the instruction in hand again, for the pointer or handle that it gives. */
let remake: () => Node = (): Node => NONE;

export function resetReferences(remaker: () => Node): void {
  remake = remaker;
}

/** Whether an ID that has been defined is a pointer to a physical buffer. */
export function isAddress(entity: Entity): bool {
  if (entity.at === 0 || entity.type !== null) return false;
  return declaredTypeOf(entity).storage === StorageClass.PhysicalStorageBuffer;
}

/** The type of the IR's pointer to the memory at an address. */
export function pointerTypeFor(address: TypeEntry): Type {
  const pointee = address.pointee as TypeEntry;
  demand(address.pointee !== null && pointee.sort <= Sort.Unsized, Message.NotData);
  return pointerTo(laidOut(pointee), Space.Address, isOnlyRead(pointee) ? Access.Read : Access.ReadWrite);
}

function referenceToAddress(address: Entity, type: Type): Reference {
  const reference = new Reference(NONE);
  reference.address = address;
  reference.type = type;
  const referent = declaredTypeOf(address).pointee as TypeEntry;
  // An address that an access chain gives still lies in the struct that the chain went through.
  const outer = address.reference !== null ? originOf(address.reference as Reference) : reference;
  reference.isCoherent = referent.holdsCoherent || outer.isCoherent || isDecorated(address, Decoration.Coherent);
  reference.isVolatile = referent.holdsVolatile || outer.isVolatile || isDecorated(address, Decoration.Volatile);
  return reference;
}

export function referenceFor(entity: Entity): Reference {
  if (entity.reference === null && isAddress(entity))
    return referenceToAddress(entity, pointerTypeFor(declaredTypeOf(entity)));
  if (entity.reference === null || !isOwn(entity)) reject(Message.NotReference, entity.id);
  return entity.reference as Reference;
}

export function referenceAt(index: i32): Reference {
  return referenceFor(entityAt(index));
}

/** The reference without its steps. */
export function originOf(reference: Reference): Reference {
  while (reference.base !== null) reference = reference.base as Reference;
  return reference;
}

/** `OpPtrAccessChain` takes its base for an element of an array. */
function arrayAround(address: Entity): Reference {
  demand(isAddress(address), Message.Opcode, opcode);
  const declared = declaredTypeOf(address);
  const stride = decorationOf(declared.entity, Decoration.ArrayStride);
  demand(stride > 0, Message.NoArrayStride);
  const array = arrayWithStride(elementOf(pointerTypeFor(declared)), 0, stride);
  return referenceToAddress(address, pointerTo(array, Space.Address));
}

export function readAccessChain(): void {
  const isArithmetic = opcode === Spv.PtrAccessChain || opcode === Spv.InBoundsPtrAccessChain;
  let reference = isArithmetic ? arrayAround(entityAt(3)) : referenceAt(3);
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
    step.isBeside = isArithmetic && i === first;
    reference = step;
  }
  defineReference(asDecorated(reference));
}

/** Gives the instruction in hand the pointer or handle that is its first operand. */
export function copyReference(): void {
  const reference = referenceAt(3);
  const sampler = entityAt(3).sampler;
  useRoot(reference.root);
  defineReference(asDecorated(reference), sampler !== null ? asDecorated(sampler) : null);
}

/** The reference as the result of the instruction in hand has it. */
export function asDecorated(reference: Reference): Reference {
  if (reference.isNonUniform || !isDecorated(entityAt(2), Decoration.NonUniform)) return reference;
  const copy = new Reference(reference.root);
  memory.copy(changetype<usize>(copy), changetype<usize>(reference), offsetof<Reference>());
  copy.isNonUniform = true;
  return copy;
}

/** The node of a pointer or handle. */
export function resolve(reference: Reference, isNonUniform: bool = false): Node {
  const base = reference.base;
  if (base === null) return resolveRoot(reference);
  if (reference.isNonUniform) isNonUniform = true;
  // Its index may be negative, so the array that it steps through cannot be put in a block.
  const node = reference.isBeside
    ? pointerAt(valueFor(base.address as Entity), base.type)
    : resolve(base, isNonUniform);
  const isPointer = kindOf(typeOf(node)) === Kind.Pointer;
  const whole = isPointer ? elementOf(typeOf(node)) : typeOf(node);
  const isStruct = kindOf(whole) === Kind.Struct;
  const own = flags;
  stamp(Flag.None);
  const chooser = entityOf(reference.index);
  let index = integerFor(chooser);
  const fixed = constantIndex(index, whole);
  const isCarried = isPointer && isCarriedType(whole);
  expect(isStruct ? fixed >= 0 : kindOf(whole) === Kind.Array || countOf(whole) > 0 || isCarried);
  expect(!isCarried || componentTypeOf(whole) !== Type.Void);
  if ((isNonUniform || isDecorated(chooser, Decoration.NonUniform)) && choosesDescriptor(node, index))
    index = nonUniformIndex(index);
  if (fixed < 0) stamp(Flag.Unguarded);
  let step: Node;
  if (isCarried) step = pointerToComponent(node, index);
  else if (isPointer) step = isStruct ? pointerToPart(node, fixed) : pointerToElement(node, index);
  else step = fixed >= 0 ? emitExtract(node, fixed) : emit(Op.Index, elementOf(whole), node, index);
  if (reference.isBeside && base.isCoherent)
    step = coherentPointerAt(carriedUnary(Spv.Bitcast, vectorOf(Type.U32, 2), step), typeOf(step));
  stamp(own);
  return step;
}

function resolveRoot(reference: Reference): Node {
  demand(reference.members === null, Message.WholeBuiltins);
  const address = reference.address;
  if (address !== null) {
    const value = valueFor(address);
    return reference.isCoherent ? coherentPointerAt(value, reference.type) : pointerAt(value, reference.type);
  }
  if (reference.source === 0) return useRoot(reference.root);
  const own = flags;
  const user = at;
  demand(!reference.isInHand, Message.ChainTooLong);
  spend(1);
  reference.isInHand = true;
  visit(reference.source);
  const node = remake();
  reference.isInHand = false;
  visit(user);
  stamp(own);
  return node;
}

/** Nothing is known of its alignment until an access says. */
export function pointerAt(address: Node, type: Type): Node {
  const own = flags;
  stamp(Flag.None);
  const pointer = emit(Op.Addressed, type, address);
  setImmediate(pointer, 1);
  stamp(own);
  return pointer;
}

/** Only the members of a struct can be declared coherent, so anything else gets one around it. */
function coherentPointerAt(address: Node, type: Type): Node {
  const referent = elementOf(type);
  const isStruct = kindOf(referent) === Kind.Struct;
  const pointer = pointerAt(address, isStruct ? type : pointerLike(type, structAround(referent)));
  setImmediate(pointer, immediateOf(pointer) | COHERENT_ADDRESS);
  if (isStruct) return pointer;
  const own = flags;
  stamp(Flag.None);
  const member = pointerToPart(pointer, 0);
  stamp(own);
  return member;
}

function structAround(type: Type): Type {
  return internStruct(nameFrom('Coherent'), [new Member(nameFrom('value'), type)], sizeOf(type), alignOf(type));
}

/** Only SPIR-V has to be told of an index that is not uniform. */
function choosesDescriptor(array: Node, index: Node): bool {
  if (!takesEverything() || opOf(index) === Op.Const) return false;
  return (
    isHandleType(typeOf(array)) ||
    (opOf(array) === Op.Global && declares(array, Attribute.Binding) && kindOf(elementOf(typeOf(array))) === Kind.Array)
  );
}

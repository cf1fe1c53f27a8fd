// Pointers into physical buffers. The IR has a vec2u for an address, which is cast to a pointer where it is used.

import { Op } from '../../../build/generated/ops';
import { COHERENT_ADDRESS } from '../../analysis/alignment';
import { isPointer, pointeeOf } from '../../analysis/memory';
import { carriedOpcodeOf } from '../../ir/carried';
import { firstUse, immediateOf, NONE, Node, nextUse, operand, opOf, typeOf, userOf } from '../../ir/nodes';
import { scalarsIn } from '../../ir/scalar-sets';
import { accessOf, countOf, elementOf, kindOf, strideOf } from '../../ir/type-table';
import { Setting } from '../../shared/settings';
import { Capability, Decoration, Spv, StorageClass } from '../../shared/spirv-grammar';
import { Access, Kind, Space, Type } from '../../shared/types';
import { isSet, setting } from '../../support/settings';
import { SideTable } from '../../support/side-table';
import { requireStorageOf } from './globals';
import { hasCapability, requireCapability } from './header';
import { addressOf } from './memory';
import { declarations, decorate, decorateMember, Id, NO_ID, newId, start } from './sections';
import { declareStruct, Form, typeId } from './types';
import { idOf } from './values';
import { declarePointerValue } from './variables';

/** By `keyOf` a pointer. */
const pointerTypes = new SideTable();
const blockTypes = new SideTable();

export function resetAddresses(): void {
  pointerTypes.clear();
  blockTypes.clear();
}

function isOpenArray(type: Type): bool {
  return kindOf(type) === Kind.Array && countOf(type) === 0;
}

function isCoherentAddress(pointer: Node): bool {
  return opOf(pointer) === Op.Addressed && (immediateOf(pointer) & COHERENT_ADDRESS) !== 0;
}

function keyOf(pointer: Type, isCoherent: bool): i32 {
  return 2 * pointer + i32(isCoherent);
}

/** A struct that says how it is accessed, or that has no fixed size, has to be a block. */
function needsBlock(pointer: Type, isCoherent: bool): bool {
  const struct = elementOf(pointer);
  if (kindOf(struct) !== Kind.Struct) return false;
  return isCoherent || accessOf(pointer) === Access.Read || isOpenArray(elementOf(struct, countOf(struct) - 1));
}

export function addressTypeId(pointer: Type, isCoherent: bool = false): Id {
  const key = keyOf(pointer, isCoherent);
  if (pointerTypes[key] !== NO_ID) return pointerTypes[key];
  requireCapability(Capability.PhysicalStorageBufferAddresses);
  const pointee = elementOf(pointer);
  requireStorageOf(pointee, Space.Address);
  if (needsBlock(pointer, isCoherent)) {
    const block = declareStruct(pointee, Form.LaidOut);
    decorate(block, Decoration.Block);
    for (let i = 0; i < countOf(pointee); i++) {
      if (accessOf(pointer) === Access.Read) decorateMember(block, i, Decoration.NonWritable);
      if (isCoherent) decorateMember(block, i, Decoration.Coherent);
    }
    blockTypes[key] = block;
  }
  const element = isOpenArray(pointee) ? elementOf(pointee) : pointee;
  const target = blockTypes[key] !== NO_ID ? blockTypes[key] : typeId(element, Form.LaidOut);
  const id = newId();
  // spirv-val refuses to cast a pointer to numbers that are only for storage, unless its type is declared ahead.
  if (kindOf(element) === Kind.Struct && isSet(Setting.StoredOnly))
    start(Spv.TypeForwardPointer, id, StorageClass.PhysicalStorageBuffer).appendTo(declarations);
  start(Spv.TypePointer, StorageClass.PhysicalStorageBuffer, target).appendTo(declarations, NO_ID, id);
  if (isOpenArray(pointee)) decorate(id, Decoration.ArrayStride, strideOf(pointee));
  pointerTypes[key] = id;
  return id;
}

/** For an `Op.Addressed`, or a parameter. */
export function declareAddress(pointer: Node, id: Id): void {
  const variable = declarePointerValue(pointer, id);
  variable.pointerType = addressTypeId(typeOf(pointer), isCoherentAddress(pointer));
  variable.blockType = blockTypes[keyOf(typeOf(pointer), isCoherentAddress(pointer))];
  variable.isElement = isOpenArray(pointeeOf(pointer));
}

/** Whether it is the address in a pointer parameter, which only becomes a pointer again and so need not be worked out. */
export function isOnlyAddressed(address: Node): bool {
  if (opOf(address) !== Op.Carried || carriedOpcodeOf(address) !== Spv.Bitcast) return false;
  const pointer = operand(address, 0);
  if (opOf(pointer) !== Op.Param || !isPointer(pointer)) return false;
  for (let use = firstUse(address); use !== NONE; use = nextUse(use))
    if (opOf(userOf(use)) !== Op.Addressed) return false;
  return true;
}

export function writeAddressed(node: Node): Id {
  const address = operand(node, 0);
  const source = isOnlyAddressed(address) ? operand(address, 0) : address;
  const isSame = typeOf(source) === typeOf(node) && !isCoherentAddress(node);
  const id = isSame ? idOf(source) : pointerFrom(source, typeOf(node), isCoherentAddress(node));
  declareAddress(node, id);
  return id;
}

function pointerFrom(source: Node, pointer: Type, isCoherent: bool): Id {
  const isConverted = resistsCasts(pointer) || resistsCasts(typeOf(source));
  const instruction = isConverted ? start(Spv.ConvertUToPtr, asLongInteger(source)) : start(Spv.Bitcast, idOf(source));
  return instruction.yielding(addressTypeId(pointer, isCoherent));
}

/** Only a pointer to a struct can be declared ahead. Any other may still be converted, if there are 64-bit integers. */
export function resistsCasts(type: Type): bool {
  if (kindOf(type) !== Kind.Pointer || !hasCapability(Capability.Int64)) return false;
  const target = isOpenArray(elementOf(type)) ? elementOf(elementOf(type)) : elementOf(type);
  return kindOf(target) !== Kind.Struct && (scalarsIn(target) & setting(Setting.StoredOnly)) !== 0;
}

/** Of an address or a pointer. */
export function asLongInteger(source: Node): Id {
  const cast = isPointer(source) ? start(Spv.ConvertPtrToU, addressOf(source)) : start(Spv.Bitcast, idOf(source));
  return cast.yielding(typeId(Type.U64));
}

// Pointers into physical buffers. The IR has a vec2u for an address, which is cast to a pointer where it is used.

import { Op } from '../../../build/generated/ops';
import { isPointer, pointeeOf } from '../../analysis/memory';
import { carriedOpcodeOf } from '../../ir/carried';
import { firstUse, NONE, Node, nextUse, operand, opOf, typeOf, userOf } from '../../ir/nodes';
import { accessOf, countOf, elementOf, kindOf, strideOf } from '../../ir/type-table';
import { Setting } from '../../shared/settings';
import { Capability, Decoration, Spv, StorageClass } from '../../shared/spirv-grammar';
import { Access, Kind, Space, Type } from '../../shared/types';
import { setting } from '../../support/settings';
import { SideTable } from '../../support/side-table';
import { requireStorageOf } from './globals';
import { requireCapability } from './header';
import { declarations, decorate, decorateMember, Id, NO_ID, newId, start } from './sections';
import { declareStruct, Form, typeId } from './types';
import { idOf } from './values';
import { declarePointerValue } from './variables';

/** By the IR's type of a pointer. */
const pointerTypes = new SideTable();
const blockTypes = new SideTable();

export function resetAddresses(): void {
  pointerTypes.clear();
  blockTypes.clear();
}

function isOpenArray(type: Type): bool {
  return kindOf(type) === Kind.Array && countOf(type) === 0;
}

/** A struct that says what may be written, or that has no fixed size, has to be a block. */
function needsBlock(pointer: Type): bool {
  const struct = elementOf(pointer);
  if (kindOf(struct) !== Kind.Struct) return false;
  return accessOf(pointer) === Access.Read || isOpenArray(elementOf(struct, countOf(struct) - 1));
}

export function addressTypeId(pointer: Type): Id {
  if (pointerTypes[pointer] !== NO_ID) return pointerTypes[pointer];
  requireCapability(Capability.PhysicalStorageBufferAddresses);
  const pointee = elementOf(pointer);
  requireStorageOf(pointee, Space.Address);
  if (needsBlock(pointer)) {
    const block = declareStruct(pointee, Form.LaidOut);
    decorate(block, Decoration.Block);
    for (let i = 0; accessOf(pointer) === Access.Read && i < countOf(pointee); i++)
      decorateMember(block, i, Decoration.NonWritable);
    blockTypes[pointer] = block;
  }
  const target =
    blockTypes[pointer] !== NO_ID
      ? blockTypes[pointer]
      : typeId(isOpenArray(pointee) ? elementOf(pointee) : pointee, Form.LaidOut);
  const id = newId();
  // A cast may not give a type that holds numbers only for storage. The validator looks into any pointer but a forward one.
  if (kindOf(pointee) === Kind.Struct && setting(Setting.StoredOnly) !== 0)
    start(Spv.TypeForwardPointer, id, StorageClass.PhysicalStorageBuffer).appendTo(declarations);
  start(Spv.TypePointer, StorageClass.PhysicalStorageBuffer, target).appendTo(declarations, NO_ID, id);
  if (isOpenArray(pointee)) decorate(id, Decoration.ArrayStride, strideOf(pointee));
  pointerTypes[pointer] = id;
  return id;
}

/** For an `Op.Addressed`, or a parameter. */
export function declareAddress(pointer: Node, id: Id): void {
  const variable = declarePointerValue(pointer, id);
  variable.pointerType = addressTypeId(typeOf(pointer));
  variable.blockType = blockTypes[typeOf(pointer)];
  variable.isElement = isOpenArray(pointeeOf(pointer));
}

/**
 * Whether it is the address in a pointer parameter, which only becomes a pointer again. It need not be worked out then,
 * and must not be where the pointer leads to numbers that are only for storage.
 */
export function isOnlyAddressed(address: Node): bool {
  if (opOf(address) !== Op.Carried || carriedOpcodeOf(address) !== Spv.Bitcast || !isPointer(operand(address, 0)))
    return false;
  for (let use = firstUse(address); use !== NONE; use = nextUse(use))
    if (opOf(userOf(use)) !== Op.Addressed) return false;
  return true;
}

export function writeAddressed(node: Node): Id {
  const address = operand(node, 0);
  const source = isOnlyAddressed(address) ? operand(address, 0) : address;
  const isSame = typeOf(source) === typeOf(node);
  const id = isSame ? idOf(source) : start(Spv.Bitcast, idOf(source)).yielding(addressTypeId(typeOf(node)));
  declareAddress(node, id);
  return id;
}

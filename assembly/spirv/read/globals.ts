// Variables outside functions.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { appendGlobal } from '../../ir/append';
import { NO_ATTRIBUTES } from '../../ir/attributes';
import { NONE, Node } from '../../ir/nodes';
import { lengthNodeOf, pointerTo } from '../../ir/type-table';
import { Decoration, StorageClass } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import { Space } from '../../shared/types';
import { List } from '../../support/list';
import { nameFrom } from '../../support/names';
import { TupleTable } from '../../support/tuple-table';
import { at, demand, endOfInstruction, expect, length, reject, word, wordAt } from './binary';
import { declareBuffer, declareResource } from './buffers';
import { interfaceOf } from './choose';
import {
  accessTo,
  Entity,
  entityAt,
  entityNamedBy,
  identifierOr,
  isDecorated,
  memberOf,
  Reference,
  Sort,
  TypeEntry,
} from './entities';
import { declareBuiltins, declareStageVariable, interfaceAttributes } from './interface';
import { storeThrough } from './memory';
import { spaceFor, withAccess } from './types';
import { addFlags, claim, dataType, fit, spend, stampFor, typeAt, valueFor } from './values';

/** The offsets of the variables whose initial values an entry point has to store. */
const initialised = new List();
/** By ID, the offset of the last entry point that is known to list it. */
const listers = new TupleTable();

export function resetGlobals(): void {
  initialised.clear();
  listers.clear();
}

/** Reads the instruction in hand. */
export function declareGlobal(): void {
  const global = claim(entityAt(2));
  const pointer = typeAt(1);
  const storage = word(3);
  expect(pointer.sort === Sort.Pointer && pointer.storage === storage);
  const pointee = pointer.parts[0];
  const space = spaceFor(storage);
  const initial = length > 4 ? entityAt(4) : null;
  if (space >= Space.Input && !global.isListed) return;
  // A header may declare an acceleration structure for stages that never use it.
  global.isPassedOver = storage === StorageClass.UniformConstant && pointee.sort === Sort.Other;
  if (global.isPassedOver) return;
  demand(initial === null || space === Space.Private || space === Space.Output, Message.InitialValue);
  const isStored = initial !== null && (space === Space.Output || initial.isInfinite);
  if (isStored) initialised.push(at);

  stampFor(global);
  const reference = new Reference(NONE);
  if (storage === StorageClass.UniformConstant) {
    demand(pointee.sort === Sort.Handle, Message.LooseUniform);
    reference.root = declareResource(global, pointee, withAccess(pointee.type, accessTo(global)), 'resource');
  } else if (space <= Space.Function) reject(Message.StorageClass);
  else if (space <= Space.Workgroup) reference.root = declarePlain(global, pointee, space, isStored ? null : initial);
  else if (space <= Space.Immediate) reference.root = declareBuffer(global, pointee, space);
  else if (isDecorated(memberOf(pointee.entity, 0), Decoration.BuiltIn)) {
    demand(initial === null, Message.InitialBuiltins);
    reference.members = declareBuiltins(global, pointee, space);
  } else reference.root = declareStageVariable(global, pointee, space, interfaceAttributes(global));
  global.reference = reference;
}

function declarePlain(global: Entity, pointee: TypeEntry, space: Space, initial: Entity | null): Node {
  const type = pointee.type;
  dataType(space === Space.Workgroup && lengthNodeOf(type) !== NONE ? pointee.parts[0] : pointee);
  const value = initial !== null ? fit(valueFor(initial), type) : NONE;
  // Workgroup memory starts undefined.
  if (space === Space.Workgroup) addFlags(Flag.Unguarded);
  return appendGlobal(pointerTo(type, space), identifierOr(global, nameFrom('global')), NO_ATTRIBUTES, value);
}

/** At the top of an entry point's function. A variable that only other entry points list is left to them. */
export function storeInitialValues(entryPoint: i32): void {
  if (initialised.length === 0) return;
  for (let offset = interfaceOf(entryPoint); offset < endOfInstruction(entryPoint); offset++)
    listers[listers.rowOf(wordAt(offset))] = entryPoint;
  spend(initialised.length >> 4);
  for (let i = 0; i < initialised.length; i++) {
    const global = entityNamedBy(initialised[i] + 2);
    if (global.isListed && listers[listers.rowOf(global.id)] !== entryPoint) continue;
    spend(1);
    storeThrough(global, valueFor(entityNamedBy(initialised[i] + 4)));
  }
}

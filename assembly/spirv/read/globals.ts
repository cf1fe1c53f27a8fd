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
import { carriedDecorationsOf, withDecorations } from './decorations';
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
import { takesEverything } from './support';
import { spaceFor, withAccess } from './types';
import { addFlags, claim, dataType, fit, spend, stampFor, typeAt, valueFor } from './values';

/** Of the stages that are carried through, besides their inputs and outputs. */
const CARRIED_CLASSES: StorageClass[] = [
  StorageClass.RayPayloadKHR,
  StorageClass.IncomingRayPayloadKHR,
  StorageClass.CallableDataKHR,
  StorageClass.IncomingCallableDataKHR,
  StorageClass.HitAttributeKHR,
  StorageClass.ShaderRecordBufferKHR,
  StorageClass.TaskPayloadWorkgroupEXT,
];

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
  const pointee = pointer.pointee as TypeEntry;
  const isPort = storage === StorageClass.Input || storage === StorageClass.Output;
  const space = isPort && global.isListedElsewhere ? Space.Carried + storage : spaceFor(storage);
  const initial = length > 4 ? entityAt(4) : null;
  if (isPort && !global.isListed) return;
  global.isPassedOver = storage === StorageClass.UniformConstant && pointee.sort === Sort.Other;
  if (global.isPassedOver) return;
  demand(initial === null || space === Space.Private || storage === StorageClass.Output, Message.InitialValue);
  const isStored = initial !== null && (isPort || initial.isInfinite);
  if (isStored) initialised.push(at);

  stampFor(global);
  const reference = new Reference(NONE);
  if (storage === StorageClass.UniformConstant) {
    demand(pointee.sort === Sort.Handle, Message.LooseUniform);
    reference.root = declareResource(global, pointee, withAccess(pointee.type, accessTo(global)), 'resource');
  } else if (space <= Space.Function) reject(Message.StorageClass);
  else if (space <= Space.Workgroup) reference.root = declarePlain(global, pointee, space, isStored ? null : initial);
  else if (space <= Space.Immediate) reference.root = declareBuffer(global, pointee, space);
  else if (space >= Space.Address && !isPort) {
    demand(takesEverything() && CARRIED_CLASSES.includes(storage), Message.StorageClass);
    const isBlock = storage === StorageClass.ShaderRecordBufferKHR;
    reference.root = isBlock ? declareBuffer(global, pointee, space) : declarePlain(global, pointee, space, null);
  } else if (space < Space.Carried && isDecorated(memberOf(pointee.entity, 0), Decoration.BuiltIn)) {
    demand(initial === null, Message.InitialBuiltins);
    reference.members = declareBuiltins(global, pointee, space);
  } else reference.root = declareStageVariable(global, pointee, space, interfaceAttributes(global, space));
  global.reference = reference;
}

function declarePlain(global: Entity, pointee: TypeEntry, space: Space, initial: Entity | null): Node {
  const type = pointee.type;
  dataType(space === Space.Workgroup && lengthNodeOf(type) !== NONE ? pointee.parts[0] : pointee);
  // Blocks in workgroup memory all start at the same place, which the IR's variables never do.
  demand(space !== Space.Workgroup || !isDecorated(pointee.entity, Decoration.Block), Message.StorageClass);
  const value = initial !== null ? fit(valueFor(initial), type) : NONE;
  const attributes =
    space >= Space.Carried
      ? interfaceAttributes(global, space)
      : withDecorations(NO_ATTRIBUTES, carriedDecorationsOf(global));
  // Both start undefined, but a private variable is still cleared for the web.
  if (space === Space.Workgroup || (space === Space.Private && takesEverything())) addFlags(Flag.Unguarded);
  return appendGlobal(pointerTo(type, space), identifierOr(global, nameFrom('global')), attributes, value);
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

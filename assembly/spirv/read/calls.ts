// Parameters and calls.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { isPointer } from '../../analysis/memory';
import { declaration, emitGathered, gathered } from '../../ir/builder';
import { carriedUnary } from '../../ir/carried';
import { Node, next, typeOf } from '../../ir/nodes';
import { pointerTo } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { Spv, StorageClass } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import { Access, Space, Type } from '../../shared/types';
import { at, demand, expect, length, opcode, reject, seek } from './binary';
import {
  accessTo,
  Block,
  Entity,
  entityAt,
  entityNamedBy,
  identifierFor,
  peekAt,
  Reference,
  Routine,
  Sort,
  TypeEntry,
} from './entities';
import { isAccessChain } from './outline';
import { isAddress, pointerAt, pointerTypeFor, referenceFor, resolve, useAll } from './references';
import { takesEverything } from './support';
import { spaceFor, withAccess } from './types';
import {
  dataType,
  define,
  defineReference,
  fit,
  flags,
  routineInHand,
  spend,
  stamp,
  stampFor,
  typeAt,
  valueFor,
} from './values';

/** The word of the first argument of `OpFunctionCall`. */
const FIRST_ARGUMENT: i32 = 4;

/**
 * A parameter seldom states the access of a storage texture, and its function is read before any call. So this follows
 * each handle from its variable, callers first, and gives a parameter the access of its first argument.
 */
export function inferAccesses(calleesFirst: Routine[]): void {
  for (let i = calleesFirst.length - 1; i > 0; i--) {
    const routine = calleesFirst[i];
    let isReached: bool = false;
    for (let next = routine.at; next < routine.end; ) {
      next = seek(next);
      if (opcode === Spv.Label) isReached = (entityAt(1).block as Block).isPlaced;
      else if (opcode === Spv.Load || opcode === Spv.CopyObject || opcode === Spv.Image || isAccessChain()) {
        if (length > 3) peekAt(2).access = accessTo(peekAt(3));
      } else if (opcode === Spv.FunctionCall && isReached) passAccesses((entityAt(3).routine as Routine).params);
    }
  }
}

function passAccesses(params: i32[]): void {
  const call = at;
  const count = min(params.length, length - FIRST_ARGUMENT);
  for (let i = 0; i < count; i++) {
    const access = accessTo(peekAt(FIRST_ARGUMENT + i));
    seek(params[i]);
    if (peekAt(2).access === 0) peekAt(2).access = access;
    seek(call);
  }
}

/** Reads the instruction in hand. */
export function declareParam(): void {
  const param = entityAt(2);
  const entry = typeAt(1);
  stampFor(param);
  const held = entry.storage === StorageClass.UniformConstant ? (entry.pointee as TypeEntry) : entry;
  let type = entry.type;
  if (held.sort === Sort.Handle) type = withAccess(held.type, accessTo(param));
  else if (entry.sort !== Sort.Data) {
    const space = spaceFor(entry.storage);
    const isCarried = space >= Space.Carried && takesEverything();
    demand(
      entry.pointee !== null && ((space >= Space.Function && space <= Space.Workgroup) || isCarried),
      Message.ParameterType,
    );
    type = pointerTo(dataType(entry.pointee as TypeEntry), space);
  } else if (takesPointer(entry)) type = pointerTypeFor(entry);
  const node = declaration(Op.Param, type, identifierFor(param));
  if (entry.sort !== Sort.Data) defineReference(new Reference(node));
  else if (!takesPointer(entry)) define(node);
}

/** An instruction that calls a function back goes by the type that its parameter points to. */
function takesPointer(entry: TypeEntry): bool {
  return entry.storage === StorageClass.PhysicalStorageBuffer && (routineInHand as Routine).isCallback;
}

/** Once all the parameters are declared, gives the one in hand its value if it is such a pointer. */
export function readAddressOfParam(param: Node): void {
  if (takesPointer(typeAt(1))) define(carriedUnary(Spv.Bitcast, typeAt(1).type, param));
}

export function readCall(): void {
  const callee = entityAt(3).routine as Routine;
  const count = callee.params.length;
  expect(length === FIRST_ARGUMENT + count);
  useAll(callee.globals);
  spend(callee.globals.length >> 4);
  const own = flags;
  stamp(Flag.None);
  gathered.push(callee.node);
  for (let i = 0, param = next(callee.node); i < count; i++, param = next(param)) {
    const isReference = entityNamedBy(callee.params[i] + 2).reference !== null;
    const argument = entityAt(FIRST_ARGUMENT + i);
    if (isReference) gathered.push(passReference(argument, typeOf(param)));
    else if (isPointer(param) && isAddress(argument)) gathered.push(pointerAt(valueFor(argument), typeOf(param)));
    else gathered.push(fit(valueFor(argument), typeOf(param)));
  }
  stamp(own);
  const result = emitGathered(Op.Call, typeOf(callee.node), 1 + count);
  if (typeOf(result) !== Type.Void) define(result);
}

function passReference(argument: Entity, wanted: Type): Node {
  const reference = referenceFor(argument);
  demand(argument.sampler === null, Message.PassesSampler);
  const node = resolve(reference);
  const type = typeOf(node);
  if (type === wanted) return node;
  expect(withAccess(type, Access.Read) === withAccess(wanted, Access.Read));
  return reject(Message.PassesTwoAccesses);
}

// Turns pointers into addresses, and loads and stores of any type into those of words.

import { isReadOnly, pointeeOf, rootOf, stepIndex } from '../../analysis/memory';
import { hasAttribute } from '../../ir/attributes';
import {
  apply,
  assemble,
  converted,
  gathered,
  minus,
  over,
  part,
  plus,
  reinterpreted,
  storeTo,
  times,
  uint,
  workgroupBarrier,
} from '../../ir/builder';
import { undefOf } from '../../ir/constants';
import { nextAtModuleLevel, nextMarker } from '../../ir/control-flow';
import { replace } from '../../ir/edit';
import {
  firstUse,
  flagsOf,
  immediateOf,
  is,
  isUsed,
  NONE,
  Node,
  nameOf,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  setName,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { countOf, elementOf, kindOf, spaceOf } from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { Op, Ordering, Trait } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { isScalar, Kind, lanesOf, Space, scalarOf, Type, withScalar } from '../../shared/types';
import { make } from '../machine/arena';
import { Opcode } from '../shared/opcodes';
import { at, intrinsicFrom, lowerEach } from './build';
import { isUsedIn } from './globals';
import { AccessOperand, Intrinsic, Memory } from './intrinsics';
import { scalarCount } from './layout';
import { Place } from './place';
import { mayTakeApart } from './request';
import { addressOfTable, addressOfVariable, BUFFER_WORDS, descriptorOf, descriptorWord } from './resources';

export function lowerMemory(fn: Node): bool {
  // The driver gives out LDS in the order of declaration.
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    if (isUsedIn(node, Space.Workgroup)) addressOfVariable(node);
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.Local || !isUsed(node) || opOf(operand(node, 0)) === Op.Undef) continue;
    at(next(node));
    storeTo(node, operand(node, 0));
  }
  return lowerEach(fn, lowerMemoryAccess);
}

function lowerMemoryAccess(node: Node): Node {
  const op = opOf(node);
  if (op !== Op.ArrayLength && (!is(node, Trait.Reads | Trait.Writes) || is(node, Trait.Texture))) return NONE;
  const pointer = operand(node, 0);
  if (op === Op.ArrayLength) return lengthAt(placeOf(pointer), pointeeOf(pointer));
  if (!mayTakeApart(pointeeOf(pointer), node)) return NONE;
  const place = placeOf(pointer);
  place.ownName = nameOf(node);
  if (op === Op.Store || op === Op.AtomicStore) {
    write(place, operand(node, 1));
    return node;
  }
  if (op === Op.Load) return read(place, typeOf(node), isCoherent(rootOf(pointer)) ? Memory.Coherent : 0);
  if (op === Op.AtomicLoad) return read(place, typeOf(node), Memory.Coherent);
  if (op !== Op.WorkgroupUniformLoad) return lowerAtomic(node, place);
  workgroupBarrier(Ordering.WorkgroupMemory);
  const value = read(place, typeOf(node), 0);
  workgroupBarrier(Ordering.WorkgroupMemory);
  return value;
}

/** What other workgroups write has to be read from beyond the nearest caches. */
function isCoherent(root: Node): bool {
  return opOf(root) === Op.Global && !isReadOnly(root) && hasAttribute(immediateOf(root), Attribute.Coherent);
}

/** GLSL's array of blocks is an array of buffers. */
function isArrayOfBuffers(pointer: Node): bool {
  if (kindOf(pointeeOf(pointer)) !== Kind.Array) return false;
  if (opOf(pointer) === Op.Element) return isArrayOfBuffers(operand(pointer, 0));
  return opOf(pointer) === Op.Global && hasAttribute(immediateOf(pointer), Attribute.Layout);
}

/** Which of those buffers a pointer leads to, however many dimensions the array has. */
function bufferIndex(pointer: Node): Node {
  const index = reinterpreted(operand(pointer, 1), Type.U32);
  const outer = operand(pointer, 0);
  if (opOf(outer) === Op.Global) return index;
  return plus(times(bufferIndex(outer), uint(countOf(pointeeOf(outer)))), index);
}

function placeOf(pointer: Node): Place {
  if (!is(pointer, Trait.Access)) return startOf(pointer, NONE);
  const outer = operand(pointer, 0);
  if (isArrayOfBuffers(outer)) return startOf(rootOf(outer), bufferIndex(pointer));
  const place = placeOf(outer);
  const type = pointeeOf(outer);
  if (stepIndex(pointer) >= 0) return place.enter(type, stepIndex(pointer));
  let index = operand(pointer, 1);
  if (!(flagsOf(pointer) & Flag.Unguarded)) {
    const length = countOf(type) > 0 ? uint(countOf(type)) : lengthAt(place, type);
    index = apply(Op.Min, reinterpreted(index, Type.U32), minus(length, uint(1)));
  }
  place.address = plus(times(reinterpreted(index, Type.U32), uint(place.stride(type))), place.address);
  return place;
}

function startOf(root: Node, index: Node): Place {
  const place = make<Place>();
  const space = spaceOf(typeOf(root));
  place.address = uint(0);
  place.name = nameOf(root);
  place.isReadOnly = isReadOnly(root);
  if (space <= Space.Workgroup) {
    place.memory = space === Space.Workgroup ? Memory.Lds : Memory.Scratch;
    place.descriptor = undefOf(Type.U32);
    place.offset = addressOfVariable(root);
  } else {
    place.memory = space === Space.Storage ? Memory.Storage : Memory.Uniform;
    place.descriptor = descriptorOf(root, index === NONE ? Type.Void : pointeeOf(root), index, BUFFER_WORDS);
  }
  return place;
}

function lengthAt(place: Place, array: Type): Node {
  if (countOf(array) > 0) return uint(countOf(array));
  return over(minus(descriptorWord(place.descriptor, 2), uint(place.offset)), uint(place.stride(array)));
}

function read(place: Place, type: Type, flags: i32): Node {
  if (!place.movesAtOnce(type)) {
    for (let i = 0; i < countOf(type); i++) gathered.push(read(place.copy().enter(type, i), elementOf(type, i), flags));
    return assemble(type);
  }
  const stored = scalarOf(type) === Type.Bool ? withScalar(type, Type.U32) : type;
  place.pushOperands();
  const op = place.isReadOnly ? Op.Intrinsic : Op.IntrinsicRead;
  const value = intrinsicFrom(op, Intrinsic.Load, place.memory | flags, stored, AccessOperand.Data);
  setName(value, place.ownName !== 0 ? place.ownName : place.name);
  return stored === type ? value : apply(Op.NotEqual, value, uint(0));
}

function write(place: Place, value: Node): void {
  const type = typeOf(value);
  if (opOf(value) === Op.Undef) return;
  if (!place.movesAtOnce(type)) {
    for (let i = 0; i < countOf(type); i++) write(place.copy().enter(type, i), part(value, i));
    return;
  }
  place.pushOperands();
  for (let lane = 0; lane < lanesOf(type); lane++)
    gathered.push(scalarOf(type) === Type.Bool ? converted(part(value, lane), Type.U32) : part(value, lane));
  intrinsicFrom(Op.IntrinsicEffect, Intrinsic.Store, place.memory, Type.Void, AccessOperand.Data + lanesOf(type));
}

function lowerAtomic(node: Node, place: Place): Node {
  const opcode = atomicOpcode(opOf(node), place.memory === Memory.Lds, typeOf(node) === Type.I32);
  place.pushOperands();
  for (let i = 1; i < operandCount(node); i++) gathered.push(operand(node, i));
  const count = AccessOperand.Data + operandCount(node) - 1;
  const old = intrinsicFrom(Op.IntrinsicEffect, Intrinsic.Atomic, place.memory | (opcode << 4), typeOf(node), count);
  for (let use = firstUse(node); use !== NONE; ) {
    const user = userOf(use);
    use = nextUse(use);
    if (opOf(user) === Op.AtomicExchanged) replace(user, apply(Op.Equal, old, operand(node, 1)));
  }
  return old;
}

/** For LDS, the form that gives the old value. */
function atomicOpcode(op: Op, isLds: bool, isSigned: bool): Opcode {
  switch (op) {
    case Op.AtomicAdd:
      return isLds ? Opcode.ds_add_rtn_u32 : Opcode.buffer_atomic_add;
    case Op.AtomicSub:
      return isLds ? Opcode.ds_sub_rtn_u32 : Opcode.buffer_atomic_sub;
    case Op.AtomicMax:
      if (isSigned) return isLds ? Opcode.ds_max_rtn_i32 : Opcode.buffer_atomic_smax;
      return isLds ? Opcode.ds_max_rtn_u32 : Opcode.buffer_atomic_umax;
    case Op.AtomicMin:
      if (isSigned) return isLds ? Opcode.ds_min_rtn_i32 : Opcode.buffer_atomic_smin;
      return isLds ? Opcode.ds_min_rtn_u32 : Opcode.buffer_atomic_umin;
    case Op.AtomicAnd:
      return isLds ? Opcode.ds_and_rtn_b32 : Opcode.buffer_atomic_and;
    case Op.AtomicOr:
      return isLds ? Opcode.ds_or_rtn_b32 : Opcode.buffer_atomic_or;
    case Op.AtomicXor:
      return isLds ? Opcode.ds_xor_rtn_b32 : Opcode.buffer_atomic_xor;
    case Op.AtomicExchange:
      return isLds ? Opcode.ds_wrxchg_rtn_b32 : Opcode.buffer_atomic_swap;
  }
  return isLds ? Opcode.ds_cmpst_rtn_b32 : Opcode.buffer_atomic_cmpswap;
}

/** What an `Op.Index` of a constant gives. */
export function readFromTable(node: Node): Node {
  const table = operand(node, 0);
  const index = apply(Op.Min, reinterpreted(operand(node, 1), Type.U32), uint(countOf(typeOf(table)) - 1));
  const place = make<Place>();
  place.memory = Memory.Storage;
  place.isReadOnly = true;
  place.descriptor = descriptorOf(NONE, Type.Void, NONE, BUFFER_WORDS);
  place.address = times(index, uint(4 * scalarCount(typeOf(node))));
  place.offset = addressOfTable(table);
  return readWords(place, typeOf(node));
}

/** Reads scalars that have a word each, and moves past them. */
function readWords(place: Place, type: Type): Node {
  for (let i = 0; i < countOf(type); i++) gathered.push(readWords(place, elementOf(type, i)));
  if (!isScalar(type)) return assemble(type);
  const value = converted(read(place, type === Type.F16 ? Type.F32 : type, 0), type);
  place.offset += 4;
  return value;
}

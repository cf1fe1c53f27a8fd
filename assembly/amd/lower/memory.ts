// Turns pointers into addresses, and loads and stores of any type into those of scalars and vectors.

import { COHERENT_ADDRESS } from '../../analysis/alignment';
import { isPointer, isReadOnly, pointeeOf, rootOf, stepIndex } from '../../analysis/memory';
import { hasAttribute } from '../../ir/attributes';
import {
  apply,
  converted,
  gathered,
  minus,
  over,
  plus,
  storeTo,
  times,
  uint,
  workgroupBarrier,
} from '../../ir/builder';
import { carriedOpcodeOf } from '../../ir/carried';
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
  typeOf,
  userOf,
} from '../../ir/nodes';
import { countOf, kindOf, spaceOf } from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { Op, Ordering, Trait } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import { isSigned, Kind, Space, scalarBytes, Type } from '../../shared/types';
import { make } from '../machine/arena';
import { Feature } from '../machine/chips';
import { chipHas } from '../machine/program';
import { Argument } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { argument, at, intrinsicFrom, lowerEach, tableAddress } from './build';
import { lowering } from './context';
import { isUsedIn } from './globals';
import { AccessOperand, Intrinsic, isTexelPointer, Memory } from './intrinsics';
import { packedSize } from './layout';
import { moveMatrix } from './matrices';
import { BEYOND_CACHES, OTHER_SIGN } from './ordered-accesses';
import { Place } from './place';
import { mayTakeApart, refuseUnmodelled } from './request';
import { BUFFER_WORDS, descriptorWord, isExplicitBlock } from './resources';
import { cast } from './words';

/** The driver gives out LDS in the order of declaration. */
export function placeWorkgroupVariables(): void {
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    if (isUsedIn(node, Space.Workgroup)) lowering.resources.addressOfVariable(node);
}

export function lowerMemory(fn: Node): bool {
  placeWorkgroupVariables();
  lowering.writesBuffers = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (writesBuffer(node)) lowering.writesBuffers = true;
    if (opOf(node) !== Op.Local || !isUsed(node) || opOf(operand(node, 0)) === Op.Undef) continue;
    at(next(node));
    storeTo(node, operand(node, 0));
  }
  return lowerEach(fn, lowerMemoryAccess);
}

function writesBuffer(node: Node): bool {
  if (!is(node, Trait.Writes) && opOf(node) !== Op.CarriedEffect) return false;
  const target = operand(node, 0);
  return isPointer(target) && (spaceOf(typeOf(target)) === Space.Storage || spaceOf(typeOf(target)) === Space.Address);
}

function lowerMemoryAccess(node: Node): Node {
  const op = opOf(node);
  if (op === Op.CarriedEffect) return lowerCarriedAccess(node);
  if (op !== Op.ArrayLength && (!is(node, Trait.Reads | Trait.Writes) || is(node, Trait.Texture))) return NONE;
  const pointer = operand(node, 0);
  if (isTexelPointer(pointer)) return NONE;
  if (op === Op.ArrayLength) return lengthAt(placeOf(pointer), pointeeOf(pointer));
  if (!mayTakeApart(pointeeOf(pointer), node)) return NONE;
  const place = placeOf(pointer);
  place.ownName = nameOf(node);
  if (op === Op.AtomicLoad || op === Op.AtomicStore || flagsOf(node) & BEYOND_CACHES) {
    place.isCoherent = place.memory < Memory.Lds;
    place.isReadOnly = false;
  }
  if (op === Op.Store || op === Op.AtomicStore) {
    place.write(operand(node, 1));
    return node;
  }
  if (op === Op.Load || op === Op.AtomicLoad) return place.read(typeOf(node));
  if (op !== Op.WorkgroupUniformLoad) return lowerAtomic(node, place, atomicOpcode(node), 1);
  workgroupBarrier(Ordering.WorkgroupMemory);
  const value = place.read(typeOf(node));
  workgroupBarrier(Ordering.WorkgroupMemory);
  return value;
}

/** What `lowerCarried` has left for the time when pointers become addresses. */
function lowerCarriedAccess(node: Node): Node {
  const code = carriedOpcodeOf(node);
  if (code === Spv.CooperativeMatrixLoadKHR || code === Spv.CooperativeMatrixStoreKHR) {
    const pointer = operand(node, 0);
    return moveMatrix(node, placeOf(pointer), packedSize(pointeeOf(pointer)));
  }
  const opcode = floatAtomicOpcode(code);
  if (opcode === Opcode.p_start || isTexelPointer(operand(node, 0))) return NONE;
  const place = placeOf(operand(node, 0));
  const adds = opcode === Opcode.buffer_atomic_add_f32;
  const isAbsent = place.memory === Memory.Lds ? !adds : adds && !chipHas(Feature.FloatAtomicAdd);
  if (isAbsent || typeOf(node) !== Type.F32) refuseUnmodelled(node, code);
  return lowerAtomic(node, place, opcode, operandCount(node) - 1);
}

/** What other workgroups write has to be read from beyond the nearest caches. */
export function isCoherent(root: Node): bool {
  if (opOf(root) === Op.Addressed) return (immediateOf(root) & COHERENT_ADDRESS) !== 0;
  return opOf(root) === Op.Global && !isReadOnly(root) && hasAttribute(immediateOf(root), Attribute.Coherent);
}

/** GLSL's array of blocks is an array of buffers. */
function isArrayOfBuffers(pointer: Node): bool {
  if (kindOf(pointeeOf(pointer)) !== Kind.Array) return false;
  if (opOf(pointer) === Op.Element) return isArrayOfBuffers(operand(pointer, 0));
  return opOf(pointer) === Op.Global && hasAttribute(immediateOf(pointer), Attribute.Layout);
}

/** Which element of a variable a pointer leads to, however many dimensions the array has. */
export function flatIndex(pointer: Node): Node {
  const index = converted(operand(pointer, 1), Type.U32);
  const outer = operand(pointer, 0);
  if (!is(outer, Trait.Access)) return index;
  return plus(times(flatIndex(outer), uint(countOf(pointeeOf(outer)))), index);
}

function placeOf(pointer: Node): Place {
  if (!is(pointer, Trait.Access)) return startOf(pointer, NONE);
  const outer = operand(pointer, 0);
  if (isArrayOfBuffers(outer)) return startOf(rootOf(outer), flatIndex(pointer));
  const place = placeOf(outer);
  const type = pointeeOf(outer);
  if (stepIndex(pointer) >= 0) return place.enter(type, stepIndex(pointer));
  let index = operand(pointer, 1);
  if (!(flagsOf(pointer) & Flag.Unguarded) && (countOf(type) > 0 || place.memory !== Memory.Global))
    index = apply(Op.Min, converted(index, Type.U32), minus(lengthAt(place, type), uint(1)));
  return place.stepBy(index, place.stride(type));
}

function startOf(root: Node, index: Node): Place {
  const place = make<Place>();
  const resources = lowering.resources;
  const space = spaceOf(typeOf(root));
  place.address = uint(0);
  place.name = nameOf(root);
  place.isCoherent = isCoherent(root);
  place.isReadOnly = isReadOnly(root);
  if (space <= Space.Workgroup) {
    place.memory = space === Space.Workgroup ? Memory.Lds : Memory.Scratch;
    place.isPacked = !isExplicitBlock(root);
    place.isReadOnly = place.isCoherent = false;
    place.descriptor = undefOf(Type.U32);
    place.address = uint(resources.addressOfVariable(root));
  } else if (space === Space.Immediate) {
    place.memory = Memory.Constant;
    place.descriptor = tableAddress(argument(Argument.PushConstants));
  } else if (space === Space.Address) {
    place.memory = Memory.Global;
    place.descriptor = cast(operand(root, 0), Type.U64);
  } else if (space <= Space.Storage) {
    place.memory = space === Space.Storage ? Memory.Storage : Memory.Uniform;
    place.descriptor = resources.descriptorOf(root, index === NONE ? Type.Void : pointeeOf(root), index, BUFFER_WORDS);
    // To the driver, a shader that writes no buffer sees none change.
    if (!lowering.writesBuffers && !place.isCoherent) place.isReadOnly = true;
  } else {
    refuseUnmodelled(root, Spv.Variable);
    place.descriptor = undefOf(Type.U32);
  }
  return place;
}

/** An array with no length of its own is the last thing in its buffer, at a constant offset. */
function lengthAt(place: Place, array: Type): Node {
  if (countOf(array) > 0) return uint(countOf(array));
  return over(minus(descriptorWord(place.descriptor, 2), place.address), uint(place.stride(array)));
}

/** The operands from `first` on are the data. */
function lowerAtomic(node: Node, place: Place, opcode: Opcode, first: i32): Node {
  const type = typeOf(node);
  if (scalarBytes(type) !== 4) refuseUnmodelled(node, Spv.AtomicIAdd);
  place.pushOperands(opcode);
  for (let i = first; i < operandCount(node); i++) gathered.push(operand(node, i));
  const count = AccessOperand.Data + operandCount(node) - first;
  const old = intrinsicFrom(Op.IntrinsicEffect, Intrinsic.Atomic, place.detailFor(type), type, count);
  for (let use = firstUse(node); use !== NONE; ) {
    const user = userOf(use);
    use = nextUse(use);
    if (opOf(user) === Op.AtomicExchanged) replace(user, apply(Op.Equal, old, operand(node, 1)));
  }
  return old;
}

/** As a buffer has it. */
export function atomicOpcode(node: Node): Opcode {
  const hasSign = isSigned(typeOf(node)) !== ((flagsOf(node) & OTHER_SIGN) !== 0);
  switch (opOf(node)) {
    case Op.AtomicAdd:
      return Opcode.buffer_atomic_add;
    case Op.AtomicSub:
      return Opcode.buffer_atomic_sub;
    case Op.AtomicMax:
      return hasSign ? Opcode.buffer_atomic_smax : Opcode.buffer_atomic_umax;
    case Op.AtomicMin:
      return hasSign ? Opcode.buffer_atomic_smin : Opcode.buffer_atomic_umin;
    case Op.AtomicAnd:
      return Opcode.buffer_atomic_and;
    case Op.AtomicOr:
      return Opcode.buffer_atomic_or;
    case Op.AtomicXor:
      return Opcode.buffer_atomic_xor;
    case Op.AtomicExchange:
      return Opcode.buffer_atomic_swap;
  }
  return Opcode.buffer_atomic_cmpswap;
}

/** `p_start` for any other instruction. */
function floatAtomicOpcode(code: Spv): Opcode {
  if (code === Spv.AtomicFAddEXT) return Opcode.buffer_atomic_add_f32;
  if (code === Spv.AtomicFMinEXT) return Opcode.buffer_atomic_fmin;
  if (code === Spv.AtomicExchange) return Opcode.buffer_atomic_swap;
  return code === Spv.AtomicFMaxEXT ? Opcode.buffer_atomic_fmax : Opcode.p_start;
}

/** What an `Op.Index` of a constant gives. */
export function readFromTable(node: Node): Node {
  const table = operand(node, 0);
  let index = converted(operand(node, 1), Type.U32);
  if (!(flagsOf(node) & Flag.Unguarded)) index = apply(Op.Min, index, uint(countOf(typeOf(table)) - 1));
  const place = make<Place>();
  place.memory = Memory.Table;
  place.isReadOnly = place.isPacked = true;
  place.descriptor = lowering.resources.descriptorOf(NONE, Type.Void, NONE, BUFFER_WORDS);
  place.address = uint(lowering.resources.addressOfTable(table));
  return place.stepBy(index, packedSize(typeOf(node))).read(typeOf(node));
}

// Loads, stores and atomics, of buffers, LDS and scratch memory.

import { componentsRead } from '../../ir/components';
import { isUsed, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { Type } from '../../shared/types';
import { AccessOperand, detailOf, Memory, memoryOf, offsetOf } from '../lower/intrinsics';
import { alignmentOf, wordsOfAccess } from '../lower/merge';
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { constant, undefinedValue, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { forWords, Modifier, Opcode } from '../shared/opcodes';
import { hasHelperLanes, realLanes } from './constructs';
import { isScalarLoad } from './divergence';
import {
  append,
  copyTo,
  emit,
  fresh,
  freshMask,
  input,
  inputsFrom,
  inSgpr,
  inVgpr,
  NO_VALUE,
  scalarOp,
  splitInto,
  vectorFrom,
} from './emit';
import { vectorOp } from './vector-operands';

// The greatest offsets that each kind of instruction holds.
const MAX_SMEM_OFFSET: i32 = 0xfffff;
const MAX_BUFFER_OFFSET: i32 = 0xfff;
const MAX_SCRATCH_OFFSET: i32 = 0x7ff;
const MAX_LDS_OFFSET: i32 = 0xffff;
const MAX_PAIR_OFFSET: i32 = 0x1ff;
/** From an LDS atomic that gives the old value to the one that does not. */
const WITHOUT_RESULT: i32 = Opcode.ds_add_u32 - Opcode.ds_add_rtn_u32;

/** What `addressOf` left for the instruction's own field. */
let immediate = 0;

/** The part of an address that does not fit an offset of at most `most`, which is one less than a power of two. */
function addressOf(access: Node, further: i32, most: i32): Value {
  const base = input(access, AccessOperand.Address);
  const offset = offsetOf(access) + further + (base.isConstant ? base.bits : 0);
  immediate = offset & most;
  const rest = constant(offset & ~most);
  if (base.isConstant) return rest;
  if (rest.bits === 0) return base;
  return base.isVector ? vectorOp(Opcode.v_add_nc_u32, rest, base) : scalarOp(Opcode.s_add_u32, base, rest);
}

function isZeroValue(value: Value): bool {
  return value.isConstant && value.bits === 0;
}

function inRegister(value: Value): Value {
  return value.isConstant ? copyTo(Bank.Scalar, value) : inSgpr(value);
}

/** Of a descriptor, or of a buffer. */
export function scalarLoad(opcode: Opcode, words: i32, access: Node): Value {
  const address = addressOf(access, 0, MAX_SMEM_OFFSET);
  const offset = isZeroValue(address) ? undefinedValue(Bank.Scalar) : inRegister(address);
  const load = emit(opcode, fresh(Bank.Scalar, words), input(access, AccessOperand.Descriptor), offset);
  load.immediate = immediate;
  load.modifiers = Modifier.ReadOnly;
  return load.definition(0);
}

export function selectLoad(node: Node): Vec<Value> {
  const parts = make<Vec<Value>>();
  const words = wordsOfAccess(node);
  if (isScalarLoad(node)) {
    const size = words === 3 ? 4 : words;
    return splitInto(parts, scalarLoad(Opcode.s_buffer_load_dword + (size >> 1), size, node));
  }
  while (parts.length < words) {
    const result = fresh(Bank.Vector, wordsAtOnce(node, parts.length, words));
    const load = emitAccess(
      node,
      loadOpcode(node, result.size, parts.length),
      parts.length,
      result,
      make<Vec<Value>>(),
    );
    if (opOf(node) === Op.Intrinsic) load.modifiers |= Modifier.ReadOnly;
    if (detailOf(node) & Memory.Coherent && memoryOf(node) === Memory.Storage) load.modifiers |= Modifier.Coherent;
    splitInto(parts, result);
  }
  return parts;
}

export function selectStore(node: Node): void {
  const words = wordsOfAccess(node);
  for (let done = 0, count = 0; done < words; done += count) {
    count = wordsAtOnce(node, done, words);
    const opcode = storeOpcode(node, count, done);
    const data = inputsFrom(node, AccessOperand.Data + done, AccessOperand.Data + done + count);
    emitAccess(node, opcode, done, NO_VALUE, opcode === Opcode.ds_write2_b32 ? eachInVgpr(data) : asOne(data));
  }
}

export function selectAtomic(node: Node): Value {
  let opcode: Opcode = detailOf(node) >> 4;
  let data = inputsFrom(node, AccessOperand.Data, operandCount(node));
  const isLds = memoryOf(node) === Memory.Lds;
  const swaps = opcode === Opcode.ds_wrxchg_rtn_b32 || opcode === Opcode.ds_cmpst_rtn_b32;
  const hasResult = isUsed(node) || swaps;
  if (isLds && !hasResult) opcode += WITHOUT_RESULT;
  // A buffer wants the new value before the one to compare with.
  if (!isLds) data.move(0, data.length - 1);
  data = isLds ? eachInVgpr(data) : asOne(data);
  const result = hasResult ? fresh(Bank.Vector, data[0].size) : NO_VALUE;
  const atomic = emitAccess(node, opcode, 0, result, data);
  if (!hasResult) return constant(0);
  if (!isLds) atomic.modifiers |= Modifier.Coherent;
  return splitInto(make<Vec<Value>>(), result)[0];
}

export function eachInVgpr(values: Vec<Value>): Vec<Value> {
  for (let i = 0; i < values.length; i++) values[i] = inVgpr(values[i]);
  return values;
}

export function asOne(values: Vec<Value>): Vec<Value> {
  values[0] = vectorFrom(values);
  values.length = 1;
  return values;
}

function alignmentAt(access: Node, word: i32): i32 {
  return alignmentOf(operand(access, AccessOperand.Address), offsetOf(access) + 4 * word);
}

/** LDS moves more than two words only from the start of a line. */
function wordsAtOnce(access: Node, done: i32, words: i32): i32 {
  return memoryOf(access) !== Memory.Lds || alignmentAt(access, done) === 16 ? words - done : min(words - done, 2);
}

const LDS_LOADS: StaticArray<Opcode> = [
  Opcode.ds_read_u16,
  Opcode.ds_read_b32,
  Opcode.ds_read_b64,
  Opcode.ds_read_b96,
  Opcode.ds_read_b128,
];
const LDS_STORES: StaticArray<Opcode> = [
  Opcode.ds_write_b16,
  Opcode.ds_write_b32,
  Opcode.ds_write_b64,
  Opcode.ds_write_b96,
  Opcode.ds_write_b128,
];

function loadOpcode(node: Node, words: i32, done: i32): Opcode {
  const isHalf = typeOf(node) === Type.F16;
  if (memoryOf(node) === Memory.Lds)
    return words === 2 && alignmentAt(node, done) < 8 ? Opcode.ds_read2_b32 : LDS_LOADS[isHalf ? 0 : words];
  if (memoryOf(node) === Memory.Scratch)
    return isHalf ? Opcode.scratch_load_ushort : forWords(Opcode.scratch_load_dword, words);
  return isHalf ? Opcode.buffer_load_ushort : forWords(Opcode.buffer_load_dword, words);
}

function storeOpcode(node: Node, words: i32, done: i32): Opcode {
  const isHalf = typeOf(operand(node, AccessOperand.Data)) === Type.F16;
  if (memoryOf(node) === Memory.Lds)
    return words === 2 && alignmentAt(node, done) < 8 ? Opcode.ds_write2_b32 : LDS_STORES[isHalf ? 0 : words];
  if (memoryOf(node) === Memory.Scratch)
    return isHalf ? Opcode.scratch_store_short : forWords(Opcode.scratch_store_dword, words);
  return isHalf ? Opcode.buffer_store_short : forWords(Opcode.buffer_store_dword, words);
}

/** `operands` holds the data, before which the address goes. `result` may be absent. */
function emitAccess(node: Node, opcode: Opcode, word: i32, result: Value, operands: Vec<Value>): Instruction {
  const isPair = opcode === Opcode.ds_read2_b32 || opcode === Opcode.ds_write2_b32;
  const space = memoryOf(node);
  const writes = operands.length > 0;
  if (space === Memory.Lds) {
    operands.insert(0, inVgpr(addressOf(node, 4 * word, isPair ? MAX_PAIR_OFFSET : MAX_LDS_OFFSET)));
    return emitWith(opcode, isPair ? (immediate >> 2) * 0x101 + 0x100 : immediate, result, operands, false);
  }
  const address = addressOf(node, 4 * word, space === Memory.Scratch ? MAX_SCRATCH_OFFSET : MAX_BUFFER_OFFSET);
  if (space === Memory.Scratch) {
    operands.insert(0, isZeroValue(address) ? undefinedValue() : inVgpr(address));
    return emitWith(opcode, immediate, result, operands, false);
  }
  operands.insert(0, address.isVector ? constant(0) : address.isLiteral ? inRegister(address) : address);
  operands.insert(0, address.isVector ? address : undefinedValue());
  operands.insert(0, input(node, AccessOperand.Descriptor));
  const access = emitWith(opcode, immediate, result, operands, writes);
  if (address.isVector) access.modifiers |= Modifier.OffsetInVgpr;
  return access;
}

/** What others can see must not be done by the helper lanes of whole-quad mode. */
export function emitWith(
  opcode: Opcode,
  field: i32,
  result: Value,
  operands: Vec<Value>,
  isVisible: bool,
): Instruction {
  const isExact = isVisible && hasHelperLanes();
  const results = i32(result !== NO_VALUE);
  if (isExact) operands.push(realLanes());
  const instruction = append(opcode, results + i32(isExact), operands.length, field);
  if (results > 0) instruction.setDefinition(0, result);
  if (isExact) instruction.setDefinition(results, freshMask());
  if (isExact) instruction.modifiers = Modifier.Exact;
  for (let i = 0; i < operands.length; i++) instruction.setOperand(i, operands[i]);
  return instruction;
}

export function selectVertexInput(node: Node): Vec<Value> {
  const read = componentsRead(node);
  const skipped = ctz(read);
  const result = fresh(Bank.Vector, 32 - clz(read) - skipped);
  const load = emit(
    forWords(Opcode.buffer_load_dword, result.size),
    result,
    input(node, 0),
    inVgpr(input(node, 1)),
    constant(0),
  );
  load.immediate = detailOf(node) + 4 * skipped;
  load.modifiers = Modifier.IndexInVgpr | Modifier.ReadOnly;
  return splitInto(Vec.zeros<Value>(skipped), result);
}

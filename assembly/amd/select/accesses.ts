// Loads, stores and atomics, of buffers, global memory, LDS and scratch memory.

import { componentsRead } from '../../ir/components';
import { immediateOf, isUsed, NONE, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { countOf } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { isScalar, scalarBytes } from '../../shared/types';
import { sumMayWrap } from '../lower/bounds';
import { constantOperandOf } from '../lower/fields';
import {
  AccessOperand,
  detailOf,
  gapOf,
  hasDescriptor,
  Intrinsic,
  intrinsicOf,
  isCoherentAccess,
  isSteadyLoad,
  Memory,
  memoryOf,
  storedScalarOf,
  withoutSharing,
} from '../lower/intrinsics';
import { BUFFER_WORDS } from '../lower/resources';
import { make, Vec } from '../machine/arena';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { chipHas, program } from '../machine/program';
import { constant, undefinedValue, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Format, forWords, Modifier, Opcode } from '../shared/opcodes';
import { realLanes } from './constructs';
import { selection } from './context';
import { isScalarLoad, needsVgpr } from './divergence';
import {
  append,
  eachInBankOf,
  emit,
  fresh,
  freshMask,
  input,
  inputsFrom,
  inScalarRegister,
  inSgpr,
  inVgpr,
  NO_VALUE,
  scalarOp,
  splitInto,
  valueOfNode,
  vectorFrom,
} from './emit';
import { ldsAtomicOpcode, ldsOpcode } from './lds-opcodes';
import { vectorOp, withCarry } from './vector-operands';

// The greatest offsets that instructions hold.
const MAX_SCALAR_OFFSET: i32 = 0xfffff;
const MAX_LDS_OFFSET: i32 = 0xffff;
const MAX_PAIR_STEPS: i32 = 0xff;

/** An address as a register, which may be the constant 0, and what an instruction's own field adds. */
@unmanaged
class SplitAddress {
  base!: Value;
  offset!: i32;

  /** `most` is one less than a power of two. Only the address of LDS, and a buffer's in a VGPR, wraps as a sum does. */
  static of(node: Node, further: i32, most: i32, wraps: bool): SplitAddress {
    const split = make<SplitAddress>();
    const addend = opOf(node) === Op.Add ? withoutSharing(operand(node, 1)) : NONE;
    split.offset = further;
    split.base = valueOfNode(node);
    if (opOf(addend) === Op.Const && <u32>(immediateOf(addend) + further) <= <u32>most && immediateOf(addend) >= 0) {
      if (wraps || !sumMayWrap(operand(node, 0), addend)) {
        split.offset += immediateOf(addend);
        split.base = input(node, 0);
      }
    }
    if (split.base.isConstant) {
      split.offset += split.base.bits;
      split.base = constant(0);
    }
    const rest = split.offset & ~most;
    split.offset &= most;
    if (rest !== 0) split.base = sumOf(split.base, rest);
    return split;
  }

  get isOffsetOnly(): bool {
    return this.base.isConstant && this.base.bits === 0;
  }
}

function sumOf(base: Value, addend: i32): Value {
  if (base.isConstant) return constant(base.bits + addend);
  return base.isVector
    ? vectorOp(Opcode.v_add_nc_u32, constant(addend), base)
    : scalarOp(Opcode.s_add_u32, base, constant(addend));
}

function inRegister(value: Value): Value {
  return value.isConstant ? inScalarRegister(value) : inSgpr(value);
}

/** The scalar unit itself rounds an offset in a buffer down to a word. */
function unrounded(offset: Node): Node {
  if (constantOperandOf(offset, Op.And) !== ~3) return offset;
  // A constant that was added would go to the instruction's own field, which is rounded apart.
  return (constantOperandOf(operand(offset, 0), Op.Add) & 3) !== 0 ? offset : operand(offset, 0);
}

/** From a buffer, or from an address. It may load more words than are asked for. */
export function scalarLoad(access: Node, words: i32, further: i32): Value {
  const from = input(access, AccessOperand.Descriptor);
  const isBuffer = from.size === BUFFER_WORDS;
  const place = operand(access, AccessOperand.Address);
  const address = SplitAddress.of(isBuffer ? unrounded(place) : place, further, MAX_SCALAR_OFFSET, !isBuffer);
  const isThree = words === 3 && chipHas(Feature.ThreeWordScalarLoads);
  const log = 32 - clz(words - 1);
  const ofThree = isBuffer ? Opcode.s_buffer_load_dwordx3 : Opcode.s_load_dwordx3;
  const opcode = isThree ? ofThree : (isBuffer ? Opcode.s_buffer_load_dword : Opcode.s_load_dword) + log;
  const offset = address.isOffsetOnly ? undefinedValue(Bank.Scalar) : inRegister(address.base);
  // Three SGPRs are aligned as four are, so they count as four: the demand has to be enough for the allocator.
  const load = emit(opcode, fresh(Bank.Scalar, 1 << log), from, offset);
  load.immediate = address.offset;
  load.modifiers = Modifier.ReadOnly;
  return load.definition(0);
}

function wordsLoadedBy(load: Node): i32 {
  return isScalar(typeOf(load)) ? 1 : countOf(typeOf(load));
}

export function selectLoad(node: Node): Vec<Value> {
  const parts = make<Vec<Value>>();
  const words = wordsLoadedBy(node);
  while (parts.length < words) {
    const left = words - parts.length;
    if (isScalarLoad(node)) {
      // Nothing says that there is memory beyond what an address leads to.
      const count = memoryOf(node) === Memory.Global ? 1 << (31 - clz(left)) : left;
      splitInto(parts, scalarLoad(node, count, 4 * parts.length));
      continue;
    }
    const result = fresh(Bank.Vector, min(left, 4));
    const load = emitAccess(node, opcodeFor(node, result.size, false), 4 * parts.length, result, make<Vec<Value>>());
    if (isSteadyLoad(node)) load.modifiers |= Modifier.ReadOnly;
    if (isCoherentAccess(node)) load.modifiers |= Modifier.Coherent;
    splitInto(parts, result);
  }
  return eachInBankOf(node, parts);
}

export function selectStore(node: Node): void {
  const count = operandCount(node) - AccessOperand.Data;
  const each = gapOf(node) !== 0 ? count >> 1 : count;
  const data = make<Vec<Value>>();
  for (let first: i32 = AccessOperand.Data; first < operandCount(node); first += each)
    data.push(vectorFrom(inputsFrom(node, first, first + each)));
  const store = emitAccess(node, opcodeFor(node, count, true), 0, NO_VALUE, data);
  if (isCoherentAccess(node)) store.modifiers |= Modifier.Coherent;
}

export function selectAtomic(node: Node): Value {
  const ofBuffer: Opcode = gapOf(node);
  let data = inputsFrom(node, AccessOperand.Data, operandCount(node));
  const isLds = memoryOf(node) === Memory.Lds;
  const swaps = ofBuffer === Opcode.buffer_atomic_swap || ofBuffer === Opcode.buffer_atomic_cmpswap;
  const hasResult = isUsed(node) || (swaps && isLds);
  // Outside LDS the new value comes before the one to compare with.
  if (!isLds) data.move(0, data.length - 1);
  data = isLds ? eachInVgpr(data) : asOne(data);
  const size = memoryOf(node) === Memory.Storage ? data[0].size : 1;
  const result = hasResult ? fresh(Bank.Vector, size) : NO_VALUE;
  const atomic = emitAccess(
    node,
    isLds ? ldsAtomicOpcode(ofBuffer, hasResult) : inFormatFor(node, ofBuffer),
    0,
    result,
    data,
  );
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

/** Scratch and global instructions have the numbers of those for buffers. */
function inFormatFor(access: Node, ofBuffer: Opcode): Opcode {
  const space = memoryOf(access);
  if (hasDescriptor(space)) return ofBuffer;
  return ofBuffer - Format.Mubuf + (space === Memory.Scratch ? Format.Scratch : Format.Global);
}

function opcodeFor(access: Node, words: i32, stores: bool): Opcode {
  const bytes = words * scalarBytes(storedScalarOf(access));
  if (memoryOf(access) === Memory.Lds) return ldsOpcode(bytes, gapOf(access) !== 0, stores);
  if (bytes === 1) return inFormatFor(access, stores ? Opcode.buffer_store_byte : Opcode.buffer_load_ubyte);
  if (bytes === 2) return inFormatFor(access, stores ? Opcode.buffer_store_short : Opcode.buffer_load_ushort);
  return inFormatFor(access, forWords(stores ? Opcode.buffer_store_dword : Opcode.buffer_load_dword, words));
}

/** `operands` holds the data, before which the address goes. `result` may be absent. */
function emitAccess(node: Node, opcode: Opcode, further: i32, result: Value, operands: Vec<Value>): Instruction {
  const space = memoryOf(node);
  const where = operand(node, AccessOperand.Address);
  const from = input(node, AccessOperand.Descriptor);
  const writes = operands.length > 0;
  if (space === Memory.Lds) return emitLdsAccess(node, opcode, result, operands);
  if (hasDescriptor(space)) {
    const address = SplitAddress.of(where, further, program.chip.maxBufferOffset, needsVgpr(where));
    const base = address.base;
    operands.insert(0, base.isVector ? constant(0) : base.isLiteral ? inRegister(base) : base);
    operands.insert(0, base.isVector ? base : undefinedValue());
    operands.insert(0, from);
    const access = emitWith(opcode, address.offset, result, operands, writes);
    if (base.isVector) access.modifiers |= Modifier.OffsetInVgpr;
    return access;
  }
  const address = SplitAddress.of(where, further, program.chip.maxFlatOffset, false);
  if (space === Memory.Scratch) {
    const base = address.base;
    operands.insert(0, address.isOffsetOnly ? undefinedValue() : base.isConstant ? inRegister(base) : base);
    return emitWith(opcode, address.offset, result, operands, false);
  }
  operands.insert(0, from.isVector ? undefinedValue(Bank.Scalar, 2) : from);
  operands.insert(
    0,
    !from.isVector ? inVgpr(address.base) : address.isOffsetOnly ? from : longSumOf(from, address.base),
  );
  return emitWith(opcode, address.offset, result, operands, writes);
}

function longSumOf(pair: Value, addend: Value): Value {
  const words = splitInto(make<Vec<Value>>(), pair);
  const low = withCarry(Opcode.v_add_co_u32, addend, words[0]);
  words[0] = low.definition(0);
  words[1] = withCarry(Opcode.v_add_co_ci_u32, constant(0), words[1], low.definition(1)).definition(0);
  return vectorFrom(words);
}

/** A pair has two offsets, which count in its pieces or in 64 of them. */
function emitLdsAccess(node: Node, opcode: Opcode, result: Value, operands: Vec<Value>): Instruction {
  const address = SplitAddress.of(operand(node, AccessOperand.Address), 0, MAX_LDS_OFFSET, true);
  const gap = intrinsicOf(node) === Intrinsic.Atomic ? 0 : gapOf(node);
  let field = address.offset;
  if (gap !== 0) {
    const piece = 4 * (result !== NO_VALUE ? result.size >> 1 : operands[0].size);
    const step = (field | gap) % (64 * piece) === 0 || gap > MAX_PAIR_STEPS * piece ? 64 * piece : piece;
    if (field % step !== 0 || field + gap > MAX_PAIR_STEPS * step) {
      address.base = valueOfNode(operand(node, AccessOperand.Address));
      field = 0;
    }
    if (step !== piece) opcode += Opcode.ds_read2st64_b32 - Opcode.ds_read2_b32;
    field = field / step + (((field + gap) / step) << 8);
  }
  operands.insert(0, inVgpr(address.base));
  return emitWith(opcode, field, result, operands, false);
}

/** What others can see must not be done by the helper lanes of whole-quad mode. */
export function emitWith(
  opcode: Opcode,
  field: i32,
  result: Value,
  operands: Vec<Value>,
  isVisible: bool,
): Instruction {
  const isExact = isVisible && selection.isWholeQuad;
  const results = i32(result !== NO_VALUE);
  if (isExact) operands.push(realLanes());
  const instruction = append(opcode, results + i32(isExact), operands.length, field);
  if (results > 0) instruction.setDefinition(0, result);
  if (isExact) instruction.setDefinition(results, freshMask());
  if (isExact) instruction.modifiers = Modifier.Exact;
  for (let i = 0; i < operands.length; i++) instruction.setOperand(i, operands[i]);
  return instruction;
}

/** Of a buffer whose descriptor has a stride. `data` may be absent. */
export function emitIndexed(
  opcode: Opcode,
  result: Value,
  descriptor: Value,
  index: Value,
  data: Value,
  base: Value = constant(0),
): Instruction {
  const operands = make<Vec<Value>>();
  operands.push(descriptor);
  operands.push(inVgpr(index));
  operands.push(base);
  if (data !== NO_VALUE) operands.push(data);
  const access = emitWith(opcode, 0, result, operands, data !== NO_VALUE);
  access.modifiers |= Modifier.IndexInVgpr;
  return access;
}

export function selectVertexInput(node: Node): Vec<Value> {
  const read = componentsRead(node);
  const skipped = ctz(read);
  const result = fresh(Bank.Vector, 32 - clz(read) - skipped);
  const load = emitIndexed(
    forWords(Opcode.buffer_load_dword, result.size),
    result,
    input(node, 0),
    input(node, 1),
    NO_VALUE,
  );
  load.immediate = detailOf(node) + 4 * skipped;
  load.modifiers |= Modifier.ReadOnly;
  return splitInto(Vec.zeros<Value>(skipped), result);
}

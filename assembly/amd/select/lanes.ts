// What one lane learns from the others.

import { immediateOf, is, Node, operand, opOf } from '../../ir/nodes';
import { IDENTITY } from '../../ir/vectors';
import { Op, Trait } from '../../shared/ops';
import { detailOf, Intrinsic, intrinsicOf } from '../lower/intrinsics';
import { make, Vec } from '../machine/arena';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { chipHas, exec, program } from '../machine/program';
import { constant, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { CLUSTER_SHIFT, Modifier, Opcode } from '../shared/opcodes';
import { isAtTopLevel } from './constructs';
import { selection } from './context';
import { isDivergent, needsVgpr } from './divergence';
import {
  allLanes,
  append,
  asBits,
  asUniform,
  copyTo,
  emit,
  fresh,
  freshMask,
  input,
  inSgpr,
  inVgpr,
  NO_VALUE,
  scalarOp,
  splitInto,
} from './emit';
import { vectorOp } from './vector-operands';
import { pairFrom } from './wide';

/** A reduction or a scan works in so many whole-wave VGPRs, and one within a row of lanes in one fewer. */
const COLLECTIVE_VGPRS: i32 = 2;
const ROW_LANES: i32 = 16;
/** The pattern of `ds_swizzle` that keeps every bit of a lane's number. Those to turn over go ten bits up. */
const SWIZZLE_KEEPING_ALL: i32 = 0x1f;

function fromQuad(instruction: Instruction, lanes: i32): Value {
  instruction.modifiers = Modifier.Dpp;
  instruction.immediate = lanes;
  return instruction.definition(0);
}

export function quadPermute(value: Value, lanes: i32): Value {
  return fromQuad(emit(Opcode.v_mov_b32, fresh(Bank.Vector), inVgpr(asBits(value))), lanes);
}

export function selectButterfly(node: Node): Value {
  const swizzle = emit(Opcode.ds_swizzle_b32, fresh(Bank.Vector), inVgpr(asBits(input(node, 0))));
  swizzle.immediate = SWIZZLE_KEEPING_ALL | (detailOf(node) << 10);
  return swizzle.definition(0);
}

/** The lanes of a quad are its top row and then its bottom row. A coarse derivative is that of the first lane. */
export function selectDerivative(node: Node): Value {
  const op = opOf(node);
  const value = inVgpr(input(node, 0));
  const step = is(node, Trait.SlopeInY) ? 0b10101010 : 0b01010101;
  const from = op === Op.DpdxFine || op === Op.DpdyFine ? IDENTITY & ~step : 0;
  return fromQuad(emit(Opcode.v_sub_f32, fresh(Bank.Vector), value, quadPermute(value, from)), from | step);
}

export function countBelow(low: Value, high: Value, addend: Value): Value {
  const count = vectorOp(Opcode.v_mbcnt_lo_u32_b32, low, addend);
  return program.waveSize === 32 ? count : vectorOp(Opcode.v_mbcnt_hi_u32_b32, high, count);
}

export function selectLaneMask(node: Node): Value {
  const low = immediateOf(operand(node, 0));
  const mask = ((<u64>immediateOf(operand(node, 1))) << 32) | <u32>low;
  if (program.waveSize === 32 || (<i64>mask === low && low >= -16 && low <= 64))
    return copyTo(Bank.Scalar, constant(low, program.maskSize));
  const count = <i32>popcnt(mask);
  const first = <i32>ctz(mask);
  if (<i32>clz(mask) + count + first !== 64) return pairFrom(node, 0, Bank.Scalar);
  return emit(Opcode.s_bfm_b64, freshMask(), constant(count), constant(first)).definition(0);
}

/** `s_bfm` makes no mask of all 64 bits, but `s_bfe` does, and takes its width from the upper half of a word. */
export function selectLanesBelow(node: Node): Value {
  const counts = input(node, 0);
  const offset = detailOf(node);
  if (program.waveSize === 32) {
    const count = offset === 0 ? counts : scalarOp(Opcode.s_lshr_b32, counts, constant(offset));
    return splitInto(
      make<Vec<Value>>(),
      emit(Opcode.s_bfm_b64, fresh(Bank.Scalar, 2), count, constant(0)).definition(0),
    )[0];
  }
  // What follows the first count is 0 in the bits that would be taken for an offset.
  const field =
    offset === 0
      ? scalarOp(Opcode.s_pack_ll_b32_b16, constant(0), counts)
      : scalarOp(Opcode.s_lshl_b32, counts, constant(16 - offset));
  return emit(Opcode.s_bfe_u64, freshMask(), allLanes(true), field).definition(0);
}

/** `demanded` is how many of them the driver would hold, from the last block at the top level to the next. */
export function needWholeWaveVgprs(count: i32, demanded: i32): void {
  program.wholeWaveVgprs = max(program.wholeWaveVgprs, count);
  if (!isAtTopLevel()) selection.workingVgprs = max(selection.workingVgprs, demanded);
}

export function selectShuffle(node: Node): Value {
  const value = asBits(input(node, 0));
  if (!isDivergent(operand(node, 0))) return needsVgpr(node) ? inVgpr(value) : inSgpr(value);
  if (!needsVgpr(node)) {
    const lane = input(node, 1).isConstant ? constant(input(node, 1).bits & 63) : inSgpr(input(node, 1));
    return emit(Opcode.v_readlane_b32, fresh(Bank.Scalar), inVgpr(value), lane).definition(0);
  }
  if (program.waveSize === 32 || !chipHas(Feature.SmallWaves)) {
    const address = vectorOp(Opcode.v_lshlrev_b32, constant(2), input(node, 1));
    return emit(Opcode.ds_bpermute_b32, fresh(Bank.Vector), address, inVgpr(value)).definition(0);
  }
  const source = inVgpr(value);
  const lane = inVgpr(input(node, 1));
  const shuffle = appendCollective(Opcode.p_shuffle, Bank.Vector, 2, i32(!chipHas(Feature.SharedVgprs)));
  shuffle.setOperand(0, source);
  shuffle.setOperand(1, lane);
  return shuffle.definition(0);
}

export function selectCollective(node: Node): Value {
  const kind = intrinsicOf(node);
  const cluster = detailOf(node) >> CLUSTER_SHIFT;
  const isWhole = kind === Intrinsic.Reduce && cluster === 0;
  const shortcut = isWhole && !isDivergent(operand(node, 0)) ? reduceUniform(detailOf(node), input(node, 0)) : NO_VALUE;
  if (shortcut !== NO_VALUE) return shortcut;
  const value = inVgpr(asBits(input(node, 0)));
  const opcode = Opcode.p_reduce + (kind - Intrinsic.Reduce);
  const demanded = COLLECTIVE_VGPRS - i32(cluster !== 0 && cluster <= ROW_LANES);
  const instruction = appendCollective(opcode, isWhole ? Bank.Scalar : Bank.Vector, 1, demanded);
  instruction.immediate = detailOf(node);
  instruction.setOperand(0, value);
  return instruction.definition(0);
}

/**
 * It defines its result, a mask, and for a scan an SGPR. At the top level no inactive lane has a value to lose, so any
 * free VGPRs will do to work in, and it defines those too.
 */
function appendCollective(opcode: Opcode, bank: Bank, operands: i32, demanded: i32): Instruction {
  const own = opcode === Opcode.p_inclusive_scan || opcode === Opcode.p_exclusive_scan ? 3 : 2;
  const collective = append(opcode, isAtTopLevel() ? own + COLLECTIVE_VGPRS : own, operands);
  collective.setDefinition(0, fresh(bank));
  collective.setDefinition(1, freshMask());
  for (let i = 2; i < collective.definitionCount; i++)
    collective.setDefinition(i, fresh(i < own ? Bank.Scalar : Bank.Vector));
  if (!isAtTopLevel()) needWholeWaveVgprs(COLLECTIVE_VGPRS, demanded);
  return collective;
}

/** Of a value that every lane has: itself, or a multiple. A product has no short cut. */
function reduceUniform(opcode: Opcode, value: Value): Value {
  if (opcode === Opcode.v_mul_f32 || opcode === Opcode.v_mul_f16 || opcode === Opcode.v_mul_lo_u32) return NO_VALUE;
  const addsFloats = opcode === Opcode.v_add_f32 || opcode === Opcode.v_add_f16;
  if (!addsFloats && opcode !== Opcode.v_add_nc_u32 && opcode !== Opcode.v_xor_b32) return inSgpr(value);
  const count = scalarOp(program.forMasks(Opcode.s_bcnt1_i32_b32), exec());
  if (opcode === Opcode.v_xor_b32)
    return scalarOp(Opcode.s_mul_i32, inSgpr(value), scalarOp(Opcode.s_and_b32, count, constant(1)));
  if (!addsFloats) return scalarOp(Opcode.s_mul_i32, inSgpr(value), count);
  const isHalf = opcode === Opcode.v_add_f16;
  const factor = vectorOp(isHalf ? Opcode.v_cvt_f16_u16 : Opcode.v_cvt_f32_u32, count);
  return asUniform(vectorOp(isHalf ? Opcode.v_mul_f16 : Opcode.v_mul_f32, value, factor));
}

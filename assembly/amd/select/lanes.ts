// What one lane learns from the others.

import { is, Node, opOf } from '../../ir/nodes';
import { IDENTITY } from '../../ir/vectors';
import { Op, Trait } from '../../shared/ops';
import { detailOf, Intrinsic, intrinsicOf } from '../lower/intrinsics';
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { constant, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Modifier, Opcode } from '../shared/opcodes';
import { choosing, withTest } from './conditions';
import { needsVgpr } from './divergence';
import { allLanes, append, emit, fresh, freshMask, input, inSgpr, inVgpr, maskOp } from './emit';
import { vectorOp } from './vector-operands';

const WHOLE_WAVE_VGPRS: i32 = 2;

function fromQuad(instruction: Instruction, lanes: i32): Value {
  instruction.modifiers = Modifier.Dpp;
  instruction.immediate = lanes;
  return instruction.definition(0);
}

export function quadPermute(value: Value, lanes: i32): Value {
  return fromQuad(emit(Opcode.v_mov_b32, fresh(Bank.Vector), inVgpr(value)), lanes);
}

/** The lanes of a quad are its top row and then its bottom row. A coarse derivative is that of the first lane. */
export function selectDerivative(node: Node): Value {
  const op = opOf(node);
  const value = inVgpr(input(node, 0));
  const step = is(node, Trait.SlopeInY) ? 0b10101010 : 0b01010101;
  const from = op === Op.DpdxFine || op === Op.DpdyFine ? IDENTITY & ~step : 0;
  return fromQuad(emit(Opcode.v_sub_f32, fresh(Bank.Vector), value, quadPermute(value, from)), from | step);
}

export function selectLaneId(): Value {
  const low = vectorOp(Opcode.v_mbcnt_lo_u32_b32, constant(-1), constant(0));
  return program.waveSize === 32 ? low : vectorOp(Opcode.v_mbcnt_hi_u32_b32, constant(-1), low);
}

/** A mask of as many bits as the wave has lanes is more than `s_bfm` makes. */
export function selectLanesBelow(count: Value): Value {
  const some = maskOp(Opcode.s_bfm_b32, count, constant(0));
  const test = withTest(append(Opcode.p_select_if, 1, 4, Opcode.s_bitcmp1_b32), count, constant(ctz(program.waveSize)));
  return choosing(test, allLanes(true), some);
}

export function selectCollective(node: Node): Value {
  const kind = intrinsicOf(node);
  const value = inVgpr(input(node, 0));
  const isShuffle = kind === Intrinsic.Shuffle;
  if (isShuffle && !needsVgpr(node)) {
    const lane = input(node, 1).isConstant ? constant(input(node, 1).bits & 63) : inSgpr(input(node, 1));
    return emit(Opcode.v_readlane_b32, fresh(Bank.Scalar), value, lane).definition(0);
  }
  const lane = isShuffle ? inVgpr(input(node, 1)) : value;
  const isScan = !isShuffle && kind !== Intrinsic.Reduce;
  const instruction = append(
    Opcode.p_reduce + (kind - Intrinsic.Reduce),
    2 + i32(isScan),
    1 + i32(isShuffle),
    detailOf(node),
  );
  if (isScan) instruction.setDefinition(2, fresh(Bank.Scalar));
  instruction.setDefinition(0, fresh(kind === Intrinsic.Reduce ? Bank.Scalar : Bank.Vector));
  instruction.setDefinition(1, freshMask());
  instruction.setOperand(0, value);
  if (isShuffle) instruction.setOperand(1, lane);
  program.wholeWaveVgprs = WHOLE_WAVE_VGPRS;
  return instruction.definition(0);
}

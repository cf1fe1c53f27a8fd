// Reductions, scans and shuffles, as steps of DPP within rows of 16 lanes and then steps between the rows.
import { Instruction } from '../machine/instructions';
import { roundUp, vgprGranule } from '../machine/occupancy';
import { exec, program } from '../machine/program';
import { constant, fixed, Value } from '../machine/values';
import { Register } from '../shared/machine';
import { Dpp, Format, formatOf, Modifier, Opcode } from '../shared/opcodes';
import { emit } from './emit';

const ROW: i32 = 16;

/** Spill lanes count up from the first whole-wave VGPR, and these two down from the last. */
function workVgpr(index: i32): Value {
  return fixed(Register.Vgpr0 + program.vgprs - 1 - index);
}

function identityOf(opcode: Opcode): i32 {
  switch (opcode) {
    case Opcode.v_mul_lo_u32:
      return 1;
    case Opcode.v_mul_f32:
      return 0x3f800000;
    case Opcode.v_mul_f16:
      return 0x3c00;
    case Opcode.v_and_b32:
    case Opcode.v_min_u32:
      return -1;
    case Opcode.v_min_i32:
      return i32.MAX_VALUE;
    case Opcode.v_max_i32:
      return i32.MIN_VALUE;
    case Opcode.v_min_f32:
      return 0x7f800000;
    case Opcode.v_max_f32:
      return 0xff800000;
    case Opcode.v_min_f16:
      return 0x7c00;
    case Opcode.v_max_f16:
      return 0xfc00;
    default:
      return 0;
  }
}

function withDpp(instruction: Instruction, control: Dpp): void {
  instruction.modifiers = Modifier.Dpp;
  instruction.immediate = control;
}

function enableAllLanes(saved: Value): void {
  emit(program.forMasks(Opcode.s_or_saveexec_b32), saved, constant(-1, program.maskSize));
}

function setExec(mask: Value): void {
  emit(program.forMasks(Opcode.s_mov_b32), exec(), mask);
}

export function lowerCollective(collective: Instruction): void {
  if (collective.opcode === Opcode.p_shuffle) {
    lowerShuffle(collective);
    return;
  }
  const result = collective.definition(0);
  const saved = collective.definition(1);
  const combine: Opcode = collective.immediate;
  const sum = workVgpr(0);
  enableAllLanes(saved);
  emit(Opcode.v_mov_b32, sum, constant(identityOf(combine)));
  emit(Opcode.v_cndmask_b32, sum, sum, collective.operand(0), saved);
  if (collective.opcode === Opcode.p_reduce) reduce(combine, result);
  else {
    if (collective.opcode === Opcode.p_exclusive_scan) shiftUp(combine, collective.definition(2));
    scan(combine, collective.definition(2));
  }
  setExec(saved);
  if (result.isVector) emit(Opcode.v_mov_b32, result, sum);
}

/** Combines each lane's sum with that of the lane which `control` names. */
function combineWithLane(combine: Opcode, control: Dpp): void {
  const sum = workVgpr(0);
  const other = workVgpr(1);
  if (formatOf(combine) === Format.Vop2) {
    withDpp(emit(combine, sum, sum, sum), control);
    return;
  }
  if (control > Dpp.RowShiftRight && control < Dpp.RowMirror)
    emit(Opcode.v_mov_b32, other, constant(identityOf(combine)));
  withDpp(emit(Opcode.v_mov_b32, other, sum), control);
  emit(combine, sum, other, sum);
}

/** Combines the sums in the second row of each half with the last of the first. */
function combineRows(combine: Opcode): void {
  const sum = workVgpr(0);
  const other = workVgpr(1);
  emit(Opcode.v_permlanex16_b32, other, sum, constant(-1), constant(-1));
  for (let i = 0; i < program.maskSize; i++) emit(Opcode.s_mov_b32, fixed(Register.Exec + i), constant(-1 << ROW));
  emit(combine, sum, other, sum);
}

/** Combines the sums in the upper half with the last of the lower. */
function combineHalves(combine: Opcode, scalar: Value): void {
  const sum = workVgpr(0);
  emit(Opcode.v_readlane_b32, scalar, sum, constant(31));
  emit(Opcode.s_bfm_b64, exec(), constant(32), constant(32));
  emit(combine, sum, scalar, sum);
}

function reduce(combine: Opcode, result: Value): void {
  const sum = workVgpr(0);
  const other = workVgpr(1);
  combineWithLane(combine, Dpp.SwapNeighbours);
  combineWithLane(combine, Dpp.SwapPairs);
  combineWithLane(combine, Dpp.RowHalfMirror);
  combineWithLane(combine, Dpp.RowMirror);
  emit(Opcode.v_permlanex16_b32, other, sum, constant(0), constant(0));
  emit(combine, sum, other, sum);
  if (program.waveSize === 64) {
    emit(Opcode.v_readlane_b32, result, sum, constant(0));
    emit(combine, sum, result, sum);
  }
  emit(Opcode.v_readlane_b32, result, sum, constant(program.waveSize - 1));
}

function scan(combine: Opcode, scalar: Value): void {
  for (let distance = 1; distance < ROW; distance <<= 1) combineWithLane(combine, Dpp.RowShiftRight + distance);
  combineRows(combine);
  if (program.waveSize === 64) combineHalves(combine, scalar);
}

/** Gives each lane the value of the one below it, and the first lane the identity. */
function shiftUp(combine: Opcode, scalar: Value): void {
  const sum = workVgpr(0);
  const shifted = workVgpr(1);
  emit(Opcode.v_mov_b32, shifted, constant(identityOf(combine)));
  withDpp(emit(Opcode.v_mov_b32, shifted, sum), Dpp.RowShiftRight + 1);
  for (let lane = ROW; lane < program.waveSize; lane += ROW) {
    emit(Opcode.v_readlane_b32, scalar, sum, constant(lane - 1));
    emit(Opcode.v_writelane_b32, shifted, scalar, constant(lane));
  }
  emit(Opcode.v_mov_b32, sum, shifted);
}

/**
 * `ds_bpermute` reads only within a half of the wave. The VGPRs just past those allocated are shared by both halves,
 * so each half leaves its values in one of them.
 */
function lowerShuffle(shuffle: Instruction): void {
  const result = shuffle.definition(0);
  const mask = shuffle.definition(1);
  const value = shuffle.operand(0);
  const lane = shuffle.operand(1);
  const address = workVgpr(1);
  emit(Opcode.v_lshlrev_b32, address, constant(2), lane);
  if (program.waveSize === 32) {
    emit(Opcode.ds_bpermute_b32, result, address, value);
    return;
  }
  const shared = Register.Vgpr0 + roundUp(program.vgprs, vgprGranule());
  enableAllLanes(mask);
  for (let half = 0; half < 2; half++) {
    withDpp(
      emit(Opcode.v_mov_b32, fixed(shared + half), value),
      Dpp.Identity | ((12 >> (2 * half)) << Dpp.SkippedRowsShift),
    );
  }
  for (let half = 0; half < 2; half++) emit(Opcode.ds_bpermute_b32, workVgpr(half), address, fixed(shared + half));
  setExec(mask);
  emit(Opcode.v_cmp_lt_u32, mask, constant(31), lane);
  emit(Opcode.v_cndmask_b32, result, workVgpr(0), workVgpr(1), mask);
}

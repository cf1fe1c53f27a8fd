// Reductions, scans and shuffles, as steps of DPP within rows of 16 lanes and then steps between the rows.
import { make } from '../machine/arena';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { roundUp, vgprGranule } from '../machine/occupancy';
import { chipHas, exec, program } from '../machine/program';
import { constant, fixed, Value } from '../machine/values';
import { Register } from '../shared/machine';
import { CLUSTER_SHIFT, Dpp, Format, Modifier, Opcode } from '../shared/opcodes';
import { Rewriter } from './rewriter';
import { isBeyondHalfRegisters } from './short-forms';

const ROW: i32 = 16;

const HALF_ONE: i32 = 0x3c00;
const HALF_INFINITY: i32 = 0x7c00;
const HALF_SIGN: i32 = 0x8000;

/** Spill lanes count up from the first whole-wave VGPR, and these down from the last. */
export function workVgpr(index: i32): Value {
  return fixed(Register.Vgpr0 + program.vgprs - 1 - index);
}

function workVgprOf(collective: Instruction, index: i32): Value {
  const hasOwn = collective.definitionCount > 3;
  return hasOwn ? collective.definition(collective.definitionCount - 1 - index) : workVgpr(index);
}

function identityOf(opcode: Opcode): i32 {
  switch (opcode) {
    case Opcode.v_mul_lo_u32:
      return 1;
    case Opcode.v_mul_f32:
      return reinterpret<i32>(<f32>1);
    case Opcode.v_mul_f16:
      return HALF_ONE;
    case Opcode.v_and_b32:
    case Opcode.v_min_u32:
      return -1;
    case Opcode.v_min_i32:
      return i32.MAX_VALUE;
    case Opcode.v_max_i32:
      return i32.MIN_VALUE;
    case Opcode.v_min_f32:
      return reinterpret<i32>(f32.POSITIVE_INFINITY);
    case Opcode.v_max_f32:
      return reinterpret<i32>(f32.NEGATIVE_INFINITY);
    case Opcode.v_min_f16:
      return HALF_INFINITY;
    case Opcode.v_max_f16:
      return HALF_SIGN | HALF_INFINITY;
    default:
      return 0;
  }
}

export function withDpp(instruction: Instruction, control: Dpp): void {
  instruction.modifiers = Modifier.Dpp;
  instruction.immediate = control;
}

function enableAllLanes(out: Rewriter, saved: Value): void {
  out.emit(program.forMasks(Opcode.s_or_saveexec_b32), saved, constant(-1, program.maskSize));
}

export function lowerCollective(out: Rewriter, collective: Instruction): void {
  if (collective.opcode === Opcode.p_shuffle) lowerShuffle(out, collective);
  else make<Summation>().lower(out, collective);
}

@unmanaged
class Summation {
  private out!: Rewriter;
  private combine!: Opcode;
  private identity!: Value;
  private sum!: Value;
  private other!: Value;

  lower(out: Rewriter, collective: Instruction): void {
    const result = collective.definition(0);
    const saved = collective.definition(1);
    this.out = out;
    this.combine = collective.immediate & ((1 << CLUSTER_SHIFT) - 1);
    this.identity = constant(identityOf(this.combine));
    this.sum = workVgprOf(collective, 0);
    this.other = workVgprOf(collective, 1);
    enableAllLanes(out, saved);
    out.emit(Opcode.v_cndmask_b32, this.sum, this.identity, collective.operand(0), saved);
    if (collective.opcode === Opcode.p_exclusive_scan) this.shiftUp(collective.definition(2));
    if (collective.opcode !== Opcode.p_reduce) this.scan(collective.definition(2));
    else this.reduce(collective.immediate >> CLUSTER_SHIFT || program.waveSize, result);
    out.setExec(saved);
    if (result.isVector) out.emit(Opcode.v_mov_b32, result, this.sum);
    else out.emit(Opcode.v_readlane_b32, result, this.sum, constant(program.waveSize - 1));
  }

  private add(value: Value): void {
    this.out.emit(this.combine, this.sum, value, this.sum);
  }

  /** Adds to each lane's sum that of the lane which `control` names. */
  private addLane(control: Dpp): void {
    const step = Instruction.of(this.combine, this.sum, this.sum, this.sum, null);
    if (step.format === Format.Vop2 && !isBeyondHalfRegisters(step)) {
      withDpp(this.out.add(step), control);
      return;
    }
    if (control > Dpp.RowShiftRight && control < Dpp.RowMirror)
      this.out.emit(Opcode.v_mov_b32, this.other, this.identity);
    withDpp(this.out.emit(Opcode.v_mov_b32, this.other, this.sum), control);
    this.add(this.other);
  }

  /** A cluster is smaller than the wave, unless the result is an SGPR. Then the last lane has the sum. */
  private reduce(cluster: i32, result: Value): void {
    if (cluster > 1) this.addLane(Dpp.SwapNeighbours);
    if (cluster > 2) this.addLane(Dpp.SwapPairs);
    if (cluster > 4) this.addLane(Dpp.RowHalfMirror);
    if (cluster > 8) this.addLane(Dpp.RowMirror);
    if (cluster <= ROW) return;
    this.out.emit(Opcode.v_permlanex16_b32, this.other, this.sum, constant(0), constant(0));
    this.add(this.other);
    if (cluster === 2 * ROW) return;
    this.out.emit(Opcode.v_readlane_b32, result, this.sum, constant(0));
    this.add(result);
  }

  /** Within rows, then from the first row of each half to the second, and from the lower half to the upper. */
  private scan(scalar: Value): void {
    const out = this.out;
    for (let distance = 1; distance < ROW; distance <<= 1) this.addLane(Dpp.RowShiftRight + distance);
    out.emit(Opcode.v_permlanex16_b32, this.other, this.sum, constant(-1), constant(-1));
    for (let i = 0; i < program.maskSize; i++)
      out.emit(Opcode.s_mov_b32, fixed(Register.Exec + i), constant(-1 << ROW));
    this.add(this.other);
    if (program.waveSize === 32) return;
    out.emit(Opcode.v_readlane_b32, scalar, this.sum, constant(31));
    out.emit(Opcode.s_bfm_b64, exec(), constant(32), constant(32));
    this.add(scalar);
  }

  /** Gives each lane the value of the one below it, and the first lane the identity. */
  private shiftUp(scalar: Value): void {
    const shifted = this.other;
    this.out.emit(Opcode.v_mov_b32, shifted, this.identity);
    withDpp(this.out.emit(Opcode.v_mov_b32, shifted, this.sum), Dpp.RowShiftRight + 1);
    for (let lane = ROW; lane < program.waveSize; lane += ROW) {
      this.out.emit(Opcode.v_readlane_b32, scalar, this.sum, constant(lane - 1));
      this.out.emit(Opcode.v_writelane_b32, shifted, scalar, constant(lane));
    }
    this.other = this.sum;
    this.sum = shifted;
  }
}

/** `ds_bpermute` reads only within a half of the wave, so a wave of 64 needs two, and chooses between them. */
function lowerShuffle(out: Rewriter, shuffle: Instruction): void {
  const result = shuffle.definition(0);
  const mask = shuffle.definition(1);
  const value = shuffle.operand(0);
  const lane = shuffle.operand(1);
  const first = workVgprOf(shuffle, 0);
  const address = workVgprOf(shuffle, 1);
  const sharesVgprs = chipHas(Feature.SharedVgprs);
  out.emit(Opcode.v_lshlrev_b32, address, constant(2), lane);
  if (program.waveSize === 32 || !sharesVgprs) out.emit(Opcode.ds_bpermute_b32, result, address, value);
  if (program.waveSize === 32) return;
  enableAllLanes(out, mask);
  if (sharesVgprs) permuteEachHalf(out, value, first, address);
  else {
    out.emit(Opcode.v_permlane64_b32, first, value);
    out.emit(Opcode.ds_bpermute_b32, first, address, first);
  }
  out.setExec(mask);
  out.emit(Opcode.v_cmp_lt_u32, mask, constant(31), lane);
  if (sharesVgprs) out.emit(Opcode.v_cndmask_b32, result, first, address, mask);
  else {
    // Now it has the lanes that read the other half.
    out.emit(Opcode.s_not_b32, fixed(mask.register + 1), fixed(mask.register + 1));
    out.emit(Opcode.v_cndmask_b32, result, result, first, mask);
  }
}

/** The VGPRs just past those allocated are shared by both halves, so each half leaves its values in one of them. */
function permuteEachHalf(out: Rewriter, value: Value, first: Value, address: Value): void {
  const shared = Register.Vgpr0 + roundUp(program.vgprs, vgprGranule());
  for (let half = 0; half < 2; half++) {
    const otherRows = 0b1100 >> (2 * half);
    withDpp(
      out.emit(Opcode.v_mov_b32, fixed(shared + half), value),
      Dpp.Identity | (otherRows << Dpp.SkippedRowsShift),
    );
  }
  for (let half = 0; half < 2; half++)
    out.emit(Opcode.ds_bpermute_b32, half === 0 ? first : address, address, fixed(shared + half));
}

// Takes a program with registers to machine instructions in their final order. Barriers stay, for the waits to see.
import { make } from '../machine/arena';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { Block, chipHas, program } from '../machine/program';
import { isEncodable, isSixteenBits, roleOf } from '../machine/traits';
import { constant, fixed, halfConstant, undefinedValue, Value } from '../machine/values';
import { Counter, topOf } from '../shared/counters';
import { Argument, BlockKind, Register } from '../shared/machine';
import { Dpp, ExportTarget, Fence, Format, Message, Modifier, Opcode, Part } from '../shared/opcodes';
import { removeIdleTests, simplifyBranches } from './branches';
import { finalCode } from './code';
import { lowerCollective, withDpp, workVgpr } from './collectives';
import { Copier } from './copies';
import { resized, withImplicitRegisters } from './effects';
import { removeDeadExecWrites } from './exec-writes';
import { Habit, hasHabit, pairsInstructions } from './generations';
import { pairInstructions } from './pairs';
import { joinInstructions } from './peephole';
import { reorderInstructions } from './reorder';
import { Rewriter } from './rewriter';
import { shorten, shortMove } from './short-forms';
import { inverse, lowerTest } from './tests';
import { emitStoreWait, isOneWave } from './waits';

/** `s_setreg`'s name for all 32 bits of the low half. The high half follows. */
const FLAT_SCRATCH: i32 = (31 << 11) | 20;
/** As an operand of a split barrier. */
const WORKGROUP_BARRIER: i32 = -1;

export function lower(): void {
  const blocks = program.blocks;
  finalCode.copies = 0;
  for (let b = 0; b < blocks.length; b++) {
    joinInstructions(blocks[b]);
    countMoves(blocks[b]);
  }
  removeIdleTests();
  removeDeadExecWrites();
  const earlyExit = blocks.length;
  make<Lowering>().lowerBlocks();
  simplifyBranches(earlyExit);
  for (let b = 0; b < blocks.length; b++) {
    const code = blocks[b].instructions;
    for (let at = 0; at < code.length; at++) code[at] = withImplicitRegisters(code[at]);
  }
  if (pairsInstructions()) pairInstructions();
  reorderInstructions();
}

/** To the driver, each of them is a parallel copy. */
function countMoves(block: Block): void {
  for (let at = 0; at < block.instructions.length; at++) {
    const move = block.instructions[at];
    const isScalarMove = move.opcode === Opcode.s_mov_b32 || move.opcode === Opcode.s_mov_b64;
    if (isScalarMove || (move.opcode === Opcode.v_mov_b32 && (move.modifiers | move.parts) === 0)) finalCode.copies++;
  }
}

function argument(start: Instruction, kind: Argument): Value {
  let index = 0;
  while (program.arguments[index].kind !== kind) index++;
  return start.definition(index);
}

/** A constant's part is a constant, and an instruction on 16 bits reads the low ones anyway. */
function simplifyParts(instruction: Instruction): void {
  for (let i = 0; i < instruction.operandCount && instruction.format !== Format.Vop3p; i++) {
    if (!isSixteenBits(roleOf(instruction.opcode, i))) continue;
    const value = instruction.operand(i);
    const part = instruction.part(i) & ~Part.Signed;
    if (part > Part.High || (part === Part.High && !value.isConstant)) continue;
    if (value.isConstant)
      instruction.setOperand(i, halfConstant((part === Part.High ? value.bits >> 16 : value.bits) & 0xffff));
    instruction.setPart(i, Part.Whole);
  }
}

@unmanaged
class Lowering extends Rewriter {
  private copier!: Copier;
  private block!: Block;
  /** The block that ends a wave which has discarded every lane. */
  private earlyExit!: i32;
  private exitsEarly!: bool;
  /** Whether `exec` may still have helper lanes there. */
  private exitsWithLanes!: bool;
  private exportsColours!: bool;

  lowerBlocks(): void {
    this.copier = Copier.create(this);
    this.earlyExit = program.blocks.length;
    for (let b = 0; b < this.earlyExit; b++) {
      this.block = program.blocks[b];
      const old = this.rewrite(this.block);
      for (let at = 0; at < old.length; at++) this.lowerInstruction(old[at]);
      const code = this.output;
      for (let at = 0; at < code.length; at++) {
        // The second half of a sum of 64 bits reads the carry.
        if (at + 1 < code.length && code[at + 1].opcode === Opcode.s_addc_u32) continue;
        if (code[at].opcode === Opcode.s_mov_b32) code[at] = shortMove(code[at]);
        else shorten(code[at]);
      }
    }
    if (this.exitsEarly) this.addEarlyExit();
  }

  private lowerInstruction(instruction: Instruction): void {
    this.span = instruction.span;
    switch (instruction.opcode) {
      case Opcode.p_start:
        if (program.scratchBytes > 0 && !chipHas(Feature.ImplicitScratch)) this.setUpScratch(instruction);
        break;
      case Opcode.p_copy:
      case Opcode.p_create_vector:
      case Opcode.p_split_vector:
        finalCode.copies -= this.output.length;
        this.copier.lower(instruction);
        finalCode.copies += this.output.length;
        break;
      case Opcode.p_select_if:
        this.lowerSelect(instruction);
        break;
      case Opcode.p_branch_if:
      case Opcode.p_branch:
        this.lowerBranch(instruction);
        break;
      case Opcode.p_exit_if_none:
        this.lowerExit(instruction.operand(0));
        break;
      case Opcode.p_barrier:
        this.lowerBarrier(instruction);
        break;
      case Opcode.p_pack_halves:
        this.lowerPack(instruction);
        break;
      case Opcode.p_add64:
        this.lowerCarrying(instruction, Opcode.s_add_u32, Opcode.s_addc_u32);
        break;
      case Opcode.p_sub64:
        this.lowerCarrying(instruction, Opcode.s_sub_u32, Opcode.s_subb_u32);
        break;
      case Opcode.p_interp:
        this.lowerInterpolation(instruction);
        break;
      case Opcode.p_spill:
      case Opcode.p_reload:
        this.lowerSpill(instruction);
        break;
      case Opcode.s_endpgm:
        this.end();
        break;
      default:
        if (instruction.isCollective) lowerCollective(this, instruction);
        else if (instruction.has(Modifier.Exact)) this.lowerExact(instruction);
        else this.adapt(instruction);
    }
  }

  /** Adds a machine instruction, as this GPU has it. */
  private adapt(instruction: Instruction): void {
    const opcode = instruction.opcode;
    const format = instruction.format;
    this.output.push(instruction);
    if (instruction.isVectorAlu) simplifyParts(instruction);
    if (format === Format.Vinterp) instruction.immediate = topOf(Counter.Exports);
    else if (format === Format.Export) this.adaptExport(instruction);
    else if (opcode === Opcode.v_dot4_i32_i8 && !isEncodable(opcode)) {
      instruction.opcode = Opcode.v_dot4_i32_iu8;
      for (let i = 0; i < 2; i++) instruction.setPart(i, Part.Signed);
    } else if (opcode === Opcode.ds_cmpst_rtn_b32 && !isEncodable(opcode)) {
      const expected = instruction.operand(1);
      instruction.opcode = Opcode.ds_cmpstore_rtn_b32;
      instruction.setOperand(1, instruction.operand(2));
      instruction.setOperand(2, expected);
    } else if (instruction.writesMemory && instruction.part(instruction.dataOperand) === Part.High) {
      // Each form for the upper half follows the plain one, or else they are in the same order.
      instruction.opcode += format === Format.Ds ? Opcode.ds_write_b8_d16_hi - Opcode.ds_write_b8 : 1;
    }
  }

  private adaptExport(instruction: Instruction): void {
    if (instruction.immediate === ExportTarget.Null && !hasHabit(Habit.NullExports))
      instruction.immediate = ExportTarget.Colour0;
    if (instruction.immediate < ExportTarget.Depth) this.exportsColours = true;
  }

  private setUpScratch(start: Instruction): void {
    const low = fixed(argument(start, Argument.ScratchBase).register);
    const high = fixed(low.register + 1);
    this.emit(Opcode.s_add_u32, low, low, argument(start, Argument.ScratchOffset));
    this.emit(Opcode.s_addc_u32, high, high, constant(0));
    this.emit(Opcode.s_setreg_b32, null, low).immediate = FLAT_SCRATCH;
    this.emit(Opcode.s_setreg_b32, null, high).immediate = FLAT_SCRATCH + 1;
  }

  private lowerSelect(select: Instruction): void {
    const ifPassed = lowerTest(this, select.immediate, select.operand(0), select.operand(1), false);
    const inverted = i32(ifPassed === Opcode.s_cbranch_scc0);
    const result = select.definition(0);
    const opcode = result.size === 1 ? Opcode.s_cselect_b32 : Opcode.s_cselect_b64;
    this.emit(opcode, result, select.operand(2 + inverted), select.operand(3 - inverted));
  }

  private lowerBranch(branch: Instruction): void {
    const successors = this.block.linearSuccessors;
    if (branch.opcode === Opcode.p_branch_if) {
      const ifPassed = lowerTest(this, branch.immediate, branch.operand(0), branch.operand(1), true);
      this.emitControl(ifPassed, successors[0].id).modifiers = branch.modifiers;
    }
    this.emitControl(Opcode.s_branch, successors.top().id);
  }

  private lowerExit(lanes: Value): void {
    const ifAny = lowerTest(this, program.forMasks(Opcode.s_cmp_lg_u32), lanes, constant(0, program.maskSize), true);
    this.emitControl(inverse(ifAny), this.earlyExit);
    this.exitsEarly = true;
    if (lanes.register !== Register.Exec) this.exitsWithLanes = true;
  }

  private lowerBarrier(barrier: Instruction): void {
    this.output.push(barrier);
    if (!(barrier.immediate & Fence.Execution) || isOneWave()) return;
    if (isEncodable(Opcode.s_barrier)) this.emit(Opcode.s_barrier);
    else {
      this.emit(Opcode.s_barrier_signal, null, constant(WORKGROUP_BARRIER));
      this.emitControl(Opcode.s_barrier_wait, <u16>WORKGROUP_BARRIER);
    }
  }

  /** `v_pack` keeps every bit, since f16 denormals are never flushed. */
  private lowerPack(pack: Instruction): void {
    const result = pack.definition(0);
    pack.opcode = Opcode.v_pack_b32_f16;
    simplifyParts(pack);
    const a = pack.operand(0);
    const b = pack.operand(1);
    const isUpperA = pack.part(0) === Part.High;
    const isUpperB = pack.part(1) === Part.High;
    if (a.isConstant && b.isConstant) {
      this.emit(result.isVector ? Opcode.v_mov_b32 : Opcode.s_mov_b32, result, constant(a.bits | (b.bits << 16)));
    } else if (result.isVector) this.output.push(pack);
    else {
      const first = a.isConstant ? constant(<i16>a.bits) : a;
      const second = b.isConstant ? constant(<i16>b.bits) : b;
      let opcode = isUpperB ? Opcode.s_pack_lh_b32_b16 : Opcode.s_pack_ll_b32_b16;
      if (isUpperA) opcode = isUpperB ? Opcode.s_pack_hh_b32_b16 : Opcode.s_pack_hl_b32_b16;
      if (isEncodable(opcode)) this.emit(opcode, result, first, second);
      else {
        this.emit(Opcode.s_lshr_b32, result, first, constant(16));
        this.emit(Opcode.s_pack_ll_b32_b16, result, result, second);
      }
    }
    finalCode.copies++;
  }

  private lowerCarrying(sum: Instruction, low: Opcode, high: Opcode): void {
    for (let i = 0; i < 2; i++) this.emit(i === 0 ? low : high, sum.definition(i), sum.operand(i), sum.operand(2 + i));
  }

  /** The load writes whole quads, which only a whole-wave VGPR has room for. */
  private lowerInterpolation(input: Instruction): void {
    const result = input.definition(0);
    const parameter = workVgpr(0);
    this.emit(Opcode.lds_param_load, parameter).immediate = input.immediate;
    if (input.operandCount === 0) withDpp(this.emit(Opcode.v_mov_b32, result, parameter), Dpp.FirstOfQuad);
    else {
      const noWait = topOf(Counter.Exports);
      this.emit(Opcode.v_interp_p10_f32, result, parameter, input.operand(0), parameter).immediate = noWait;
      this.emit(Opcode.v_interp_p2_f32_inreg, result, parameter, input.operand(1), result).immediate = noWait;
    }
  }

  private lowerSpill(instruction: Instruction): void {
    const isReload = instruction.opcode === Opcode.p_reload;
    const value = isReload ? instruction.definition(0) : instruction.operand(0);
    for (let word = 0; word < value.size; word++) {
      const slot = instruction.immediate + word;
      const lanes = fixed(Register.Vgpr0 + program.vgprs - program.wholeWaveVgprs + slot / program.waveSize);
      const lane = constant(slot % program.waveSize);
      if (isReload) this.emit(Opcode.v_readlane_b32, fixed(value.register + word), lanes, lane);
      else this.emit(Opcode.v_writelane_b32, lanes, fixed(value.register + word), lane);
    }
  }

  private lowerExact(instruction: Instruction): void {
    const saved = instruction.definition(instruction.definitionCount - 1);
    const plain = resized(instruction, instruction.definitionCount - 1, instruction.operandCount - 1);
    plain.modifiers &= ~Modifier.Exact;
    this.emit(program.forMasks(Opcode.s_and_saveexec_b32), saved, instruction.operand(plain.operandCount));
    this.adapt(plain);
    this.setExec(saved);
  }

  private end(): void {
    if (hasHabit(Habit.EarlyRelease)) this.emitControl(Opcode.s_sendmsg, Message.ReleaseVgprs);
    this.emit(Opcode.s_endpgm);
  }

  /** A fragment shader has to export something, even with no lanes. No edge leads here, so it has its own wait. */
  private addEarlyExit(): void {
    this.rewrite(program.insertBlock(Block.create(BlockKind.Helper)));
    if (this.exitsWithLanes) this.setExec(constant(0, program.maskSize));
    const empty = this.add(Instruction.create(Opcode.exp, 0, 4));
    const usedTarget = this.exportsColours ? ExportTarget.Colour0 : ExportTarget.Depth;
    empty.immediate = hasHabit(Habit.NullExports) ? ExportTarget.Null : usedTarget;
    empty.modifiers = Modifier.Done | Modifier.ValidMask;
    for (let i = 0; i < 4; i++) empty.setOperand(i, undefinedValue());
    if (hasHabit(Habit.EarlyRelease) && program.scratchBytes > 0) emitStoreWait(this, 0);
    this.end();
  }
}

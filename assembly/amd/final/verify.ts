// Checks what each phase from spilling on promises:
// - spilling and scheduling: the demand is within what a wave may have;
// - allocation: registers are aligned, and on every path each operand's registers hold that very value;
// - lowering: only machine instructions and barriers are left, and their operands fit their encodings;
// - waiting: no instruction lacks a wait;
// - encoding: every instruction has words.
import { make, Vec } from '../machine/arena';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { minWaves, vgprBudget } from '../machine/occupancy';
import { Block, chipHas, program } from '../machine/program';
import { isEncodable, isSixteenBits, roleOf } from '../machine/traits';
import { Value } from '../machine/values';
import { Verdict } from '../machine/verdict';
import { ProgramFault } from '../shared/faults';
import { Register } from '../shared/machine';
import { Format, isBranch, Opcode, Part } from '../shared/opcodes';
import { Phase } from '../shared/phases';
import { finalCode } from './code';
import { SCC } from './effects';
import { isLegal, REGISTER_COUNT } from './register-file';
import { lacksWaits } from './waits';

const VCC_SGPRS: i32 = 2;

/** For one bank, keeps what the predecessors that have been visited agree on. */
function meet(held: Vec<i32>, predecessors: Vec<Block>, exits: Vec<Vec<i32> | null>, first: i32): void {
  for (let register = first; register < first + Register.Vgpr0; register++) {
    held[register] = 0;
    for (let i = 0; i < predecessors.length; i++) {
      const exit = exits[predecessors[i].id];
      if (exit) held[register] = i === 0 || held[register] === exit[register] ? exit[register] : 0;
    }
  }
}

function nameOf(value: Value, word: i32): i32 {
  return (value.id << 5) | word;
}

function hold(value: Value, held: Vec<i32>): void {
  for (let word = 0; word < value.size; word++) held[value.register + word] = nameOf(value, word);
}

function fitsImmediate(instruction: Instruction): bool {
  const immediate = instruction.immediate;
  const format = instruction.format;
  if (isBranch(instruction.opcode)) return immediate < program.blocks.length;
  if (format === Format.Scratch || format === Format.Global)
    return (immediate ^ (immediate >> 31)) <= program.chip.maxFlatOffset;
  if (format === Format.Mubuf) return <u32>immediate <= <u32>program.chip.maxBufferOffset;
  return (
    format === Format.Dual || immediate >>> (format === Format.Smem ? 20 : format === Format.Vintrp ? 8 : 16) === 0
  );
}

/** SDWA has no literal, and no field for a third operand or a carry. `op_sel` names only upper halves. */
function fitsParts(instruction: Instruction): bool {
  const format = instruction.format;
  if (instruction.parts === 0 || format > Format.Vop3) return true;
  const isSdwa = format !== Format.Vop3 && chipHas(Feature.PartOperands);
  if (format < Format.Vop1 || (isSdwa && (instruction.operandCount > 2 || instruction.definitionCount > 1)))
    return false;
  for (let i = 0; i < instruction.operandCount; i++) {
    const part = instruction.part(i);
    const isHalf = part === Part.High && isSixteenBits(roleOf(instruction.opcode, i));
    if (isSdwa ? instruction.operand(i).isLiteral : part !== Part.Whole && !isHalf) return false;
  }
  return true;
}

/** Returns the fault, with the block a byte above it. */
export function verifyFinalPhase(phase: Phase): i32 {
  return make<PhaseCheck>().run(phase);
}

@unmanaged
class PhaseCheck extends Verdict {
  run(phase: Phase): i32 {
    this.block = program.blocks[0];
    if (phase === Phase.Spill || phase === Phase.Schedule) {
      this.demand(program.vgprs <= vgprBudget(minWaves()), ProgramFault.OverBudget);
      this.demand(program.sgprs <= program.sgprLimit + VCC_SGPRS, ProgramFault.OverBudget);
    } else if (phase === Phase.Allocate) this.checkAllocation();
    else if (phase === Phase.Wait) this.demand(!lacksWaits(), ProgramFault.WaitMissing);
    else if (phase !== Phase.Select) this.checkMachineCode(phase === Phase.Encode);
    return this.fault;
  }

  /** What each register holds only ever becomes less certain, so the sweeps end. */
  private checkAllocation(): void {
    const blocks = program.blocks;
    const exits = Vec.zeros<Vec<i32> | null>(blocks.length);
    const held = Vec.zeros<i32>(REGISTER_COUNT);
    for (let isSettled = false; !isSettled && this.fault === 0; ) {
      isSettled = true;
      for (let b = 0; b < blocks.length; b++) {
        const block = blocks[b];
        this.block = block;
        meet(held, block.linearPredecessors, exits, 0);
        meet(held, block.logicalPredecessors, exits, Register.Vgpr0);
        for (let at = 0; at < block.instructions.length; at++) this.follow(block.instructions[at], held);
        if (!exits[b]) exits[b] = Vec.zeros<i32>(REGISTER_COUNT);
        const exit = changetype<Vec<i32>>(exits[b]);
        for (let register = 0; register < REGISTER_COUNT; register++) {
          if (exit[register] !== held[register]) isSettled = false;
          exit[register] = held[register];
        }
      }
    }
  }

  private follow(instruction: Instruction, held: Vec<i32>): void {
    this.demand(!instruction.isPhi, ProgramFault.NotLowered);
    const tied = instruction.tiedOperand;
    if (tied >= 0)
      this.demand(
        instruction.operand(tied).register === instruction.definition(0).register,
        ProgramFault.IllegalRegister,
      );
    if (!instruction.clobbersEarly) this.checkOperands(instruction, held);
    for (let i = 0; i < instruction.definitionCount; i++) {
      const value = instruction.definition(i);
      if (!value.isTemporary || (!value.isRead && value.register === Register.Unassigned)) continue;
      const isWholeWave = value.register + value.size > Register.Vgpr0 + program.vgprs - program.wholeWaveVgprs;
      this.demand(isLegal(value.isVector, value.size, value.register) && !isWholeWave, ProgramFault.IllegalRegister);
      if (this.fault === 0 && !(instruction.clobbersEarly && i === 0 && tied >= 0)) hold(value, held);
    }
    if (!instruction.clobbersEarly) return;
    this.checkOperands(instruction, held);
    if (tied >= 0) hold(instruction.definition(0), held);
  }

  private checkOperands(instruction: Instruction, held: Vec<i32>): void {
    for (let i = 0; i < instruction.operandCount; i++) {
      const value = instruction.operand(i);
      for (let word = 0; word < value.size && value.isTemporary; word++) {
        this.demand(value.register >= 0 && held[value.register + word] === nameOf(value, word), ProgramFault.ValueLost);
      }
    }
  }

  private checkMachineCode(isEncoded: bool): void {
    let count = 0;
    for (let b = 0; b < program.blocks.length; b++) {
      this.block = program.blocks[b];
      const instructions = this.block.instructions;
      for (let at = 0; at < instructions.length; at++, count++) {
        const instruction = instructions[at];
        if (instruction.format !== Format.Pseudo) this.checkEncodable(instruction);
        else this.demand(instruction.opcode === Opcode.p_barrier && !isEncoded, ProgramFault.NotLowered);
      }
    }
    if (isEncoded) this.demand(finalCode.spans.length >= count, ProgramFault.NotLowered);
  }

  private checkEncodable(instruction: Instruction): void {
    this.demand(isEncodable(instruction.opcode), ProgramFault.NoSuchOpcode);
    let sources = 0;
    let literals = 0;
    for (let i = 0; i < instruction.operandCount; i++) {
      const value = instruction.operand(i);
      this.demand(value.isConstant || value.isUndefined || value.register >= 0, ProgramFault.IllegalRegister);
      let counts = value.isLiteral || (value.register >= 0 && !value.isVector && value.register !== SCC);
      for (let j = 0; j < i; j++) {
        const other = instruction.operand(j);
        if (other.register === value.register && other.bits === value.bits && other.size === value.size) counts = false;
      }
      sources += i32(counts);
      literals += i32(counts && value.isConstant);
    }
    this.demand(literals <= i32(instruction.format < Format.Vinterp), ProgramFault.BusOverflow);
    this.demand(sources <= program.chip.busWidth || !instruction.isVectorAlu, ProgramFault.BusOverflow);
    this.demand(fitsImmediate(instruction), ProgramFault.FieldOverflow);
    this.demand(fitsParts(instruction), ProgramFault.IllegalRegister);
  }
}

// Checks what each phase from spilling on promises:
// - spilling and scheduling: the demand is within what a wave may have;
// - allocation: registers are aligned, and on every path each operand's registers hold that very value;
// - lowering: only machine instructions and barriers are left, and their operands fit their encodings;
// - waiting: no instruction lacks a wait;
// - encoding: every instruction has words.
import { Vec } from '../machine/arena';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { minWaves, vgprBudget } from '../machine/occupancy';
import { Block, chipHas, program } from '../machine/program';
import { isEncodable, isSixteenBits, roleOf } from '../machine/traits';
import { Value } from '../machine/values';
import { ProgramFault } from '../shared/faults';
import { Register } from '../shared/machine';
import { Format, isBranch, Opcode, Part } from '../shared/opcodes';
import { Phase } from '../shared/phases';
import { Role } from '../shared/traits';
import { finalCode } from './code';
import { SCC } from './effects';
import { isLegal, REGISTER_COUNT } from './register-file';
import { lacksWaits } from './waits';

const VCC_SGPRS: i32 = 2;

let fault = 0;
let current = 0;

function demand(holds: bool, rule: ProgramFault): void {
  if (!holds && fault === 0) fault = rule | (current << 8);
}

/** Returns the fault, with the block a byte above it. */
export function verifyFinalPhase(phase: Phase): i32 {
  fault = current = 0;
  if (phase === Phase.Spill || phase === Phase.Schedule) {
    demand(program.vgprs <= vgprBudget(minWaves()), ProgramFault.OverBudget);
    demand(program.sgprs <= program.sgprLimit + VCC_SGPRS, ProgramFault.OverBudget);
  } else if (phase === Phase.Allocate) checkAllocation();
  else if (phase === Phase.Wait) demand(!lacksWaits(), ProgramFault.WaitMissing);
  else if (phase !== Phase.Select) checkMachineCode(phase === Phase.Encode);
  return fault;
}

/** What each register holds only ever becomes less certain, so the sweeps end. */
function checkAllocation(): void {
  const blocks = program.blocks;
  const exits = Vec.zeros<Vec<i32> | null>(blocks.length);
  const held = Vec.zeros<i32>(REGISTER_COUNT);
  for (let isSettled = false; !isSettled && fault === 0; ) {
    isSettled = true;
    for (current = 0; current < blocks.length; current++) {
      const block = blocks[current];
      meet(held, block.linearPredecessors, exits, 0);
      meet(held, block.logicalPredecessors, exits, Register.Vgpr0);
      for (let at = 0; at < block.instructions.length; at++) follow(block.instructions[at], held);
      if (!exits[current]) exits[current] = Vec.zeros<i32>(REGISTER_COUNT);
      const exit = changetype<Vec<i32>>(exits[current]);
      for (let register = 0; register < REGISTER_COUNT; register++) {
        if (exit[register] !== held[register]) isSettled = false;
        exit[register] = held[register];
      }
    }
  }
}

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

function follow(instruction: Instruction, held: Vec<i32>): void {
  demand(!instruction.isPhi, ProgramFault.NotLowered);
  const tied = instruction.tiedOperand;
  if (tied >= 0)
    demand(instruction.operand(tied).register === instruction.definition(0).register, ProgramFault.IllegalRegister);
  if (!instruction.clobbersEarly) checkOperands(instruction, held);
  for (let i = 0; i < instruction.definitionCount; i++) {
    const value = instruction.definition(i);
    if (!value.isTemporary || (!value.isRead && value.register === Register.Unassigned)) continue;
    const isWholeWave = value.register + value.size > Register.Vgpr0 + program.vgprs - program.wholeWaveVgprs;
    demand(isLegal(value.isVector, value.size, value.register) && !isWholeWave, ProgramFault.IllegalRegister);
    if (fault === 0 && !(instruction.clobbersEarly && i === 0 && tied >= 0)) hold(value, held);
  }
  if (!instruction.clobbersEarly) return;
  checkOperands(instruction, held);
  if (tied >= 0) hold(instruction.definition(0), held);
}

function hold(value: Value, held: Vec<i32>): void {
  for (let word = 0; word < value.size; word++) held[value.register + word] = nameOf(value, word);
}

function checkOperands(instruction: Instruction, held: Vec<i32>): void {
  for (let i = 0; i < instruction.operandCount; i++) {
    const value = instruction.operand(i);
    for (let word = 0; word < value.size && value.isTemporary; word++) {
      demand(value.register >= 0 && held[value.register + word] === nameOf(value, word), ProgramFault.ValueLost);
    }
  }
}

function checkMachineCode(isEncoded: bool): void {
  let count = 0;
  for (current = 0; current < program.blocks.length; current++) {
    const instructions = program.blocks[current].instructions;
    for (let at = 0; at < instructions.length; at++, count++) {
      const instruction = instructions[at];
      if (instruction.format !== Format.Pseudo) checkEncodable(instruction);
      else demand(instruction.opcode === Opcode.p_barrier && !isEncoded, ProgramFault.NotLowered);
    }
  }
  if (isEncoded) demand(finalCode.spans.length >= count, ProgramFault.NotLowered);
}

function checkEncodable(instruction: Instruction): void {
  demand(isEncodable(instruction.opcode), ProgramFault.NotLowered);
  let sources = 0;
  let literals = 0;
  for (let i = 0; i < instruction.operandCount; i++) {
    const value = instruction.operand(i);
    demand(value.isConstant || value.isUndefined || value.register >= 0, ProgramFault.IllegalRegister);
    let counts = value.isLiteral || (value.register >= 0 && !value.isVector && value.register !== SCC);
    for (let j = 0; j < i; j++) {
      const other = instruction.operand(j);
      if (other.register === value.register && other.bits === value.bits && other.size === value.size) counts = false;
    }
    sources += i32(counts);
    literals += i32(counts && value.isConstant);
  }
  demand(literals <= i32(instruction.format < Format.Vinterp), ProgramFault.BusOverflow);
  demand(sources <= program.chip.busWidth || !instruction.isVectorAlu, ProgramFault.BusOverflow);
  demand(fitsImmediate(instruction), ProgramFault.FieldOverflow);
  demand(fitsParts(instruction), ProgramFault.IllegalRegister);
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

/** SDWA has no literal, no third operand, and no room to name a lane mask. `op_sel` names only upper halves. */
function fitsParts(instruction: Instruction): bool {
  const format = instruction.format;
  if (instruction.parts === 0 || format > Format.Vop3) return true;
  const isSdwa = format !== Format.Vop3 && chipHas(Feature.PartOperands);
  for (let i = 0; i < instruction.operandCount; i++) {
    const role = roleOf(instruction.opcode, i);
    const part = instruction.part(i);
    if (
      isSdwa
        ? instruction.operand(i).isLiteral ||
          (i === 2 && (role !== Role.Mask || instruction.operand(i).register !== Register.Vcc))
        : part !== Part.Whole && (part !== Part.High || !isSixteenBits(role))
    )
      return false;
  }
  return (
    format >= Format.Vop1 &&
    !(isSdwa && instruction.definitionCount > 1 && instruction.definition(1).register !== Register.Vcc)
  );
}

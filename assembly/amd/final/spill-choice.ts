// Chooses the temporaries of one bank that live in memory, so that the demand stays within a limit.
// A spilled value is stored after its definition and loaded before each use. The cheapest go first: those with few
// uses, outside loops, over a long range. Each choice costs a look at the values in registers.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { liveOut } from '../machine/liveness';
import { Block, program } from '../machine/program';
import { Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Opcode } from '../shared/opcodes';

/** The most VGPRs that one scratch instruction moves. A phi in memory passes through that many at a block's edge. */
const WIDEST_STORE: i32 = 4;

/** What spilling knows of a temporary. */
@unmanaged
export class Range {
  /** It is live only between these instructions, counted through the program. */
  first!: i32;
  last!: i32;
  /** How often it would be stored or loaded, by a guess at the trips of loops. */
  accesses!: f32;
  isPinned!: bool;
  isSpilled!: bool;
  /** Its place among the values in registers, counted from 1. */
  residence!: i32;
  /** Where it is kept, in words or lanes. */
  slot!: i32;
  /** Of a phi. */
  phiBlock!: Block | null;
  /** A phi that another of its block reads has a second slot, where its next value waits meanwhile. */
  isStaged!: bool;
}

/** By ID. */
let ranges = changetype<Vec<Range>>(0);
let bank = Bank.Scalar;
let residents = changetype<Vec<Value>>(0);
let demand = 0;

export function chooseSpills(ofBank: Bank, limit: i32): Vec<Range> {
  bank = ofBank;
  measureRanges();
  residents = make<Vec<Value>>();
  for (let b = 0; b < program.blocks.length; b++) {
    const block = program.blocks[b];
    const peak = bank === Bank.Vector ? block.vgprs - program.wholeWaveVgprs : block.sgprs;
    if (peak + WIDEST_STORE > limit) relieve(block, limit);
  }
  return ranges;
}

function touch(value: Value, position: i32, accesses: f32): void {
  const range = ranges[value.id];
  if (range.first === 0 || position < range.first) range.first = position;
  range.last = max(range.last, position);
  range.accesses += accesses;
}

function measureRanges(): void {
  ranges = Vec.zeros<Range>(program.temporaries.length);
  for (let id = 0; id < ranges.length; id++) ranges[id] = make<Range>();
  let position = 0;
  for (let b = 0; b < program.blocks.length; b++) {
    const block = program.blocks[b];
    const trips = <f32>(1 << (3 * min(block.loopDepth, 8)));
    for (let at = 0; at < block.instructions.length; at++) {
      const instruction = block.instructions[at];
      position++;
      for (let i = 0; i < instruction.definitionCount; i++) {
        const value = instruction.definition(i);
        touch(value, position, trips);
        if (instruction.isPhi) ranges[value.id].phiBlock = block;
        // Arguments arrive before `exec` is set up.
        ranges[value.id].isPinned =
          value.isVector && (value.size > WIDEST_STORE || instruction.opcode === Opcode.p_start);
      }
      for (let i = 0; i < instruction.operandCount; i++) {
        // A phi reads at the end of a predecessor, which the live sets cover.
        if (instruction.isPhi) ranges[instruction.operand(i).id].accesses += trips;
        else touch(instruction.operand(i), position, trips);
      }
    }
    const leaving = liveOut(block);
    for (let i = 0; i < leaving.length; i++) touch(leaving[i], position, 0);
    const successors = bank === Bank.Vector ? block.logicalSuccessors : block.linearSuccessors;
    for (let s = 0; s < successors.length; s++) {
      const phis = successors[s].instructions;
      for (let i = 0; phis[i].isPhi; i++) touch(phis[i].definition(0), position, trips);
    }
  }
}

function admit(value: Value): void {
  const range = ranges[value.id];
  if (!value.isTemporary || value.bank !== bank || range.isSpilled || range.residence > 0) return;
  residents.push(value);
  range.residence = residents.length;
  demand += value.size;
}

function dismiss(value: Value): void {
  const range = ranges[value.id];
  if (range.residence === 0) return;
  const last = residents.pop();
  if (last !== value) residents[range.residence - 1] = last;
  ranges[last.id].residence = range.residence;
  range.residence = 0;
  demand -= value.size;
}

function isOperand(value: Value, instruction: Instruction): bool {
  for (let i = 0; i < instruction.operandCount; i++) if (instruction.operand(i) === value) return true;
  return false;
}

/** Spills the cheapest resident that the instruction does not read, if there is one. */
function spillOne(reader: Instruction | null): bool {
  let cheapest: Value | null = null;
  let lowest = f32.MAX_VALUE;
  for (let i = 0; i < residents.length; i++) {
    const value = residents[i];
    const range = ranges[value.id];
    const cost = range.accesses / <f32>(range.last - range.first + 1);
    if (cost >= lowest || range.isPinned || (reader && isOperand(value, reader))) continue;
    cheapest = value;
    lowest = cost;
  }
  if (!cheapest) return false;
  dismiss(cheapest);
  ranges[cheapest.id].isSpilled = true;
  return true;
}

function fit(limit: i32, reader: Instruction | null = null): void {
  while (demand > limit) if (!spillOne(reader)) return;
}

function sizeInBank(value: Value): i32 {
  return value.isTemporary && value.bank === bank ? value.size : 0;
}

function relieve(block: Block, limit: i32): void {
  const leaving = liveOut(block);
  for (let i = 0; i < leaving.length; i++) {
    admit(leaving[i]);
    fit(limit - WIDEST_STORE);
  }
  for (let at = block.instructions.length - 1; at >= 0 && !block.instructions[at].isPhi; at--) {
    const instruction = block.instructions[at];
    let defined = 0;
    for (let i = 0; i < instruction.definitionCount; i++) {
      dismiss(instruction.definition(i));
      defined += sizeInBank(instruction.definition(i));
    }
    let dying = 0;
    for (let i = 0; i < instruction.operandCount; i++) {
      if (ranges[instruction.operand(i).id].residence === 0) dying += sizeInBank(instruction.operand(i));
    }
    fit(limit - (instruction.clobbersEarly ? defined + dying : max(defined, dying)), instruction);
    for (let i = 0; i < instruction.operandCount; i++) admit(instruction.operand(i));
  }
  for (let i = 0; block.instructions[i].isPhi; i++) admit(block.instructions[i].definition(0));
  fit(limit - WIDEST_STORE);
  while (residents.length > 0) dismiss(residents.top());
}

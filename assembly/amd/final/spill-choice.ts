// Chooses the temporaries of one bank that live in memory, so that the demand stays within a limit.
// The cheapest go first: those with few uses, outside loops, over a long range. Each choice costs a look at the values
// in registers.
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

/** Gives a range for each ID. */
export function chooseSpills(bank: Bank, limit: i32): Vec<Range> {
  const choice = make<SpillChoice>();
  choice.bank = bank;
  choice.residents = make<Vec<Value>>();
  choice.measureRanges();
  for (let b = 0; b < program.blocks.length; b++) {
    const block = program.blocks[b];
    const peak = bank === Bank.Vector ? block.vgprs - program.wholeWaveVgprs : block.sgprs;
    if (peak + WIDEST_STORE > limit) choice.relieve(block, limit);
  }
  return choice.ranges;
}

@unmanaged
class SpillChoice {
  bank!: Bank;
  ranges!: Vec<Range>;
  /** The values in registers at the point in hand, and how many registers they take. */
  residents!: Vec<Value>;
  private demand!: i32;

  measureRanges(): void {
    this.ranges = Vec.zeros<Range>(program.temporaries.length);
    for (let id = 0; id < this.ranges.length; id++) this.ranges[id] = make<Range>();
    let position = 0;
    for (let b = 0; b < program.blocks.length; b++) {
      const block = program.blocks[b];
      const trips = <f32>(1 << (3 * min(block.loopDepth, 8)));
      for (let at = 0; at < block.instructions.length; at++) {
        const instruction = block.instructions[at];
        position++;
        for (let i = 0; i < instruction.definitionCount; i++) {
          const value = instruction.definition(i);
          this.touch(value, position, trips);
          if (instruction.isPhi) this.ranges[value.id].phiBlock = block;
          // Arguments arrive before `exec` is set up.
          this.ranges[value.id].isPinned =
            value.isVector && (value.size > WIDEST_STORE || instruction.opcode === Opcode.p_start);
        }
        for (let i = 0; i < instruction.operandCount; i++) {
          // A phi reads at the end of a predecessor, which the live sets cover.
          if (instruction.isPhi) this.ranges[instruction.operand(i).id].accesses += trips;
          else this.touch(instruction.operand(i), position, trips);
        }
      }
      const leaving = liveOut(block);
      for (let i = 0; i < leaving.length; i++) this.touch(leaving[i], position, 0);
      const successors = this.bank === Bank.Vector ? block.logicalSuccessors : block.linearSuccessors;
      for (let s = 0; s < successors.length; s++) {
        const phis = successors[s].instructions;
        for (let i = 0; phis[i].isPhi; i++) this.touch(phis[i].definition(0), position, trips);
      }
    }
  }

  private touch(value: Value, position: i32, accesses: f32): void {
    const range = this.ranges[value.id];
    if (range.first === 0 || position < range.first) range.first = position;
    range.last = max(range.last, position);
    range.accesses += accesses;
  }

  relieve(block: Block, limit: i32): void {
    const leaving = liveOut(block);
    for (let i = 0; i < leaving.length; i++) {
      this.admit(leaving[i]);
      this.fit(limit - WIDEST_STORE);
    }
    for (let at = block.instructions.length - 1; at >= 0 && !block.instructions[at].isPhi; at--) {
      const instruction = block.instructions[at];
      let defined = 0;
      for (let i = 0; i < instruction.definitionCount; i++) {
        this.dismiss(instruction.definition(i));
        defined += this.sizeInBank(instruction.definition(i));
      }
      let dying = 0;
      for (let i = 0; i < instruction.operandCount; i++) {
        if (this.ranges[instruction.operand(i).id].residence === 0) dying += this.sizeInBank(instruction.operand(i));
      }
      this.fit(limit - (instruction.clobbersEarly ? defined + dying : max(defined, dying)), instruction);
      for (let i = 0; i < instruction.operandCount; i++) this.admit(instruction.operand(i));
    }
    for (let i = 0; block.instructions[i].isPhi; i++) this.admit(block.instructions[i].definition(0));
    this.fit(limit - WIDEST_STORE);
    while (this.residents.length > 0) this.dismiss(this.residents.top());
  }

  private admit(value: Value): void {
    const range = this.ranges[value.id];
    if (!value.isTemporary || value.bank !== this.bank || range.isSpilled || range.residence > 0) return;
    this.residents.push(value);
    range.residence = this.residents.length;
    this.demand += value.size;
  }

  private dismiss(value: Value): void {
    const range = this.ranges[value.id];
    if (range.residence === 0) return;
    const last = this.residents.pop();
    if (last !== value) this.residents[range.residence - 1] = last;
    this.ranges[last.id].residence = range.residence;
    range.residence = 0;
    this.demand -= value.size;
  }

  private fit(limit: i32, reader: Instruction | null = null): void {
    while (this.demand > limit) if (!this.spillOne(reader)) return;
  }

  /** Spills the cheapest resident that the instruction does not read, if there is one. */
  private spillOne(reader: Instruction | null): bool {
    let cheapest: Value | null = null;
    let lowest = f32.MAX_VALUE;
    for (let i = 0; i < this.residents.length; i++) {
      const value = this.residents[i];
      const range = this.ranges[value.id];
      const cost = range.accesses / <f32>(range.last - range.first + 1);
      if (cost >= lowest || range.isPinned || (reader && isOperand(value, reader))) continue;
      cheapest = value;
      lowest = cost;
    }
    if (!cheapest) return false;
    this.dismiss(cheapest);
    this.ranges[cheapest.id].isSpilled = true;
    return true;
  }

  private sizeInBank(value: Value): i32 {
    return value.isTemporary && value.bank === this.bank ? value.size : 0;
  }
}

function isOperand(value: Value, instruction: Instruction): bool {
  for (let i = 0; i < instruction.operandCount; i++) if (instruction.operand(i) === value) return true;
  return false;
}

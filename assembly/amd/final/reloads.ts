// Drops the load of a spilled value that an earlier instruction of its block had in registers, if there is room to keep
// it there meanwhile.

import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { analyseLiveness } from '../machine/liveness';
import { Block, program } from '../machine/program';
import { Value } from '../machine/values';
import { Bank } from '../shared/machine';

/** `originals` has, by the ID of what a load gives, the ID of the value that was spilled. */
export function keepReloads(originals: Vec<i32>, bank: Bank, limit: i32): void {
  analyseLiveness();
  const keeper = make<Keeper>();
  keeper.originals = originals;
  keeper.bank = bank;
  keeper.limit = bank === Bank.Vector ? limit + program.wholeWaveVgprs : limit;
  keeper.holders = Vec.zeros<Value | null>(program.temporaries.length);
  keeper.lastRead = Vec.zeros<i32>(program.temporaries.length);
  keeper.demands = make<Vec<i32>>();
  for (let b = 0; b < program.blocks.length; b++) keeper.keepIn(program.blocks[b]);
}

@unmanaged
class Keeper {
  originals!: Vec<i32>;
  bank!: Bank;
  limit!: i32;
  /** By the ID of a spilled value: the temporary that last held it, and the position up to which that is live. */
  holders!: Vec<Value | null>;
  lastRead!: Vec<i32>;
  /** By position, counted through the program. */
  demands!: Vec<i32>;
  /** Nothing is kept from before this position. */
  private earliest!: i32;

  keepIn(block: Block): void {
    const old = block.instructions;
    block.instructions = make<Vec<Instruction>>();
    this.earliest = this.demands.length;
    for (let at = 0; at < old.length; at++) {
      const instruction = old[at];
      this.demands.push(this.bank === Bank.Vector ? instruction.vgprs : instruction.sgprs);
      if (this.isNeedless(instruction)) continue;
      block.instructions.push(instruction);
      if (instruction.isPhi) continue;
      for (let i = 0; i < instruction.operandCount; i++) instruction.setOperand(i, this.read(instruction.operand(i)));
      for (let i = 0; i < instruction.definitionCount; i++) this.hold(instruction.definition(i));
      // A load fills only the lanes that are active.
      if (instruction.writesExec && this.bank === Bank.Vector) this.earliest = this.demands.length;
    }
  }

  private originalOf(value: Value): i32 {
    return value.id < this.originals.length && this.originals[value.id] !== 0 ? this.originals[value.id] : value.id;
  }

  private hold(value: Value): void {
    if (!value.isTemporary) return;
    this.holders[this.originalOf(value)] = value;
    this.lastRead[this.originalOf(value)] = this.demands.length - 1;
  }

  private read(value: Value): Value {
    const holder = this.holders[this.originalOf(value)];
    if (!holder) return value;
    this.lastRead[this.originalOf(value)] = this.demands.length - 1;
    return holder;
  }

  private isNeedless(instruction: Instruction): bool {
    if (instruction.definitionCount === 0) return false;
    const value = instruction.definition(0);
    const original = this.originalOf(value);
    if (original === value.id || !this.holders[original] || this.lastRead[original] < this.earliest) return false;
    const here = this.demands.length - 1;
    for (let at = here - 1; at >= this.lastRead[original]; at--)
      if (this.demands[at] + value.size > this.limit) return false;
    for (let at = this.lastRead[original]; at < here; at++) this.demands[at] += value.size;
    return true;
  }
}

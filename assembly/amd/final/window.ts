// The next few instructions of a block, and which of them have to come before which. A set of them is a bit for each
// slot. Dependences are the same both ways, so a block may also be read backwards.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Register } from '../shared/machine';
import { Format, Opcode } from '../shared/opcodes';
import { needsExec } from './effects';
import { REGISTER_COUNT } from './register-file';

/** As many as the driver looks at. */
export const SLOTS: i32 = 16;

/** Whether it does nothing but compute. The others keep their order. */
function isFree(instruction: Instruction): bool {
  const format = instruction.format;
  const opcode = instruction.opcode;
  if (format >= Format.Vop1) return format <= Format.Vintrp;
  if (opcode === Opcode.s_setreg_b32 || opcode === Opcode.s_waitcnt_vscnt || opcode === Opcode.s_barrier_signal)
    return false;
  return format >= Format.Sop1 && format <= Format.Sopc;
}

export function isAccess(instruction: Instruction): bool {
  return instruction.format === Format.Smem || instruction.format >= Format.Parameter;
}

@unmanaged
export class Window {
  // By slot.
  instructions!: Vec<Instruction>;
  /** All that has to leave first, directly or not. */
  prerequisites!: Vec<i32>;
  /** What reads its results. */
  consumers!: Vec<i32>;
  filled!: i32;
  /** The slots of what is not free, in order, and the same as a set. */
  queue!: Vec<i32>;
  private queued!: i32;
  // By register: what has touched it since its last write, that write included, and that write alone.
  private users!: Vec<i32>;
  private writers!: Vec<i32>;
  /** Whether a load may pass what is free. */
  private hoistsLoads!: bool;

  static create(hoistsLoads: bool): Window {
    const window = make<Window>();
    window.instructions = Vec.zeros<Instruction>(SLOTS);
    window.prerequisites = Vec.zeros<i32>(SLOTS);
    window.consumers = Vec.zeros<i32>(SLOTS);
    window.queue = make<Vec<i32>>();
    window.users = Vec.zeros<i32>(REGISTER_COUNT);
    window.writers = Vec.zeros<i32>(REGISTER_COUNT);
    window.hoistsLoads = hoistsLoads;
    return window;
  }

  /** Whether an instruction in the window writes the register. */
  isWritten(register: i32): bool {
    return this.writers[register] !== 0;
  }

  enter(slot: i32, instruction: Instruction): void {
    const self = 1 << slot;
    let producers = needsExec(instruction) ? this.read(Register.Exec, 2, self) : 0;
    for (let i = 0; i < instruction.operandCount; i++)
      producers |= this.read(instruction.operand(i).register, instruction.operand(i).size, self);
    let earlierUsers = 0;
    for (let i = 0; i < instruction.definitionCount; i++) {
      const value = instruction.definition(i);
      for (let register = value.register; register < value.register + value.size; register++) {
        earlierUsers |= this.users[register];
        this.users[register] = this.writers[register] = self;
      }
    }
    for (let rest = producers; rest !== 0; rest &= rest - 1) this.consumers[ctz(rest)] |= self;
    let before = producers | earlierUsers;
    if (!isFree(instruction)) {
      // The queue keeps its order anyway, and what is waited for within it cannot be part of a clause.
      const isLoad = this.hoistsLoads && isAccess(instruction) && instruction.definitionCount > 0;
      before = isLoad ? producers | (earlierUsers & ~this.queued) : this.filled & ~this.queued;
      this.queue.push(slot);
      this.queued |= self;
    }
    before &= ~self;
    for (let rest = before; rest !== 0; rest &= rest - 1) before |= this.prerequisites[ctz(rest)];
    this.instructions[slot] = instruction;
    this.prerequisites[slot] = before;
    this.consumers[slot] = 0;
    this.filled |= self;
  }

  private read(first: i32, size: i32, self: i32): i32 {
    let producers = 0;
    for (let register = first; register >= 0 && register < first + size; register++) {
      this.users[register] |= self;
      producers |= this.writers[register];
    }
    return producers;
  }

  leave(slot: i32): void {
    const others = ~(1 << slot);
    const instruction = this.instructions[slot];
    this.forget(Register.Exec, 2, others);
    // The operands follow the definitions.
    for (let i = 0; i < instruction.definitionCount + instruction.operandCount; i++)
      this.forget(instruction.definition(i).register, instruction.definition(i).size, others);
    this.filled &= others;
    for (let rest = this.filled; rest !== 0; rest &= rest - 1) this.prerequisites[ctz(rest)] &= others;
    if ((this.queued & ~others) === 0) return;
    this.queued &= others;
    this.queue.move(0, this.queue.length - 1);
    this.queue.pop();
  }

  private forget(first: i32, size: i32, others: i32): void {
    for (let register = first; register >= 0 && register < first + size; register++) {
      this.users[register] &= others;
      this.writers[register] &= others;
    }
  }
}

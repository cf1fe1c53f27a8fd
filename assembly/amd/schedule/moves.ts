// Moves one instruction across a run of others, where values, memory and the register budget allow it, and keeps
// the demand of each up to date. A move never changes which use of a value is its last.

import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { Bank } from '../shared/machine';
import { Format, Modifier, Opcode } from '../shared/opcodes';

/** What keeps two instructions in order, besides their values. */
const enum Order {
  Free = 0,
  Lds = 1 << 0,
  Memory = 1 << 1,
  /** Scratch memory and spill slots. */
  Private = 1 << 2,
  /** Scalar loads from buffers could pass each other, but would only take each other's place. */
  ScalarLoads = 1 << 3,
}

export const enum Outcome {
  Moved,
  /** It needs, or is needed by, what it would cross. */
  Depends,
  /** It would cross a barrier, or an access of LDS, that it has to keep its place beside. */
  Conflicts,
  /** The same, for an access that goes to memory. */
  Aliases,
  OverBudget,
}

/** Nothing crosses it: it starts or ends a block, or changes which lanes run. */
export function isWall(instruction: Instruction): bool {
  const opcode = instruction.opcode;
  if (opcode <= Opcode.p_linear_phi || opcode === Opcode.p_exit_if_none || instruction.isTerminator) return true;
  if (instruction.format === Format.Sopp || instruction.writesExec) return true;
  return instruction.definitionCount > 0 && !instruction.definition(0).isTemporary;
}

export function isBufferRead(instruction: Instruction): bool {
  return instruction.format === Format.Smem && instruction.operand(0).size === 4;
}

function orderOf(instruction: Instruction): Order {
  const format = instruction.format;
  if (format === Format.Pseudo) return instruction.opcode > Opcode.p_shuffle ? Order.Private : Order.Free;
  if (format === Format.Smem) return isBufferRead(instruction) ? Order.ScalarLoads : Order.Free;
  if (format === Format.Ds) return Order.Lds;
  if (format === Format.Scratch) return Order.Private;
  return instruction.isVectorMemory && !instruction.has(Modifier.ReadOnly) ? Order.Memory : Order.Free;
}

/** What is known of the instructions that a move would cross. */
@unmanaged
export class Run {
  /** By temporary. An entry counts only if it holds the run's stamp. */
  private touched!: Vec<i32>;
  private lastUsed!: Vec<i32>;
  private defined!: Vec<i32>;
  private stamp!: i32;
  private order!: Order;
  private hasBarrier!: bool;

  static create(): Run {
    const run = make<Run>();
    run.touched = Vec.zeros<i32>(program.temporaries.length);
    run.lastUsed = Vec.zeros<i32>(program.temporaries.length);
    run.defined = Vec.zeros<i32>(program.temporaries.length);
    return run;
  }

  clear(): Run {
    this.stamp++;
    this.hasBarrier = false;
    this.order = Order.Free;
    return this;
  }

  add(instruction: Instruction): void {
    this.order |= orderOf(instruction);
    if (instruction.opcode === Opcode.p_barrier) this.hasBarrier = true;
    this.addResults(instruction);
    for (let i = 0; i < instruction.operandCount; i++) {
      const id = instruction.operand(i).id;
      if (id === 0) continue;
      this.touched[id] = this.stamp;
      if (instruction.isKilled(i)) this.lastUsed[id] = this.stamp;
    }
  }

  /** Keeps what reads them from moving up, without counting the instruction as crossed. */
  addResults(instruction: Instruction): void {
    for (let i = 0; i < instruction.definitionCount; i++) this.defined[instruction.definition(i).id] = this.stamp;
  }

  /** Keeps what it reads from moving down, likewise. */
  keepAbove(instruction: Instruction): void {
    for (let i = 0; i < instruction.operandCount; i++)
      if (instruction.operand(i).id !== 0) this.touched[instruction.operand(i).id] = this.stamp;
  }

  conflictWith(instruction: Instruction): Outcome {
    const shared = Order.Lds | Order.Memory;
    const order = orderOf(instruction);
    if (instruction.opcode === Opcode.exp || (this.hasBarrier && order & shared)) return Outcome.Conflicts;
    if (instruction.opcode === Opcode.p_barrier)
      return this.hasBarrier || this.order & shared ? Outcome.Conflicts : Outcome.Moved;
    if ((order & this.order) === 0) return Outcome.Moved;
    return order === Order.Lds || instruction.isSpillOrReload ? Outcome.Conflicts : Outcome.Aliases;
  }

  feeds(instruction: Instruction): bool {
    for (let i = 0; i < instruction.operandCount; i++) {
      const id = instruction.operand(i).id;
      if (id !== 0 && this.defined[id] === this.stamp) return true;
    }
    return false;
  }

  /** With `isShy`, an instruction does not even cross one that reads the same value. */
  stops(instruction: Instruction, goesDown: bool, isShy: bool): Outcome {
    const conflict = this.conflictWith(instruction);
    if (conflict !== Outcome.Moved) return conflict;
    if (!goesDown && this.feeds(instruction)) return Outcome.Depends;
    for (let i = 0; goesDown && i < instruction.definitionCount; i++)
      if (this.touched[instruction.definition(i).id] === this.stamp) return Outcome.Depends;
    for (let i = 0; i < instruction.operandCount; i++) {
      const id = instruction.operand(i).id;
      if (this.touched[id] !== this.stamp) continue;
      if (isShy || (goesDown ? this.lastUsed[id] === this.stamp : instruction.isKilled(i))) return Outcome.Depends;
    }
    return Outcome.Moved;
  }
}

/** How many more registers of a bank are live after the instruction than before. */
function growth(instruction: Instruction, bank: Bank): i32 {
  let count = 0;
  for (let i = 0; i < instruction.definitionCount; i++) {
    const value = instruction.definition(i);
    if (value.isTemporary && value.isRead && value.bank === bank) count += value.size;
  }
  return count - killedBy(instruction, bank);
}

function killedBy(instruction: Instruction, bank: Bank): i32 {
  let count = 0;
  for (let kills = instruction.kills; kills !== 0; kills &= kills - 1) {
    const value = instruction.operand(ctz(kills));
    if (value.bank === bank) count += value.size;
  }
  return count;
}

/** The part of its demand that is not live after it. */
function transient(instruction: Instruction, bank: Bank): i32 {
  let count = instruction.clobbersEarly ? killedBy(instruction, bank) : 0;
  for (let i = 0; i < instruction.definitionCount; i++) {
    const value = instruction.definition(i);
    if (value.isTemporary && !value.isRead && value.bank === bank) count += value.size;
  }
  return count;
}

@unmanaged
export class Mover {
  list!: Vec<Instruction>;
  vgprLimit!: i32;
  sgprLimit!: i32;

  /** `run` describes the instructions that it crosses to get the index `to`. */
  tryToMove(from: i32, to: i32, run: Run, isShy: bool): Outcome {
    const list = this.list;
    const moved = list[from];
    const goesDown = from <= to;
    const outcome = run.stops(moved, goesDown, isShy);
    if (outcome !== Outcome.Moved) return outcome;
    const sign = goesDown ? -1 : 1;
    const vgprShift = sign * growth(moved, Bank.Vector);
    const sgprShift = sign * growth(moved, Bank.Scalar);
    const first = goesDown ? from + 1 : to;
    const stop = goesDown ? to + 1 : from;
    for (let i = first; i < stop; i++)
      if (list[i].vgprs + vgprShift > this.vgprLimit || list[i].sgprs + sgprShift > this.sgprLimit)
        return Outcome.OverBudget;
    const before = list[goesDown ? to : to - 1];
    const vgprs =
      before.vgprs - transient(before, Bank.Vector) + transient(moved, Bank.Vector) + (goesDown ? 0 : vgprShift);
    const sgprs =
      before.sgprs - transient(before, Bank.Scalar) + transient(moved, Bank.Scalar) + (goesDown ? 0 : sgprShift);
    if (vgprs > this.vgprLimit || sgprs > this.sgprLimit) return Outcome.OverBudget;
    for (let i = first; i < stop; i++) {
      list[i].vgprs += vgprShift;
      list[i].sgprs += sgprShift;
    }
    moved.vgprs = vgprs;
    moved.sgprs = sgprs;
    list.move(from, to);
    return Outcome.Moved;
  }
}

// Gives every temporary registers, in one walk of the blocks. In SSA the demand is always enough, provided that
// values may move: a move is a parallel copy before an instruction or on an edge, and phis become such copies too.

import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { liveIn, liveOut, measureDemand } from '../machine/liveness';
import { plannedWaves, vgprBudget } from '../machine/occupancy';
import { Block, program, temporary } from '../machine/program';
import { Value } from '../machine/values';
import { Bank, Register } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { findPreferences, notePlacement, preferredRegister } from './preferences';
import {
  changeRole,
  clearRegisters,
  file,
  place,
  placed,
  placedAt,
  Role,
  release,
  startRegisterFile,
  take,
} from './register-file';
import { Rewriter } from './rewriter';

/** A block's two ends. The registers are in the order of its live sets. */
@unmanaged
class Ends {
  phis!: Vec<Instruction>;
  logicalStart!: i32;
  entering!: Vec<Register>;
  leaving!: Vec<Register>;
}

@unmanaged
class Allocation extends Rewriter {
  /** By block. */
  ends!: Vec<Ends>;
  /** Pairs of a destination and a source, for the next parallel copy. */
  copies!: Vec<Value>;

  emitCopies(): void {
    const count = this.copies.length >> 1;
    if (count === 0) return;
    const copy = this.add(Instruction.create(Opcode.p_copy, count, count));
    for (let i = 0; i < count; i++) {
      copy.setDefinition(i, this.copies[2 * i]);
      copy.setOperand(i, this.copies[2 * i + 1]);
    }
    this.copies.length = 0;
  }
}

const allocation: Allocation = changetype<Allocation>(memory.data(offsetof<Allocation>()));

export function allocateRegisters(): void {
  const blocks = program.blocks;
  if (separateTiedOperands()) measureDemand();
  startRegisterFile(
    max(vgprBudget(plannedWaves(program.vgprs, program.sgprs)), program.vgprs) - program.wholeWaveVgprs,
  );
  findPreferences();
  allocation.ends = make<Vec<Ends>>();
  allocation.copies = make<Vec<Value>>();
  for (let b = 0; b < blocks.length; b++) allocateBlock(blocks[b]);
  for (let b = 0; b < blocks.length; b++) {
    // In this order, since a copy of SGPRs at the start would shift `logicalStart`.
    connect(blocks[b], Bank.Vector);
    connect(blocks[b], Bank.Scalar);
  }
  program.vgprs = file.vgprTop - Register.Vgpr0 + program.wholeWaveVgprs;
}

/** An instruction that overwrites an operand gets a copy of it, if it is still needed. */
function separateTiedOperands(): bool {
  let changed = false;
  for (let b = 0; b < program.blocks.length; b++) {
    const instructions = program.blocks[b].instructions;
    for (let at = 0; at < instructions.length; at++) {
      const instruction = instructions[at];
      const tied = instruction.tiedOperand;
      if (tied < 0 || instruction.isKilled(tied)) continue;
      const copy = Instruction.create(Opcode.p_copy, 1, 1);
      copy.span = instruction.span;
      copy.setOperand(0, instruction.operand(tied));
      copy.setDefinition(0, temporary(copy.operand(0).bank, copy.operand(0).size));
      instruction.setOperand(tied, copy.definition(0));
      instructions.insert(at++, copy);
      changed = true;
    }
  }
  return changed;
}

function registersOf(values: Vec<Value>): Vec<Register> {
  const registers = Vec.zeros<Register>(values.length);
  for (let i = 0; i < values.length; i++) registers[i] = file.places[values[i].id];
  return registers;
}

/** Puts the values of a bank where the block left them. */
function recall(block: Block, bank: Bank): void {
  const values = liveOut(block);
  for (let i = 0; i < values.length; i++)
    if (values[i].bank === bank) file.places[values[i].id] = allocation.ends[block.id].leaving[i];
}

function allocateBlock(block: Block): void {
  const end = make<Ends>();
  allocation.ends.push(end);
  end.phis = make<Vec<Instruction>>();
  const phiCount = block.phiCount;
  const logicalStart = block.logicalStart;
  const old = allocation.rewrite(block);
  for (let at = 0; at < phiCount; at++) if (old[at].definition(0).isRead) end.phis.push(old[at]);
  enter(block, end.phis);
  end.entering = registersOf(liveIn(block));
  for (let at = phiCount; at < old.length; at++) {
    if (at === logicalStart) end.logicalStart = block.instructions.length;
    allocateInstruction(old[at]);
  }
  end.leaving = registersOf(liveOut(block));
}

function enter(block: Block, phis: Vec<Instruction>): void {
  clearRegisters();
  if (block.logicalPredecessors.length > 0) recall(block.logicalPredecessors[0], Bank.Vector);
  if (block.linearPredecessors.length > 0) recall(block.linearPredecessors[0], Bank.Scalar);
  const entering = liveIn(block);
  for (let i = 0; i < entering.length; i++) take(entering[i], file.places[entering[i].id], Role.Through);
  for (let i = 0; i < phis.length; i++) placeIfPreferred(phis[i], 0);
  for (let i = 0; i < phis.length; i++) if (file.places[phis[i].definition(0).id] < 0) place(phis[i].definition(0));
  for (let i = 0; i < phis.length; i++) settle(phis[i].definition(0), true);
  // The edges make these moves.
  file.displaced.length = 0;
}

function placeIfPreferred(instruction: Instruction, index: i32): void {
  const value = instruction.definition(index);
  const register = instruction.opcode === Opcode.p_start ? value.register : preferredRegister(instruction, index);
  if (register === Register.Unassigned) file.places[value.id] = register;
  else take(value, register, Role.Fresh);
}

function settle(value: Value, isPhi: bool): void {
  value.register = file.places[value.id];
  notePlacement(value, isPhi);
  if (value.isRead) changeRole(value, Role.Through);
  else release(value);
}

/** The parts of a vector that nothing reads get none. */
function needsRegisters(instruction: Instruction, index: i32): bool {
  const value = instruction.definition(index);
  return value.isTemporary && (value.isRead || instruction.opcode !== Opcode.p_split_vector);
}

function allocateInstruction(instruction: Instruction): void {
  const tied = instruction.tiedOperand;
  for (let i = 0; i < instruction.operandCount && !instruction.clobbersEarly; i++) {
    if (instruction.isKilled(i) && i !== tied) changeRole(instruction.operand(i), Role.Dying);
  }
  const firstFree = i32(tied >= 0);
  for (let i = firstFree; i < instruction.definitionCount; i++) {
    if (needsRegisters(instruction, i)) placeIfPreferred(instruction, i);
  }
  for (let i = firstFree; i < instruction.definitionCount; i++) {
    if (needsRegisters(instruction, i) && file.places[instruction.definition(i).id] < 0)
      place(instruction.definition(i));
  }
  for (let i = 0; i < file.displaced.length; i++) copyIfMoved(placed(file.displaced[i]), file.displaced[i]);
  file.displaced.length = 0;
  allocation.blame(instruction);
  allocation.emitCopies();
  for (let i = 0; i < instruction.operandCount; i++) {
    if (instruction.isKilled(i)) release(instruction.operand(i));
    instruction.setOperand(i, placed(instruction.operand(i)));
  }
  if (tied >= 0) take(instruction.definition(0), instruction.operand(tied).register, Role.Fresh);
  for (let i = 0; i < instruction.definitionCount; i++) {
    if (needsRegisters(instruction, i)) settle(instruction.definition(i), false);
  }
  allocation.output.push(instruction);
}

function copyIfMoved(to: Value, from: Value): void {
  if (to.id === from.id && to.register === from.register) return;
  allocation.copies.push(to);
  allocation.copies.push(from);
}

/** Makes the copies on the edges that lead to a block, in the graph of one bank. */
function connect(block: Block, bank: Bank): void {
  const predecessors = bank === Bank.Vector ? block.logicalPredecessors : block.linearPredecessors;
  const end = allocation.ends[block.id];
  const entering = liveIn(block);
  if (predecessors.length === 1 && end.phis.length === 0) return;
  for (let edge = 0; edge < predecessors.length; edge++) {
    const predecessor = predecessors[edge];
    recall(predecessor, bank);
    for (let i = 0; i < entering.length; i++) {
      const value = entering[i];
      if (value.bank !== bank || file.places[value.id] === end.entering[i]) continue;
      copyIfMoved(placedAt(value, end.entering[i]), placed(value));
    }
    for (let i = 0; i < end.phis.length; i++) {
      const phi = end.phis[i];
      if (phi.definition(0).bank === bank) copyIfMoved(phi.definition(0), placed(phi.operand(edge)));
    }
    if (allocation.copies.length === 0) continue;
    const forks = (bank === Bank.Vector ? predecessor.logicalSuccessors : predecessor.linearSuccessors).length > 1;
    const output = (forks ? block : predecessor).instructions;
    allocation.output = output;
    const at = !forks ? output.length - 1 : bank === Bank.Vector ? end.logicalStart : 0;
    allocation.blame(output[at]);
    allocation.emitCopies();
    output.move(output.length - 1, at);
  }
}

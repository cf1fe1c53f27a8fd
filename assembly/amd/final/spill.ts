// Brings the demand within what a wave may have: SGPRs go to lanes of whole-wave VGPRs, and VGPRs to scratch memory.

import { NONE } from '../../ir/nodes';
import { refuse } from '../lower/request';
import { make, Vec } from '../machine/arena';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { analyseLiveness } from '../machine/liveness';
import { minWaves, roundUp, sgprBudget, vgprBudget, vgprGranule } from '../machine/occupancy';
import { Block, chipHas, program, temporary } from '../machine/program';
import { constant, undefinedValue, Value } from '../machine/values';
import { findSavingBeforeSpills } from '../schedule';
import { Bank } from '../shared/machine';
import { forWords, Opcode } from '../shared/opcodes';
import { Refusal } from '../shared/refusals';
import { keepReloads } from './reloads';
import { Rewriter } from './rewriter';
import { chooseSpills, Range } from './spill-choice';

/** A scratch instruction's own offset is below this. */
const SCRATCH_REACH: i32 = 2048;
/** Enough for the arguments and the widest instruction, which spilled SGPRs must leave room for. */
const WORKING_VGPRS: i32 = 32;

export function spill(): void {
  program.hasSetAside = true;
  if (program.wholeWaveVgprs > 0) analyseLiveness();
  if (sharesVgprs()) program.vgprLimit = min(program.vgprLimit, 256 - vgprGranule());
  if (program.sgprs > sgprBudget(minWaves())) {
    program.spilledSgprs = Spiller.run(Bank.Scalar, sgprBudget(minWaves()));
    program.wholeWaveVgprs += roundUp(program.spilledSgprs, program.waveSize) / program.waveSize;
    if (program.wholeWaveVgprs + WORKING_VGPRS > max(vgprBudget(minWaves()), 2 * WORKING_VGPRS)) {
      refuse(Refusal.TooManySpills, NONE);
      return;
    }
    analyseLiveness();
  }
  if (program.vgprs > vgprBudget(minWaves())) {
    program.excessVgprs = program.vgprs - vgprBudget(minWaves());
    findSavingBeforeSpills();
    program.scratchBytes = roundUp(program.scratchBytes, 4);
    program.spilledVgprs = Spiller.run(Bank.Vector, vgprBudget(minWaves()) - program.wholeWaveVgprs);
    program.scratchBytes += 4 * program.spilledVgprs;
    analyseLiveness();
  }
}

/** A shuffle across the halves of a wave needs VGPRs beyond those allocated. */
function sharesVgprs(): bool {
  if (!chipHas(Feature.SharedVgprs) || program.waveSize === 32) return false;
  for (let b = 0; b < program.blocks.length; b++) {
    const instructions = program.blocks[b].instructions;
    for (let i = 0; i < instructions.length; i++) if (instructions[i].opcode === Opcode.p_shuffle) return true;
  }
  return false;
}

/** Stores each chosen value after its definition, and loads it before each use. */
@unmanaged
class Spiller extends Rewriter {
  private bank!: Bank;
  /** By ID, for the temporaries that there were before. */
  private ranges!: Vec<Range>;
  /** By the ID of what was loaded, the ID of the value that it stands for. */
  private originals!: Vec<i32>;

  /** Gives the number of slots that it took. */
  static run(bank: Bank, limit: i32): i32 {
    const spiller = make<Spiller>();
    spiller.bank = bank;
    spiller.ranges = chooseSpills(bank, limit);
    spiller.originals = make<Vec<i32>>();
    const slots = spiller.rewriteProgram();
    keepReloads(spiller.originals, bank, limit);
    return slots;
  }

  private rewriteProgram(): i32 {
    const blocks = program.blocks;
    for (let b = 0; b < blocks.length; b++) this.markStagedPhis(blocks[b]);
    const slots = this.assignSlots();
    const phis = Vec.zeros<Vec<Instruction>>(blocks.length);
    for (let b = 0; b < blocks.length; b++) phis[b] = this.rewriteBlock(blocks[b]);
    for (let b = 0; b < blocks.length; b++) {
      const predecessors = this.bank === Bank.Vector ? blocks[b].logicalPredecessors : blocks[b].linearPredecessors;
      for (let edge = 0; edge < predecessors.length && phis[b].length > 0; edge++)
        this.passPhis(phis[b], predecessors[edge], edge);
    }
    return slots;
  }

  private isSpilled(value: Value): bool {
    return value.id < this.ranges.length && this.ranges[value.id].isSpilled;
  }

  private markStagedPhis(block: Block): void {
    for (let i = 0; block.instructions[i].isPhi; i++) {
      const phi = block.instructions[i];
      for (let edge = 0; edge < phi.operandCount; edge++) {
        const operand = phi.operand(edge);
        if (this.ranges[operand.id].phiBlock === block && operand !== phi.definition(0))
          this.ranges[operand.id].isStaged = true;
      }
    }
  }

  /** A linear scan: a slot serves again once its range has ended. */
  private assignSlots(): i32 {
    let end = 0;
    for (let id = 1; id < this.ranges.length; id++) end = max(end, this.ranges[id].last);
    // Lists of IDs, by the position where their this.ranges start.
    const heads = Vec.zeros<i32>(end + 1);
    const next = Vec.zeros<i32>(this.ranges.length);
    for (let id = 1; id < this.ranges.length; id++) {
      if (!this.ranges[id].isSpilled) continue;
      next[id] = heads[this.ranges[id].first];
      heads[this.ranges[id].first] = id;
    }
    const busyUntil = make<Vec<i32>>();
    for (let position = 1; position <= end; position++) {
      for (let id = heads[position]; id !== 0; id = next[id]) {
        const range = this.ranges[id];
        const size = program.temporaries[id].size << i32(range.isStaged);
        for (let slot = 0; slot < range.slot + size; slot++) {
          if (slot === busyUntil.length) busyUntil.push(0);
          if (busyUntil[slot] >= position) range.slot = slot + 1;
        }
        for (let i = 0; i < size; i++) busyUntil[range.slot + i] = range.last;
      }
    }
    return busyUntil.length;
  }

  /** Gives the block's phis of this bank, of which it keeps only those that stay in registers. */
  private rewriteBlock(block: Block): Vec<Instruction> {
    const logicalStart = block.logicalStart;
    const old = this.rewrite(block);
    const phis = make<Vec<Instruction>>();
    let at = 0;
    for (; old[at].isPhi; at++) {
      if (old[at].definition(0).bank === this.bank) phis.push(old[at]);
      if (!this.isSpilled(old[at].definition(0))) this.output.push(old[at]);
    }
    const start = this.bank === Bank.Vector ? logicalStart : at;
    for (; at < old.length; at++) {
      this.blame(old[at]);
      for (let i = 0; at === start && i < phis.length; i++) {
        const value = phis[i].definition(0);
        if (this.isSpilled(value) && this.ranges[value.id].isStaged)
          this.save(this.reload(value, this.stageOf(value)), this.ranges[value.id].slot);
      }
      this.rewriteInstruction(old[at]);
    }
    return phis;
  }

  private stageOf(phi: Value): i32 {
    return this.ranges[phi.id].slot + (this.ranges[phi.id].isStaged ? phi.size : 0);
  }

  private rewriteInstruction(instruction: Instruction): void {
    for (let i = 0; i < instruction.operandCount; i++) {
      const value = instruction.operand(i);
      if (!this.isSpilled(value)) continue;
      const reloaded = this.inRegisters(value);
      for (let j = i; j < instruction.operandCount; j++)
        if (instruction.operand(j) === value) instruction.setOperand(j, reloaded);
    }
    this.output.push(instruction);
    for (let i = 0; i < instruction.definitionCount; i++) {
      const value = instruction.definition(i);
      if (this.isSpilled(value) && value.isRead) this.save(value, this.ranges[value.id].slot);
    }
  }

  /** Stores come first, since they end the ranges that leave room for the loads. */
  private passPhis(phis: Vec<Instruction>, predecessor: Block, edge: i32): void {
    const old = this.rewrite(predecessor);
    for (let i = 0; i < old.length - 1; i++) this.output.push(old[i]);
    this.blame(old.top());
    for (let i = 0; i < phis.length; i++) {
      const value = phis[i].definition(0);
      const operand = phis[i].operand(edge);
      if (!this.isSpilled(value) || operand.isUndefined || (operand === value && !this.ranges[value.id].isStaged))
        continue;
      const source = operand.isConstant
        ? this.emit(Opcode.p_copy, this.standIn(value), operand).definition(0)
        : this.inRegisters(operand);
      this.save(source, this.stageOf(value));
    }
    for (let i = 0; i < phis.length; i++) {
      if (!this.isSpilled(phis[i].definition(0))) phis[i].setOperand(edge, this.loaded(phis[i].operand(edge)));
    }
    this.output.push(old.top());
  }

  private standIn(value: Value): Value {
    const made = temporary(this.bank, value.size);
    made.name = value.name;
    made.span = value.span;
    return made;
  }

  private loaded(value: Value): Value {
    return this.isSpilled(value) ? this.reload(value, this.ranges[value.id].slot) : value;
  }

  /** The load may be dropped later, which the operand of a phi, read in another block, cannot allow. */
  private inRegisters(value: Value): Value {
    if (!this.isSpilled(value)) return value;
    const made = this.loaded(value);
    while (this.originals.length < made.id) this.originals.push(0);
    this.originals.push(value.id);
    return made;
  }

  private reload(value: Value, slot: i32): Value {
    const made = this.standIn(value);
    if (this.bank === Bank.Scalar) this.emit(Opcode.p_reload, made).immediate = slot;
    else this.accessScratch(Opcode.scratch_load_dword, made, slot);
    return made;
  }

  private save(value: Value, slot: i32): void {
    if (this.bank === Bank.Scalar) this.emit(Opcode.p_spill, null, value).immediate = slot;
    else this.accessScratch(Opcode.scratch_store_dword, value, slot);
  }

  private accessScratch(ofOneWord: Opcode, value: Value, slot: i32): void {
    const offset = program.scratchBytes + 4 * slot;
    const base = offset & -SCRATCH_REACH;
    const address =
      base === 0 ? undefinedValue() : this.emit(Opcode.p_copy, temporary(Bank.Scalar), constant(base)).definition(0);
    const opcode = forWords(ofOneWord, value.size);
    const isLoad = ofOneWord === Opcode.scratch_load_dword;
    this.emit(opcode, isLoad ? value : null, address, isLoad ? null : value).immediate = offset - base;
  }
}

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
import { Bank } from '../shared/machine';
import { forWords, Opcode } from '../shared/opcodes';
import { Refusal } from '../shared/refusals';
import { blame, emit, output, rewrite } from './emit';
import { chooseSpills, Range } from './spill-choice';

/** A scratch instruction's own offset is below this. */
const SCRATCH_REACH: i32 = 2048;
/** Enough for the arguments and the widest instruction, which spilled SGPRs must leave room for. */
const WORKING_VGPRS: i32 = 32;

/** By ID, for the temporaries that there were before. */
let ranges = changetype<Vec<Range>>(0);
let bank = Bank.Scalar;
let firstSpillByte = 0;

export function spill(): void {
  program.hasSetAside = true;
  if (program.wholeWaveVgprs > 0) analyseLiveness();
  if (sharesVgprs()) program.vgprLimit = min(program.vgprLimit, 256 - vgprGranule());
  if (program.sgprs > sgprBudget(minWaves())) {
    program.spilledSgprs = spillBank(Bank.Scalar, sgprBudget(minWaves()));
    program.wholeWaveVgprs += roundUp(program.spilledSgprs, program.waveSize) / program.waveSize;
    if (program.wholeWaveVgprs + WORKING_VGPRS > max(vgprBudget(minWaves()), 2 * WORKING_VGPRS)) {
      refuse(Refusal.TooManySpills, NONE);
      return;
    }
    analyseLiveness();
  }
  if (program.vgprs > vgprBudget(minWaves())) {
    firstSpillByte = roundUp(program.scratchBytes, 4);
    program.spilledVgprs = spillBank(Bank.Vector, vgprBudget(minWaves()) - program.wholeWaveVgprs);
    program.scratchBytes = firstSpillByte + 4 * program.spilledVgprs;
    analyseLiveness();
  }
}

/** A shuffle across the halves of a wave needs VGPRs beyond those allocated. */
function sharesVgprs(): bool {
  if (!chipHas(Feature.SharedVgprs) || program.waveSize === 32 || program.wholeWaveVgprs === 0) return false;
  for (let b = 0; b < program.blocks.length; b++) {
    const instructions = program.blocks[b].instructions;
    for (let i = 0; i < instructions.length; i++) if (instructions[i].opcode === Opcode.p_shuffle) return true;
  }
  return false;
}

/** Gives the number of slots that it took. */
function spillBank(ofBank: Bank, limit: i32): i32 {
  bank = ofBank;
  const blocks = program.blocks;
  ranges = chooseSpills(bank, limit);
  for (let b = 0; b < blocks.length; b++) markStagedPhis(blocks[b]);
  const slots = assignSlots();
  const phis = Vec.zeros<Vec<Instruction>>(blocks.length);
  for (let b = 0; b < blocks.length; b++) phis[b] = rewriteBlock(blocks[b]);
  for (let b = 0; b < blocks.length; b++) {
    const predecessors = bank === Bank.Vector ? blocks[b].logicalPredecessors : blocks[b].linearPredecessors;
    for (let edge = 0; edge < predecessors.length && phis[b].length > 0; edge++)
      passPhis(phis[b], predecessors[edge], edge);
  }
  return slots;
}

function isSpilled(value: Value): bool {
  return value.id < ranges.length && ranges[value.id].isSpilled;
}

function markStagedPhis(block: Block): void {
  for (let i = 0; block.instructions[i].isPhi; i++) {
    const phi = block.instructions[i];
    for (let edge = 0; edge < phi.operandCount; edge++) {
      const operand = phi.operand(edge);
      if (ranges[operand.id].phiBlock === block && operand !== phi.definition(0)) ranges[operand.id].isStaged = true;
    }
  }
}

/** A linear scan: a slot serves again once its range has ended. */
function assignSlots(): i32 {
  let end = 0;
  for (let id = 1; id < ranges.length; id++) end = max(end, ranges[id].last);
  // Lists of IDs, by the position where their ranges start.
  const heads = Vec.zeros<i32>(end + 1);
  const next = Vec.zeros<i32>(ranges.length);
  for (let id = 1; id < ranges.length; id++) {
    if (!ranges[id].isSpilled) continue;
    next[id] = heads[ranges[id].first];
    heads[ranges[id].first] = id;
  }
  const busyUntil = make<Vec<i32>>();
  for (let position = 1; position <= end; position++) {
    for (let id = heads[position]; id !== 0; id = next[id]) {
      const range = ranges[id];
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
function rewriteBlock(block: Block): Vec<Instruction> {
  const logicalStart = block.logicalStart;
  const old = rewrite(block);
  const phis = make<Vec<Instruction>>();
  let at = 0;
  for (; old[at].isPhi; at++) {
    if (old[at].definition(0).bank === bank) phis.push(old[at]);
    if (!isSpilled(old[at].definition(0))) output.push(old[at]);
  }
  const start = bank === Bank.Vector ? logicalStart : at;
  for (; at < old.length; at++) {
    blame(old[at]);
    for (let i = 0; at === start && i < phis.length; i++) {
      const value = phis[i].definition(0);
      if (isSpilled(value) && ranges[value.id].isStaged) save(reload(value, stageOf(value)), ranges[value.id].slot);
    }
    rewriteInstruction(old[at]);
  }
  return phis;
}

function stageOf(phi: Value): i32 {
  return ranges[phi.id].slot + (ranges[phi.id].isStaged ? phi.size : 0);
}

function rewriteInstruction(instruction: Instruction): void {
  for (let i = 0; i < instruction.operandCount; i++) {
    const value = instruction.operand(i);
    if (!isSpilled(value)) continue;
    const reloaded = inRegisters(value);
    for (let j = i; j < instruction.operandCount; j++)
      if (instruction.operand(j) === value) instruction.setOperand(j, reloaded);
  }
  output.push(instruction);
  for (let i = 0; i < instruction.definitionCount; i++) {
    const value = instruction.definition(i);
    if (isSpilled(value) && value.isRead) save(value, ranges[value.id].slot);
  }
}

/** Stores come first, since they end the ranges that leave room for the loads. */
function passPhis(phis: Vec<Instruction>, predecessor: Block, edge: i32): void {
  const old = rewrite(predecessor);
  for (let i = 0; i < old.length - 1; i++) output.push(old[i]);
  blame(old.top());
  for (let i = 0; i < phis.length; i++) {
    const value = phis[i].definition(0);
    const operand = phis[i].operand(edge);
    if (!isSpilled(value) || operand.isUndefined || (operand === value && !ranges[value.id].isStaged)) continue;
    const source = operand.isConstant
      ? emit(Opcode.p_copy, standIn(value), operand).definition(0)
      : inRegisters(operand);
    save(source, stageOf(value));
  }
  for (let i = 0; i < phis.length; i++) {
    if (!isSpilled(phis[i].definition(0))) phis[i].setOperand(edge, inRegisters(phis[i].operand(edge)));
  }
  output.push(old.top());
}

function standIn(value: Value): Value {
  const made = temporary(bank, value.size);
  made.name = value.name;
  made.span = value.span;
  return made;
}

function inRegisters(value: Value): Value {
  return isSpilled(value) ? reload(value, ranges[value.id].slot) : value;
}

function reload(value: Value, slot: i32): Value {
  const made = standIn(value);
  if (bank === Bank.Scalar) emit(Opcode.p_reload, made).immediate = slot;
  else accessScratch(Opcode.scratch_load_dword, made, slot);
  return made;
}

function save(value: Value, slot: i32): void {
  if (bank === Bank.Scalar) emit(Opcode.p_spill, null, value).immediate = slot;
  else accessScratch(Opcode.scratch_store_dword, value, slot);
}

function accessScratch(ofOneWord: Opcode, value: Value, slot: i32): void {
  const offset = firstSpillByte + 4 * slot;
  const base = offset & -SCRATCH_REACH;
  const address =
    base === 0 ? undefinedValue() : emit(Opcode.p_copy, temporary(Bank.Scalar), constant(base)).definition(0);
  const opcode = forWords(ofOneWord, value.size);
  const isLoad = ofOneWord === Opcode.scratch_load_dword;
  emit(opcode, isLoad ? value : null, address, isLoad ? null : value).immediate = offset - base;
}

// Where a definition would like to be, so that a copy vanishes or a short encoding applies.

import { make } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { Value } from '../machine/values';
import { Register } from '../shared/machine';
import { Format, Modifier, Opcode } from '../shared/opcodes';
import { file, findRoom, fits, isLegal } from './register-file';

/** The operands of a `p_create_vector`, or an image's address, which is shorter in a row. */
@unmanaged
class Row {
  size!: i32;
  start!: Register;
}

/** Temporaries that had best be in the same registers: a phi with its operands, and a sum with its addend. */
@unmanaged
class Web {
  /** The web that it has been merged into. */
  parent!: Web | null;
  register!: Register;
  row!: Row | null;
  offset!: i32;
  wantsVcc!: bool;
}

function webOf(value: Value): Web {
  let web = changetype<Web | null>(value.web);
  if (!web) {
    web = make<Web>();
    web.register = Register.Unassigned;
  }
  let root = changetype<Web>(web);
  while (root.parent) root = changetype<Web>(root.parent);
  if (web !== root) web.parent = root;
  value.web = changetype<usize>(root);
  return root;
}

function join(operand: Value, definition: Value): void {
  if (!operand.isTemporary || operand.bank !== definition.bank) return;
  if (!operand.web) operand.web = changetype<usize>(webOf(definition));
  else if (webOf(operand) !== webOf(definition)) webOf(operand).parent = webOf(definition);
}

/** The dying operand whose registers the first definition should take over, or -1. */
function heirloomOf(instruction: Instruction): i32 {
  const opcode = instruction.opcode;
  const isSum = (opcode === Opcode.v_fma_f32 || opcode === Opcode.v_fma_f16) && instruction.modifiers === Modifier.None;
  const index = isSum ? 2 : opcode === Opcode.p_copy ? 0 : instruction.tiedOperand;
  return index >= 0 && instruction.isKilled(index) ? index : -1;
}

export function findPreferences(): void {
  const blocks = program.blocks;
  for (let b = 0; b < blocks.length; b++) {
    for (let at = 0; blocks[b].instructions[at].isPhi; at++) {
      const phi = blocks[b].instructions[at];
      for (let i = 0; i < phi.operandCount; i++) joinPhiOperand(phi.operand(i), phi.definition(0));
    }
  }
  // Backwards, so that a wish passes up a chain of sums.
  for (let b = blocks.length - 1; b >= 0; b--) {
    for (let at = blocks[b].instructions.length - 1; at >= 0; at--) noteInstruction(blocks[b].instructions[at]);
  }
}

/** An operand of two phis stays with the first, since the two may be live at once. */
function joinPhiOperand(operand: Value, phi: Value): void {
  if (!operand.web || !phi.web) join(operand, phi);
}

function noteInstruction(instruction: Instruction): void {
  if (instruction.opcode === Opcode.p_create_vector) noteRow(instruction, 0);
  else if (instruction.format === Format.Mimg && instruction.operandCount > 4) noteRow(instruction, 3);
  else if (instruction.opcode === Opcode.v_cndmask_b32) webOf(instruction.operand(2)).wantsVcc = true;
  const heirloom = heirloomOf(instruction);
  if (heirloom < 0 || !instruction.definition(0).isTemporary || !instruction.definition(0).web) return;
  if (!instruction.operand(heirloom).web) join(instruction.operand(heirloom), instruction.definition(0));
}

function noteRow(instruction: Instruction, first: i32): void {
  const row = make<Row>();
  const isVector = first > 0 || instruction.definition(0).isVector;
  row.start = Register.Unassigned;
  for (let i = first; i < instruction.operandCount - i32(instruction.has(Modifier.Exact)); i++) {
    const operand = instruction.operand(i);
    if (instruction.isKilled(i) && operand.isVector === isVector) {
      webOf(operand).row = row;
      webOf(operand).offset = row.size;
    }
    row.size += operand.size;
  }
}

/** Free registers that save a copy or a word of code, or `Register.Unassigned`. */
export function preferredRegister(instruction: Instruction, index: i32): Register {
  const value = instruction.definition(index);
  const inPlace = registerInPlace(instruction, index);
  if (fits(value, inPlace)) return inPlace;
  const web = value.web ? webOf(value) : null;
  if (web && fits(value, web.register)) return web.register;
  const row = web ? web.row : null;
  if (web && row) {
    const start = row.start === Register.Unassigned ? findRoom(value.isVector, row.size) : row.start;
    if (start !== Register.Unassigned && fits(value, start + web.offset)) return start + web.offset;
  }
  const heirloom = index === 0 ? heirloomOf(instruction) : -1;
  if (heirloom >= 0 && fits(value, file.places[instruction.operand(heirloom).id]))
    return file.places[instruction.operand(heirloom).id];
  const wantsVcc = instruction.format === Format.Vopc || (web ? web.wantsVcc : false);
  return wantsVcc && fits(value, Register.Vcc) ? Register.Vcc : registerOfDyingOperand(instruction, value);
}

/** It has been read by then, so taking its place makes the instruction wait for no other. */
function registerOfDyingOperand(instruction: Instruction, value: Value): Register {
  for (let i = 0; i < instruction.operandCount && value.size === 1; i++) {
    const operand = instruction.operand(i);
    const register = file.places[operand.id];
    if (
      instruction.isKilled(i) &&
      operand.size === 1 &&
      (value.isVector || register < Register.Vcc) &&
      fits(value, register)
    )
      return register;
  }
  return Register.Unassigned;
}

/** For an instruction that only moves words: where the most of them are already. */
function registerInPlace(instruction: Instruction, index: i32): Register {
  const value = instruction.definition(index);
  if (instruction.opcode === Opcode.p_create_vector) return bestStartOfVector(instruction);
  if (instruction.isPhi) {
    for (let i = instruction.operandCount - 1; i >= 0; i--) {
      const operand = instruction.operand(i);
      if (operand.isTemporary && fits(value, operand.register)) return operand.register;
    }
  } else if (instruction.opcode === Opcode.p_copy && instruction.operand(index).isTemporary) {
    return file.places[instruction.operand(index).id];
  } else if (instruction.opcode === Opcode.p_split_vector && instruction.operand(0).isTemporary) {
    let register = file.places[instruction.operand(0).id];
    for (let i = 0; i < index; i++) register += instruction.definition(i).size;
    return register;
  }
  return Register.Unassigned;
}

function bestStartOfVector(instruction: Instruction): Register {
  let best = Register.Unassigned;
  let mostInPlace = 0;
  for (let i = 0, offset = 0; i < instruction.operandCount; offset += instruction.operand(i++).size) {
    const start = file.places[instruction.operand(i).id] - offset;
    if (!instruction.isKilled(i) || !fits(instruction.definition(0), start)) continue;
    let inPlace = 0;
    for (let j = 0, register = start; j < instruction.operandCount; register += instruction.operand(j++).size) {
      if (instruction.isKilled(j) && file.places[instruction.operand(j).id] === register)
        inPlace += instruction.operand(j).size;
    }
    if (inPlace <= mostInPlace) continue;
    best = start;
    mostInPlace = inPlace;
  }
  return best;
}

/** Draws the rest of its web and of its row to where a value has gone. */
export function notePlacement(value: Value, isPhi: bool): void {
  if (!value.web) return;
  const web = webOf(value);
  if (isPhi || web.register === Register.Unassigned) web.register = value.register;
  const row = web.row;
  const start = value.register - web.offset;
  if (row && row.start === Register.Unassigned && isLegal(value.isVector, row.size, start)) row.start = start;
}

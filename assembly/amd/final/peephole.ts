// Joins instructions of one block in ways that only their registers make possible.
import { Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, exec, program } from '../machine/program';
import { roleOf } from '../machine/traits';
import { fixed, undefinedValue, Value } from '../machine/values';
import { Register } from '../shared/machine';
import { Dpp, Format, Modifier, Opcode } from '../shared/opcodes';
import { Role } from '../shared/traits';
import { changesExec, needsExec, overlaps, reads, resized, writes } from './effects';
import { mirrored, shorten, swapFirstTwo } from './short-forms';

/** How far apart two instructions may be. */
const REACH: i32 = 64;

export function nothing(): Instruction {
  return Instruction.create(Opcode.p_copy, 0, 0);
}

export function joinInstructions(block: Block): void {
  const code = block.instructions;
  for (let at = 0; at < code.length; at++) {
    const instruction = code[at];
    if (instruction.opcode === Opcode.p_split_vector) bypassSplit(code, at);
    else if (instruction.opcode === Opcode.v_mov_b32 && instruction.has(Modifier.Dpp)) foldLaneMove(code, at);
    else if (instruction.writesExec) computeIntoExec(code, at);
    else if (instruction.opcode === Opcode.s_mov_b32 && at > 0) computeIntoM0(code, at);
  }
}

/** A part of a vector that lives on is read where it is, and needs no copy if all its readers do so. */
function bypassSplit(code: Vec<Instruction>, at: i32): void {
  const split = code[at];
  const whole = split.operand(0);
  if (whole.register < 0 || split.isKilled(0)) return;
  for (let i = 0, register = whole.register; i < split.definitionCount; register += split.definition(i++).size) {
    const part = split.definition(i);
    if (part.size > 1 || part.register < 0 || part.register === register || part.bank !== whole.bank) continue;
    if (redirectReaders(code, at, part, fixed(register))) split.setDefinition(i, undefinedValue(part.bank));
  }
}

/** Gives whether it came to the last of them. */
function redirectReaders(code: Vec<Instruction>, from: i32, part: Value, source: Value): bool {
  for (let at = from + 1; at < min(code.length, from + REACH) && !writes(code[at - 1], source); at++) {
    const reader = code[at];
    const isAlu = reader.format !== Format.Pseudo && reader.format !== Format.Smem && reader.format <= Format.Vinterp;
    if (!reads(reader, part)) continue;
    if (!isAlu || reader.tiedOperand >= 0) return false;
    let isLast: bool = false;
    for (let i = 0; i < reader.operandCount; i++) {
      if (reader.operand(i).id !== part.id) continue;
      isLast = isLast || reader.isKilled(i);
      reader.setOperand(i, source);
    }
    if (isLast) return true;
  }
  return false;
}

/** The only reader of a move between lanes does that move itself. */
function foldLaneMove(code: Vec<Instruction>, from: i32): void {
  const move = code[from];
  const moved = move.definition(0);
  const source = move.operand(0);
  const isShift = move.immediate >= Dpp.RowShiftLeft && move.immediate < Dpp.RowRotateRight;
  if (move.modifiers !== Modifier.Dpp || isShift || move.immediate > Dpp.Pattern) return;
  let at = from + 1;
  for (; at < min(code.length, from + REACH) && !reads(code[at], moved); at++)
    if (writes(code[at], source) || changesExec(code[at])) return;
  if (at === code.length || !code[at].isVectorAlu || code[at].has(Modifier.Dpp)) return;
  let uses = 0;
  let isLast: bool = false;
  for (let i = 0; i < code[at].operandCount; i++) {
    if (code[at].operand(i).id !== moved.id) continue;
    uses++;
    isLast = isLast || code[at].isKilled(i);
  }
  if (uses !== 1 || !isLast) return;
  const reader = resized(code[at], code[at].definitionCount, code[at].operandCount);
  shorten(reader);
  if (!takesLaneMove(reader)) return;
  if (!overlaps(reader.operand(0), moved)) {
    if (!overlaps(reader.operand(1), moved) || reader.modifiers !== Modifier.None || mirrored(reader.opcode) < 0)
      return;
    reader.opcode = mirrored(reader.opcode);
    swapFirstTwo(reader);
  }
  reader.setOperand(0, source);
  reader.modifiers |= Modifier.Dpp;
  reader.immediate = move.immediate;
  code[at] = reader;
  code[from] = nothing();
}

function takesLaneMove(reader: Instruction): bool {
  if (reader.format !== Format.Vop1 && reader.format !== Format.Vop2) return false;
  if (reader.parts !== 0 || reader.has(Modifier.Clamp | Modifier.Scale) || reader.definitionCount > 1) return false;
  if (!reader.definition(0).isVector || reader.definition(0).size > 1) return false;
  for (let i = 0; i < reader.operandCount; i++) if (!reader.operand(i).isVector) return false;
  const opcode = reader.opcode;
  return roleOf(opcode, 0) === Role.Plain && opcode !== Opcode.v_cvt_f16_f32 && opcode !== Opcode.v_permlane64_b32;
}

function computeIntoM0(code: Vec<Instruction>, at: i32): void {
  const move = code[at];
  const source = code[at - 1];
  if (move.definition(0).register !== Register.M0 || !move.operand(0).isTemporary || !move.isKilled(0)) return;
  if (source.format !== Format.Sop2 || source.tiedOperand >= 0 || source.definition(0).id !== move.operand(0).id)
    return;
  source.setDefinition(0, move.definition(0));
  code[at] = nothing();
}

/** The operand from which a write of `exec` takes its lanes, or -1. */
function maskOperand(write: Instruction): i32 {
  const opcode = write.opcode;
  if (opcode === program.forMasks(Opcode.s_and_saveexec_b32) || isMove(write)) return 0;
  const isAnd = opcode === program.forMasks(Opcode.s_and_b32);
  if (!isAnd && opcode !== program.forMasks(Opcode.s_andn2_b32)) return -1;
  return write.operand(0).register === Register.Exec
    ? 1
    : isAnd && write.operand(1).register === Register.Exec
      ? 0
      : -1;
}

function isMove(write: Instruction): bool {
  return (
    write.opcode === program.forMasks(Opcode.s_mov_b32) || (write.opcode === Opcode.p_copy && write.operandCount === 1)
  );
}

/** Of floats, every relation is in the low four bits of the opcode, and of integers in three. */
function negated(comparison: Opcode): i32 {
  if (comparison === Opcode.v_cmp_class_f32 || comparison === Opcode.v_cmp_class_f16) return -1;
  if (roleOf(comparison, 0) === Role.Half) return comparison ^ (Opcode.v_cmp_lt_f16 ^ Opcode.v_cmp_nlt_f16);
  if (comparison >= Opcode.v_cmp_lt_i32) return comparison ^ (Opcode.v_cmp_lt_i32 ^ Opcode.v_cmp_ge_i32);
  return comparison ^ (Opcode.v_cmp_lt_f32 ^ Opcode.v_cmp_nlt_f32);
}

/** What computes a mask only for `exec` to take it writes `exec` itself. A comparison is then a `v_cmpx`. */
function computeIntoExec(code: Vec<Instruction>, at: i32): void {
  const write = code[at];
  const index = maskOperand(write);
  if (index < 0 || !write.operand(index).isTemporary || !write.isKilled(index)) return;
  const mask = write.operand(index);
  const saved = write.definition(0);
  const saves = saved.register !== Register.Exec;
  let from = at - 1;
  for (; from >= 0 && !writes(code[from], mask); from--) {
    const between = code[from];
    if (needsExec(between) || changesExec(between) || reads(between, mask) || at - from > REACH) return;
    if (saves && (reads(between, saved) || writes(between, saved))) return;
  }
  if (from < 0) return;
  const source = code[from];
  if (source.definitionCount !== 1 || source.definition(0).id !== mask.id || changesExec(source)) return;
  if (source.has(Modifier.Dpp) || (saves && reads(source, saved))) return;
  const isScalar = source.format === Format.Sop1 || source.format === Format.Sop2 || source.opcode === Opcode.p_copy;
  if (source.format !== Format.Vopc && !(isScalar && isMove(write) && source.tiedOperand < 0)) return;
  if (write.opcode === program.forMasks(Opcode.s_andn2_b32)) {
    if (negated(source.opcode) < 0) return;
    source.opcode = negated(source.opcode);
  }
  source.setDefinition(0, exec());
  code[at] = nothing();
  if (!saves) return;
  code[at] = Instruction.of(Opcode.p_copy, saved, exec(), null, null);
  code[at].span = write.span;
  code.move(at, from);
}

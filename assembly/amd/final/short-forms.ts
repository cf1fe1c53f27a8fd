// Picks, among instructions that do the same, one that takes fewer words.
import { Instruction } from '../machine/instructions';
import { hasTrait, isEncodable, isSixteenBits, resultRoleOf, roleOf } from '../machine/traits';
import { constant, inlineCode, Value } from '../machine/values';
import { Register } from '../shared/machine';
import { Format, formatOf, Modifier, Opcode } from '../shared/opcodes';
import { Role, Trait } from '../shared/traits';
import { resized } from './effects';
import { Habit, hasHabit, pairsInstructions } from './generations';

/** Negation, absolute values, the clamp and the scale. */
const LONG_MODIFIERS: Modifier = Modifier.Dpp - 1;
const HALF_REGISTER_VGPRS: i32 = 128;

function isVgpr(value: Value): bool {
  return value.register >= Register.Vgpr0;
}

/** Whether an instruction on 16 bits has a VGPR that its short form cannot name. */
export function isBeyondHalfRegisters(instruction: Instruction): bool {
  const opcode = instruction.opcode;
  if (!hasHabit(Habit.HalfRegisters) || !(isSixteenBits(roleOf(opcode, 0)) || isSixteenBits(resultRoleOf(opcode))))
    return false;
  // The operands follow the definitions.
  for (let i = 0; i < instruction.definitionCount + instruction.operandCount; i++)
    if (instruction.definition(i).register >= Register.Vgpr0 + HALF_REGISTER_VGPRS) return true;
  return false;
}

/** Whether an instruction that has a short form needs the long one. */
export function isLong(instruction: Instruction): bool {
  const opcode = instruction.opcode;
  if (instruction.has(Modifier.Dpp)) return false;
  if (instruction.has(LONG_MODIFIERS) || instruction.parts !== 0 || isBeyondHalfRegisters(instruction)) return true;
  if (instruction.format === Format.Vop1) return false;
  const mask = instruction.definition(instruction.definitionCount - 1);
  if (!mask.isVector && mask.register !== Register.Vcc && mask.register !== Register.Exec) return true;
  if (roleOf(opcode, 2) === Role.Mask && instruction.operand(2).register !== Register.Vcc) return true;
  return !isVgpr(instruction.operand(roleOf(opcode, 1) === Role.Literal ? 2 : 1));
}

export function shorten(instruction: Instruction): void {
  const opcode = instruction.opcode;
  if (instruction.modifiers !== Modifier.None || instruction.parts !== 0) return;
  if (opcode === Opcode.v_mov_b32) reverseConstant(instruction, Opcode.v_bfrev_b32);
  else if (opcode >= Opcode.s_cmp_eq_i32 && opcode <= Opcode.s_cmp_le_u32) shortenComparison(instruction);
  else if (opcode === Opcode.s_add_u32) accumulateConstant(instruction, Opcode.s_addk_i32);
  else if (opcode === Opcode.s_mul_i32) accumulateConstant(instruction, Opcode.s_mulk_i32);
  else if (opcode === Opcode.v_fma_f32) shortenFma(instruction, Opcode.v_fmac_f32);
  else if (opcode === Opcode.v_fma_f16) shortenFma(instruction, Opcode.v_fmac_f16);
  else if (opcode === Opcode.v_pk_fma_f16) accumulate(instruction, Opcode.v_pk_fmac_f16);
  else if (opcode === Opcode.v_dot4_i32_i8) accumulate(instruction, Opcode.v_dot4c_i32_i8);
  else if (instruction.format === Format.Vop2 || instruction.format === Format.Vopc) {
    if (isVgpr(instruction.operand(1)) || !isVgpr(instruction.operand(0)) || mirrored(opcode) < 0) return;
    instruction.opcode = mirrored(opcode);
    swapFirstTwo(instruction);
  }
}

export function swapFirstTwo(instruction: Instruction): void {
  const first = instruction.operand(0);
  instruction.setOperand(0, instruction.operand(1));
  instruction.setOperand(1, first);
}

/** The vector opcode that takes its first two operands the other way round, or -1. */
export function mirrored(opcode: Opcode): i32 {
  switch (opcode) {
    case Opcode.v_sub_f32:
    case Opcode.v_sub_f16:
    case Opcode.v_sub_nc_u32:
    case Opcode.v_sub_co_ci_u32:
      return opcode + 1;
    case Opcode.v_subrev_f32:
    case Opcode.v_subrev_f16:
    case Opcode.v_subrev_nc_u32:
    case Opcode.v_subrev_co_ci_u32:
      return opcode - 1;
    case Opcode.v_cmp_class_f32:
    case Opcode.v_cmp_class_f16:
      return -1;
  }
  // Bit 0 of a comparison asks for less, and bit 2 for greater.
  if (formatOf(opcode) === Format.Vopc) return ((opcode >> 2) & 1) === (opcode & 1) ? opcode : opcode ^ 5;
  return hasTrait(opcode, Trait.Commutes) ? opcode : -1;
}

export function reversed(bits: i32): i32 {
  let result = 0;
  for (let bit = 0; bit < 32; bit++) result |= ((bits >>> bit) & 1) << (31 - bit);
  return result;
}

function isInline(bits: i32): bool {
  return inlineCode(bits, false) >= 0;
}

function fitsSixteenBits(bits: i32): bool {
  return bits === <i32>(<i16>bits);
}

function reverseConstant(move: Instruction, reversal: Opcode): bool {
  if (!move.operand(0).isLiteral || !isInline(reversed(move.operand(0).bits))) return false;
  move.opcode = reversal;
  move.setOperand(0, constant(reversed(move.operand(0).bits)));
  return true;
}

/** For an `s_mov_b32`. None of these sets SCC. */
export function shortMove(move: Instruction): Instruction {
  const bits = move.operand(0).bits;
  if (!move.operand(0).isLiteral) return move;
  if (fitsSixteenBits(bits)) move.opcode = Opcode.s_movk_i32;
  if (fitsSixteenBits(bits) || reverseConstant(move, Opcode.s_brev_b32)) return move;
  const isRun = bits >>> ctz(bits) === (1 << popcnt(bits)) - 1;
  if (!isRun && !(isInline(<i16>bits) && isInline(bits >> 16))) return move;
  const made = resized(move, 1, 2);
  made.opcode = isRun ? Opcode.s_bfm_b32 : Opcode.s_pack_ll_b32_b16;
  made.setOperand(0, constant(isRun ? popcnt(bits) : <i32>(<i16>bits)));
  made.setOperand(1, constant(isRun ? ctz(bits) : bits >> 16));
  return made;
}

function shortenComparison(comparison: Instruction): void {
  const bits = comparison.operand(1).bits;
  const fits = comparison.opcode <= Opcode.s_cmp_le_i32 ? fitsSixteenBits(bits) : bits === (bits & 0xffff);
  if (!fits || !comparison.operand(1).isLiteral || comparison.operand(0).register < 0) return;
  if (isEncodable(Opcode.s_cmpk_eq_i32)) comparison.opcode += Opcode.s_cmpk_eq_i32 - Opcode.s_cmp_eq_i32;
}

/** The carry of `s_addk` differs, but selection never reads one. */
function accumulateConstant(instruction: Instruction, short: Opcode): void {
  if (instruction.operand(0).isLiteral) swapFirstTwo(instruction);
  const isInPlace = instruction.operand(0).register === instruction.definition(0).register;
  if (isInPlace && instruction.operand(1).isLiteral && fitsSixteenBits(instruction.operand(1).bits))
    instruction.opcode = short;
}

/** Gives whether a sum of products now adds to its own result. */
function accumulate(sum: Instruction, short: Opcode): bool {
  if (sum.operand(2).register !== sum.definition(0).register || !isEncodable(short)) return false;
  if (roleOf(short, 0) === Role.Halves && (sum.operand(0).isConstant || sum.operand(1).isConstant)) return false;
  if (!isVgpr(sum.operand(1))) swapFirstTwo(sum);
  if (isVgpr(sum.operand(1))) sum.opcode = short;
  return sum.opcode === short;
}

/** `fmamk` and `fmaak` follow `fmac`. They spend a literal on an inline constant if that lets them be paired. */
function shortenFma(fma: Instruction, fmac: Opcode): void {
  if (isBeyondHalfRegisters(fma) || accumulate(fma, fmac)) return;
  let vgprs = 0;
  for (let i = 0; i < 3; i++) vgprs += i32(isVgpr(fma.operand(i)));
  const takesAny = vgprs === 2 && fmac === Opcode.v_fmac_f32 && pairsInstructions();
  if (!isVgpr(fma.operand(1))) swapFirstTwo(fma);
  const addend = fma.operand(2);
  if (isVgpr(fma.operand(1)) && (takesAny ? addend.isConstant : addend.isLiteral)) fma.opcode = fmac + 2;
  else if (isVgpr(addend)) {
    if (fma.operand(0).isLiteral || takesAny) swapFirstTwo(fma);
    if (takesAny ? fma.operand(1).isConstant : fma.operand(1).isLiteral) fma.opcode = fmac + 1;
  }
}

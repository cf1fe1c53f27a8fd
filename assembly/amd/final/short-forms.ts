// Picks, among instructions that do the same, one that takes fewer words.
import { Instruction } from '../machine/instructions';
import { constant, inlineCode, Value } from '../machine/values';
import { Register } from '../shared/machine';
import { Format, Modifier, Opcode } from '../shared/opcodes';

/** Negation, absolute values, the clamp and the scale. */
const LONG_MODIFIERS: Modifier = Modifier.Dpp - 1;

function isVgpr(value: Value): bool {
  return value.register >= Register.Vgpr0;
}

/** Whether an instruction of the vector ALU needs the 64-bit encoding. */
export function isLong(instruction: Instruction): bool {
  const format = instruction.format;
  if (instruction.has(Modifier.Dpp)) return false;
  if (format === Format.Vop3 || instruction.has(LONG_MODIFIERS)) return true;
  if (format === Format.Vop1) return false;
  if (format === Format.Vopc && instruction.definition(0).register !== Register.Vcc) return true;
  if (instruction.opcode === Opcode.v_cndmask_b32 && instruction.operand(2).register !== Register.Vcc) return true;
  return !isVgpr(secondSource(instruction));
}

/** What a short encoding names in the field that takes only VGPRs. */
export function secondSource(instruction: Instruction): Value {
  const opcode = instruction.opcode;
  return instruction.operand(opcode === Opcode.v_fmamk_f32 || opcode === Opcode.v_fmamk_f16 ? 2 : 1);
}

export function shorten(instruction: Instruction): void {
  const opcode = instruction.opcode;
  if (instruction.modifiers !== Modifier.None) return;
  if (opcode === Opcode.s_mov_b32 || opcode === Opcode.v_mov_b32) shortenMove(instruction);
  else if (opcode >= Opcode.s_cmp_eq_i32 && opcode <= Opcode.s_cmp_le_u32) shortenComparison(instruction);
  else if (opcode === Opcode.v_fma_f32) shortenFma(instruction, Opcode.v_fmac_f32);
  else if (opcode === Opcode.v_fma_f16) shortenFma(instruction, Opcode.v_fmac_f16);
  else if (instruction.format === Format.Vop2 || instruction.format === Format.Vopc) {
    if (isVgpr(instruction.operand(1)) || !isVgpr(instruction.operand(0)) || mirrored(instruction) < 0) return;
    instruction.opcode = mirrored(instruction);
    swapFirstTwo(instruction);
  }
}

function swapFirstTwo(instruction: Instruction): void {
  const first = instruction.operand(0);
  instruction.setOperand(0, instruction.operand(1));
  instruction.setOperand(1, first);
}

/** The opcode that takes the operands the other way round, or -1. */
function mirrored(instruction: Instruction): i32 {
  const opcode = instruction.opcode;
  if (instruction.format === Format.Vopc) {
    // Bit 0 asks for less, and bit 2 for greater.
    return ((opcode >> 2) & 1) === (opcode & 1) ? opcode : opcode ^ 5;
  }
  if (opcode === Opcode.v_sub_f32 || opcode === Opcode.v_sub_nc_u32 || opcode === Opcode.v_sub_f16) return opcode + 1;
  if (opcode === Opcode.v_subrev_f32 || opcode === Opcode.v_subrev_nc_u32 || opcode === Opcode.v_subrev_f16)
    return opcode - 1;
  const isShift = opcode >= Opcode.v_lshrrev_b32 && opcode <= Opcode.v_lshlrev_b32;
  return isShift || opcode === Opcode.v_cndmask_b32 ? -1 : opcode;
}

function shortenMove(move: Instruction): void {
  const value = move.operand(0);
  if (!value.isLiteral) return;
  const isScalar = move.opcode === Opcode.s_mov_b32;
  let reversed = 0;
  for (let bit = 0; bit < 32; bit++) reversed |= ((value.bits >>> bit) & 1) << (31 - bit);
  if (isScalar && value.bits === <i32>(<i16>value.bits)) move.opcode = Opcode.s_movk_i32;
  else if (inlineCode(reversed, false) >= 0) {
    move.opcode = isScalar ? Opcode.s_brev_b32 : Opcode.v_bfrev_b32;
    move.setOperand(0, constant(reversed));
  }
}

function shortenComparison(comparison: Instruction): void {
  const bits = comparison.operand(1).bits;
  const fits = bits === (comparison.opcode <= Opcode.s_cmp_le_i32 ? <i32>(<i16>bits) : bits & 0xffff);
  if (!fits || !comparison.operand(1).isLiteral || comparison.operand(0).register < 0) return;
  comparison.opcode += Opcode.s_cmpk_eq_i32 - Opcode.s_cmp_eq_i32;
}

/** `fmamk` and `fmaak` follow `fmac`. */
function shortenFma(fma: Instruction, fmac: Opcode): void {
  const addend = fma.operand(2);
  if (!isVgpr(fma.operand(1))) swapFirstTwo(fma);
  if (isVgpr(fma.operand(1)) && addend.register === fma.definition(0).register) fma.opcode = fmac;
  else if (isVgpr(fma.operand(1)) && addend.isLiteral) fma.opcode = fmac + 2;
  else if (isVgpr(addend)) {
    if (fma.operand(0).isLiteral) swapFirstTwo(fma);
    if (fma.operand(1).isLiteral) fma.opcode = fmac + 1;
  }
}

// Fits the operands of a vector instruction to what its encodings and the GPU allow.

import { List } from '../../support/list';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { chipHas, program } from '../machine/program';
import { Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Format, formatOf, Modifier, Opcode } from '../shared/opcodes';
import { copyTo, emit, fresh, freshMask, inVgpr, NO_VALUE } from './emit';
import { reversed } from './tables';

export function vectorOp(opcode: Opcode, a: Value, b: Value = NO_VALUE, c: Value = NO_VALUE): Value {
  return emitVector(opcode, Modifier.None, a, b, c).definition(0);
}

/** The SGPRs and literal that the instruction being built reads. */
const bus = new List();

/** Orders the operands for the short encoding, and copies to VGPRs what does not fit the bus from the scalar unit. */
export function emitVector(
  opcode: Opcode,
  modifiers: Modifier,
  a: Value,
  b: Value = NO_VALUE,
  c: Value = NO_VALUE,
): Instruction {
  if (b !== NO_VALUE && a.isVector && !b.isVector && reversed(opcode) !== Opcode.p_start) {
    const first: Modifier = Modifier.Negate | Modifier.Absolute;
    const swapped = (modifiers & ~(first * 3)) | ((modifiers & first) << 1) | ((modifiers >> 1) & first);
    return emitVector(reversed(opcode), swapped, b, a, c);
  }
  // Before GFX10, only the short encoding has room for a literal.
  const isShort = formatOf(opcode) !== Format.Vop3 && modifiers === Modifier.None && c === NO_VALUE;
  const takesLiteral = chipHas(Feature.LongLiterals);
  bus.clear();
  // Last first, since a lane mask has to stay where it is.
  if (c !== NO_VALUE) c = onBus(c, takesLiteral);
  if (b !== NO_VALUE) b = !takesLiteral && isShort && !b.isVector ? inVgpr(b) : onBus(b, takesLiteral);
  a = onBus(a, takesLiteral || isShort);
  const instruction = emit(opcode, formatOf(opcode) === Format.Vopc ? freshMask() : fresh(Bank.Vector), a, b, c);
  instruction.modifiers = modifiers;
  return instruction;
}

function onBus(value: Value, takesLiteral: bool): Value {
  if (value.isVector || (value.isConstant && !value.isLiteral)) return value;
  for (let i = 0; i < bus.length; i++) {
    const other = changetype<Value>(bus[i]);
    if (other === value || (other.isConstant && value.isConstant && other.bits === value.bits)) return value;
    if (other.isConstant) takesLiteral = false;
  }
  if (bus.length === program.chip.busWidth) return inVgpr(value);
  if (value.isConstant && !takesLiteral) value = copyTo(Bank.Scalar, value);
  bus.push(changetype<i32>(value));
  return value;
}

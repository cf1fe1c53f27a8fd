// Fits the operands of a vector instruction to what its encodings and the GPU allow.

import { List } from '../../support/list';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { chipHas, program } from '../machine/program';
import { Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Format, formatOf, Modifier, Opcode } from '../shared/opcodes';
import { selection } from './context';
import { append, emit, forVectorUnit, fresh, freshMask, inScalarRegister, inVgpr, NO_VALUE } from './emit';
import { reversed } from './tables';

export function vectorOp(opcode: Opcode, a: Value, b: Value = NO_VALUE, c: Value = NO_VALUE): Value {
  return emitVector(opcode, a, b, c).definition(0);
}

/** The SGPRs and literal that the instruction being built reads. */
const bus = new List();

/**
 * Orders the operands for the short encoding, and copies to VGPRs what does not fit the bus from the scalar unit.
 * The instruction gets the modifiers and parts that `source` has gathered.
 */
export function emitVector(
  opcode: Opcode,
  a: Value,
  b: Value = NO_VALUE,
  c: Value = NO_VALUE,
  size: i32 = 1,
): Instruction {
  a = forVectorUnit(a);
  if (b !== NO_VALUE) b = forVectorUnit(b);
  if (c !== NO_VALUE) c = forVectorUnit(c);
  if (b !== NO_VALUE && a.isVector && !b.isVector && reversed(opcode) !== Opcode.p_start) {
    selection.modifiers = withSwapped(selection.modifiers, Modifier.Negate | Modifier.Absolute, 1);
    selection.parts = withSwapped(selection.parts, 15, 4);
    return emitVector(reversed(opcode), b, a, c);
  }
  const format = formatOf(opcode);
  const readsParts = selection.parts !== 0 && format <= Format.Vopc && chipHas(Feature.PartOperands);
  const isShort = format <= Format.Vopc && selection.modifiers === Modifier.None && c === NO_VALUE && !readsParts;
  const takesLiteral = chipHas(Feature.LongLiterals) && !readsParts;
  bus.clear();
  // Last first, since a lane mask has to stay where it is.
  if (c !== NO_VALUE) c = onBus(c, takesLiteral);
  if (b !== NO_VALUE) b = !takesLiteral && isShort && !b.isVector ? inVgpr(b) : onBus(b, takesLiteral);
  a = onBus(a, takesLiteral || isShort);
  const instruction = emit(opcode, format === Format.Vopc ? freshMask() : fresh(Bank.Vector, size), a, b, c);
  instruction.modifiers = selection.modifiers;
  instruction.parts = selection.parts;
  selection.modifiers = selection.parts = 0;
  return instruction;
}

/** Exchanges the bits of a mask with those a distance above them. */
function withSwapped(bits: i32, mask: i32, distance: i32): i32 {
  return (bits & ~(mask | (mask << distance))) | ((bits & mask) << distance) | ((bits >> distance) & mask);
}

function onBus(value: Value, takesLiteral: bool): Value {
  if (value.isVector || (value.isConstant && !value.isLiteral)) return value;
  for (let i = 0; i < bus.length; i++) {
    const other = changetype<Value>(bus[i]);
    if (other === value || (other.isConstant && value.isConstant && other.bits === value.bits)) return value;
    if (other.isConstant) takesLiteral = false;
  }
  if (bus.length === program.chip.busWidth) return inVgpr(value);
  if (value.isConstant && !takesLiteral) value = inScalarRegister(value);
  bus.push(changetype<i32>(value));
  return value;
}

/** An instruction that gives a carry too, as its second definition. */
export function withCarry(opcode: Opcode, a: Value, b: Value, carry: Value = NO_VALUE): Instruction {
  const plain = emitVector(opcode, a, b, carry);
  selection.block.instructions.pop();
  const instruction = append(opcode, 2, plain.operandCount);
  instruction.setDefinition(0, plain.definition(0));
  instruction.setDefinition(1, freshMask());
  for (let i = 0; i < plain.operandCount; i++) instruction.setOperand(i, plain.operand(i));
  return instruction;
}

// Appends instructions to the block in hand, and keeps the value that stands for each node.

import { bitsOfHalf } from '../../ir/evaluate/packing';
import { immediateOf, is, Node, nameOf, operand, opOf, spanOf, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, exec, program, temporary } from '../machine/program';
import { constant, halfConstant, undefinedValue, Value } from '../machine/values';
import { Bank, ValueKind } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { selection } from './context';
import { needsVgpr } from './divergence';

/** For an operand or a result that is absent. */
export const NO_VALUE: Value = changetype<Value>(0);

/** So many copies of constants in a block are used again. */
const MAX_CONSTANT_COPIES: i32 = 8;

const values = new SideTable();
/** For a vector, its components. */
const components = new SideTable();
/** By temporary, the copy in a VGPR that this block has made of it. */
const vectorCopies = new SideTable();

/** So many of the block's vectors are looked at for one with the same parts. */
const RECENT_VECTORS: i32 = 8;

export function forgetValues(): void {
  values.clear();
  components.clear();
}

export function selectInto(next: Block): void {
  selection.block = next;
  selection.constantCopies.length = 0;
  selection.vectors.length = 0;
  vectorCopies.clear();
}

export function fresh(bank: Bank, size: i32 = 1): Value {
  const value = temporary(bank, size);
  value.name = nameOf(selection.origin);
  value.span = spanOf(selection.origin);
  return value;
}

export function freshMask(): Value {
  return fresh(Bank.Scalar, program.maskSize);
}

export function allLanes(isSet: bool): Value {
  return constant(isSet ? -1 : 0, program.maskSize);
}

/** A temporary that has no name yet takes the node's. */
export function define(node: Node, value: Value): void {
  values[node] = changetype<i32>(value);
  if (!value.isTemporary || value.name !== 0 || nameOf(node) === 0) return;
  value.name = forVectorUnit(value).name = nameOf(node);
  value.span = forVectorUnit(value).span = spanOf(node);
}

export function defineComponents(node: Node, parts: Vec<Value>): void {
  components[node] = changetype<i32>(parts);
}

export function componentOf(vector: Node, index: i32): Value {
  return changetype<Vec<Value>>(components[vector])[index];
}

/** An undefined value is zero. */
export function valueOfNode(node: Node): Value {
  if (values[node] === 0) define(node, constantFor(node));
  return changetype<Value>(values[node]);
}

export function valueOrUndefined(node: Node): Value {
  return opOf(node) === Op.Undef ? undefinedValue() : valueOfNode(node);
}

export function input(node: Node, index: i32): Value {
  return valueOfNode(operand(node, index));
}

function constantFor(node: Node): Value {
  assert(is(node, Trait.Constant));
  const bits = immediateOf(node);
  if (typeOf(node) === Type.Bool) return allLanes(bits !== 0);
  if (opOf(node) === Op.Composite) return constant(input(node, 0).bits | (input(node, 1).bits << 16));
  return typeOf(node) === Type.F16 ? halfConstant(bitsOfHalf(reinterpret<f32>(bits))) : constant(bits);
}

function add(instruction: Instruction): Instruction {
  instruction.span = spanOf(selection.origin);
  selection.block.instructions.push(instruction);
  return instruction;
}

/** The caller sets every definition and operand. */
export function append(opcode: Opcode, definitions: i32, operands: i32, immediate: i32 = 0): Instruction {
  const instruction = add(Instruction.create(opcode, definitions, operands));
  instruction.immediate = immediate;
  return instruction;
}

/** Operands as they are. `result` and the last operands may be absent. */
export function emit(
  opcode: Opcode,
  result: Value = NO_VALUE,
  a: Value = NO_VALUE,
  b: Value = NO_VALUE,
  c: Value = NO_VALUE,
): Instruction {
  return add(Instruction.of(opcode, result, a, b, c));
}

export function emitEffect(opcode: Opcode, a: Value, b: Value = NO_VALUE, c: Value = NO_VALUE): Instruction {
  return emit(opcode, NO_VALUE, a, b, c);
}

export function copyTo(bank: Bank, value: Value): Value {
  return emit(Opcode.p_copy, fresh(bank, value.size), value).definition(0);
}

/** For an instruction that only moves bits, and so has other inline constants than one on f16s. */
export function asBits(value: Value): Value {
  return value.kind === ValueKind.HalfConstant ? constant(value.bits) : value;
}

/** What a vector instruction had best read: the VGPR that an SGPR was only copied from. */
export function forVectorUnit(value: Value): Value {
  return value.original ? changetype<Value>(value.original) : value;
}

function copyOfConstant(bank: Bank, value: Value): Value {
  const copies = selection.constantCopies;
  for (let i = copies.length - 1; i >= max(copies.length - MAX_CONSTANT_COPIES, 0); i--)
    if (copies[i].operand(0).bits === value.bits && copies[i].definition(0).bank === bank)
      return copies[i].definition(0);
  copies.push(emit(Opcode.p_copy, fresh(bank), asBits(value)));
  return copies.top().definition(0);
}

export function inScalarRegister(constant: Value): Value {
  return copyOfConstant(Bank.Scalar, constant);
}

export function inVgpr(value: Value): Value {
  if (forVectorUnit(value).isVector) return forVectorUnit(value);
  if (!value.isTemporary) return copyOfConstant(Bank.Vector, value);
  if (vectorCopies[value.id] === 0) vectorCopies[value.id] = changetype<i32>(copyTo(Bank.Vector, value));
  return changetype<Value>(vectorCopies[value.id]);
}

/** What the first active lane has. A constant stays one. */
export function inSgpr(value: Value): Value {
  return value.isVector ? emit(Opcode.v_readfirstlane_b32, fresh(Bank.Scalar), value).definition(0) : value;
}

/** For a VGPR that is the same in every lane. Only the scalar unit reads the copy, which otherwise goes. */
export function asUniform(value: Value): Value {
  const copy = inSgpr(value);
  copy.original = value;
  return copy;
}

/** For what a vector instruction has made of a node. */
export function inBankOf(node: Node, value: Value): Value {
  return needsVgpr(node) || !value.isVector ? value : asUniform(value);
}

export function eachInBankOf(node: Node, values: Vec<Value>): Vec<Value> {
  for (let i = 0; i < values.length; i++) values[i] = inBankOf(node, values[i]);
  return values;
}

/** The parts in consecutive registers. */
export function vectorFrom(parts: Vec<Value>, bank: Bank = Bank.Vector): Value {
  if (parts.length === 1) return inVgpr(parts[0]);
  for (let i = 0; i < parts.length && bank === Bank.Vector; i++) parts[i] = forVectorUnit(parts[i]);
  const split = changetype<Instruction | null>(parts[0].split);
  if (split && split.operand(0).bank === bank && hasValues(split, 0, split.definitionCount, parts))
    return split.operand(0);
  const vectors = selection.vectors;
  for (let i = max(vectors.length - RECENT_VECTORS, 0); i < vectors.length; i++) {
    const made = vectors[i];
    if (made.definition(0).bank === bank && hasValues(made, 1, made.operandCount, parts)) return made.definition(0);
  }
  const vector = append(Opcode.p_create_vector, 1, parts.length);
  vector.setDefinition(0, fresh(bank, parts.length));
  for (let i = 0; i < parts.length; i++) vector.setOperand(i, asBits(parts[i]));
  vectors.push(vector);
  return vector.definition(0);
}

/** Counts through an instruction's definitions, and on into its operands. */
function hasValues(instruction: Instruction, first: i32, count: i32, values: Vec<Value>): bool {
  for (let i = 0; i < count && count === values.length; i++)
    if (!isSame(instruction.definition(first + i), values[i])) return false;
  return count === values.length;
}

function isSame(a: Value, b: Value): bool {
  return a === b || (a.isConstant && b.isConstant && a.bits === b.bits);
}

/** Appends each register of a value to `parts`, as a value of its own. */
export function splitInto(parts: Vec<Value>, whole: Value): Vec<Value> {
  if (whole.size === 1) {
    parts.push(whole);
    return parts;
  }
  const split = append(Opcode.p_split_vector, whole.size, 1);
  split.setOperand(0, whole);
  for (let i = 0; i < whole.size; i++) {
    parts.push(fresh(whole.bank));
    parts.top().split = changetype<usize>(split);
    split.setDefinition(i, parts.top());
  }
  return parts;
}

export function inputsFrom(node: Node, first: i32, stop: i32): Vec<Value> {
  const parts = make<Vec<Value>>();
  for (let i = first; i < stop; i++) parts.push(input(node, i));
  return parts;
}

/** An instruction has room for one literal. */
export function besides(literal: Value, value: Value): Value {
  return literal.isLiteral && value.isLiteral && literal.bits !== value.bits ? inScalarRegister(value) : value;
}

export function scalarOp(opcode: Opcode, a: Value, b: Value = NO_VALUE): Value {
  return emit(opcode, fresh(Bank.Scalar), a, b === NO_VALUE ? b : besides(a, b)).definition(0);
}

/** `opcode` is the 32-bit form. */
export function maskOp(opcode: Opcode, a: Value, b: Value = NO_VALUE): Value {
  return emit(program.forMasks(opcode), freshMask(), a, b).definition(0);
}

export function setExec(opcode: Opcode, a: Value, b: Value = NO_VALUE): void {
  emit(program.forMasks(opcode), exec(), a, b);
}

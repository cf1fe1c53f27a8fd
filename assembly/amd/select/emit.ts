// Appends instructions to the block in hand, and keeps the value that stands for each node.

import { bitsOfHalf } from '../../ir/evaluate/packing';
import { immediateOf, is, NONE, Node, nameOf, operand, opOf, spanOf, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, exec, program, temporary } from '../machine/program';
import { constant, halfConstant, undefinedValue, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Opcode } from '../shared/opcodes';

/** For an operand or a result that is absent. */
export const NO_VALUE: Value = changetype<Value>(0);

let block = changetype<Block>(0);
/** The node being selected, whose name and span new values and instructions take. */
let origin: Node = NONE;
const values = new SideTable();
/** For a vector, its components. */
const components = new SideTable();
/** By temporary, the copy in a VGPR that this block has made of it. */
const vectorCopies = new SideTable();
/** The last copy of a constant, and the last vector, that this block has made. */
let lastCopy = changetype<Instruction>(0);
let lastVector = changetype<Instruction>(0);

export function startSelection(): void {
  values.clear();
  components.clear();
  origin = NONE;
}

export function currentBlock(): Block {
  return block;
}

export function selectInto(next: Block): void {
  block = next;
  vectorCopies.clear();
  lastCopy = lastVector = changetype<Instruction>(0);
}

export function setOrigin(node: Node): void {
  origin = node;
}

export function fresh(bank: Bank, size: i32 = 1): Value {
  const value = temporary(bank, size);
  value.name = nameOf(origin);
  value.span = spanOf(origin);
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
  value.name = nameOf(node);
  value.span = spanOf(node);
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
  return typeOf(node) === Type.F16 ? halfConstant(bitsOfHalf(reinterpret<f32>(bits))) : constant(bits);
}

function add(instruction: Instruction): Instruction {
  instruction.span = spanOf(origin);
  block.instructions.push(instruction);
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

export function inVgpr(value: Value): Value {
  if (value.isVector) return value;
  if (value.isTemporary) {
    if (vectorCopies[value.id] === 0) vectorCopies[value.id] = changetype<i32>(copyTo(Bank.Vector, value));
    return changetype<Value>(vectorCopies[value.id]);
  }
  if (!lastCopy || lastCopy.operand(0).bits !== value.bits) lastCopy = emit(Opcode.p_copy, fresh(Bank.Vector), value);
  return lastCopy.definition(0);
}

/** For a value that is the same in every lane. A constant stays one. */
export function inSgpr(value: Value): Value {
  return value.isVector ? emit(Opcode.v_readfirstlane_b32, fresh(Bank.Scalar), value).definition(0) : value;
}

/** The parts in consecutive VGPRs. */
export function vectorFrom(parts: Vec<Value>): Value {
  if (parts.length === 1) return inVgpr(parts[0]);
  let isRepeat = !!lastVector && lastVector.operandCount === parts.length;
  for (let i = 0; isRepeat && i < parts.length; i++) isRepeat = lastVector.operand(i) === parts[i];
  if (!isRepeat) {
    lastVector = append(Opcode.p_create_vector, 1, parts.length);
    lastVector.setDefinition(0, fresh(Bank.Vector, parts.length));
    for (let i = 0; i < parts.length; i++) lastVector.setOperand(i, parts[i]);
  }
  return lastVector.definition(0);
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
  return literal.isLiteral && value.isLiteral && literal.bits !== value.bits ? copyTo(Bank.Scalar, value) : value;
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

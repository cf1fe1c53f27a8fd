// Bools. Each is a lane mask, but a branch or a scalar choice tests a scalar comparison directly.

import { isZero } from '../../ir/constants';
import { hasOneUse, immediateOf, is, Node, operand, opOf, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { isFloat, Type } from '../../shared/types';
import { withoutSharing } from '../lower/intrinsics';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { chipHas, exec, program } from '../machine/program';
import { constant, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Opcode, Part } from '../shared/opcodes';
import { selection } from './context';
import { isDivergent, needsVgpr } from './divergence';
import { allLanes, append, asBits, besides, copyTo, fresh, input, inVgpr, maskOp, NO_VALUE, valueOfNode } from './emit';
import { onOperands, source } from './sources';
import { scalarComparison, scalarOpcode, vectorComparison } from './tables';
import { vectorOp } from './vector-operands';

function isScalarComparison(node: Node): bool {
  if (!is(node, Trait.Comparison) || typeOf(operand(node, 0)) === Type.Bool) return false;
  if (isFloat(typeOf(operand(node, 0))) && !chipHas(Feature.ScalarFloats)) return false;
  return !input(node, 0).isVector && !input(node, 1).isVector;
}

/** An instruction whose test passes if a uniform condition holds. The caller sets the operands after the first two. */
export function emitTest(opcode: Opcode, definitions: i32, operands: i32, condition: Node): Instruction {
  if (isScalarComparison(condition)) return emitComparison(opcode, definitions, operands, condition);
  const isNegated = opOf(condition) === Op.Not && !flipsComparison(condition);
  const mask = isNegated ? input(condition, 0) : valueOfNode(condition);
  const withZero = isNegated ? Opcode.s_cmp_eq_u32 : Opcode.s_cmp_lg_u32;
  const test = mask.isAllOrNone ? withZero : isNegated ? Opcode.s_andn2_b32 : Opcode.s_and_b32;
  const instruction = append(opcode, definitions, operands, program.forMasks(test));
  return mask.isAllOrNone ? withTest(instruction, mask, allLanes(false)) : withTest(instruction, exec(), mask);
}

/** The number of the one bit that a comparison tests, or -1. */
function bitTestedBy(comparison: Node): i32 {
  const bits = operand(comparison, 0);
  const isEquality = opOf(comparison) === Op.Equal || opOf(comparison) === Op.NotEqual;
  if (!isEquality || !isZero(operand(comparison, 1)) || opOf(bits) !== Op.And || !hasOneUse(bits)) return -1;
  const mask = withoutSharing(operand(bits, 1));
  return opOf(mask) === Op.Const && popcnt(immediateOf(mask)) === 1 && !input(bits, 0).isConstant
    ? ctz(immediateOf(mask))
    : -1;
}

function emitComparison(opcode: Opcode, definitions: i32, operands: i32, comparison: Node): Instruction {
  if (bitTestedBy(comparison) >= 0) {
    const test = opOf(comparison) === Op.Equal ? Opcode.s_bitcmp0_b32 : Opcode.s_bitcmp1_b32;
    return withTest(
      append(opcode, definitions, operands, test),
      input(operand(comparison, 0), 0),
      constant(bitTestedBy(comparison)),
    );
  }
  const a = input(comparison, 0);
  const b = besides(a, input(comparison, 1));
  return withTest(
    append(opcode, definitions, operands, scalarComparison(opOf(comparison), typeOf(operand(comparison, 0)))),
    a,
    b,
  );
}

export function withTest(instruction: Instruction, a: Value, b: Value): Instruction {
  instruction.setOperand(0, a);
  instruction.setOperand(1, b);
  return instruction;
}

function choosing(instruction: Instruction, onTrue: Value, onFalse: Value): Value {
  instruction.setOperand(2, onTrue);
  instruction.setOperand(3, onFalse);
  instruction.setDefinition(0, fresh(Bank.Scalar, onTrue.size));
  return instruction.definition(0);
}

/** The instruction can negate an f32, or take its absolute value, though it otherwise only moves bits. */
export function selectChoice(node: Node): Value {
  if (typeOf(node) !== Type.F32 || !needsVgpr(node))
    return chosen(node, operand(node, 2), input(node, 1), input(node, 0));
  const onFalse = source(Opcode.v_cndmask_b32, operand(node, 0), 0);
  return chosen(node, operand(node, 2), source(Opcode.v_cndmask_b32, operand(node, 1), 1), onFalse);
}

/** The value of `node`, which is one of two. */
export function chosen(node: Node, condition: Node, onTrue: Value, onFalse: Value): Value {
  if (needsVgpr(node)) {
    const mask = valueOfNode(condition);
    return vectorOp(
      Opcode.v_cndmask_b32,
      asBits(onFalse),
      asBits(onTrue),
      mask.isConstant ? copyTo(Bank.Scalar, mask) : mask,
    );
  }
  if (isDivergent(condition)) {
    const mask = valueOfNode(condition);
    return maskOp(Opcode.s_or_b32, maskOp(Opcode.s_and_b32, onTrue, mask), maskOp(Opcode.s_andn2_b32, onFalse, mask));
  }
  const otherwise = besides(asBits(onTrue), asBits(onFalse));
  return choosing(emitTest(Opcode.p_select_if, 1, 4, condition), asBits(onTrue), otherwise);
}

export function selectCondition(node: Node): Value {
  const op = opOf(node);
  const a = operand(node, 0);
  if (isScalarComparison(node)) {
    const mask = choosing(emitComparison(Opcode.p_select_if, 1, 4, node), allLanes(true), allLanes(false));
    mask.isAllOrNone = true;
    return mask;
  }
  if (typeOf(a) !== Type.Bool) return compared(node, false);
  if (op === Op.Not) {
    if (flipsComparison(node)) return compared(a, true);
    const isJoined = hasOneUse(a) && (opOf(a) === Op.And || opOf(a) === Op.Or) && isDivergent(a);
    if (!isJoined) return logic(Opcode.s_not_b32, valueOfNode(a));
    return logic(opOf(a) === Op.And ? Opcode.s_nand_b32 : Opcode.s_nor_b32, input(a, 0), input(a, 1));
  }
  for (let i = 0; (op === Op.And || op === Op.Or) && i < 2; i++) {
    const other = operand(node, 1 - i);
    if (isScalarComparison(other) && hasOneUse(other) && !input(node, i).isConstant)
      return joinedWith(other, input(node, i), op === Op.Or);
    if (opOf(other) === Op.Not && hasOneUse(other) && !flipsComparison(other))
      return logic(op === Op.And ? Opcode.s_andn2_b32 : Opcode.s_orn2_b32, input(node, i), input(other, 0));
  }
  return logic(scalarOpcode(op, Type.Bool), valueOfNode(a), input(node, 1));
}

/** A comparison of scalars decides at once between a mask and all or none. */
function joinedWith(comparison: Node, mask: Value, isEither: bool): Value {
  const test = emitComparison(Opcode.p_select_if, 1, 4, comparison);
  const joined = isEither ? choosing(test, allLanes(true), mask) : choosing(test, mask, allLanes(false));
  joined.isAllOrNone = mask.isAllOrNone;
  return joined;
}

/** Whether a negation is the opposite comparison. */
function flipsComparison(negation: Node): bool {
  const a = operand(negation, 0);
  return is(a, Trait.Comparison) && hasOneUse(a) && isFloat(typeOf(operand(a, 0))) && !isScalarComparison(a);
}

function logic(opcode: Opcode, a: Value, b: Value = NO_VALUE): Value {
  const mask = maskOp(opcode, a, b);
  mask.isAllOrNone = a.isAllOrNone && (b === NO_VALUE || b.isAllOrNone);
  return mask;
}

/** A float of each class that `v_cmp_class` knows, from a signalling NaN up to infinity. */
const OF_EACH_CLASS: StaticArray<u32> = [
  0x7f800001, 0xffffffff, 0xff800000, 0xbf800000, 0x80000001, 0x80000000, 0, 1, 0x3f800000, 0x7f800000,
];

/** Asking whether a constant is of a class in some set tests one bit of that set. `NO_VALUE` if the bit is out of reach. */
function testedByClass(bits: Value, bit: i32): Value {
  const isFar = bit >= OF_EACH_CLASS.length;
  if (isFar && !chipHas(Feature.PartOperands)) return NO_VALUE;
  if (isFar) selection.parts = (Part.Byte0 + (bit >> 3)) << 4;
  return vectorOp(Opcode.v_cmp_class_f32, constant(OF_EACH_CLASS[isFar ? bit & 7 : bit]), inVgpr(bits));
}

function compared(node: Node, isNegated: bool): Value {
  const isSet = bitTestedBy(node) >= 0 ? testedByClass(input(operand(node, 0), 0), bitTestedBy(node)) : NO_VALUE;
  if (isSet !== NO_VALUE) return opOf(node) === Op.NotEqual ? isSet : maskOp(Opcode.s_not_b32, isSet);
  return onOperands(vectorComparison(opOf(node), typeOf(operand(node, 0)), isNegated), node).definition(0);
}

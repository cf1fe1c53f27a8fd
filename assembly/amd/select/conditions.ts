// Bools. Each is a lane mask, but a branch or a scalar choice tests a scalar comparison directly.

import { hasOneUse, is, Node, operand, opOf, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { isFloat, isInteger, Type } from '../../shared/types';
import { Instruction } from '../machine/instructions';
import { exec, program } from '../machine/program';
import { constant, Value } from '../machine/values';
import { Bank, ValueKind } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { isDivergent, needsVgpr } from './divergence';
import { allLanes, append, besides, copyTo, fresh, input, maskOp, valueOfNode } from './emit';
import { onOperands } from './modifiers';
import { scalarComparison, scalarOpcode, vectorComparison } from './tables';
import { vectorOp } from './vector-operands';

function isScalarComparison(node: Node): bool {
  if (!is(node, Trait.Comparison) || !isInteger(typeOf(operand(node, 0)))) return false;
  return !input(node, 0).isVector && !input(node, 1).isVector;
}

/** An instruction whose test passes if a uniform condition holds. The caller sets the operands after the first two. */
export function emitTest(opcode: Opcode, definitions: i32, operands: i32, condition: Node): Instruction {
  let test = program.forMasks(Opcode.s_and_b32);
  const a = exec();
  let b = valueOfNode(condition);
  if (opOf(condition) === Op.Not) {
    test = program.forMasks(Opcode.s_andn2_b32);
    b = input(condition, 0);
  } else if (isScalarComparison(condition)) return emitComparison(opcode, definitions, operands, condition);
  return withTest(append(opcode, definitions, operands, test), a, b);
}

function emitComparison(opcode: Opcode, definitions: i32, operands: i32, comparison: Node): Instruction {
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

export function choosing(instruction: Instruction, onTrue: Value, onFalse: Value): Value {
  instruction.setOperand(2, onTrue);
  instruction.setOperand(3, onFalse);
  instruction.setDefinition(0, fresh(Bank.Scalar, onTrue.size));
  return instruction.definition(0);
}

/** The value of `node`, which is one of two. */
export function chosen(node: Node, condition: Node, onTrue: Value, onFalse: Value): Value {
  if (needsVgpr(node)) {
    const mask = valueOfNode(condition);
    return vectorOp(
      Opcode.v_cndmask_b32,
      asWord(onFalse),
      asWord(onTrue),
      mask.isConstant ? copyTo(Bank.Scalar, mask) : mask,
    );
  }
  if (isDivergent(condition)) {
    const mask = valueOfNode(condition);
    return maskOp(Opcode.s_or_b32, maskOp(Opcode.s_and_b32, onTrue, mask), maskOp(Opcode.s_andn2_b32, onFalse, mask));
  }
  const otherwise = besides(asWord(onTrue), asWord(onFalse));
  return choosing(emitTest(Opcode.p_select_if, 1, 4, condition), asWord(onTrue), otherwise);
}

/** For an instruction that only moves bits, and so has other inline constants than one on f16s. */
export function asWord(value: Value): Value {
  return value.kind === ValueKind.HalfConstant ? constant(value.bits) : value;
}

export function selectCondition(node: Node): Value {
  const op = opOf(node);
  const a = operand(node, 0);
  if (isScalarComparison(node))
    return choosing(emitComparison(Opcode.p_select_if, 1, 4, node), allLanes(true), allLanes(false));
  if (typeOf(a) !== Type.Bool) return compared(node, false);
  if (op === Op.Not) {
    const flips = is(a, Trait.Comparison) && hasOneUse(a) && isFloat(typeOf(operand(a, 0)));
    return flips ? compared(a, true) : maskOp(Opcode.s_not_b32, valueOfNode(a));
  }
  for (let i = 0; (op === Op.And || op === Op.Or) && i < 2; i++) {
    const other = operand(node, i);
    if (opOf(other) === Op.Not && hasOneUse(other))
      return maskOp(op === Op.And ? Opcode.s_andn2_b32 : Opcode.s_orn2_b32, input(node, 1 - i), input(other, 0));
  }
  return maskOp(scalarOpcode(op, Type.Bool), valueOfNode(a), input(node, 1));
}

function compared(node: Node, isNegated: bool): Value {
  return onOperands(vectorComparison(opOf(node), typeOf(operand(node, 0)), isNegated), node).definition(0);
}

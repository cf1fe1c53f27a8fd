// A vector instruction can negate each of its float operands, or take its absolute value, at no cost.

import { NONE, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { isFloat } from '../../shared/types';
import { Instruction } from '../machine/instructions';
import { Value } from '../machine/values';
import { Modifier, Opcode } from '../shared/opcodes';
import { NO_VALUE, valueOfNode } from './emit';
import { emitVector } from './vector-operands';

/** The modifiers of the operands that `source` has given since the last instruction. */
let pending = Modifier.None;

/** An operand, without the negations and absolute values that a modifier can stand for. */
export function source(node: Node, index: i32, isNegated: bool = false): Value {
  let isAbsolute = false;
  for (; isFloat(typeOf(node)) && (opOf(node) === Op.Negate || opOf(node) === Op.Abs); node = operand(node, 0)) {
    if (opOf(node) === Op.Abs) isAbsolute = true;
    else if (!isAbsolute) isNegated = !isNegated;
  }
  pending |= ((isNegated ? Modifier.Negate : 0) | (isAbsolute ? Modifier.Absolute : 0)) << index;
  return valueOfNode(node);
}

export function takeModifiers(): Modifier {
  const modifiers = pending;
  pending = Modifier.None;
  return modifiers;
}

/** A vector instruction on one to three nodes. */
export function onNodes(opcode: Opcode, a: Node, b: Node = NONE, c: Node = NONE): Instruction {
  const first = source(a, 0);
  const second = b === NONE ? NO_VALUE : source(b, 1);
  const third = c === NONE ? NO_VALUE : source(c, 2);
  return emitVector(opcode, takeModifiers(), first, second, third);
}

export function onOperands(opcode: Opcode, node: Node): Instruction {
  const count = operandCount(node);
  return onNodes(opcode, operand(node, 0), count > 1 ? operand(node, 1) : NONE, count > 2 ? operand(node, 2) : NONE);
}

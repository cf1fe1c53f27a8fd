// WGSL's binary operators, each known by its symbol, and what may stand beside them without parentheses.
// WGSL, "Operator Precedence and Associativity".
import { OPERATORS } from '../../../build/generated/wgsl-spellings';
import { Node, operand, opOf, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { isOneOf } from '../../shared/tokens';
import { scalarOf, Type } from '../../shared/types';
import { byteOfName, Name, NO_NAME } from '../../support/names';
import { literal, wordAt } from '../../text/literals';
import { inlineOp } from '../../text/plan/facts';
import { isOptional } from '../../text/plan/plan';
import { isDisjunction } from '../../text/plan/short-circuits';

/** From the loosest. The levels do not all nest: see `leastOperandOf`. */
export const enum Precedence {
  Bitwise,
  Logical,
  Relational,
  Shift,
  Additive,
  Multiplicative,
  Unary,
  Postfix,
}

export function symbolOf(op: Op): Name {
  return op === Op.Negate ? NO_NAME : wordAt(OPERATORS, op);
}

/** The binary operator that the node is written with, if it is. */
export function operatorOf(node: Node): Name {
  const op = opOf(node);
  if (op === Op.Phi) return literal(isDisjunction(node) ? '||' : '&&');
  if ((op === Op.And || op === Op.Or) && typeOf(node) === Type.Bool && isOptional(operand(node, 1)))
    return literal(op === Op.Or ? '||' : '&&');
  return symbolOf(isBoolXor(node) ? Op.NotEqual : op);
}

/** WGSL has no `^` for bools. */
export function isBoolXor(node: Node): bool {
  return opOf(node) === Op.Xor && scalarOf(typeOf(node)) === Type.Bool;
}

export function precedenceOfOperator(operator: Name): Precedence {
  const first = byteOfName(operator, 0);
  const isDoubled = byteOfName(operator, 1) === first;
  if (isOneOf(first, '+-')) return Precedence.Additive;
  if (isOneOf(first, '*/%')) return Precedence.Multiplicative;
  if (isOneOf(first, '&|^')) return isDoubled ? Precedence.Logical : Precedence.Bitwise;
  return isDoubled && isOneOf(first, '<>') ? Precedence.Shift : Precedence.Relational;
}

/** How tightly the text of a value binds. */
export function precedenceOf(node: Node): Precedence {
  const op = inlineOp(node);
  if (op === Op.None) return Precedence.Postfix;
  if (op === Op.Negate || op === Op.Not || (op === Op.Load && opOf(operand(node, 0)) === Op.Param))
    return Precedence.Unary;
  const operator = operatorOf(node);
  return operator !== NO_NAME ? precedenceOfOperator(operator) : Precedence.Postfix;
}

/** What any operand must be on one side of an operator. */
export function leastOperandOf(operator: Name, isLeft: bool): Precedence {
  switch (precedenceOfOperator(operator)) {
    case Precedence.Logical:
      return Precedence.Relational;
    case Precedence.Relational:
      // In `a < b >> c`, the `<` and the first `>` would be read as a template list.
      return !isLeft && operator === symbolOf(Op.Less) ? Precedence.Additive : Precedence.Shift;
    case Precedence.Additive:
      return isLeft ? Precedence.Additive : Precedence.Multiplicative;
    case Precedence.Multiplicative:
      return isLeft ? Precedence.Multiplicative : Precedence.Unary;
    default:
      return Precedence.Unary;
  }
}

/** The same for one operand. Bitwise and logical operators chain only with themselves. */
export function leastFor(value: Node, operator: Name, isLeft: bool): Precedence {
  const precedence = precedenceOfOperator(operator);
  const mayChain = precedence === Precedence.Logical || (precedence === Precedence.Bitwise && isLeft);
  return mayChain && operatorOf(value) === operator ? Precedence.Bitwise : leastOperandOf(operator, isLeft);
}

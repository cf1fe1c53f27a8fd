// GLSL's operators and how tightly they bind: GLSL ES 3.00, section 5.1. operations.table has their symbols.

import { OPERATORS } from '../../../build/generated/glsl-spellings';
import { unsplat } from '../../ir/constant-values';
import { is, Node, operand, opOf, typeOf } from '../../ir/nodes';
import { has, Op, Trait } from '../../shared/ops';
import { isInteger, isScalar, isVector, Type } from '../../shared/types';
import { Name } from '../../support/names';
import { literal, wordAt } from '../../text/literals';
import { isCompact } from '../../text/output';
import { inlineOp, isInline } from '../../text/plan/facts';
import { isDisjunction } from '../../text/plan/short-circuits';

/** From the loosest. */
export const enum Precedence {
  Conditional,
  LogicalOr,
  LogicalAnd,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relational,
  Shift,
  Additive,
  Multiplicative,
  Unary,
  Postfix,
}

/** Of the binary operator for an operation on numbers, and `Postfix` where there is none. */
export function precedenceOfOp(op: Op): Precedence {
  switch (op) {
    case Op.Or:
      return Precedence.BitOr;
    case Op.Xor:
      return Precedence.BitXor;
    case Op.And:
      return Precedence.BitAnd;
    case Op.Equal:
    case Op.NotEqual:
      return Precedence.Equality;
    case Op.ShiftLeft:
    case Op.ShiftRight:
      return Precedence.Shift;
    case Op.Add:
    case Op.Sub:
      return Precedence.Additive;
    case Op.Mul:
    case Op.MatrixMul:
    case Op.Div:
    case Op.Rem:
      return Precedence.Multiplicative;
  }
  return has(op, Trait.Comparison) ? Precedence.Relational : Precedence.Postfix;
}

/** Of the expression that computes a node, whether or not it has a name. */
export function precedenceOfDefinition(node: Node): Precedence {
  const op = opOf(node);
  const type = typeOf(node);
  switch (op) {
    case Op.Phi:
      return isDisjunction(node) ? Precedence.LogicalOr : Precedence.LogicalAnd;
    case Op.And:
    case Op.Or:
      if (type === Type.Bool) return op === Op.Or ? Precedence.LogicalOr : Precedence.LogicalAnd;
      break;
    case Op.All:
    case Op.Any:
      // On vectors, `==` is `all(equal())` and `!=` is `any(notEqual())`.
      if (inlineOp(operand(node, 0)) === (op === Op.All ? Op.Equal : Op.NotEqual)) return Precedence.Equality;
      break;
    case Op.Select:
      if (isScalar(typeOf(operand(node, 2)))) return Precedence.Conditional;
      break;
    case Op.Negate:
      return Precedence.Unary;
    case Op.Not:
      if (isScalar(type) || isInteger(type)) return Precedence.Unary;
  }
  return is(node, Trait.Comparison) && isVector(type) ? Precedence.Postfix : precedenceOfOp(op);
}

export function precedenceOf(value: Node): Precedence {
  return isInline(value) ? precedenceOfDefinition(value) : Precedence.Postfix;
}

export function isLogical(precedence: Precedence): bool {
  return precedence === Precedence.LogicalOr || precedence === Precedence.LogicalAnd;
}

export function isBitwise(precedence: Precedence): bool {
  return precedence >= Precedence.BitOr && precedence <= Precedence.BitAnd;
}

/** Whether the text of an operation may leave an operand unevaluated, as `&&`, `||` and `?:` do. */
export function isLazy(node: Node, index: i32): bool {
  const op = opOf(node);
  if (op === Op.And || op === Op.Or) return index === 1 && typeOf(node) === Type.Bool;
  return op === Op.Select && index < 2 && isScalar(typeOf(operand(node, 2)));
}

/** How tightly an operand must bind to stand beside an operator without parentheses. */
export function leastBeside(operator: Precedence, value: Node, isLeft: bool): Precedence {
  const least: Precedence = isLeft || isLogical(operator) ? operator : operator + 1;
  const isChain = operator < Precedence.Equality && precedenceOf(value) === operator;
  if (isCompact() || isChain) return least;
  // Few people remember how these rank among each other, so readable text says.
  if (isLogical(operator)) return Precedence.Equality;
  if (isBitwise(operator) || operator === Precedence.Shift) return Precedence.Unary;
  return operator === Precedence.Equality ? Precedence.Shift : least;
}

/** `b * c * a` is `a * (b * c)`. */
export function isShorterSwapped(node: Node, operator: Precedence): bool {
  if (!isCompact() || !is(node, Trait.Commutative) || operator < Precedence.Additive) return false;
  return precedenceOf(operand(node, 1)) === operator && precedenceOf(operand(node, 0)) > operator;
}

export function symbolOf(op: Op, precedence: Precedence): Name {
  if (isLogical(precedence)) return literal(precedence === Precedence.LogicalOr ? '||' : '&&');
  return wordAt(OPERATORS, op);
}

/** The operands of a builtin, a bit each, that may all together be scalars in the place of their splats. */
export function scalarOperandsOf(op: Op): i32 {
  switch (op) {
    case Op.Step:
      return 1 << 0;
    case Op.Min:
    case Op.Max:
      return 1 << 1;
    case Op.Smoothstep:
      return (1 << 0) | (1 << 1);
    case Op.Clamp:
      return (1 << 1) | (1 << 2);
  }
  return 0;
}

/** The scalar that a vector repeats, if that is plain to see, or else the vector. */
export function scalarFor(value: Node): Node {
  return inlineOp(value) === Op.Splat ? operand(value, 0) : unsplat(value);
}

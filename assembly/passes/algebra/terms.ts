// What the generated matcher is made of: tests on operands, and builders of results.

import { filled, numberOf, repeatedScalar } from '../../ir/constants';
import { insert, remove } from '../../ir/edit';
import { fold } from '../../ir/evaluate';
import { bitsOfInteger } from '../../ir/evaluate/scalars';
import { valueOfScalar } from '../../ir/evaluate/values';
import {
  appendOperand,
  flagsOf,
  immediateOf,
  is,
  NONE,
  Node,
  operand,
  operandCount,
  opOf,
  typeOf,
} from '../../ir/nodes';
import { splat } from '../../ir/vectors';
import { has, Op, Trait } from '../../shared/ops';
import { Setting } from '../../shared/settings';
import { Flag } from '../../shared/stream';
import * as types from '../../shared/types';
import { Type } from '../../shared/types';
import { forSize, setting } from '../../support/settings';

/** `scalars` has a bit for each scalar type. */
export function hasScalar(value: Node, scalars: i32): bool {
  return ((scalars >> types.scalarOf(typeOf(value))) & 1) !== 0 && types.isScalarOrVector(typeOf(value));
}

/** Whether an operand of the root can be taken for the operation that a pattern names. */
export function isInner(value: Node, op: Op, root: Node): bool {
  return opOf(value) === op && ((flagsOf(value) ^ flagsOf(root)) & Flag.Precision) === 0;
}

/** -1 has every bit set, so it is also `true`. */
export function isNumber(value: Node, number: f32): bool {
  return is(value, Trait.Constant) && equalsNumber(value, number);
}

function equalsNumber(constant: Node, number: f32): bool {
  const scalar = repeatedScalar(constant);
  if (scalar === NONE || types.scalarBytes(typeOf(scalar)) > 4) return false;
  if (types.isFloat(typeOf(scalar))) return valueOfScalar(scalar) === number;
  return immediateOf(scalar) === (typeOf(scalar) === Type.Bool ? <i32>abs(number) : <i32>number);
}

export function number(type: Type, value: f32): Node {
  return types.scalarOf(type) === Type.Bool ? filled(type, i32(value !== 0)) : numberOf(type, value);
}

export function mayBeInexact(node: Node): bool {
  return setting(Setting.FastMath) !== 0 && !(flagsOf(node) & Flag.Exact);
}

export function isForSpeed(): bool {
  return !forSize();
}

export function isGuarded(node: Node): bool {
  return !(flagsOf(node) & Flag.Unguarded);
}

export function isUnguarded(node: Node): bool {
  return !isGuarded(node);
}

export function isScalar(value: Node): bool {
  return types.isScalar(typeOf(value));
}

export function isVector(value: Node): bool {
  return types.isVector(typeOf(value));
}

function everyComponent(constant: Node, test: (scalar: Node) => bool): bool {
  for (let i = 0; i < operandCount(constant); i++) if (!test(operand(constant, i))) return false;
  return operandCount(constant) > 0 || test(constant);
}

export function isNonZero(constant: Node): bool {
  return everyComponent(constant, (scalar) => valueOfScalar(scalar) !== 0);
}

/** Below zero as a signed number, and not the least integer, which is its own negation. */
export function isNegative(constant: Node): bool {
  return everyComponent(constant, (scalar) => immediateOf(scalar) < 0 && immediateOf(scalar) !== i32.MIN_VALUE);
}

/** For a float, one whose reciprocal is a normal number in either width. */
export function isPowerOfTwo(constant: Node): bool {
  return everyComponent(constant, (scalar) => {
    const value = valueOfScalar(scalar);
    if (!types.isFloat(typeOf(scalar))) return popcnt(bitsOfInteger(value)) === 1;
    return (immediateOf(scalar) & 0x7fffff) === 0 && value >= 1.0 / 16384 && value <= 16384;
  });
}

/** An instruction before the root, or its constant result. Scalar operands are widened where the opcode needs it. */
export function build(root: Node, op: Op, a: Node, b: Node = NONE, c: Node = NONE): Node {
  let lanes = 1;
  for (let i = 0; i < 3; i++) lanes = max(lanes, types.lanesOf(typeOf(pick(i, a, b, c))));
  const scalar =
    op === Op.Convert
      ? types.scalarOf(typeOf(root))
      : has(op, Trait.Comparison)
        ? Type.Bool
        : types.scalarOf(typeOf(a));
  const isReduction = op === Op.Dot || op === Op.Length || op === Op.Distance;
  const node = insert(root, op, types.vectorOf(scalar, isReduction ? 1 : lanes), 0);
  for (let i = 0; i < 3 && pick(i, a, b, c) !== NONE; i++) {
    const value = pick(i, a, b, c);
    const staysScalar = has(op, Trait.Broadcasts) || (op === Op.Select && i === 2);
    appendOperand(node, staysScalar ? value : splat(node, value, types.vectorOf(types.scalarOf(typeOf(value)), lanes)));
  }
  const constant = fold(node);
  if (constant === NONE) return node;
  remove(node);
  return constant;
}

function pick(index: i32, a: Node, b: Node, c: Node): Node {
  return index === 0 ? a : index === 1 ? b : c;
}

export function isLoose(node: Node): bool {
  return !(flagsOf(node) & Flag.Exact);
}

export function isVariable(value: Node): bool {
  return !is(value, Trait.Constant);
}

export function isBool(value: Node): bool {
  return typeOf(value) === Type.Bool;
}

export function isNotOne(value: Node): bool {
  return !isNumber(value, 1);
}

export function isZeroConstant(value: Node): bool {
  return isNumber(value, 0);
}

export function isBelow16(constant: Node): bool {
  return everyComponent(constant, (scalar) => <u32>immediateOf(scalar) < 16);
}

export function isMultipleOf4(constant: Node): bool {
  return everyComponent(constant, (scalar) => (immediateOf(scalar) & 3) === 0);
}

export function isNoProduct(value: Node): bool {
  return opOf(value) !== Op.Mul;
}

/** Of a float that is no NaN, as far as a few steps back can tell. */
export function isNotNegative(value: Node, steps: i32 = 5): bool {
  const op = opOf(value);
  if (op === Op.Const) return valueOfScalar(value) >= 0;
  if (op === Op.Abs || op === Op.Saturate || op === Op.Exp2 || op === Op.Sqrt || op === Op.InverseSqrt) return true;
  if (steps === 0 || !is(value, Trait.ByComponent) || operandCount(value) < 2) return false;
  const a = operand(value, 0);
  const b = operand(value, 1);
  if (op === Op.Max) return isNotNegative(b, steps - 1) || isNotNegative(a, steps - 1);
  const isSquare = a === b && (op === Op.Mul || op === Op.Fma);
  if (!isSquare && op !== Op.Add && op !== Op.Mul && op !== Op.Fma && op !== Op.Min && op !== Op.Select) return false;
  if (op === Op.Fma && !isNotNegative(operand(value, 2), steps - 1)) return false;
  return isSquare || (isNotNegative(b, steps - 1) && isNotNegative(a, steps - 1));
}

/** Strictly between 0 and 1. */
export function isFraction(constant: Node): bool {
  return everyComponent(constant, (scalar) => valueOfScalar(scalar) > 0 && valueOfScalar(scalar) < 1);
}

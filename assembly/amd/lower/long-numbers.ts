// Numbers of 64 bits, as pairs of words. The hardware adds and shifts such integers, and calculates with doubles.

import {
  apply,
  choose,
  clamped,
  converted,
  fma,
  gathered,
  like,
  masked,
  minus,
  negated,
  numberIn,
  plus,
  scaled,
  shiftedLeft,
  shiftedRight,
  times,
  uint,
} from '../../ir/builder';
import { bitsOf, isZero, wideConstant } from '../../ir/constants';
import { is, NONE, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { operandOrNone } from '../../legalize/rewrite-instructions';
import { has, Op, Trait } from '../../shared/ops';
import { isFloat, isInteger, isScalar, isSigned, scalarBytes, Type } from '../../shared/types';
import { doubleOpcode, vectorComparison } from '../select/tables';
import { Opcode } from '../shared/opcodes';
import { Refusal } from '../shared/refusals';
import { intrinsic, intrinsicFrom } from './build';
import { retypePhi } from './casts';
import { highWord } from './division';
import { Intrinsic } from './intrinsics';
import { refuse } from './request';
import { asWord, cast, pairOf, TWO_WORDS, wordOf } from './words';

const TWO_TO_32: f64 = 4294967296.0;

function isLong(value: Node): bool {
  return isScalar(typeOf(value)) && scalarBytes(typeOf(value)) === 8;
}

/** What can take the place of a node, or `NONE`. */
export function inWords(node: Node): Node {
  const op = opOf(node);
  if (op === Op.Phi && isLong(node)) retypePhi(node, TWO_WORDS);
  if (op === Op.Phi || op === Op.Bitcast || !is(node, Trait.ByComponent | Trait.Subgroup) || !isScalar(typeOf(node)))
    return NONE;
  if (operandCount(node) === 0 || (!isLong(node) && !isLong(operand(node, 0)))) return NONE;
  const value = lowerOperation(node, op);
  if (value === NONE) refuse(Refusal.LongOperation, node);
  return value;
}

function low(value: Node): Node {
  return wordOf(value, 0);
}

function high(value: Node): Node {
  return wordOf(value, 1);
}

function joined(type: Type, lowWord: Node, highWord: Node): Node {
  return cast(pairOf(lowWord, highWord), type);
}

function lowerOperation(node: Node, op: Op): Node {
  const type = typeOf(node);
  const a = operand(node, 0);
  const b = operandOrNone(node, 1);
  if (op === Op.Convert) return conversion(a, type);
  if (op === Op.Select)
    return joined(type, choose(operand(node, 2), low(b), low(a)), choose(operand(node, 2), high(b), high(a)));
  if (has(op, Trait.Exchanges)) return joined(type, apply(op, low(a), b), apply(op, high(a), b));
  return isFloat(typeOf(a)) ? onDoubles(node, op, a, b) : onIntegers(op, a, b);
}

function double(opcode: Opcode, type: Type, a: Node, b: Node = NONE, c: Node = NONE): Node {
  const base = gathered.length;
  for (let i = 0, value = a; value !== NONE; value = ++i === 1 ? b : i === 2 ? c : NONE) {
    gathered.push(low(value));
    if (isLong(value)) gathered.push(high(value));
  }
  const result = intrinsicFrom(
    Op.Intrinsic,
    Intrinsic.Double,
    opcode,
    type === Type.F64 ? TWO_WORDS : type,
    gathered.length - base,
  );
  return cast(result, type);
}

const SIGN: i32 = 1 << 31;

function onDoubles(node: Node, op: Op, a: Node, b: Node): Node {
  const type = Type.F64;
  if (has(op, Trait.Comparison)) return double(vectorComparison(op, type, false), Type.Bool, a, b);
  switch (op) {
    case Op.Negate:
      return joined(type, low(a), apply(Op.Xor, high(a), uint(SIGN)));
    case Op.Abs:
      return joined(type, low(a), masked(high(a), ~SIGN));
    case Op.Sign:
      return choose(
        apply(Op.Equal, a, like(a, 0)),
        a,
        joined(type, uint(0), apply(Op.Or, masked(high(a), SIGN), high(like(a, 1)))),
      );
    case Op.Saturate:
      return clamped(a, like(a, 0), like(a, 1));
    case Op.Sub:
      return plus(a, negated(b));
    case Op.Mix:
      return fma(operand(node, 2), minus(b, a), a);
    case Op.Div:
      return times(a, refined(b, double(Opcode.v_rcp_f64, type, b)));
    case Op.InverseSqrt:
      return refinedRoot(a, double(Opcode.v_rsq_f64, type, a));
    case Op.Sqrt:
      return choose(apply(Op.Equal, a, like(a, 0)), a, times(a, apply(Op.InverseSqrt, a)));
  }
  const opcode = doubleOpcode(op);
  return opcode === Opcode.p_start ? NONE : double(opcode, type, a, b, operandOrNone(node, 2));
}

/** The hardware's reciprocal and root are only as good as a float's. Two steps of Newton's method mend that. */
function refined(x: Node, guess: Node): Node {
  for (let step = 0; step < 2; step++) guess = fma(negated(guess), fma(guess, x, like(x, -1)), guess);
  return guess;
}

function refinedRoot(x: Node, guess: Node): Node {
  for (let step = 0; step < 2; step++)
    guess = fma(guess, fma(scaled(guess, -0.5), times(x, guess), like(x, 0.5)), guess);
  return guess;
}

function onIntegers(op: Op, a: Node, b: Node): Node {
  const type = typeOf(a);
  const zero = like(a, 0);
  switch (op) {
    case Op.And:
    case Op.Or:
    case Op.Xor:
      return joined(type, apply(op, low(a), low(b)), apply(op, high(a), high(b)));
    case Op.Not:
      return joined(type, apply(op, low(a)), apply(op, high(a)));
    case Op.Add:
    case Op.Sub:
      return sum(a, b, op === Op.Sub);
    case Op.Negate:
      return sum(zero, a, true);
    case Op.Mul:
      return productOf(a, b);
    case Op.Div:
    case Op.Rem:
      return divided(a, b, op === Op.Rem);
    case Op.ShiftLeft:
    case Op.ShiftRight:
      return shifted(
        a,
        b,
        op === Op.ShiftLeft ? Opcode.s_lshl_b64 : isSigned(type) ? Opcode.s_ashr_i64 : Opcode.s_lshr_b64,
      );
    case Op.Abs:
      return isSigned(type) ? choose(apply(Op.Less, a, zero), minus(zero, a), a) : a;
    case Op.Min:
    case Op.Max:
      return choose(apply(op === Op.Min ? Op.Less : Op.Greater, a, b), a, b);
    case Op.CountOneBits:
      return converted(plus(apply(op, low(a)), apply(op, high(a))), type);
    case Op.FirstTrailingBit:
      // No bit is -1, which setting the bit for 32 leaves as it is.
      return bitPlace(apply(Op.Min, apply(op, low(a)), apply(Op.Or, apply(op, high(a)), uint(32))), type);
    case Op.FirstLeadingBit:
      if (isSigned(type)) return NONE;
      return bitPlace(
        choose(apply(Op.Equal, high(a), uint(0)), apply(op, low(a)), plus(apply(op, high(a)), uint(32))),
        type,
      );
  }
  return has(op, Trait.Comparison) ? compared(op, a, b) : NONE;
}

function bitPlace(place: Node, type: Type): Node {
  return converted(cast(place, Type.I32), type);
}

function sum(a: Node, b: Node, subtracts: bool): Node {
  if (isZero(b)) return a;
  gathered.push(low(a));
  gathered.push(high(a));
  gathered.push(low(b));
  gathered.push(high(b));
  return cast(intrinsicFrom(Op.Intrinsic, Intrinsic.LongSum, i32(subtracts), TWO_WORDS, 4), typeOf(a));
}

function shifted(value: Node, count: Node, opcode: Opcode): Node {
  if (isZero(count)) return value;
  return cast(intrinsic(Intrinsic.LongShift, opcode, TWO_WORDS, low(value), high(value), count), typeOf(value));
}

function productOf(a: Node, b: Node): Node {
  if (opOf(b) === Op.Const && popcnt(bitsOf(b)) === 1) return shifted(a, uint(<i32>ctz(bitsOf(b))), Opcode.s_lshl_b64);
  const across = plus(times(low(a), high(b)), times(high(a), low(b)));
  return joined(typeOf(a), times(low(a), low(b)), plus(highWord(low(a), low(b), false), across));
}

/** A bit of the quotient at a time. */
function divided(a: Node, b: Node, wantsRemainder: bool): Node {
  const type = typeOf(a);
  const divisor = cast(apply(Op.Abs, b), Type.U64);
  let remainder = cast(apply(Op.Abs, a), Type.U64);
  let quotient = like(remainder, 0);
  for (let bit = 63; bit >= 0; bit--) {
    const fits = apply(Op.GreaterEqual, shiftedRight(remainder, bit), divisor);
    remainder = choose(fits, minus(remainder, shiftedLeft(divisor, bit)), remainder);
    quotient = choose(fits, apply(Op.Or, quotient, wideConstant(Type.U64, (<i64>1) << bit)), quotient);
  }
  const size = cast(wantsRemainder ? remainder : quotient, type);
  if (!isSigned(type)) return size;
  return choose(apply(Op.Less, wantsRemainder ? a : apply(Op.Xor, a, b), like(a, 0)), negated(size), size);
}

function compared(op: Op, a: Node, b: Node): Node {
  const inLow = apply(op, low(a), low(b));
  if (op === Op.Equal || op === Op.NotEqual)
    return apply(op === Op.Equal ? Op.And : Op.Or, inLow, apply(op, high(a), high(b)));
  const word = isSigned(typeOf(a)) ? Type.I32 : Type.U32;
  const strictly = op === Op.Less || op === Op.LessEqual ? Op.Less : Op.Greater;
  const inHigh = apply(strictly, cast(high(a), word), cast(high(b), word));
  return apply(Op.Or, inHigh, apply(Op.And, apply(Op.Equal, high(a), high(b)), inLow));
}

function conversion(value: Node, to: Type): Node {
  const from = typeOf(value);
  if (from === to) return value;
  if (from === Type.Bool) return choose(value, numberIn(to, 1), numberIn(to, 0));
  if (from === Type.F16 || to === Type.F16) return converted(converted(value, Type.F32), to);
  if (isInteger(from) && isInteger(to)) {
    if (isLong(value)) return scalarBytes(to) === 8 ? cast(value, to) : cast(low(value), to);
    return joined(to, asWord(value), isSigned(from) ? asWord(shiftedRight(value, 31)) : uint(0));
  }
  if (isInteger(from) && isLong(value)) {
    const upper = converted(cast(high(value), isSigned(from) ? Type.I32 : Type.U32), Type.F64);
    return converted(fma(upper, like(upper, TWO_TO_32), converted(low(value), Type.F64)), to);
  }
  if (isInteger(to) && scalarBytes(to) === 8) return wholePart(converted(value, Type.F64), to);
  if (to === Type.F64)
    return double(
      from === Type.F32 ? Opcode.v_cvt_f64_f32 : isSigned(from) ? Opcode.v_cvt_f64_i32 : Opcode.v_cvt_f64_u32,
      to,
      value,
    );
  return double(
    to === Type.F32 ? Opcode.v_cvt_f32_f64 : isSigned(to) ? Opcode.v_cvt_i32_f64 : Opcode.v_cvt_u32_f64,
    to,
    value,
  );
}

function wholePart(real: Node, to: Type): Node {
  const whole = apply(Op.Trunc, real);
  const upper = apply(Op.Floor, scaled(whole, 1 / TWO_TO_32));
  const lower = converted(fma(upper, like(upper, -TWO_TO_32), whole), Type.U32);
  return joined(to, lower, asWord(converted(upper, isSigned(to) ? Type.I32 : Type.U32)));
}

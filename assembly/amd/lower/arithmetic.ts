// The scalar operations that are spelled out last, once nothing more can be folded.

import { scalarConstant } from '../../ir/constants';
import { flagsOf, immediateOf, NONE, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { has, Op, Trait } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { isInteger, Type } from '../../shared/types';
import { Opcode } from '../shared/opcodes';
import {
  apply,
  choose,
  converted,
  intrinsic,
  like,
  lowerEach,
  masked,
  minus,
  negated,
  over,
  plus,
  reinterpreted,
  scaled,
  shiftedLeft,
  shiftedRight,
  times,
  uint,
} from './build';
import { Intrinsic } from './intrinsics';
import { lowerSubgroupOperation } from './subgroups';

export function lowerArithmetic(fn: Node): bool {
  return lowerEach(fn, lowerOperation);
}

function lowerOperation(node: Node): Node {
  const op = opOf(node);
  if (has(op, Trait.Subgroup)) return lowerSubgroupOperation(node);
  if (!has(op, Trait.ByComponent)) return NONE;
  const type = typeOf(node);
  const x = operand(node, 0);
  switch (op) {
    case Op.Div:
    case Op.Rem:
      return isInteger(type) ? divide(node, x, operand(node, 1)) : NONE;
    case Op.Mul: {
      const factor = operand(node, 1);
      const isShift = isInteger(type) && opOf(factor) === Op.Const && popcnt(immediateOf(factor)) === 1;
      return isShift ? shiftedLeft(x, ctz(immediateOf(factor))) : NONE;
    }
    case Op.Sin:
    case Op.Cos: {
      // The hardware's angles are in turns.
      const turns = scaled(x, 0.5 / Math.PI);
      const sine = type === Type.F16 ? Opcode.v_sin_f16 : Opcode.v_sin_f32;
      return machine(op === Op.Sin ? sine : sine + 1, type, turns);
    }
    case Op.FrexpFraction:
      return machine(Opcode.v_frexp_mant_f32, type, x);
    case Op.FrexpExponent:
      return machine(Opcode.v_frexp_exp_i32_f32, type, x);
    case Op.Ldexp:
      return machine(Opcode.v_ldexp_f32, type, x, operand(node, 1));
    // The hardware counts from the top, and gives -1 where there is no bit to find.
    case Op.CountLeadingZeros:
      return atMost32(machine(Opcode.v_ffbh_u32, Type.U32, x), type);
    case Op.CountTrailingZeros:
      return atMost32(reinterpreted(apply(Op.FirstTrailingBit, x), Type.U32), type);
    case Op.FirstLeadingBit: {
      const fromTop = machine(type === Type.I32 ? Opcode.v_ffbh_i32 : Opcode.v_ffbh_u32, type, x);
      return choose(apply(Op.Equal, fromTop, like(x, -1)), fromTop, minus(like(x, 31), fromTop));
    }
    case Op.ExtractBits:
    case Op.InsertBits:
      return lowerBitField(node, x);
  }
  return NONE;
}

function machine(opcode: Opcode, type: Type, a: Node, b: Node = NONE): Node {
  return intrinsic(Intrinsic.Machine, opcode, type, a, b);
}

function atMost32(count: Node, type: Type): Node {
  return reinterpreted(apply(Op.Min, count, uint(32)), type);
}

function lowerBitField(node: Node, value: Node): Node {
  const type = typeOf(node);
  const offset = atMost32(reinterpreted(operand(node, operandCount(node) - 2), Type.U32), Type.U32);
  const count = apply(Op.Min, reinterpreted(operand(node, operandCount(node) - 1), Type.U32), minus(uint(32), offset));
  const isWholeWord = apply(Op.Equal, count, uint(32));
  if (opOf(node) === Op.ExtractBits)
    return choose(isWholeWord, value, intrinsic(Intrinsic.BitField, 0, type, value, offset, count));
  const ones = minus(apply(Op.ShiftLeft, uint(1), count), uint(1));
  const mask = reinterpreted(choose(isWholeWord, uint(-1), apply(Op.ShiftLeft, ones, offset)), type);
  const inserted = apply(Op.And, apply(Op.ShiftLeft, operand(node, 1), offset), mask);
  return apply(Op.Or, inserted, apply(Op.And, value, apply(Op.Not, mask)));
}

function highWord(a: Node, b: Node): Node {
  return intrinsic(Intrinsic.MulHigh, 0, typeOf(a), a, b);
}

function divide(node: Node, x: Node, y: Node): Node {
  const wantsRemainder = opOf(node) === Op.Rem;
  const isSigned = typeOf(x) === Type.I32;
  if (opOf(y) === Op.Const) {
    const divisor = immediateOf(y) === 0 ? 1 : immediateOf(y);
    if (wantsRemainder && !isSigned && popcnt(divisor) === 1) return masked(x, divisor - 1);
    const quotient = isSigned ? signedQuotient(x, divisor) : unsignedQuotient(x, divisor);
    return wantsRemainder ? minus(x, times(quotient, scalarConstant(typeOf(x), divisor))) : quotient;
  }
  if (!(flagsOf(node) & Flag.Unguarded)) y = choose(apply(Op.Equal, y, like(y, 0)), like(y, 1), y);
  if (!isSigned) return divideUnsigned(x, y, wantsRemainder);
  const isNegative = apply(Op.Less, wantsRemainder ? x : apply(Op.Xor, x, y), like(x, 0));
  const size = divideUnsigned(
    reinterpreted(apply(Op.Abs, x), Type.U32),
    reinterpreted(apply(Op.Abs, y), Type.U32),
    wantsRemainder,
  );
  const result = reinterpreted(size, Type.I32);
  return choose(isNegative, negated(result), result);
}

/** By a reciprocal that has been scaled to a whole number, after Granlund and Montgomery. */
function unsignedQuotient(x: Node, divisor: u32): Node {
  const shift = 31 - <i32>clz(divisor);
  if (popcnt(divisor) === 1) return shiftedRight(x, shift);
  const power = (<u64>1) << (32 + shift);
  const factor = power / divisor + 1;
  if (factor * divisor - power <= (<u64>1) << shift) return shiftedRight(highWord(x, uint(<i32>factor)), shift);
  // The exact factor needs 33 bits, so its top bit is added in by hand.
  const high = highWord(x, uint(<i32>(((((<u64>2) << shift) - divisor) << 32) / divisor + 1)));
  return shiftedRight(plus(shiftedRight(minus(x, high), 1), high), shift);
}

function signedQuotient(x: Node, divisor: i32): Node {
  const size = <u32>abs(divisor);
  const shift = max(32 - <i32>clz(size - 1), 1);
  let quotient = x;
  if (popcnt(size) !== 1) {
    const factor = scalarConstant(Type.I32, <i32>(((<u64>1) << (31 + shift)) / size + 1));
    quotient = minus(shiftedRight(plus(highWord(x, factor), x), shift - 1), shiftedRight(x, 31));
  } else if (size > 1) {
    const bias = shiftedRight(reinterpreted(shiftedRight(x, 31), Type.U32), 32 - shift);
    quotient = shiftedRight(plus(x, reinterpreted(bias, Type.I32)), shift);
  }
  return divisor < 0 ? negated(quotient) : quotient;
}

/** Just under 2^32, so that the estimate of a reciprocal is never too high. */
const RECIPROCAL_SCALE: f64 = 4294966784.0;

/** A float's reciprocal and one step of Newton's method leave a quotient that is at most two too low. */
function divideUnsigned(x: Node, y: Node, wantsRemainder: bool): Node {
  const real = converted(y, Type.F32);
  const rough = converted(scaled(over(like(real, 1), real), RECIPROCAL_SCALE), Type.U32);
  const reciprocal = plus(rough, highWord(rough, times(rough, minus(uint(0), y))));
  let quotient = highWord(x, reciprocal);
  let remainder = minus(x, times(quotient, y));
  for (let step = 0; step < 2; step++) {
    const isLow = apply(Op.GreaterEqual, remainder, y);
    quotient = choose(isLow, plus(quotient, uint(1)), quotient);
    remainder = choose(isLow, minus(remainder, y), remainder);
  }
  return wantsRemainder ? remainder : quotient;
}

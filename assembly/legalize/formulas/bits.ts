// WGSL's functions on bits, from shifts and masks. Each gives WGSL's result for any operands.
import {
  apply,
  choose,
  converted,
  like,
  masked,
  minus,
  plus,
  reinterpreted,
  scaled,
  shiftedLeft,
  shiftedRight,
  times,
  uint,
  widened,
} from '../../ir/builder';
import { zeroOf } from '../../ir/constants';
import { Node, typeOf } from '../../ir/nodes';
import { targetHasOperation } from '../../ir/signatures';
import { Op } from '../../shared/ops';
import { scalarOf, Type } from '../../shared/types';

export const WORD_BITS = 32;

/** The lower of each two neighbouring fields of 1, 2, 4, 8 and 16 bits. */
const LOWER_FIELDS: StaticArray<i32> = [0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff];
const ONE_IN_EACH_BYTE = 0x01010101;

// The fields of an f32.
const FRACTION_BITS = 23;
const EXPONENT_MASK = 0xff;
const EXPONENT_BIAS = 127;
const INFINITY_BITS = EXPONENT_MASK << FRACTION_BITS;

/** For the operations that count, find or reverse the bits of one operand. */
export function scanBits(op: Op, x: Node): Node {
  // Below the sign of a negative number, the leading bit is the highest 0.
  const flips = op === Op.FirstLeadingBit && scalarOf(typeOf(x)) === Type.I32;
  const bits = converted(flips ? apply(Op.Xor, x, shiftedRight(x, WORD_BITS - 1)) : x, Type.U32);
  return converted(scanUnsigned(op, bits), scalarOf(typeOf(x)));
}

function scanUnsigned(op: Op, bits: Node): Node {
  // Where the target can find a bit, it gives -1 if there is none.
  const findsBits = targetHasOperation(Op.FirstLeadingBit, Type.U32);
  switch (op) {
    case Op.CountLeadingZeros:
      if (findsBits) return minus(like(bits, WORD_BITS - 1), apply(Op.FirstLeadingBit, bits));
      return countOnes(apply(Op.Not, smeared(bits)));
    case Op.CountTrailingZeros:
      if (findsBits) return apply(Op.Min, apply(Op.FirstTrailingBit, bits), uint(WORD_BITS));
      return countOnes(apply(Op.And, apply(Op.Not, bits), minus(bits, uint(1))));
    case Op.FirstLeadingBit:
      return highestBit(bits);
    case Op.FirstTrailingBit:
      // A number and its negation share only the lowest bit that is set.
      return highestBit(apply(Op.And, bits, plus(apply(Op.Not, bits), uint(1))));
    case Op.ReverseBits:
      return reversed(bits);
  }
  return countOnes(bits);
}

/** Sums neighbouring fields of 1, 2 and 4 bits. A product then sums the bytes in the highest of them. */
function countOnes(bits: Node): Node {
  for (let step = 0; step < 3; step++)
    bits = plus(masked(bits, LOWER_FIELDS[step]), masked(shiftedRight(bits, 1 << step), LOWER_FIELDS[step]));
  return shiftedRight(scaled(bits, ONE_IN_EACH_BYTE), WORD_BITS - 8);
}

/** With every bit below the highest set too. */
function smeared(bits: Node): Node {
  for (let count = 1; count < WORD_BITS; count *= 2) bits = apply(Op.Or, bits, shiftedRight(bits, count));
  return bits;
}

function highestBit(bits: Node): Node {
  return minus(countOnes(smeared(bits)), uint(1));
}

/** Swaps neighbouring fields of each width. */
function reversed(bits: Node): Node {
  for (let step = 0; step < LOWER_FIELDS.length; step++) {
    const raised = shiftedLeft(masked(bits, LOWER_FIELDS[step]), 1 << step);
    bits = apply(Op.Or, raised, masked(shiftedRight(bits, 1 << step), LOWER_FIELDS[step]));
  }
  return bits;
}

/** WGSL, `extractBits` and `insertBits`: a field is cut off at the end of the word. */
export function fieldStart(offset: Node): Node {
  return apply(Op.Min, offset, uint(WORD_BITS));
}

export function fieldLength(start: Node, count: Node): Node {
  return apply(Op.Min, count, minus(uint(WORD_BITS), start));
}

/** Moves the field to the top and then to the bottom, which extends a sign. An empty one would shift too far. */
export function extractField(x: Node, offset: Node, count: Node): Node {
  const start = fieldStart(offset);
  const length = fieldLength(start, count);
  const spare = minus(uint(WORD_BITS), length);
  const isEmpty = apply(Op.Equal, length, uint(0));
  const atTop = apply(Op.ShiftLeft, x, minus(spare, start));
  return choose(isEmpty, zeroOf(typeOf(x)), apply(Op.ShiftRight, atTop, spare));
}

/** Flips those bits of the field that differ from the new ones. */
export function insertField(x: Node, bits: Node, offset: Node, count: Node): Node {
  const start = fieldStart(offset);
  const length = fieldLength(start, count);
  const spare = minus(uint(WORD_BITS), length);
  const isEmpty = apply(Op.Equal, length, uint(0));
  const ones = apply(Op.ShiftLeft, apply(Op.ShiftRight, uint(-1), spare), start);
  const mask = widened(converted(ones, scalarOf(typeOf(x))), typeOf(x));
  const changes = apply(Op.Xor, x, apply(Op.ShiftLeft, bits, start));
  return choose(isEmpty, x, apply(Op.Xor, x, apply(Op.And, changes, mask)));
}

/** `IsNan` or `IsInf`. It goes by the bits, since WGSL may assume that a comparison never meets either. */
export function classifyFloat(op: Op, x: Node): Node {
  const magnitude = masked(reinterpreted(converted(x, Type.F32), Type.U32), i32.MAX_VALUE);
  return apply(op === Op.IsNan ? Op.Greater : Op.Equal, magnitude, uint(INFINITY_BITS));
}

/** Either part of `frexp` of an f32. Zero gives zeros, and so does a subnormal number, which any GPU may flush. */
export function splitFloat(op: Op, x: Node): Node {
  const bits = reinterpreted(x, Type.I32);
  const biased = masked(shiftedRight(bits, FRACTION_BITS), EXPONENT_MASK);
  const isNormal = apply(Op.Sign, biased);
  // The fraction lies from a half up to 1.
  const exponentOfHalf = EXPONENT_BIAS - 1;
  if (op === Op.FrexpExponent) return times(minus(biased, like(bits, exponentOfHalf)), isNormal);
  const fraction = apply(Op.Or, masked(bits, ~INFINITY_BITS), like(bits, exponentOfHalf << FRACTION_BITS));
  return reinterpreted(times(fraction, isNormal), Type.F32);
}

/** `ldexp` of an f32. It takes two steps, since the power itself may be out of range where the product is not. */
export function scaleByPowerOfTwo(x: Node, exponent: Node): Node {
  const whole = apply(Op.Clamp, exponent, like(exponent, 2 * (1 - EXPONENT_BIAS)), like(exponent, 2 * EXPONENT_BIAS));
  const half = shiftedRight(whole, 1);
  return times(times(x, twoToThe(half)), twoToThe(minus(whole, half)));
}

function twoToThe(exponent: Node): Node {
  return reinterpreted(shiftedLeft(plus(exponent, like(exponent, EXPONENT_BIAS)), FRACTION_BITS), Type.F32);
}

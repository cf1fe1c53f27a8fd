// Operations on one component. Every scalar travels as the f64 of its value, and NaN means "do not fold".

import { ConstantFault } from '../../shared/constant-faults';
import { Op } from '../../shared/ops';
import { isFloat, isInteger, Type } from '../../shared/types';
import { abstractOperation, approximated } from './abstract-integers';
import { fault, isDemanded, outOfRange } from './faults';
import { convertWidth, hasOtherWidth, isDouble } from './other-widths';

const HALF_MAX: f64 = 65504.0;
const HALF_MIN_EXPONENT: i32 = -14;

export function powerOfTwo(exponent: i32): f64 {
  return reinterpret<f64>((<i64>(exponent + 1023)) << 52);
}

/** The exponent of a normal number's leading bit. */
export function exponentOf(value: f64): i32 {
  return <i32>((reinterpret<u64>(value) >> 52) & 0x7ff) - 1023;
}

/** To nearest, ties to even. Overflow gives NaN, which no later step can make finite again. */
export function roundTo(scalar: Type, value: f64): f64 {
  let rounded = scalar === Type.F32 ? <f64>(<f32>value) : value;
  if (scalar === Type.F16) {
    const step = powerOfTwo(max(exponentOf(value), HALF_MIN_EXPONENT) - 10);
    rounded = nearest(value / step) * step;
    // A GPU may round a little more than the largest either way.
    if (abs(isDemanded() ? rounded : value) > HALF_MAX) rounded = Infinity;
  }
  return isFinite(rounded) ? rounded : outOfRange(scalar, value);
}

/** A conversion may not round down into range (WGSL, "Floating Point Conversion"). */
export function narrowedTo(scalar: Type, value: f64): f64 {
  const largest = scalar === Type.F16 ? HALF_MAX : scalar === Type.F32 ? <f64>f32.MAX_VALUE : Infinity;
  return isDemanded() && abs(value) > largest ? outOfRange(scalar, value) : roundTo(scalar, value);
}

/** The power of two that `frexp` takes out. */
export function frexpExponent(value: f64): i32 {
  if (value === 0) return 0;
  return abs(value) < f64.MIN_NORMAL_VALUE ? exponentOf(value * powerOfTwo(64)) - 63 : exponentOf(value) + 1;
}

/** A GPU may flush a subnormal to zero at any step, and a literal of one may not survive. */
export function mayBeFlushed(scalar: Type, value: f64): bool {
  const least = scalar === Type.F16 ? HALF_MIN_EXPONENT : isDouble(scalar) ? -1022 : -126;
  return !isDemanded() && value !== 0 && exponentOf(value) < least;
}

export function bitsOfInteger(value: f64): i32 {
  return <i32>(<i64>value);
}

export function integerOfBits(scalar: Type, bits: i32): f64 {
  return scalar === Type.U32 ? <f64>(<u32>bits) : <f64>bits;
}

export function convert(to: Type, from: Type, component: f64): f64 {
  if (to === from) return component;
  const changesWidth = hasOtherWidth(to) || hasOtherWidth(from);
  const value = changesWidth ? convertWidth(to, from, component) : approximated(from, component);
  if (changesWidth && isInteger(to)) return value;
  if (to === Type.Bool) return value !== 0 ? 1 : 0;
  if (isFloat(to)) return narrowedTo(to, value);
  const low = to === Type.I32 ? <f64>i32.MIN_VALUE : 0;
  const high = low + <f64>u32.MAX_VALUE;
  if (from === Type.AbstractInt && (value < low || value > high)) return outOfRange(to, value);
  if (!isFloat(from)) return integerOfBits(to, bitsOfInteger(value));
  // A float stops at the last integer that its own type holds, and an f32 has 24 bits.
  return trunc(min(max(value, low), from === Type.F32 ? high + 1 - (high + 1) * powerOfTwo(-24) : high));
}

export function compare(op: Op, a: f64, b: f64): bool {
  if (op === Op.Equal) return a === b;
  if (op === Op.NotEqual) return a !== b;
  if (op === Op.Less) return a < b;
  if (op === Op.LessEqual) return a <= b;
  return op === Op.Greater ? a > b : a >= b;
}

/** Sums and products wrap, but in a constant expression these may not. */
function overflows(op: Op, scalar: Type, x: f64, y: f64): bool {
  if (op === Op.Div || op === Op.Rem) return x === i32.MIN_VALUE && y === -1;
  if (op !== Op.ShiftLeft) return false;
  const exact = x * powerOfTwo(<i32>y);
  return integerOfBits(scalar, bitsOfInteger(exact)) !== exact;
}

/** For bools too. */
export function integerOperation(op: Op, scalar: Type, x: f64, y: f64, z: f64, w: f64): f64 {
  if (scalar === Type.AbstractInt) return abstractOperation(op, x, y, z);
  if (isDemanded() && overflows(op, scalar, x, y)) return outOfRange(scalar, Infinity);
  if (op === Op.Min) return min(x, y);
  if (op === Op.Max) return max(x, y);
  if (op === Op.Clamp) return min(max(x, y), z);
  const a = bitsOfInteger(x);
  const b = bitsOfInteger(y);
  const signed = scalar === Type.I32;
  let bits: i32;
  switch (op) {
    case Op.Add:
      bits = a + b;
      break;
    case Op.Sub:
      bits = a - b;
      break;
    case Op.Mul:
      bits = a * b;
      break;
    case Op.Div:
      bits = b === 0 ? a : <i32>(<i64>x / <i64>y);
      break;
    case Op.Rem:
      bits = b === 0 ? 0 : <i32>(<i64>x % <i64>y);
      break;
    case Op.And:
      bits = a & b;
      break;
    case Op.Or:
      bits = a | b;
      break;
    case Op.Xor:
      bits = a ^ b;
      break;
    case Op.ShiftLeft:
      bits = a << b;
      break;
    case Op.ShiftRight:
      bits = signed ? a >> b : a >>> b;
      break;
    case Op.Negate:
      bits = -a;
      break;
    case Op.Not:
      bits = scalar === Type.Bool ? a ^ 1 : ~a;
      break;
    case Op.Abs:
      bits = x < 0 ? -a : a;
      break;
    case Op.Sign:
      bits = i32(x > 0) - i32(x < 0);
      break;
    case Op.CountLeadingZeros:
      bits = clz(a);
      break;
    case Op.CountTrailingZeros:
      bits = ctz(a);
      break;
    case Op.CountOneBits:
      bits = popcnt(a);
      break;
    case Op.FirstLeadingBit:
      bits = 31 - clz(x < 0 ? ~a : a);
      break;
    case Op.FirstTrailingBit:
      bits = a === 0 ? -1 : ctz(a);
      break;
    case Op.ReverseBits:
      bits = 0;
      for (let bit = 0; bit < 32; bit++) bits |= ((a >>> bit) & 1) << (31 - bit);
      break;
    case Op.ExtractBits:
      bits = extractBits(a, <i32>min(y, 32), <i32>min(z, 32 - min(y, 32)), signed);
      break;
    case Op.InsertBits:
      bits = insertBits(a, b, <i32>min(z, 32), <i32>min(w, 32 - min(z, 32)));
      break;
    default:
      return NaN;
  }
  return integerOfBits(scalar, bits);
}

export function extractBits(bits: i32, offset: i32, count: i32, signed: bool): i32 {
  if (count === 0) return 0;
  const top = bits << (32 - offset - count);
  return signed ? top >> (32 - count) : top >>> (32 - count);
}

function insertBits(bits: i32, inserted: i32, offset: i32, count: i32): i32 {
  if (count === 0) return bits;
  const mask = (-1 >>> (32 - count)) << offset;
  return (bits & ~mask) | ((inserted << offset) & mask);
}

export function floatOperation(op: Op, scalar: Type, a: f64, b: f64, c: f64): f64 {
  return roundTo(scalar, unrounded(op, scalar, a, b, c));
}

/** Where WGSL defines an operation by a formula, each step of it is rounded, as on a GPU. */
function unrounded(op: Op, scalar: Type, a: f64, b: f64, c: f64): f64 {
  switch (op) {
    case Op.Add:
      return a + b;
    case Op.Sub:
      return a - b;
    case Op.Mul:
      return a * b;
    case Op.Div:
    case Op.Rem:
    case Op.Mod:
      return b === 0 ? fault(ConstantFault.DivisionByZero) : op === Op.Div ? a / b : remainder(op, scalar, a, b);
    case Op.Min:
      return min(a, b);
    case Op.Max:
      return max(a, b);
    case Op.Negate:
      return -a;
    case Op.Abs:
      return abs(a);
    case Op.Sign:
      return a === 0 ? 0 : copysign(1.0, a);
    case Op.Saturate:
      return min(max(a, 0), 1);
    case Op.Floor:
      return floor(a);
    case Op.Ceil:
      return ceil(a);
    case Op.Round:
      return nearest(a);
    case Op.Trunc:
      return trunc(a);
    case Op.Fract:
      return a - floor(a);
    case Op.Degrees:
      return a * (180 / NativeMath.PI);
    case Op.Radians:
      return a * (NativeMath.PI / 180);
    case Op.QuantizeToF16:
      return mayBeFlushed(Type.F16, a) ? NaN : narrowedTo(Type.F16, a);
    case Op.ModfFraction:
      return a - trunc(a);
    case Op.FrexpFraction:
      return NativeMath.scalbn(a, -frexpExponent(a));
    case Op.Step:
      return a <= b ? 1 : 0;
    case Op.Clamp:
      return b > c ? NaN : min(max(a, b), c);
    case Op.Fma:
      return roundTo(scalar, a * b) + c;
    case Op.Mix:
      return roundTo(scalar, a * roundTo(scalar, 1 - c)) + roundTo(scalar, b * c);
    case Op.Smoothstep: {
      const t = min(max(roundTo(scalar, roundTo(scalar, c - a) / roundTo(scalar, b - a)), 0), 1);
      return roundTo(scalar, t * t) * roundTo(scalar, 3 - 2 * t);
    }
    case Op.Ldexp:
      // A GPU may work out the power of two by itself, in the same type.
      return isDemanded() || abs(b) < (scalar === Type.F16 ? 15 : 127) ? NativeMath.scalbn(a, <i32>b) : NaN;
  }
  return transcendental(op, a, b);
}

/**
 * Some GPUs give the exact remainder and some follow the formula, so it folds only where no step rounds. A constant
 * expression follows the formula, and takes the steps of an f16 as f32, so that its quotient cannot overflow.
 */
function remainder(op: Op, scalar: Type, a: f64, b: f64): f64 {
  const steps = isDemanded() && scalar === Type.F16 ? Type.F32 : scalar;
  const quotient = wholePart(op, roundTo(steps, a / b));
  const product = roundTo(steps, b * quotient);
  const isExact = quotient === wholePart(op, a / b) && abs(quotient) < powerOfTwo(24) && product === b * quotient;
  // The steps of an f64 are rounded here too, so they cannot show that.
  return (isExact && !isDouble(scalar)) || isDemanded() ? a - product : NaN;
}

function wholePart(op: Op, quotient: f64): f64 {
  return op === Op.Rem ? trunc(quotient) : floor(quotient);
}

function transcendental(op: Op, a: f64, b: f64): f64 {
  switch (op) {
    case Op.Sqrt:
      return sqrt(a);
    case Op.InverseSqrt:
      return 1 / sqrt(a);
    case Op.Exp:
      return Math.exp(a);
    case Op.Exp2:
      return Math.pow(2, a);
    case Op.Log:
      return Math.log(a);
    case Op.Log2:
      return Math.log2(a);
    case Op.Pow:
      return a < 0 || (a === 0 && b <= 0) ? NaN : Math.pow(a, b);
    case Op.Sin:
      return Math.sin(a);
    case Op.Cos:
      return Math.cos(a);
    case Op.Tan:
      return Math.tan(a);
    case Op.Asin:
      return Math.asin(a);
    case Op.Acos:
      return Math.acos(a);
    case Op.Atan:
      return Math.atan(a);
    case Op.Atan2:
      // On the axes the answer turns on the sign of a zero, or is left to the GPU.
      return !isDemanded() && (b === 0 || (a === 0 && b < 0)) ? NaN : Math.atan2(a, b);
    case Op.Sinh:
      return Math.sinh(a);
    case Op.Cosh:
      return Math.cosh(a);
    case Op.Tanh:
      return Math.tanh(a);
    case Op.Asinh:
      return Math.asinh(a);
    case Op.Acosh:
      return Math.acosh(a);
    case Op.Atanh:
      return Math.atanh(a);
  }
  return NaN;
}

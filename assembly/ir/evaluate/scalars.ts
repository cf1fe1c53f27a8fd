// Operations on one component. Every scalar travels as the f64 of its value, and NaN means "do not fold".
import { Op } from '../../shared/ops';
import { Type } from '../../shared/types';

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
  if (scalar === Type.F32) return isFinite(<f32>value) ? <f64>(<f32>value) : NaN;
  if (!(abs(value) <= HALF_MAX)) return NaN;
  const step = powerOfTwo(max(exponentOf(value), HALF_MIN_EXPONENT) - 10);
  return nearest(value / step) * step;
}

/** A GPU may flush these to zero at any step, and a literal of one may not survive. */
export function isSubnormal(scalar: Type, value: f64): bool {
  return value !== 0 && exponentOf(value) < (scalar === Type.F16 ? HALF_MIN_EXPONENT : -126);
}

export function bitsOfInteger(value: f64): i32 {
  return <i32>(<i64>value);
}

export function integerOfBits(scalar: Type, bits: i32): f64 {
  return scalar === Type.U32 ? <f64>(<u32>bits) : <f64>bits;
}

export function convert(to: Type, from: Type, value: f64): f64 {
  if (to === Type.Bool) return value !== 0 ? 1 : 0;
  if (to === Type.F32 || to === Type.F16) return roundTo(to, value);
  if (from !== Type.F32 && from !== Type.F16) return integerOfBits(to, bitsOfInteger(value));
  // The limits are the integers nearest to the type's own that an f32 holds.
  return to === Type.I32
    ? trunc(min(max(value, -2147483648.0), 2147483520.0))
    : trunc(min(max(value, 0.0), 4294967040.0));
}

export function compare(op: Op, a: f64, b: f64): bool {
  if (op === Op.Equal) return a === b;
  if (op === Op.NotEqual) return a !== b;
  if (op === Op.Less) return a < b;
  if (op === Op.LessEqual) return a <= b;
  return op === Op.Greater ? a > b : a >= b;
}

/** For bools too. */
export function integerOperation(op: Op, scalar: Type, x: f64, y: f64, z: f64, w: f64): f64 {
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
      return a / b;
    case Op.Rem:
      return remainder(scalar, a, b, trunc(roundTo(scalar, a / b)), trunc(a / b));
    case Op.Mod:
      return remainder(scalar, a, b, floor(roundTo(scalar, a / b)), floor(a / b));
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
      return a * (180 / Math.PI);
    case Op.Radians:
      return a * (Math.PI / 180);
    case Op.QuantizeToF16:
      return isSubnormal(Type.F16, a) ? NaN : roundTo(Type.F16, a);
    case Op.ModfFraction:
      return a - trunc(a);
    case Op.FrexpFraction:
      return a === 0 ? a : a / powerOfTwo(exponentOf(a) + 1);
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
      return abs(b) < (scalar === Type.F16 ? 15 : 127) ? a * powerOfTwo(<i32>b) : NaN;
  }
  return transcendental(op, a, b);
}

/** Some GPUs give the exact remainder and some follow the formula, so it folds only where no step rounds. */
function remainder(scalar: Type, a: f64, b: f64, quotient: f64, exactQuotient: f64): f64 {
  const isExact =
    quotient === exactQuotient && abs(quotient) < 16777216.0 && roundTo(scalar, b * quotient) === b * quotient;
  return isExact ? a - b * quotient : NaN;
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
      return b === 0 || (a === 0 && b < 0) ? NaN : Math.atan2(a, b);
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

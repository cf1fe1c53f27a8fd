// The operations that work on one component at a time.
import { Op } from '../../../assembly/shared/ops';
import { isFloat, Type } from '../../../assembly/shared/types';
import { OP_NAMES } from '../../../src/ir/enum-names';
import { SCALAR_NAMES } from '../../../src/ir/type-names';
import { exponentOf, roundToEven } from './half';
import { convertScalar, fault, fit, fitFloat, type Scalar } from './value';

/** `type` is that of the first operand. The result still has to be fitted to its own type. */
export function evaluateScalar(op: Op, type: Type, a: Scalar, b: Scalar, c: Scalar, d: Scalar): Scalar {
  switch (op) {
    case Op.Select:
      return c ? b : a;
    case Op.Equal:
      return +(a === b);
    case Op.NotEqual:
      return +(a !== b);
    case Op.Less:
      return +(a < b);
    case Op.LessEqual:
      return +(a <= b);
    case Op.Greater:
      return +(a > b);
    case Op.GreaterEqual:
      return +(a >= b);
    case Op.Min:
      return b < a ? b : a;
    case Op.Max:
      return a < b ? b : a;
    case Op.Clamp:
      return a < b ? b : c < a ? c : a;
    case Op.Negate:
      return -a;
  }
  if (isFloat(type)) return evaluateFloat(op, type, a as number, Number(b), c as number);
  if (type === Type.Bool && op === Op.Not) return +!a;
  return evaluateInteger(op, type, BigInt(a), BigInt(b), c, d);
}

/** Exact, so that one routine serves 32 and 64 bits. */
function evaluateInteger(op: Op, type: Type, a: bigint, b: bigint, c: Scalar, d: Scalar): Scalar {
  switch (op) {
    case Op.Add:
      return a + b;
    case Op.Sub:
      return a - b;
    case Op.Mul:
      return a * b;
    case Op.Div:
      return exactly(type, a / b);
    case Op.Rem:
      return a - b * exactly(type, a / b);
    case Op.And:
      return a & b;
    case Op.Or:
      return a | b;
    case Op.Xor:
      return a ^ b;
    case Op.Not:
      return ~a;
    case Op.ShiftLeft:
      return exactly(type, a << (b < 64n ? b : 64n));
    case Op.ShiftRight:
      return a >> b;
    case Op.Abs:
      return BigInt.asIntN(64, a < 0n ? -a : a);
    case Op.Sign:
      return a < 0n ? -1n : BigInt(a > 0n);
    case Op.ExtractBits:
      return (type === Type.I32 ? BigInt.asIntN : BigInt.asUintN)(Number(c), a >> b);
    case Op.InsertBits: {
      const mask = ((1n << BigInt(d)) - 1n) << BigInt(c);
      return (a & ~mask) | ((b << BigInt(c)) & mask);
    }
    default:
      return evaluateBits(op, Number(a));
  }
}

function exactly(type: Type, value: bigint): bigint {
  return BigInt(fit(type, value)) === value ? value : fault(`the result is outside the range of ${SCALAR_NAMES[type]}`);
}

function evaluateBits(op: Op, word: number): number {
  const digits = [...(word >>> 0).toString(2).padStart(32, '0')].reverse();
  switch (op) {
    case Op.CountLeadingZeros:
      return Math.clz32(word);
    case Op.CountTrailingZeros:
      return word ? digits.indexOf('1') : 32;
    case Op.CountOneBits:
      return digits.filter((digit) => digit === '1').length;
    case Op.FirstLeadingBit:
      return digits.lastIndexOf(word < 0 ? '0' : '1');
    case Op.FirstTrailingBit:
      return digits.indexOf('1');
    default:
      return Number.parseInt(digits.join(''), 2);
  }
}

const saturate = (value: number): number => Math.min(Math.max(value, 0), 1);

/** In two steps, since the power of two alone may overflow where the product does not. */
export function scaleByPowerOfTwo(value: number, exponent: number): number {
  const half = Math.trunc(exponent / 2);
  return value === 0 ? value : value * 2 ** half * 2 ** (exponent - half);
}

const frexpExponent = (value: number): number => (value === 0 ? 0 : exponentOf(value) + 1);

function evaluateFloat(op: Op, type: Type, a: number, b: number, c: number): number {
  switch (op) {
    case Op.Add:
      return a + b;
    case Op.Sub:
      return a - b;
    case Op.Mul:
      return a * b;
    case Op.Div:
    case Op.Rem:
    case Op.Mod: {
      if (b === 0) fault('division by zero');
      if (op === Op.Div) return a / b;
      // Rounded at each step, as a GPU does: the exact remainder of 1.0 and 0.1 is nearly 0.1, and not 0.
      // The steps of an f16 are f32, so that its quotient cannot overflow.
      const steps = type === Type.F16 ? Type.F32 : type;
      return a - fitFloat(steps, b * (op === Op.Rem ? Math.trunc : Math.floor)(fitFloat(steps, a / b)));
    }
    case Op.Saturate:
      return saturate(a);
    case Op.Round:
      return roundToEven(a);
    case Op.Fract:
      return a - Math.floor(a);
    case Op.Degrees:
      return a * (180 / Math.PI);
    case Op.Radians:
      return a * (Math.PI / 180);
    case Op.QuantizeToF16:
      return convertScalar(a, type, Type.F16) as number;
    case Op.ModfFraction:
      return a - Math.trunc(a);
    case Op.FrexpFraction:
      return scaleByPowerOfTwo(a, -frexpExponent(a));
    case Op.FrexpExponent:
      return frexpExponent(a);
    case Op.IsNan:
    case Op.IsInf:
      return 0;
    case Op.InverseSqrt:
      return 1 / Math.sqrt(a);
    case Op.Exp2:
      return 2 ** a;
    case Op.Pow:
      return a < 0 || (a === 0 && b <= 0) ? fault(`${a} to the power ${b} is not defined`) : a ** b;
    case Op.Atan2:
      return Math.atan2(a, b);
    case Op.Step:
      return +(a <= b);
    case Op.Fma:
      return fitFloat(type, a * b) + c;
    case Op.Smoothstep: {
      const t = saturate(fitFloat(type, fitFloat(type, c - a) / fitFloat(type, b - a)));
      return t * t * (3 - 2 * t);
    }
    case Op.Mix:
      return fitFloat(type, a * fitFloat(type, 1 - c)) + fitFloat(type, b * c);
    case Op.Ldexp:
      return scaleByPowerOfTwo(a, b);
    default:
      // The rest have their namesakes in `Math`.
      return Math[OP_NAMES[op] as 'sin'](a);
  }
}

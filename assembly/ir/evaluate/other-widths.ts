// Operations on integers of 8, 16 and 64 bits. One of 64 travels through the evaluator as an abstract integer does.

import { ConstantFault } from '../../shared/constant-faults';
import { Op } from '../../shared/ops';
import { isFloat, isInteger, isSigned, scalarBytes, Type } from '../../shared/types';
import { carried, integerIn } from './abstract-integers';
import { fault } from './faults';

export function hasOtherWidth(scalar: Type): bool {
  return !isDefined(WEB_ONLY) && scalar >= Type.I8 && scalar <= Type.U64;
}

export function isLong(scalar: Type): bool {
  return !isDefined(WEB_ONLY) && (scalar === Type.I64 || scalar === Type.U64);
}

export function isDouble(scalar: Type): bool {
  return !isDefined(WEB_ONLY) && scalar === Type.F64;
}

/** Of a bool or an integer of any width, with its sign extended. */
export function bitsOfComponent(scalar: Type, component: f64): i64 {
  return isLong(scalar) ? integerIn(component) : <i64>component;
}

/** The integer whose bits are the lowest of these. */
export function componentOfBits(scalar: Type, bits: i64): f64 {
  if (isLong(scalar)) return carried(bits);
  const excess = 64 - 8 * scalarBytes(scalar);
  return <f64>(isSigned(scalar) ? (bits << excess) >> excess : (bits << excess) >>> excess);
}

/** -1, 0 or 1, as the first is below, equal to or above the second. */
export function orderAmong(scalar: Type, x: f64, y: f64): i32 {
  const bias = scalar === Type.U64 ? i64.MIN_VALUE : 0;
  const a = bitsOfComponent(scalar, x) ^ bias;
  const b = bitsOfComponent(scalar, y) ^ bias;
  return i32(a > b) - i32(a < b);
}

/** Where either type has another width. A float that is still to be rounded to an f16 comes back as an f64. */
export function convertWidth(to: Type, from: Type, component: f64): f64 {
  if (isFloat(from)) {
    const whole = trunc(component);
    const range = Math.pow(2, 8 * scalarBytes(to) - i32(isSigned(to)));
    if (whole >= range || whole < (isSigned(to) ? -range : 0)) return fault(ConstantFault.OutOfRange, to, component);
    return componentOfBits(to, whole < 0 ? <i64>whole : <i64>(<u64>whole));
  }
  const bits = bitsOfComponent(from, component);
  if (isInteger(to)) return componentOfBits(to, bits);
  // Straight to an f32, since rounding twice may give another number.
  if (from === Type.U64) return to === Type.F32 ? <f64>(<f32>(<u64>bits)) : <f64>(<u64>bits);
  return to === Type.F32 ? <f64>(<f32>bits) : <f64>bits;
}

/** A shift's count is a `u32`. */
export function operationOfWidth(op: Op, scalar: Type, x: f64, y: f64, z: f64): f64 {
  if (op === Op.Min || op === Op.Max) return orderAmong(scalar, x, y) < 0 === (op === Op.Min) ? x : y;
  if (op === Op.Clamp) return operationOfWidth(Op.Min, scalar, operationOfWidth(Op.Max, scalar, x, y, 0), z, 0);
  const a = bitsOfComponent(scalar, x);
  const isShift = op === Op.ShiftLeft || op === Op.ShiftRight;
  const b = isShift ? <i64>y & (8 * scalarBytes(scalar) - 1) : bitsOfComponent(scalar, y);
  const signed = isSigned(scalar);
  let bits: i64;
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
      bits = b === 0 ? a : !signed ? <i64>(<u64>a / <u64>b) : b === -1 ? -a : a / b;
      break;
    case Op.Rem:
      bits = b === 0 ? 0 : signed ? a % b : <i64>(<u64>a % <u64>b);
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
      bits = ~a;
      break;
    case Op.Abs:
      bits = signed && a < 0 ? -a : a;
      break;
    case Op.Sign:
      bits = i32(a > 0) - i32(a < 0);
      break;
    default:
      return fault(ConstantFault.NotANumber, scalar);
  }
  return componentOfBits(scalar, bits);
}

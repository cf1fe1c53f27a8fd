// Operations on WGSL's abstract integers, which have 64 bits and may not overflow. No f64 holds them all, so one
// travels through the evaluator as the f64 that has its bits.

import { ConstantFault } from '../../shared/constant-faults';
import { Op } from '../../shared/ops';
import { Type } from '../../shared/types';
import { fault, outOfRange } from './faults';

export function carried(integer: i64): f64 {
  return reinterpret<f64>(integer);
}

export function integerIn(carrier: f64): i64 {
  return reinterpret<i64>(carrier);
}

/** The nearest f64 to a component of any type. */
export function approximated(scalar: Type, component: f64): f64 {
  return scalar === Type.AbstractInt ? <f64>integerIn(component) : component;
}

/** -1, 0 or 1, as the first is below, equal to or above the second. */
export function orderOf(x: f64, y: f64): f64 {
  return i32(integerIn(x) > integerIn(y)) - i32(integerIn(x) < integerIn(y));
}

/** A shift's count is a `u32`. */
export function abstractOperation(op: Op, x: f64, y: f64, z: f64): f64 {
  const a = integerIn(x);
  const b = integerIn(y);
  switch (op) {
    case Op.Add:
      return unlessOverflowed(a + b, ((a ^ (a + b)) & (b ^ (a + b))) < 0);
    case Op.Sub:
      return unlessOverflowed(a - b, ((a ^ b) & (a ^ (a - b))) < 0);
    case Op.Negate:
      return unlessOverflowed(-a, a === i64.MIN_VALUE);
    case Op.Mul:
      return unlessOverflowed(a * b, a === -1 ? b === i64.MIN_VALUE : a !== 0 && (a * b) / a !== b);
    case Op.Div:
    case Op.Rem:
      if (b === 0) return fault(ConstantFault.DivisionByZero);
      if (a === i64.MIN_VALUE && b === -1) return unlessOverflowed(0, true);
      return carried(op === Op.Div ? a / b : a % b);
    case Op.ShiftLeft:
      return unlessOverflowed(a << (<i64>y), y >= 64 ? a !== 0 : (a << (<i64>y)) >> <i64>y !== a);
    case Op.ShiftRight:
      return carried(a >> <i64>min(y, 63));
    case Op.And:
      return carried(a & b);
    case Op.Or:
      return carried(a | b);
    case Op.Xor:
      return carried(a ^ b);
    case Op.Not:
      return carried(~a);
    case Op.Abs:
      return carried(a < 0 ? -a : a);
    case Op.Sign:
      return carried(<i64>orderOf(x, 0));
    case Op.Min:
      return b < a ? y : x;
    case Op.Max:
      return a < b ? y : x;
    default:
      assert(op === Op.Clamp);
      return a < b ? y : integerIn(z) < a ? z : x;
  }
}

function unlessOverflowed(result: i64, hasOverflowed: bool): f64 {
  return hasOverflowed ? outOfRange(Type.AbstractInt, Infinity) : carried(result);
}

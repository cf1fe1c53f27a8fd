// Constant values, and the conversions between them. A value does not know its type: the caller keeps that beside it.

import { isFloat, scalarOf, Type } from '../../../assembly/shared/types';
import { SCALAR_NAMES } from '../../../src/ir/type-names';
import { HALF_MAX, roundToHalf } from './half';

/** An abstract integer is a bigint, and a bool is 0 or 1. */
export type Scalar = number | bigint;
/** A composite lists its elements, and a matrix its columns. */
export type Value = Scalar | readonly Value[];

/** Thrown where an operation has no constant result. It is no `Error`, since the caller always catches it. */
export class ConstantFault {
  constructor(readonly message: string) {}
}

export function fault(message: string): never {
  throw new ConstantFault(message);
}

export const FLOAT_MAX = (2 - 2 ** -23) * 2 ** 127;

export const isComposite = (value: Value): value is readonly Value[] => typeof value === 'object';

/** A component of a vector, or the scalar that stands for all of them. */
export const laneOf = (value: Value, lane: number): Value => (isComposite(value) ? value[lane] : value);

export const lanes = (value: Value): readonly Scalar[] => (isComposite(value) ? (value as Scalar[]) : [value]);

function outOfRange(value: Scalar, type: Type): never {
  if (Number.isNaN(value)) fault('the result is not a number');
  const subject = Number.isFinite(Number(value)) ? value : 'the result';
  return fault(`${subject} is outside the range of ${SCALAR_NAMES[type]}`);
}

/** Rounds an operation's exact result to a float type. */
export function fitFloat(type: Type, value: number): number {
  const rounded = type === Type.F32 ? Math.fround(value) : type === Type.F16 ? roundToHalf(value) : value;
  return Number.isFinite(rounded) ? rounded : outOfRange(value, type);
}

/** Makes an operation's result a value of the type. Concrete integers wrap; nothing else may overflow. */
export function fit(type: Type, value: Scalar): Scalar {
  if (type === Type.AbstractInt) return BigInt.asIntN(64, value as bigint) === value ? value : outOfRange(value, type);
  if (isFloat(type)) return fitFloat(type, value as number);
  const word = typeof value === 'bigint' ? Number(BigInt.asIntN(32, value)) : value;
  return type === Type.U32 ? word >>> 0 : word | 0;
}

export function convertScalar(value: Scalar, from: Type, to: Type): Scalar {
  if (from === to) return value;
  const number = Number(value);
  if (to === Type.Bool) return number === 0 ? 0 : 1;
  if (isFloat(to)) {
    const largest = to === Type.F32 ? FLOAT_MAX : to === Type.F16 ? HALF_MAX : Number.MAX_VALUE;
    return Math.abs(number) > largest ? outOfRange(value, to) : fitFloat(to, number);
  }
  const low = to === Type.I32 ? -(2 ** 31) : 0;
  const high = low + 2 ** 32 - 1;
  if (from === Type.AbstractInt && (number < low || number > high)) outOfRange(value, to);
  if (!isFloat(from)) return fit(to, number);
  // A float saturates at the last integer that its own type can hold.
  const top = from === Type.F32 ? high + 1 - (high + 1) / 2 ** 24 : high;
  return fit(to, Math.min(Math.max(number, low), top));
}

/** Converts each scalar of a scalar, vector or matrix. */
export function convert(value: Value, from: Type, to: Type): Value {
  if (isComposite(value)) return value.map((element) => convert(element, from, to));
  return convertScalar(value, scalarOf(from), scalarOf(to));
}

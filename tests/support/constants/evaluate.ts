// A second evaluator, with exact integers, that the core's is held to. Where the same operation at run time would wrap
// a shift, divide by zero or leave the finite floats, it throws a `ConstantFault`.

import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isInteger, isMatrix, isVector, lanesOf, scalarOf, Type } from '../../../assembly/shared/types';
import { listOf } from '../../../src/ir/lists';
import { swizzleLane } from '../../../src/ir/node';
import { evaluateGeometry } from './geometry';
import { bitcast, evaluatePacking } from './packing';
import { evaluateScalar } from './scalar';
import { convert, fault, fit, isComposite, laneOf, lanes, type Scalar, type Value } from './value';

/** Takes any pure operation on scalars, vectors and matrices, and `Construct` of anything. */
export function evaluate(
  op: Op,
  type: Type,
  operandTypes: readonly Type[],
  operands: readonly Value[],
  immediate = 0,
): Value {
  const [first] = operands;
  switch (op) {
    case Op.Construct:
      return construct(type, operands);
    case Op.Splat:
      return new Array(lanesOf(type)).fill(first);
    case Op.Extract:
      return laneOf(first, immediate);
    case Op.Swizzle:
      return listOf(lanesOf(type), (lane) => laneOf(first, swizzleLane(immediate, lane)));
    case Op.Convert:
      return convert(first, operandTypes[0], type);
    case Op.Bitcast:
      return bitcast(first, operandTypes[0], type);
    case Op.All:
      return +lanes(first).every(Boolean);
    case Op.Any:
      return +lanes(first).some(Boolean);
  }
  if (has(op, Trait.ByComponent)) {
    checkOperands(op, operandTypes[0], operands);
    return byComponent(op, scalarOf(type), scalarOf(operandTypes[0]), first, operands[1], operands[2], operands[3]);
  }
  const isPacking = has(op, Trait.Packing) || op === Op.Dot4I8Packed || op === Op.Dot4U8Packed;
  return isPacking ? evaluatePacking(op, operands) : evaluateGeometry(op, operandTypes, operands);
}

/** A matrix may also be given as all its scalars. */
function construct(type: Type, parts: readonly Value[]): Value {
  if (isVector(type)) return parts.some(isComposite) ? ([] as Value[]).concat(...parts) : parts;
  if (!isMatrix(type) || isComposite(parts[0])) return parts;
  const rows = lanesOf(type);
  return listOf(parts.length / rows, (column) => parts.slice(column * rows, (column + 1) * rows));
}

function byComponent(op: Op, result: Type, operand: Type, a: Value, b: Value = 0, c: Value = 0, d: Value = 0): Value {
  const shape = isComposite(a) ? a : b;
  if (isComposite(shape)) {
    return shape.map((_, i) =>
      byComponent(op, result, operand, laneOf(a, i), laneOf(b, i), laneOf(c, i), laneOf(d, i)),
    );
  }
  const value = evaluateScalar(op, operand, a as Scalar, shape, c as Scalar, d as Scalar);
  return fit(result, result === Type.AbstractInt ? BigInt(value) : value);
}

/** The faults that some operands cause whatever the others are. `type` is that of the first; unknown ones are absent. */
export function checkOperands(op: Op, type: Type, operands: readonly (Value | undefined)[]): void {
  const scalar = scalarOf(type);
  switch (op) {
    case Op.Div:
    case Op.Rem:
      if (isInteger(type) && some(operands[1], 0, (divisor) => !divisor)) fault('division by zero');
      break;
    case Op.ShiftLeft:
    case Op.ShiftRight:
      if (scalar !== Type.AbstractInt && some(operands[1], 0, (count) => count > 31)) {
        fault('the shift count must be less than 32');
      }
      break;
    case Op.Clamp:
      if (some(operands[1], operands[2], (low, high) => low > high)) fault('the low bound is above the high bound');
      break;
    case Op.Smoothstep:
      if (some(operands[0], operands[1], (low, high) => low === high)) fault('the two edges are equal');
      break;
    case Op.ExtractBits:
    case Op.InsertBits:
      if (some(operands.at(-2), operands.at(-1), (offset, count) => Number(offset) + Number(count) > 32)) {
        fault('the offset and count reach past bit 32');
      }
      break;
    case Op.Ldexp: {
      const largest = scalar === Type.F16 ? 16 : scalar === Type.F32 ? 128 : 1024;
      if (some(operands[1], 0, (exponent) => exponent > largest)) fault(`the exponent must be at most ${largest}`);
    }
  }
}

/** Whether both values are known, and some pair of their components passes the test. */
function some(a: Value | undefined, b: Value | undefined, test: (a: Scalar, b: Scalar) => boolean): boolean {
  return a !== undefined && b !== undefined && lanes(a).some((x, i) => test(x, laneOf(b, i) as Scalar));
}

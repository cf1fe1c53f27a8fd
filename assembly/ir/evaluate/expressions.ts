// Constant expressions, for the readers. A value is a constant node, and may have an abstract type. Where the same
// operation at run time would wrap a shift, divide by zero or leave the finite floats, there is no value, and
// `lastFault` in faults.ts says why.

import { ConstantFault } from '../../shared/constant-faults';
import { Op } from '../../shared/ops';
import { columnOf, columnsOf, isInteger, isMatrix, isVector, lanesOf, scalarOf, Type } from '../../shared/types';
import { composite, elements } from '../constants';
import { NONE, Node, operand, operandCount, opOf, typeOf } from '../nodes';
import { resultOf } from '.';
import { approximated, orderOf } from './abstract-integers';
import { beginEvaluation, endEvaluation, fault, lastFault } from './faults';
import { isLong } from './other-widths';
import { narrowedTo } from './scalars';
import { scalarWithValue, valueOfScalar } from './values';

/** Any pure operation on scalars, vectors and matrices but `Op.Construct`. Gives `NONE` for a fault. */
export function constantOf(
  op: Op,
  type: Type,
  a: Node,
  b: Node = NONE,
  c: Node = NONE,
  d: Node = NONE,
  immediate: i32 = 0,
): Node {
  if (faultsAnyway(op, typeOf(a), a, b, c, d)) return NONE;
  beginEvaluation(true);
  const result = resultOf(op, type, immediate, a, b, c, d);
  endEvaluation();
  return result;
}

/** A scalar with the nearest value that a float type has, or `NONE` if the number is outside its range. */
export function floatConstant(type: Type, value: f64): Node {
  beginEvaluation(true);
  const rounded = narrowedTo(type, value);
  endEvaluation();
  return isNaN(rounded) ? NONE : scalarWithValue(type, rounded);
}

/** One component of a vector, or the scalar that stands for them all, as the nearest f64. */
export function componentValue(constant: Node, lane: i32 = 0): f64 {
  return approximated(scalarOf(typeOf(constant)), componentOf(constant, lane));
}

function componentOf(constant: Node, lane: i32): f64 {
  return valueOfScalar(opOf(constant) === Op.Const ? constant : operand(constant, lane));
}

/** A composite of the topmost `count` of `elements`. A vector may have vectors among them, and a matrix all its scalars. */
export function constructed(type: Type, count: i32): Node {
  const base = elements.length - count;
  if (isVector(type) && count < lanesOf(type)) {
    for (let i = base; i < base + count; i++) {
      const part = elements[i];
      if (opOf(part) === Op.Const) elements.push(part);
      else for (let lane = 0; lane < operandCount(part); lane++) elements.push(operand(part, lane));
    }
  } else if (isMatrix(type) && count > columnsOf(type)) {
    for (let column = base; column < base + count; column += lanesOf(type)) {
      elements.append(elements, column, column + lanesOf(type));
      elements.push(composite(columnOf(type)));
    }
  }
  const result = composite(type);
  elements.length = base;
  return result;
}

/** Whether `faultsAnyway` has anything to check. */
export function canFaultAnyway(op: Op): bool {
  switch (op) {
    case Op.Div:
    case Op.Rem:
    case Op.ShiftLeft:
    case Op.ShiftRight:
    case Op.Clamp:
    case Op.Smoothstep:
    case Op.ExtractBits:
    case Op.InsertBits:
    case Op.Ldexp:
      return true;
  }
  return false;
}

/** Whether some operands cause a fault whatever the others are. `type` is that of the first, and unknown ones are `NONE`. */
export function faultsAnyway(op: Op, type: Type, a: Node, b: Node, c: Node, d: Node): bool {
  beginEvaluation(false);
  const scalar = scalarOf(type);
  const lanes = max(lanesOf(type), b === NONE ? 1 : lanesOf(typeOf(b)));
  for (let lane = 0; lane < lanes; lane++) {
    switch (op) {
      case Op.Div:
      case Op.Rem:
        if (isInteger(type) && known(b, lane) === 0) fault(ConstantFault.DivisionByZero);
        break;
      case Op.ShiftLeft:
      case Op.ShiftRight:
        if (scalar !== Type.AbstractInt && known(b, lane) >= (isLong(scalar) ? 64 : 32))
          fault(ConstantFault.ShiftCount);
        break;
      case Op.Clamp:
        if (b !== NONE && c !== NONE && isAbove(scalar, componentOf(b, lane), componentOf(c, lane)))
          fault(ConstantFault.CrossedBounds);
        break;
      case Op.Smoothstep:
        if (known(a, lane) === known(b, lane)) fault(ConstantFault.EqualEdges);
        break;
      case Op.ExtractBits:
      case Op.InsertBits:
        if (known(c, 0) + known(op === Op.ExtractBits ? b : d, 0) > 32) fault(ConstantFault.FieldPastEnd);
        break;
      case Op.Ldexp: {
        const largest = scalar === Type.F16 ? 16 : scalar === Type.F32 ? 128 : 1024;
        if (known(b, lane) > largest) fault(ConstantFault.Exponent, scalar, largest);
        break;
      }
      default:
        return false;
    }
  }
  return lastFault() !== ConstantFault.None;
}

/** NaN, which passes no test, for an operand that is not known. */
function known(constant: Node, lane: i32): f64 {
  return constant === NONE ? NaN : componentValue(constant, lane);
}

function isAbove(scalar: Type, a: f64, b: f64): bool {
  return scalar === Type.AbstractInt ? orderOf(a, b) > 0 : a > b;
}

// The operands and result of an evaluation, as flat runs of components. A matrix goes by columns.

import { ConstantFault } from '../../shared/constant-faults';
import { Op } from '../../shared/ops';
import { columnsOf, isAbstract, isFloat, isScalar, lanesOf, scalarOf, Type } from '../../shared/types';
import { bitsOf, composite, elements, wideConstant } from '../constants';
import { immediateOf, NONE, Node, operand, operandCount, opOf, typeOf } from '../nodes';
import { countOf, elementOf } from '../type-table';
import { lastFault, outOfRange } from './faults';
import { componentOfBits, hasOtherWidth, isDouble, isLong } from './other-widths';
import { bitsOfInteger, integerOfBits, mayBeFlushed } from './scalars';

export const MAX_OPERANDS: i32 = 4;
/** The slot after the operands'. */
export const RESULT: i32 = MAX_OPERANDS;

const components = memory.data(5 * 16 * 8);

export function get(slot: i32, index: i32): f64 {
  if (!ASC_NO_ASSERT) assert(<u32>slot <= <u32>RESULT && <u32>index < 16);
  return load<f64>(components + (((slot << 4) + index) << 3));
}

export function put(slot: i32, index: i32, value: f64): void {
  if (!ASC_NO_ASSERT) assert(<u32>slot <= <u32>RESULT && <u32>index < 16);
  store<f64>(components + (((slot << 4) + index) << 3), value);
}

export function componentCount(type: Type): i32 {
  return lanesOf(type) * columnsOf(type);
}

function fillsComponent(scalar: Type): bool {
  return isAbstract(scalar) || isLong(scalar) || isDouble(scalar);
}

/** An integer of 64 bits gives the f64 that carries it. */
export function valueOfScalar(constant: Node): f64 {
  const type = typeOf(constant);
  if (fillsComponent(type)) return reinterpret<f64>(bitsOf(constant));
  if (hasOtherWidth(type)) return componentOfBits(type, immediateOf(constant));
  return isFloat(type) ? <f64>reinterpret<f32>(immediateOf(constant)) : integerOfBits(type, immediateOf(constant));
}

/** The inverse of `valueOfScalar`. A float has been rounded to its type. */
export function scalarWithValue(type: Type, value: f64): Node {
  if (fillsComponent(type)) return wideConstant(type, reinterpret<i64>(value));
  return wideConstant(type, isFloat(type) ? reinterpret<i32>(<f32>value) : bitsOfInteger(value));
}

/** A scalar is repeated, so that it stands for a vector or matrix of so many components. */
export function loadSlot(slot: i32, constant: Node, count: i32): void {
  if (constant === NONE) return;
  const loaded = loadComponents(slot, 0, constant);
  if (loaded === 1) for (let i = 1; i < count; i++) put(slot, i, get(slot, 0));
}

function loadComponents(slot: i32, index: i32, constant: Node): i32 {
  if (opOf(constant) === Op.Const) put(slot, index++, valueOfScalar(constant));
  else for (let i = 0; i < operandCount(constant); i++) index = loadComponents(slot, index, operand(constant, i));
  return index;
}

/** The result as a constant, or `NONE` if a component is one that no literal gives for sure. */
export function resultAs(type: Type): Node {
  const scalar = scalarOf(type);
  for (let i = 0; scalar !== Type.AbstractInt && !isLong(scalar) && i < componentCount(type); i++) {
    const value = get(RESULT, i);
    if (!isFinite(value)) outOfRange(scalar, value);
    else if (isFloat(scalar) && mayBeFlushed(scalar, value)) return NONE;
  }
  return lastFault() === ConstantFault.None ? constantFrom(0, type) : NONE;
}

function constantFrom(index: i32, type: Type): Node {
  if (isScalar(type)) return scalarWithValue(type, get(RESULT, index));
  const element = elementOf(type);
  for (let i = 0; i < countOf(type); i++) elements.push(constantFrom(index + i * lanesOf(element), element));
  return composite(type);
}

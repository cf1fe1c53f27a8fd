// The operands and result of an evaluation, as flat runs of components. A matrix goes by columns.

import { Op } from '../../shared/ops';
import { columnsOf, isFloat, isScalar, lanesOf, scalarOf, Type } from '../../shared/types';
import { composite, elements, scalarConstant } from '../constants';
import { immediateOf, NONE, Node, operand, operandCount, opOf, typeOf } from '../nodes';
import { countOf, elementOf } from '../type-table';
import { bitsOfInteger, integerOfBits, isSubnormal } from './scalars';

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

export function valueOfScalar(constant: Node): f64 {
  const type = typeOf(constant);
  return isFloat(type) ? <f64>reinterpret<f32>(immediateOf(constant)) : integerOfBits(type, immediateOf(constant));
}

/** A scalar fills its whole slot, so that it stands for any vector of it. */
export function loadSlot(slot: i32, constant: Node): void {
  if (opOf(constant) === Op.Const) for (let i = 0; i < 16; i++) put(slot, i, valueOfScalar(constant));
  else loadComponents(slot, 0, constant);
}

function loadComponents(slot: i32, index: i32, constant: Node): i32 {
  if (opOf(constant) === Op.Const) put(slot, index++, valueOfScalar(constant));
  for (let i = 0; i < operandCount(constant); i++) index = loadComponents(slot, index, operand(constant, i));
  return index;
}

/** The result as a constant, or `NONE` if a component is one that no literal gives for sure. */
export function resultAs(type: Type): Node {
  for (let i = 0; i < componentCount(type); i++) {
    const value = get(RESULT, i);
    if (!isFinite(value) || (isFloat(type) && isSubnormal(scalarOf(type), value))) return NONE;
  }
  return constantFrom(0, type);
}

function constantFrom(index: i32, type: Type): Node {
  if (isScalar(type)) {
    const value = get(RESULT, index);
    return scalarConstant(type, isFloat(type) ? reinterpret<i32>(<f32>value) : bitsOfInteger(value));
  }
  const element = elementOf(type);
  for (let i = 0; i < countOf(type); i++) elements.push(constantFrom(index + i * lanesOf(element), element));
  return composite(type);
}

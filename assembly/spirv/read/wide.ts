// Integer operations that give two words: the low and the high one of a product, or a sum and its carry or borrow.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { filled } from '../../ir/constants';
import { Node, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { isInteger, scalarBytes, Type, withScalar } from '../../shared/types';
import { demand, expect } from './binary';
import { pairOf } from './composites';
import { emitConvert, emitTyped } from './emit';
import { valueAs, valueAt } from './values';

export function computeWide(code: Spv, first: i32): Node {
  const given = typeOf(valueAt(first));
  expect(isInteger(given));
  demand(scalarBytes(given) === 4, Message.Opcode, code);
  const a = valueAs(first, withScalar(given, Type.U32));
  const b = valueAs(first + 1, typeOf(a));
  if (code === Spv.ISubBorrow) return pairOf(emitTyped(Op.Sub, a, b), oneIfLess(a, b));
  if (code === Spv.IAddCarry) {
    const sum = emitTyped(Op.Add, a, b);
    return pairOf(sum, oneIfLess(sum, a));
  }
  // Long multiplication, with digits of 16 bits.
  const middle = multiplyAdd(high(a), low(b), high(emitTyped(Op.Mul, low(a), low(b))));
  const carried = high(multiplyAdd(low(a), high(b), low(middle)));
  let upper = emitTyped(Op.Add, multiplyAdd(high(a), high(b), high(middle)), carried);
  if (code === Spv.SMulExtended) upper = withoutExcess(withoutExcess(upper, a, b), b, a);
  return pairOf(emitTyped(Op.Mul, a, b), upper);
}

function oneIfLess(a: Node, b: Node): Node {
  return emitConvert(emitTyped(Op.Less, a, b), Type.U32);
}

function withNumber(op: Op, value: Node, number: i32): Node {
  return emitTyped(op, value, filled(typeOf(value), number));
}

function low(value: Node): Node {
  return withNumber(Op.And, value, 0xffff);
}

function high(value: Node): Node {
  return withNumber(Op.ShiftRight, value, 16);
}

function multiplyAdd(a: Node, b: Node, c: Node): Node {
  return emitTyped(Op.Add, emitTyped(Op.Mul, a, b), c);
}

/** Read as unsigned, a negative factor is 2^32 too large, which adds the other factor to the high word. */
function withoutExcess(upper: Node, factor: Node, other: Node): Node {
  return emitTyped(Op.Sub, upper, emitTyped(Op.Mul, withNumber(Op.ShiftRight, factor, 31), other));
}

// The operations that see a value as bits.

import { Op } from '../../../assembly/shared/ops';
import { isScalar, scalarOf, Type } from '../../../assembly/shared/types';
import { listOf } from '../../../src/ir/lists';
import { bitsToFloat } from '../../../src/ir/node';
import { floatToBits } from '../ir/bits';
import { bitsToHalf, halfToBits } from './half';
import { convertScalar, fit, lanes, type Value } from './value';

/** Fields of equal width in one word, the first lowest. */
function pack(fields: readonly number[]): number {
  const width = 32 / fields.length;
  return fields.reduce((word, field, i) => word | ((field & (2 ** width - 1)) << (i * width)), 0) >>> 0;
}

function unpack(word: number, count: number, signed: boolean): number[] {
  const width = 32 / count;
  const raised = listOf(count, (i) => word << (32 - (i + 1) * width));
  return raised.map((field) => (signed ? field >> (32 - width) : field >>> (32 - width)));
}

export function bitcast(value: Value, from: Type, to: Type): Value {
  if (from === to) return value;
  const scalar = scalarOf(to);
  let words = lanes(value).map(Number);
  if (scalarOf(from) === Type.F32) words = words.map(floatToBits);
  if (scalarOf(from) === Type.F16) {
    const halves = words.map(halfToBits);
    words = halves.flatMap((low, i) => (i % 2 ? [] : pack([low, halves[i + 1]])));
  }
  if (scalar === Type.F32) words = words.map(bitsToFloat);
  if (scalar === Type.F16) words = words.flatMap((word) => unpack(word, 2, false).map(bitsToHalf));
  const result = words.map((word) => fit(scalar, word));
  return isScalar(to) ? result[0] : result;
}

export function evaluatePacking(op: Op, operands: readonly Value[]): Value {
  const fields = lanes(operands[0]) as number[];
  const [word] = fields;
  const clamped = (low: number, high: number) => fields.map((x) => Math.min(Math.max(x, low), high));
  const packNormalised = (low: number, scale: number) =>
    pack(clamped(low, 1).map((x) => Math.floor(Math.fround(0.5 + Math.fround(scale * x)))));
  const unpackNormalised = (count: number, signed: boolean, scale: number) =>
    unpack(word, count, signed).map((x) => Math.fround(Math.max(x / scale, -1)));

  switch (op) {
    case Op.Pack4x8snorm:
      return packNormalised(-1, 127);
    case Op.Pack4x8unorm:
      return packNormalised(0, 255);
    case Op.Pack2x16snorm:
      return packNormalised(-1, 32767);
    case Op.Pack2x16unorm:
      return packNormalised(0, 65535);
    case Op.Pack4xI8:
    case Op.Pack4xU8:
      return pack(fields);
    case Op.Pack4xI8Clamp:
      return pack(clamped(-128, 127));
    case Op.Pack4xU8Clamp:
      return pack(clamped(0, 255));
    case Op.Pack2x16float:
      return pack(fields.map((x) => halfToBits(convertScalar(x, Type.F32, Type.F16) as number)));
    case Op.Unpack4x8snorm:
      return unpackNormalised(4, true, 127);
    case Op.Unpack4x8unorm:
      return unpackNormalised(4, false, 255);
    case Op.Unpack2x16snorm:
      return unpackNormalised(2, true, 32767);
    case Op.Unpack2x16unorm:
      return unpackNormalised(2, false, 65535);
    case Op.Unpack4xI8:
    case Op.Unpack4xU8:
      return unpack(word, 4, op === Op.Unpack4xI8);
    case Op.Unpack2x16float:
      return unpack(word, 2, false).map((bits) => fit(Type.F32, bitsToHalf(bits)));
    default: {
      const [a, b] = operands.map((operand) => unpack(operand as number, 4, op === Op.Dot4I8Packed));
      return a.reduce((sum, x, i) => sum + x * b[i], 0);
    }
  }
}

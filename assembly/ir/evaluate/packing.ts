// Operations that see values as bits. Each reads the operand slots and fills the result.
import { has, Op, Trait } from '../../shared/ops';
import { isVector, lanesOf, scalarBytes, scalarOf, Type } from '../../shared/types';
import { approximated } from './abstract-integers';
import { isDemanded } from './faults';
import { componentOfBits, hasOtherWidth, isDouble, isLong } from './other-widths';
import {
  bitsOfInteger,
  exponentOf,
  extractBits,
  integerOfBits,
  mayBeFlushed,
  narrowedTo,
  powerOfTwo,
  roundTo,
} from './scalars';
import { get, put, RESULT } from './values';

/** Returns whether it knows the opcode and the result is certain. */
export function evaluatePacking(op: Op, type: Type, first: Type): bool {
  if (op === Op.Bitcast) return bitcast(type, first);
  if (op === Op.Dot4U8Packed || op === Op.Dot4I8Packed) {
    let sum = 0;
    for (let i = 0; i < 4; i++) sum += field(0, i, 8, type === Type.I32) * field(1, i, 8, type === Type.I32);
    put(RESULT, 0, sum);
    return true;
  }
  if (!has(op, Trait.Packing)) return false;
  if (isVector(first)) return pack(op, lanesOf(first));
  for (let i = 0; i < lanesOf(type); i++) put(RESULT, i, unpack(op, i, 32 / lanesOf(type)));
  return true;
}

function field(slot: i32, index: i32, width: i32, signed: bool): i32 {
  return extractBits(bitsOfInteger(get(slot, 0)), index * width, width, signed);
}

function pack(op: Op, lanes: i32): bool {
  const width = 32 / lanes;
  const mask = (1 << width) - 1;
  let bits = 0;
  for (let i = 0; i < lanes; i++) {
    const packed = packField(op, get(0, i), mask);
    if (isNaN(packed)) return false;
    bits |= (bitsOfInteger(packed) & mask) << (i * width);
  }
  put(RESULT, 0, <u32>bits);
  return true;
}

function packField(op: Op, value: f64, mask: i32): f64 {
  switch (op) {
    case Op.Pack4x8snorm:
    case Op.Pack2x16snorm:
      return roundUnlessTied(<f64>(mask >> 1) * min(max(value, -1), 1));
    case Op.Pack4x8unorm:
    case Op.Pack2x16unorm:
      return roundUnlessTied(<f64>mask * min(max(value, 0), 1));
    case Op.Pack4xI8Clamp:
      return min(max(value, -128), 127);
    case Op.Pack4xU8Clamp:
      return min(value, 255);
    case Op.Pack2x16float: {
      const half = narrowedTo(Type.F16, value);
      return isNaN(half) || (half !== value && !isDemanded()) || mayBeFlushed(Type.F16, value) ? NaN : bitsOfHalf(half);
    }
  }
  return value;
}

/** GPUs differ on which way a half goes. WGSL's formula has it go up. */
function roundUnlessTied(value: f64): f64 {
  const product = roundTo(Type.F32, value);
  if (isDemanded()) return floor(roundTo(Type.F32, product + 0.5));
  return product - floor(product) === 0.5 ? NaN : nearest(product);
}

function unpack(op: Op, index: i32, width: i32): f64 {
  const mask = (1 << width) - 1;
  switch (op) {
    case Op.Unpack4x8snorm:
    case Op.Unpack2x16snorm:
      return roundTo(Type.F32, max(<f64>field(0, index, width, true) / (mask >> 1), -1));
    case Op.Unpack4x8unorm:
    case Op.Unpack2x16unorm:
      return roundTo(Type.F32, <f64>field(0, index, width, false) / mask);
    case Op.Unpack2x16float:
      return halfOfBits(field(0, index, width, false));
  }
  return field(0, index, width, op === Op.Unpack4xI8);
}

export function bitsOfHalf(value: f64): i32 {
  const sign = (<i32>(reinterpret<u64>(value) >> 63)) << 15;
  const exponent = max(exponentOf(value), -14);
  return sign | (((exponent + 14) << 10) + <i32>(abs(value) / powerOfTwo(exponent - 10)));
}

/** NaN for an infinity too, and for a subnormal that may be flushed. */
export function halfOfBits(bits: i32): f64 {
  const exponent = (bits >> 10) & 31;
  const magnitude = <f64>((bits & 1023) | (exponent === 0 ? 0 : 1024)) * powerOfTwo(max(exponent, 1) - 25);
  if (exponent === 31 || mayBeFlushed(Type.F16, magnitude)) return NaN;
  return bits & 0x8000 ? -magnitude : magnitude;
}

/** Room for the largest vector. */
const bytes = memory.data(40);

function rawBitsOf(scalar: Type, component: f64): i64 {
  if (scalar === Type.F16) return bitsOfHalf(component);
  if (scalar === Type.F32) return reinterpret<i32>(<f32>component);
  return isLong(scalar) || isDouble(scalar) ? reinterpret<i64>(component) : <i64>approximated(scalar, component);
}

function valueOfRawBits(scalar: Type, bits: i64): f64 {
  if (scalar === Type.F16) return halfOfBits(<i32>bits);
  if (scalar === Type.F32) return <f64>reinterpret<f32>(<i32>bits);
  if (isDouble(scalar)) return reinterpret<f64>(bits);
  return hasOtherWidth(scalar) ? componentOfBits(scalar, bits) : integerOfBits(scalar, <i32>bits);
}

function bitcast(type: Type, first: Type): bool {
  const to = scalarOf(type);
  const from = scalarOf(first);
  // Each store reaches past its component, and the next one covers that.
  for (let i = 0; i < lanesOf(first); i++) store<i64>(bytes + i * scalarBytes(from), rawBitsOf(from, get(0, i)));
  for (let i = 0; i < lanesOf(type); i++)
    put(RESULT, i, to === from ? get(0, i) : valueOfRawBits(to, load<i64>(bytes + i * scalarBytes(to))));
  return true;
}

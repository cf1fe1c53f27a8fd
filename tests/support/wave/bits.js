// Words as numbers, and the bit operations that both ALUs have.
import { Part } from '../../../assembly/amd/shared/opcodes';
import { bitsToHalf, halfToBits, roundToHalf } from '../constants/half';

const floats = new Float32Array(1);
const words = new Int32Array(floats.buffer);

/** Programs run with f32 denormals flushed, and f16 denormals kept. */
const flushed = (bits) => (bits & 0x7f800000 ? bits : bits & 0x80000000);

export function toFloat(bits) {
  words[0] = flushed(bits);
  return floats[0];
}

export function fromFloat(value) {
  floats[0] = value;
  return flushed(words[0]);
}

export const toHalf = (bits) => bitsToHalf(bits & 0xffff);

export function fromHalf(value) {
  if (Number.isNaN(value)) return 0x7e00;
  return Math.abs(value) >= 65520 ? (value < 0 ? 0xfc00 : 0x7c00) : halfToBits(roundToHalf(value));
}

/** Rounds towards zero. */
export function truncatedHalf(value) {
  const bits = fromHalf(value);
  return Math.abs(toHalf(bits)) > Math.abs(value) ? bits - 1 : bits;
}

export const toDouble = (halves) => new Float64Array(Int32Array.from(halves).buffer)[0];
export const fromDouble = (value) => [...new Int32Array(Float64Array.of(value).buffer)];

export const long = ([low, high]) => (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
export const pair = (value) => [0n, 32n].map((shift) => Number(BigInt.asIntN(32, value >> shift)));

export const partAt = ({ parts = 0 }, operand) => (operand < 4 ? (parts >> (4 * operand)) & 15 : Part.Whole);

export function partOf(word, part) {
  const which = part & ~Part.Signed;
  if (which === Part.Whole) return word;
  const [width, index] = which < Part.Byte0 ? [16, which - Part.Low] : [8, which - Part.Byte0];
  return (part & Part.Signed ? signedField : unsignedField)(word, width * index, width);
}

export const countOnes = (a) => (a >>> 0).toString(2).replaceAll('0', '').length;
export const reverse = (a) => Number.parseInt([...(a >>> 0).toString(2).padStart(32, '0')].reverse().join(''), 2);
export const lowestOne = (a) => 31 - Math.clz32(a & -a);
export const leadingZeros = (a) => (a === 0 ? -1 : Math.clz32(a));
export const leadingSigns = (a) => leadingZeros(a ^ (a >> 31));
export const highProduct = (a, b) => Number((BigInt(a) * BigInt(b)) >> 32n);

export const unsignedField = (a, offset, width) => (width >= 32 ? a >>> offset : (a >>> offset) & (2 ** width - 1));

export function signedField(a, offset, width) {
  if (width === 0) return 0;
  return width >= 32 ? a >> offset : ((a >> offset) << (32 - width)) >> (32 - width);
}

/** A name with `n` before it is the negation, which NaN passes. */
export const RELATIONS = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lg: (a, b) => a < b || a > b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

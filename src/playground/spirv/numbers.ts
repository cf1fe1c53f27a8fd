// Literal numbers, as `spirv-as` reads them.
import { shortestDecimal } from '../decimal';

export interface NumberType {
  /** `encoded` is a float that is not IEEE's, such as `bfloat16`. */
  kind: 'int' | 'uint' | 'float' | 'encoded';
  bits: number;
}

const FRACTION_BITS: Record<number, number | undefined> = { 16: 10, 32: 23, 64: 52 };

/** A word as it is. */
export const rawWord = (word: number): string => `!0x${word.toString(16).padStart(8, '0')}`;

/** The low word comes first. */
export function spellNumber(words: Uint32Array, { kind, bits }: NumberType): string {
  const value = BigInt(words[0]) | (BigInt(words[1] ?? 0) << 32n);
  if (kind === 'uint') return `${value}`;
  if (kind === 'int') return `${BigInt.asIntN(Math.min(bits, 64), value)}`;
  const fractionBits = kind === 'float' ? FRACTION_BITS[bits] : undefined;
  return fractionBits ? spellFloat(value, bits, fractionBits) : Array.from(words, rawWord).join(' ');
}

function spellFloat(value: bigint, bits: number, fractionBits: number): string {
  const bias = 2 ** (bits - fractionBits - 2) - 1;
  const sign = (value >> BigInt(bits - 1)) & 1n ? '-' : '';
  const exponent = Number(BigInt.asUintN(bits - 1, value) >> BigInt(fractionBits));
  const fraction = Number(BigInt.asUintN(fractionBits, value)) / 2 ** fractionBits;
  // Infinity and NaN have no other spelling than the exponent past the last.
  if (exponent > 2 * bias) return `${sign}0x${(1 + fraction).toString(16)}p+${bias + 1}`;
  const magnitude = (exponent > 0 ? 1 + fraction : fraction) * 2 ** (Math.max(exponent, 1) - bias);
  // `spirv-as` rounds a half towards zero, so only all of its digits give it back.
  return sign + (bits === 16 ? `${magnitude}` : shortestDecimal(magnitude, bits));
}

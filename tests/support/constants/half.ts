// IEEE 754 binary16, held in ordinary numbers.

export const HALF_MAX = 65504;

export function roundToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

const scratch = new DataView(new ArrayBuffer(8));

/** The floor of log2 |value|, exactly, for a value that is not zero. */
export function exponentOf(value: number): number {
  scratch.setFloat64(0, value);
  const biased = (scratch.getUint16(0) >> 4) & 0x7ff;
  return biased === 0 && value !== 0 ? exponentOf(value * 2 ** 64) - 64 : biased - 1023;
}

const halfExponent = (value: number): number => Math.max(exponentOf(value), -14);

/** The nearest f16, or an infinity. */
export function roundToHalf(value: number): number {
  const unit = 2 ** (halfExponent(value) - 10);
  const rounded = roundToEven(Math.abs(value) / unit) * unit;
  return Math.sign(value) * (rounded > HALF_MAX ? Infinity : rounded);
}

/** Takes a finite f16. */
export function halfToBits(half: number): number {
  const exponent = halfExponent(half);
  const sign = half < 0 || Object.is(half, -0) ? 0x8000 : 0;
  return sign | (((exponent + 14) << 10) + Math.abs(half) * 2 ** (10 - exponent));
}

export function bitsToHalf(bits: number): number {
  const biased = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits & 0x8000 ? -1 : 1;
  if (biased === 31) return fraction ? NaN : sign * Infinity;
  return sign * (biased ? (1024 + fraction) * 2 ** (biased - 25) : fraction * 2 ** -24);
}

const LARGEST_F32 = 3.4028234663852886e38;
const NUDGE = 2 ** -50;

/** Some compilers round twice, through an f64. They agree with the rest unless that lands between two f32s. */
const readsAs = (decimal: number, value: number): boolean =>
  Math.fround(decimal * (1 - NUDGE)) === value &&
  Math.fround(decimal * (1 + NUDGE)) === value &&
  decimal <= LARGEST_F32;

/** The decimal with the fewest digits that every compiler reads as the size of this f32. */
function shortestDecimal(value: number): number {
  const size = Math.abs(value);
  // Here the powers of ten are exact, and arithmetic is many times faster than `toPrecision`.
  if (size === 0 || (size > 1e-9 && size <= 2 ** 24)) {
    for (let scale = 1; scale < 1e22; scale *= 10) {
      const decimal = Math.round(size * scale) / scale;
      if (readsAs(decimal, size)) return decimal;
    }
  }
  for (let digits = 1; ; digits++) {
    const decimal = Number(size.toPrecision(digits));
    if (readsAs(decimal, size)) return decimal;
  }
}

const signOf = (value: number): string => (value < 0 || Object.is(value, -0) ? '-' : '');

/** As a person writes it, with a point or an exponent: `1.0`, `0.25`, `1e-7`. */
export function readableFloat(value: number): string {
  const size = shortestDecimal(value);
  const text = size >= 1e9 || (size > 0 && size < 1e-4) ? size.toExponential().replace('+', '') : `${size}`;
  return signOf(value) + (/[.e]/.test(text) ? text : `${text}.0`);
}

/** In the fewest characters: `1.`, `.25`, `15e-8`. Where an integer may stand for the float, `1`. */
export function compactFloat(value: number, mayBeInteger: boolean): string {
  const size = shortestDecimal(value);
  let plain = size < 1 && size >= 1e-6 ? `${size}`.slice(1) : `${size}`;
  if (Number.isInteger(size) && (!mayBeInteger || size > 2 ** 24 || Object.is(value, -0))) plain += '.';
  if (size === 0 || (size >= 0.001 && size < 100)) return signOf(value) + plain;
  const [mantissa, exponent] = size.toExponential().split('e');
  const digits = mantissa.replace('.', '');
  const scientific = `${digits}e${Number(exponent) - digits.length + 1}`;
  return signOf(value) + (scientific.length < plain.length || plain.includes('e') ? scientific : plain);
}

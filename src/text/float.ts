const LARGEST_F32 = 3.4028234663852886e38;
const NUDGE = 2 ** -50;

/** The decimal with the fewest digits that every compiler reads as this f32. */
export function shortestDecimal(value: number): number {
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 24) return value;
  // Any decimal of up to six digits survives the trip through an f32, so six digits also find the shorter ones.
  for (let digits = Math.abs(value) < 2 ** -126 ? 1 : 6; ; digits++) {
    const decimal = Number(value.toPrecision(digits));
    // Some compilers round twice, through an f64. They agree with the rest unless that lands between two f32s.
    const isClear = Math.fround(decimal * (1 - NUDGE)) === value && Math.fround(decimal * (1 + NUDGE)) === value;
    if (isClear && Math.abs(decimal) <= LARGEST_F32) return decimal;
  }
}

const signOf = (value: number): string => (value < 0 || Object.is(value, -0) ? '-' : '');

/** As a person writes it, with a point or an exponent: `1.0`, `0.25`, `1e-7`. */
export function readableFloat(value: number): string {
  const size = Math.abs(shortestDecimal(value));
  const text = size >= 1e9 || (size > 0 && size < 1e-4) ? size.toExponential().replace('+', '') : `${size}`;
  return signOf(value) + (/[.e]/.test(text) ? text : `${text}.0`);
}

/** In the fewest characters: `1.`, `.25`, `15e-8`. Where an integer may stand for the float, `1`. */
export function compactFloat(value: number, mayBeInteger: boolean): string {
  const size = Math.abs(shortestDecimal(value));
  let plain = `${size}`.replace(/^0\./, '.');
  if (Number.isInteger(size)) {
    if (!mayBeInteger || size > 2 ** 24 || Object.is(value, -0)) plain += '.';
    if (size < 100) return signOf(value) + plain;
  }
  const [mantissa, exponent] = size.toExponential().split('e');
  const digits = mantissa.replace('.', '');
  const scientific = `${digits}e${Number(exponent) - digits.length + 1}`;
  return signOf(value) + (scientific.length < plain.length || plain.includes('e') ? scientific : plain);
}

/** The nearest float of 16 bits, but for overflow. Its exponent stops at -14, and it has ten bits after the point. */
function toHalf(value: number): number {
  const unit = 2 ** (Math.max(-14, Math.floor(Math.log2(Math.abs(value)))) - 10);
  const units = value / unit;
  return unit * (Math.abs(units % 1) === 0.5 ? 2 * Math.round(units / 2) : Math.round(units));
}

/** The fewest digits that give this float again: 0.6, and not 0.6000000238418579. */
export function shortestDecimal(value: number, bits: number): string {
  if (Object.is(value, -0)) return '-0';
  const round = bits === 16 ? toHalf : bits === 32 ? Math.fround : Number;
  // A whole number keeps its digits.
  for (let digits = 1; digits <= 9 && !Number.isSafeInteger(value); digits++) {
    const short = Number(value.toPrecision(digits));
    if (round(short) === value) return `${short}`;
  }
  return `${value}`;
}

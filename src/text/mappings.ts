// The `mappings` of a source map: each number as its step from the last in that field, in base64 digits of five bits.

/** A column of the output, then a source, its line and column, and perhaps a name. All count from 0. */
export type Segment = number[];

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const CONTINUES = 32;

export function encodeMappings(lines: readonly Segment[][]): string {
  const last = [0, 0, 0, 0, 0];
  const encodeField = (value: number, field: number): string => {
    const step = value - last[field];
    last[field] = value;
    let rest = 2 * Math.abs(step) + Number(step < 0);
    let text = '';
    for (; rest >= CONTINUES; rest >>>= 5) text += DIGITS[CONTINUES | (rest % CONTINUES)];
    return text + DIGITS[rest];
  };
  const encodeLine = (segments: Segment[]): string => {
    last[0] = 0;
    return segments.map((segment) => segment.map(encodeField).join('')).join();
  };
  return lines.map(encodeLine).join(';');
}

export function decodeMappings(mappings: string): Segment[][] {
  const last = [0, 0, 0, 0, 0];
  const decodeField = (digits: string, field: number): number => {
    const bits = [...digits].reduceRight((high, digit) => high * CONTINUES + (DIGITS.indexOf(digit) % CONTINUES), 0);
    last[field] += bits & 1 ? -(bits >>> 1) : bits >>> 1;
    return last[field];
  };
  return mappings.split(';').map((line) => {
    last[0] = 0;
    return (line.match(/[^,]+/g) ?? []).map((segment) => (segment.match(/[g-z\d+/]*[A-Za-f]/g) ?? []).map(decodeField));
  });
}

import type { TypeInfo } from '../../entries';

export type Scalar = `f${16 | 32 | 64}` | `${'i' | 'u'}${8 | 16 | 32 | 64}` | 'bool';

/** A scalar, a vector or a matrix. A vector has one column. */
export interface Numbers {
  scalar: Scalar;
  columns: number;
  rows: number;
}

const SUFFIXES: Record<string, Scalar> = { f: 'f32', h: 'f16', i: 'i32', u: 'u32' };

export const bytesOf = (scalar: Scalar): number => (scalar === 'bool' ? 4 : Number(scalar.slice(1)) / 8);

export function numbersOf({ name }: TypeInfo): Numbers {
  const [, columns = '1', rows = '1', suffix, scalar] =
    /^(?:(?:vec|mat(\d)x)(\d)|atomic)?(?:([fhiu])$|<?(\w+)>?$)/.exec(name) ?? [];
  return { scalar: SUFFIXES[suffix] ?? scalar, columns: Number(columns), rows: Number(rows) };
}

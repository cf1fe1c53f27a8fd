import { Type } from '../../../assembly/shared/types';

export interface Literal {
  /** `Void` for a double. */
  type: Type;
  value: number;
  hasSuffix: boolean;
}

const INTEGER = /^(0[0-7]*|0x[\da-f]+|[1-9]\d*)(u?)$/i;
const FLOAT = /^((?:\d+\.\d*|\.\d+|\d+(?=e))(?:e[+-]?\d+)?)(l?f)?$/i;

/** Undefined if the text is no number, or an integer of more than 32 bits. */
export function parseLiteral(text: string): Literal | undefined {
  const float = FLOAT.exec(text);
  if (float) {
    const type = float[2]?.length === 2 ? Type.Void : Type.F32;
    return { type, value: Math.fround(Number(float[1])), hasSuffix: float[2] !== undefined };
  }
  const [, digits, suffix] = INTEGER.exec(text) ?? [];
  const value = /^0\d/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
  if (!(value < 2 ** 32)) return undefined;
  return suffix ? { type: Type.U32, value, hasSuffix: true } : { type: Type.I32, value: value | 0, hasSuffix: false };
}

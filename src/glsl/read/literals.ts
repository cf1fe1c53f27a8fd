import { Type } from '../../../assembly/shared/types';

export class Literal {
  constructor(
    /** `Void` for a double. */
    readonly type: Type,
    readonly value: number,
    readonly hasSuffix = false,
  ) {}
}

const PLAIN_FLOAT = /^\d+\.\d*$/;
const PLAIN_INTEGER = /^(?:0|[1-9]\d{0,8})$/;
const INTEGER = /^(0[0-7]*|0x[\da-f]+|[1-9]\d*)(u?)$/i;
const FLOAT = /^((?:\d+\.\d*|\.\d+|\d+(?=e))(?:e[+-]?\d+)?)(l?f)?$/i;

/** Undefined if the text is no number, or an integer of more than 32 bits. */
export function parseLiteral(text: string): Literal | undefined {
  // Most are plain, and a pattern that captures nothing is much quicker.
  if (PLAIN_FLOAT.test(text)) return new Literal(Type.F32, Math.fround(Number(text)));
  if (PLAIN_INTEGER.test(text)) return new Literal(Type.I32, Number(text));
  const float = FLOAT.exec(text);
  if (float) {
    const type = float[2]?.length === 2 ? Type.Void : Type.F32;
    return new Literal(type, Math.fround(Number(float[1])), float[2] !== undefined);
  }
  const [, digits, suffix] = INTEGER.exec(text) ?? [];
  const value = /^0\d/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
  if (!(value < 2 ** 32)) return undefined;
  return suffix ? new Literal(Type.U32, value, true) : new Literal(Type.I32, value | 0);
}

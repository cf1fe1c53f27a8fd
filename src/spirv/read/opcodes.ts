// The writer's tables, read the other way.
import type { Op } from '../../../assembly/shared/ops';
import { isFloat, isInteger, scalarOf, Type } from '../../../assembly/shared/types';
import type { ByScalar } from '../tables';

/** An operation, and the scalars that an opcode does it for. `F32` stands for any float. */
export interface Meaning {
  op: Op;
  scalars: Type[];
}

const SCALARS = [Type.F32, Type.I32, Type.U32, Type.Bool];

export function meaningOf(op: Op, codes: ByScalar<number>, code: number): Meaning {
  // A table's last entry goes for the kinds that it leaves out, but a float's for no integer and an integer's for no bool.
  const kinds = SCALARS.slice(0, codes.length === 2 ? 3 : codes.length);
  return { op, scalars: kinds.filter((_, i) => codes[Math.min(i, codes.length - 1)] === code) };
}

/** Indexed by opcode. */
export function invert(table: Partial<Record<Op, ByScalar<number>>>): (Meaning | undefined)[] {
  const meanings: Meaning[] = [];
  for (const [op, codes] of Object.entries(table))
    for (const code of codes) if (code !== 0) meanings[code] = meaningOf(Number(op), codes, code);
  return meanings;
}

/** The scalar type in which the opcode works on an operand of this type, or `Void` if it cannot. */
export function scalarFor({ scalars }: Meaning, type: Type): Type {
  if (scalars.includes(isFloat(type) ? Type.F32 : scalarOf(type))) return scalarOf(type);
  return (isInteger(type) && scalars.find(isInteger)) || Type.Void;
}

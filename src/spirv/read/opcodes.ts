// The SPIR-V column of operations.table, read the other way.
import { Op } from '../../../assembly/shared/ops';
import { isFloat, isInteger, scalarOf, Type } from '../../../assembly/shared/types';
import { CODES, CODES_PER_OP } from '../../../build/generated/spirv-spellings';
import { listOf } from '../../ir/lists';

/** An operation, and the scalars that an opcode does it for. `F32` stands for any float. */
export interface Meaning {
  op: Op;
  scalars: Type[];
}

/** By `NumberKind`. */
const SCALARS = [Type.F32, Type.I32, Type.U32, Type.Bool];

/** Its scalars are none if the operation never has this opcode. */
export function meaningOf(op: Op, code: number): Meaning {
  return { op, scalars: SCALARS.filter((_, kind) => CODES[op * CODES_PER_OP + kind] === code) };
}

export const operationsWhere = (test: (op: Op) => boolean): Op[] => listOf(Op.Count, (op) => op).filter(test);

/** By opcode, the meanings among some of the operations. */
export function invert(test: (op: Op) => boolean): (Meaning | undefined)[] {
  const meanings: Meaning[] = [];
  for (const op of operationsWhere(test)) {
    for (const code of CODES.slice(op * CODES_PER_OP, (op + 1) * CODES_PER_OP))
      if (code !== 0) meanings[code] = meaningOf(op, code);
  }
  return meanings;
}

/** The scalar type in which the opcode works on an operand of this type, or `Void` if it cannot. */
export function scalarFor({ scalars }: Meaning, type: Type): Type {
  if (scalars.includes(isFloat(type) ? Type.F32 : scalarOf(type))) return scalarOf(type);
  return (isInteger(type) && scalars.find(isInteger)) || Type.Void;
}

// The SPIR-V column of operations.table, read the other way.

import { CODES, CODES_PER_OP, IS_EXTENDED } from '../../../build/generated/spirv-spellings';
import { Op } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { isInteger, NumberKind, numberKindOf, scalarOf, Type, withSign } from '../../shared/types';
import { SideTable } from '../../support/side-table';

/** By code. They are filled in when they are first needed, and kept. */
const coreOperations = new SideTable();
const extendedOperations = new SideTable();
let areFilled = false;

/** `Op.None` if no one operation does what the instruction does. */
export function operationFor(code: i32, isExtended: bool): Op {
  if (!areFilled) fillTables();
  return isExtended ? extendedOperations[code] : coreOperations[code];
}

function fillTables(): void {
  areFilled = true;
  for (let i = 0; i < CODES.length; i++) {
    const op = i / CODES_PER_OP;
    const table = IS_EXTENDED[op] ? extendedOperations : coreOperations;
    if (CODES[i] !== 0) table[CODES[i]] = op;
  }
  // Each of these two is the code of another operation too.
  coreOperations[Spv.LogicalNotEqual] = Op.NotEqual;
  coreOperations[Spv.AtomicCompareExchange] = Op.AtomicCompareExchange;
}

export function hasCode(op: Op, kind: NumberKind, code: i32): bool {
  return CODES[op * CODES_PER_OP + kind] === code;
}

/** The scalar type in which the operation's instruction works on an operand of this type, or `Void` if it cannot. */
export function scalarFor(op: Op, code: i32, type: Type): Type {
  // WGSL negates only signed integers.
  const isSignedOnly = op === Op.Negate && isInteger(type);
  if (hasCode(op, numberKindOf(type), code)) return isSignedOnly ? withSign(scalarOf(type), true) : scalarOf(type);
  if (!isInteger(type)) return Type.Void;
  const isSigned = !!hasCode(op, NumberKind.Signed, code);
  return isSigned || hasCode(op, NumberKind.Unsigned, code) ? withSign(scalarOf(type), isSigned) : Type.Void;
}

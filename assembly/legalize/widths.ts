// Which scalars each type holds or points to, as a set with a bit for each.

import { countOf, elementOf, kindOf, typeLimit } from '../ir/type-table';
import { Kind, scalarOf, Type } from '../shared/types';
import { SideTable } from '../support/side-table';

export const NARROW_INTEGERS: i32 = (1 << Type.I8) | (1 << Type.U8) | (1 << Type.I16) | (1 << Type.U16);
export const LONG_NUMBERS: i32 = (1 << Type.I64) | (1 << Type.U64) | (1 << Type.F64);

const scalarsByType = new SideTable();

/** Linear in the type table, where a type's parts have lower IDs than it does. */
export function findScalars(): void {
  scalarsByType.clear();
  for (let type: Type = Type.FirstInTable; type < typeLimit(); type++) {
    const parts = kindOf(type) === Kind.Struct ? countOf(type) : i32(kindOf(type) !== Kind.Carried);
    for (let i = 0; i < parts; i++) scalarsByType[type] |= scalarsIn(elementOf(type, i));
  }
}

/** None for a type that was made after `findScalars`. */
export function scalarsIn(type: Type): i32 {
  return type < Type.FirstInTable ? 1 << scalarOf(type) : scalarsByType[type];
}

export function holdsNarrowIntegers(type: Type): bool {
  return (scalarsIn(type) & NARROW_INTEGERS) !== 0;
}

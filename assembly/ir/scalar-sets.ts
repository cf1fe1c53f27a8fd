// Which scalars a type holds or points to, as a set with a bit for each.

import { Dimension, Kind, scalarOf, Type } from '../shared/types';
import { SideTable } from '../support/side-table';
import { countOf, dimensionOf, elementOf, isCarriedType, kindOf } from './type-table';

export const BYTES: i32 = (1 << Type.I8) | (1 << Type.U8);
export const SHORTS: i32 = (1 << Type.I16) | (1 << Type.U16);
export const NARROW_INTEGERS: i32 = BYTES | SHORTS;
export const LONG_NUMBERS: i32 = (1 << Type.I64) | (1 << Type.U64) | (1 << Type.F64);
/** Stands for whatever only SPIR-V has, besides those numbers. No type in the table holds an abstract number. */
export const ONLY_SPIRV: i32 = 1 << Type.AbstractInt;

/** By type. Structs share their parts, so without this a walk could take exponential time. */
const sets = new SideTable();

export function forgetScalars(): void {
  sets.clear();
}

/** For a type that a reader makes to stand in for one of SPIR-V's, before any other holds it. */
export function markOnlySpirv(type: Type): void {
  sets[type] = scalarsIn(type) | ONLY_SPIRV;
}

export function scalarsIn(type: Type): i32 {
  if (type < Type.FirstInTable) return 1 << scalarOf(type);
  if (sets[type] === 0) {
    const isTexelBuffer = kindOf(type) === Kind.Texture && dimensionOf(type) === Dimension.Buffer;
    let set = isCarriedType(type) || isTexelBuffer ? ONLY_SPIRV : 1 << Type.Void;
    for (let i = kindOf(type) === Kind.Struct ? countOf(type) - 1 : 0; i >= 0; i--)
      set |= scalarsIn(elementOf(type, i));
    sets[type] = set;
  }
  return sets[type];
}

export function holdsNarrowIntegers(type: Type): bool {
  return (scalarsIn(type) & NARROW_INTEGERS) !== 0;
}

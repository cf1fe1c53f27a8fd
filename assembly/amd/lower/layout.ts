// Sizes of the types that have no layout of their own. In LDS and scratch memory the driver packs them tightly.

import { countOf, elementOf, isAggregate, kindOf } from '../../ir/type-table';
import { columnsOf, Kind, lanesOf, scalarOf, Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { roundUp } from '../machine/occupancy';

/** Where a count stops growing, so that none overflows. */
const HUGE: i32 = 1 << 30;

function plainOf(type: Type): Type {
  return kindOf(type) === Kind.Atomic ? elementOf(type) : type;
}

export function scalarBytes(type: Type): i32 {
  return scalarOf(type) === Type.F16 ? 2 : 4;
}

function product(a: i32, b: i32): i32 {
  return <i32>min<i64>(<i64>a * b, HUGE);
}

const scalarCounts = new SideTable();
const packedSizes = new SideTable();
const alignments = new SideTable();

export function forgetLayouts(): void {
  scalarCounts.clear();
  packedSizes.clear();
  alignments.clear();
}

export function scalarCount(type: Type): i32 {
  if (!isAggregate(type)) return type < Type.FirstInTable ? lanesOf(type) * columnsOf(type) : 1;
  if (scalarCounts[type] === 0) scalarCounts[type] = scalarsBefore(type, countOf(type));
  return scalarCounts[type];
}

/** In the elements of a composite that come before this one. */
export function scalarsBefore(type: Type, index: i32): i32 {
  if (kindOf(type) !== Kind.Struct) return product(index, scalarCount(elementOf(type)));
  let count = 0;
  for (let i = 0; i < index; i++) count = min(count + scalarCount(elementOf(type, i)) - 1, HUGE - 1) + 1;
  return count;
}

export function packedAlignment(type: Type): i32 {
  if (!isAggregate(type)) return scalarBytes(plainOf(type));
  const members = kindOf(type) === Kind.Struct ? countOf(type) : 1;
  if (alignments[type] === 0)
    for (let i = 0; i < members; i++) alignments[type] = max(alignments[type], packedAlignment(elementOf(type, i)));
  return alignments[type];
}

export function packedSize(type: Type): i32 {
  if (!isAggregate(type)) return scalarCount(type) * scalarBytes(plainOf(type));
  if (packedSizes[type] === 0) packedSizes[type] = roundUp(packedOffset(type, countOf(type)), packedAlignment(type));
  return packedSizes[type];
}

/** Of an element or, given the count, of the end. */
export function packedOffset(type: Type, index: i32): i32 {
  if (kindOf(type) !== Kind.Struct) return product(index, packedSize(elementOf(type)));
  let offset = 0;
  for (let i = 0; i < index; i++)
    offset =
      min(roundUp(offset, packedAlignment(elementOf(type, i))) - 1 + packedSize(elementOf(type, i)), HUGE - 8) + 1;
  return index < countOf(type) ? roundUp(offset, packedAlignment(elementOf(type, index))) : offset;
}

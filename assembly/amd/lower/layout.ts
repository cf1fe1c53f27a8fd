// Sizes of the types that have no layout of their own. In LDS and scratch memory the driver packs them tightly.

import { alignUnder, offsetUnder, sizeUnder } from '../../ir/layout';
import { countOf, elementOf, isAggregate, kindOf } from '../../ir/type-table';
import { Layout } from '../../shared/layout';
import { columnsOf, Kind, lanesOf, Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';

/** Where a count stops growing, so that none overflows. */
const HUGE: i32 = 1 << 30;

function product(a: i32, b: i32): i32 {
  return <i32>min<i64>(<i64>a * b, HUGE);
}

const scalarCounts = new SideTable();

export function forgetLayouts(): void {
  scalarCounts.clear();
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
  return alignUnder(type, Layout.Scalar);
}

export function packedSize(type: Type): i32 {
  return min(sizeUnder(type, Layout.Scalar), HUGE);
}

/** Of an element or, given the count, of the end. */
export function packedOffset(type: Type, index: i32): i32 {
  return min(offsetUnder(type, index, Layout.Scalar), HUGE);
}

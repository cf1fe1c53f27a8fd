// Measures types, both as they state their own layout and as a set of rules would lay them out afresh.
import { Attribute } from '../shared/attributes';
import { alignOfComposite, alignOfVector, Layout, sizeOfVector, strideOfMatrix } from '../shared/layout';
import { columnOf, columnsOf, isMatrix, Kind, Type } from '../shared/types';
import { Name } from '../support/names';
import { SideTable } from '../support/side-table';
import { attributeOr } from './attributes';
import {
  arrayWithStride,
  bitsOfEncoded,
  countOf,
  elementOf,
  isCarriedType,
  kindOf,
  Member,
  strideOf,
  structAlignOf,
  structSizeOf,
  structWithOffsets,
} from './type-table';

/** Sizes stop growing at the largest `i32`, so that none overflows. */
function saturated(size: i64): i32 {
  return <i32>min<i64>(size, i32.MAX_VALUE);
}

function alignedTo(align: i32, offset: i64): i64 {
  return ((offset + align - 1) / align) * align;
}

export function roundUpTo(align: i32, offset: i32): i32 {
  return saturated(alignedTo(align, offset));
}

/** As the type states it. A matrix is taken to lie as in WGSL, and an array of unknown length to have one element. */
export function sizeOf(type: Type): i32 {
  if (kindOf(type) === Kind.Struct) return structSizeOf(type);
  if (kindOf(type) === Kind.Array) return saturated(<i64>max(countOf(type), 1) * strideOf(type));
  return sizeUnder(type, Layout.Wgsl);
}

/** As the type states it. */
export function alignOf(type: Type): i32 {
  if (kindOf(type) === Kind.Struct) return structAlignOf(type);
  return kindOf(type) === Kind.Array ? alignOf(elementOf(type)) : alignUnder(type, Layout.Wgsl);
}

/** An array with WGSL's stride. */
export function arrayOf(element: Type, length: i32): Type {
  return arrayWithStride(element, length, roundUpTo(alignOf(element), sizeOf(element)));
}

/** A new struct, whose members get their offsets by WGSL's rules and their own `align` and `size`. */
export function structOf(name: Name, members: Member[]): Type {
  let end = 0;
  let align = 1;
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const memberAlign = attributeOr(member.attributes, Attribute.Align, alignOf(member.type));
    member.offset = roundUpTo(memberAlign, end);
    end = saturated(<i64>member.offset + attributeOr(member.attributes, Attribute.Size, sizeOf(member.type)));
    align = max(align, memberAlign);
  }
  return structWithOffsets(name, members, roundUpTo(align, end), align);
}

// By type and layout. Structs share their parts, so without these a walk could take exponential time.
const alignments = new SideTable();
const sizes = new SideTable();

export function forgetMeasures(): void {
  alignments.clear();
  sizes.clear();
}

/** Of a carried type that is no encoded float, only the offsets that a buffer states matter. */
function storedAs(carried: Type): Type {
  return bitsOfEncoded(carried) || Type.U8;
}

/** This and the next three disregard the offsets, strides and attributes that the type states. */
export function alignUnder(type: Type, layout: Layout): i32 {
  const kind = kindOf(type);
  if (isCarriedType(type)) return alignOfVector(storedAs(type), layout);
  if (kind === Kind.Atomic) return alignOfVector(elementOf(type), layout);
  if (kind === Kind.Basic && !isMatrix(type)) return alignOfVector(type, layout);
  const key = type * Layout.Count + layout;
  if (alignments[key] === 0) {
    let most = 1;
    for (let i = kind === Kind.Struct ? countOf(type) - 1 : 0; i >= 0; i--)
      most = max(most, alignUnder(elementOf(type, i), layout));
    alignments[key] = alignOfComposite(most, layout);
  }
  return alignments[key];
}

/** Rule 9, and WGSL: a struct is padded to a multiple of its alignment. */
export function sizeUnder(type: Type, layout: Layout): i32 {
  const kind = kindOf(type);
  if (isCarriedType(type)) return sizeOfVector(storedAs(type));
  if (kind === Kind.Atomic) return sizeOfVector(elementOf(type));
  if (kind === Kind.Basic)
    return isMatrix(type) ? columnsOf(type) * strideOfMatrix(columnOf(type), layout) : sizeOfVector(type);
  const key = type * Layout.Count + layout;
  if (sizes[key] === 0)
    sizes[key] = roundUpTo(alignUnder(type, layout), offsetUnder(type, max(countOf(type), 1), layout));
  return sizes[key];
}

/** Between the elements of an array. Rules 4 and 10, and WGSL: each is padded to the array's alignment. */
export function strideUnder(array: Type, layout: Layout): i32 {
  return roundUpTo(alignUnder(array, layout), sizeUnder(elementOf(array), layout));
}

/** Of a composite's element or, given their count, of its end. Linear in the index for a struct. */
export function offsetUnder(type: Type, index: i32, layout: Layout): i32 {
  const kind = kindOf(type);
  if (kind === Kind.Array) return saturated(<i64>index * strideUnder(type, layout));
  if (kind === Kind.Basic)
    return index * (isMatrix(type) ? strideOfMatrix(columnOf(type), layout) : sizeOfVector(elementOf(type)));
  let offset: i64 = 0;
  for (let i = 0; i < index; i++)
    offset = alignedTo(alignUnder(elementOf(type, i), layout), offset) + sizeUnder(elementOf(type, i), layout);
  return saturated(index < countOf(type) ? alignedTo(alignUnder(elementOf(type, index), layout), offset) : offset);
}

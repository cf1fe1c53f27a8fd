// Whether a type states the offsets and strides that `std140` would give it (GLSL ES 3.00 has no way to state others).

import { Attributes, attributeOr, hasAttribute, NO_ATTRIBUTES } from '../ir/attributes';
import { alignOf, alignUnder, roundUpTo, sizeOf } from '../ir/layout';
import { countOf, elementOf, kindOf, memberAttributes, memberOffset, strideOf } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Layout, sizeOfVector } from '../shared/layout';
import { columnsOf, isMatrix, Kind, lanesOf, Type } from '../shared/types';
import { TupleTable } from '../support/tuple-table';

/** How all the matrices in a type have to lie. */
export const enum MatrixOrder {
  Columns,
  Rows,
  Any,
}

/** In the place of a size, for a type that `std140` would lay out otherwise. */
const UNLIKE: i32 = -1;

/** By struct and `MatrixOrder`. */
const structSizes = new TupleTable();

/** Call it before the first `isStd140` of a legaliser. */
export function forgetStd140(): void {
  structSizes.clear();
}

export function isStd140(type: Type, order: MatrixOrder): bool {
  return measure(type, NO_ATTRIBUTES, order) !== UNLIKE;
}

/** `attributes` are those of the member that holds the type, which say how its matrices lie. */
function measure(type: Type, attributes: Attributes, order: MatrixOrder): i32 {
  if (isMatrix(type)) {
    const isRowMajor = hasAttribute(attributes, Attribute.RowMajor);
    const stride = attributeOr(attributes, Attribute.MatrixStride, alignOf(type));
    const isMisordered = order === (isRowMajor ? MatrixOrder.Columns : MatrixOrder.Rows);
    if (isMisordered || stride !== alignUnder(type, Layout.Std140)) return UNLIKE;
    return stride * (isRowMajor ? lanesOf(type) : columnsOf(type));
  }
  if (kindOf(type) === Kind.Array) {
    const size = measure(elementOf(type), attributes, order);
    const isAlike = size !== UNLIKE && roundUpTo(alignUnder(type, Layout.Std140), size) === strideOf(type);
    return isAlike ? sizeOf(type) : UNLIKE;
  }
  if (kindOf(type) !== Kind.Struct) return sizeOfVector(type);
  const row = structSizes.rowOf(type, order);
  if (structSizes[row] === 0) structSizes[row] = measureStruct(type, order);
  return structSizes[row];
}

function measureStruct(struct: Type, order: MatrixOrder): i32 {
  let end = 0;
  for (let i = 0; i < countOf(struct); i++) {
    const member = elementOf(struct, i);
    const size = measure(member, memberAttributes(struct, i), order);
    if (size === UNLIKE || roundUpTo(alignUnder(member, Layout.Std140), end) !== memberOffset(struct, i)) return UNLIKE;
    end = memberOffset(struct, i) + size;
  }
  return roundUpTo(alignUnder(struct, Layout.Std140), end);
}

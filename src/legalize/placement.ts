// Where each part of a buffer lies, apart from any module's type IDs, so that two stages can share one block.
import {
  columnOf,
  columnsOf,
  isMatrix,
  Kind,
  lanesOf,
  scalarOf,
  type Type,
  vectorOf,
} from '../../assembly/shared/types';
import { type Attributes, NO_ATTRIBUTES } from '../ir/attributes';
import { roundUp, type TypeTable } from '../ir/types';

export interface Plain {
  kind: 'plain';
  /** A scalar, a vector, or a matrix that lies as WGSL has it. */
  type: Type;
}

export interface Sequence {
  kind: 'sequence';
  element: Placement;
  /** 0 where the buffer decides. */
  length: number;
  stride: number;
  /** Set if the elements are the columns of a matrix or, with `rowMajor`, its rows. */
  matrix?: Type;
  rowMajor?: boolean;
}

export interface Fields {
  kind: 'fields';
  name: string;
  members: { name: string; offset: number; placement: Placement }[];
  size: number;
}

export type Placement = Plain | Sequence | Fields;

const STD140_ALIGN = 16;

function matrixPlacement(types: TypeTable, type: Type, { rowMajor, matrixStride }: Attributes): Placement {
  const vector = rowMajor ? vectorOf(scalarOf(type), columnsOf(type)) : columnOf(type);
  const stride = matrixStride ?? types.alignOf(vector);
  if (!rowMajor && stride === types.alignOf(vector)) return { kind: 'plain', type };
  const length = rowMajor ? lanesOf(type) : columnsOf(type);
  return {
    kind: 'sequence',
    element: { kind: 'plain', type: vector },
    length,
    stride,
    matrix: type,
    rowMajor: rowMajor === 1,
  };
}

/** Of a type that carries its own offsets and strides. */
export function placementOf(types: TypeTable, type: Type, attributes = NO_ATTRIBUTES): Placement {
  const info = types.get(type);
  if (info.kind === Kind.Array) {
    return {
      kind: 'sequence',
      element: placementOf(types, info.element, attributes),
      length: info.length,
      stride: info.stride,
    };
  }
  if (info.kind !== Kind.Struct)
    return isMatrix(type) ? matrixPlacement(types, type, attributes) : { kind: 'plain', type };
  const members = info.members.map(({ name, offset, type, attributes }) => ({
    name,
    offset,
    placement: placementOf(types, type, attributes),
  }));
  return { kind: 'fields', name: info.name, members, size: info.size };
}

export interface Measured {
  placement: Placement;
  size: number;
  align: number;
}

/** Lays a type out afresh: by std140's rules, or else by WGSL's. */
export function layOut(types: TypeTable, type: Type, isStd140: boolean): Measured {
  const info = types.get(type);
  if (info.kind === Kind.Struct) {
    return layOutFields(
      info.name,
      info.members.map(({ name, type }) => [name, layOut(types, type, isStd140)]),
      isStd140,
    );
  }
  if (info.kind === Kind.Array) {
    const element = layOut(types, info.element, isStd140);
    const align = isStd140 ? STD140_ALIGN : element.align;
    const stride = roundUp(align, element.size);
    return {
      placement: { kind: 'sequence', element: element.placement, length: info.length, stride },
      size: stride * info.length,
      align,
    };
  }
  if (!isMatrix(type) || !isStd140)
    return { placement: { kind: 'plain', type }, size: types.sizeOf(type), align: types.alignOf(type) };
  return {
    placement: matrixPlacement(types, type, { matrixStride: STD140_ALIGN }),
    size: STD140_ALIGN * columnsOf(type),
    align: STD140_ALIGN,
  };
}

function layOutFields(name: string, fields: [string, Measured][], isStd140: boolean): Measured & { placement: Fields } {
  let end = 0;
  let align = isStd140 ? STD140_ALIGN : 1;
  const members = fields.map(([name, field]) => {
    const offset = roundUp(field.align, end);
    end = offset + field.size;
    align = Math.max(align, field.align);
    return { name, offset, placement: field.placement };
  });
  const size = roundUp(align, end);
  return { placement: { kind: 'fields', name, members, size }, size, align };
}

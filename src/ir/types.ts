import { alignOfVector, Layout, sizeOfVector, strideOfMatrix } from '../../assembly/shared/layout';
import {
  type Access,
  columnOf,
  columnsOf,
  type Dimension,
  isMatrix,
  isVector,
  Kind,
  lanesOf,
  type Space,
  scalarOf,
  type TexelFormat,
  type TextureFlag,
  Type,
} from '../../assembly/shared/types';
import type { Attributes } from './attributes';
import { mapped } from './lists';
import { NO_NODE, type NodeId } from './node';

export interface ArrayType {
  kind: Kind.Array;
  element: Type;
  /** 0 where the buffer or an override decides. */
  length: number;
  stride: number;
  /** The override expression that gives the length, if one does. */
  lengthNode: NodeId;
}

export interface Member {
  name: string;
  type: Type;
  offset: number;
  attributes: Readonly<Attributes>;
}

export interface StructType {
  kind: Kind.Struct;
  name: string;
  members: Member[];
  size: number;
  align: number;
}

export interface PointerType {
  kind: Kind.Pointer;
  element: Type;
  space: Space;
  access: Access;
}

export interface AtomicType {
  kind: Kind.Atomic;
  element: Type;
}

export interface TextureType {
  kind: Kind.Texture;
  /** The scalar type of a texel. */
  element: Type;
  dimension: Dimension;
  flags: TextureFlag;
  format: TexelFormat;
  /** `Read` unless it is a storage texture. */
  access: Access;
}

export interface SamplerType {
  kind: Kind.Sampler;
  comparison: boolean;
}

export type TableType = ArrayType | StructType | PointerType | AtomicType | TextureType | SamplerType;
export type TypeInfo = TableType | { kind: Kind.Basic };

const BASIC: TypeInfo = { kind: Kind.Basic };

export const roundUp = (multiple: number, value: number): number => Math.ceil(value / multiple) * multiple;

/** The types of one module. All but structs are interned, so equal types have equal IDs. */
export class TypeTable {
  readonly rows: TableType[] = [];
  private readonly interned = new Map<string | number, Type>();
  /** Many tables are only read, so rows enter `interned` when a type is next looked for. */
  private internedRows = 0;

  get(type: Type): TypeInfo {
    return type < Type.FirstInTable ? BASIC : this.rows[type - Type.FirstInTable];
  }

  /** A table with the same IDs that can change on its own. */
  copy(): TypeTable {
    const table = new TypeTable();
    for (const row of this.rows) table.rows.push({ ...row });
    return table;
  }

  /** Appends a row, even if an equal one is there: a struct, or a row of a table that is being read back. */
  add(row: TableType): Type {
    return Type.FirstInTable + this.rows.push(row) - 1;
  }

  array(element: Type, length: number, lengthNode = NO_NODE, stride = this.strideOf(element)): Type {
    return this.intern({ kind: Kind.Array, element, length, stride, lengthNode });
  }

  pointer(element: Type, space: Space, access: Access): Type {
    return this.find(pointerKey(element, space, access)) ?? this.add({ kind: Kind.Pointer, element, space, access });
  }

  atomic(element: Type): Type {
    return this.intern({ kind: Kind.Atomic, element });
  }

  texture({ element, dimension, flags, format, access }: Omit<TextureType, 'kind'>): Type {
    return this.intern({ kind: Kind.Texture, element, dimension, flags, format, access });
  }

  sampler(comparison: boolean): Type {
    return this.intern({ kind: Kind.Sampler, comparison });
  }

  /** A new struct, laid out by WGSL's rules and its members' `align` and `size` attributes. */
  struct(name: string, fields: readonly Omit<Member, 'offset'>[]): Type {
    let end = 0;
    let align = 1;
    const members = mapped(fields, ({ name, type, attributes }) => {
      const memberAlign = attributes.align ?? this.alignOf(type);
      const offset = roundUp(memberAlign, end);
      end = offset + (attributes.size ?? this.sizeOf(type));
      align = Math.max(align, memberAlign);
      return { name, type, offset, attributes };
    });
    return this.add({ kind: Kind.Struct, name, members, size: roundUp(align, end), align });
  }

  /** The type of a composite's element or a struct's member, or what a pointer or atomic holds. */
  elementOf(type: Type, index = 0): Type {
    const info = this.get(type);
    if (info.kind === Kind.Basic) return isMatrix(type) ? columnOf(type) : scalarOf(type);
    if (info.kind === Kind.Struct) return info.members[index].type;
    return info.kind === Kind.Sampler ? Type.Void : info.element;
  }

  /** How many elements a composite has; 0 for any other type and for an array of unknown length. */
  countOf(type: Type): number {
    const info = this.get(type);
    if (info.kind === Kind.Array) return info.length;
    if (info.kind === Kind.Struct) return info.members.length;
    if (isMatrix(type)) return columnsOf(type);
    return isVector(type) ? lanesOf(type) : 0;
  }

  /** Whether the scalar is anywhere inside a value of the type. */
  holdsScalar(type: Type, scalar: Type): boolean {
    const info = this.get(type);
    if (info.kind === Kind.Struct) return info.members.some((member) => this.holdsScalar(member.type, scalar));
    return info.kind === Kind.Array ? this.holdsScalar(info.element, scalar) : scalarOf(type) === scalar;
  }

  alignOf(type: Type): number {
    const info = this.get(type);
    if (info.kind === Kind.Struct) return info.align;
    if (info.kind !== Kind.Basic) return this.alignOf(this.elementOf(type));
    return alignOfVector(type, Layout.Wgsl);
  }

  /** An array of unknown length counts as one element. */
  sizeOf(type: Type): number {
    const info = this.get(type);
    if (info.kind === Kind.Struct) return info.size;
    if (info.kind === Kind.Array) return Math.max(info.length, 1) * info.stride;
    if (info.kind !== Kind.Basic) return this.sizeOf(this.elementOf(type));
    return isMatrix(type) ? columnsOf(type) * strideOfMatrix(type, Layout.Wgsl) : sizeOfVector(type);
  }

  /** WGSL's distance between array elements of this type. */
  strideOf(element: Type): number {
    return roundUp(this.alignOf(element), this.sizeOf(element));
  }

  private intern(row: Exclude<TableType, StructType>): Type {
    return this.find(keyOf(row)) ?? this.add(row);
  }

  private find(key: string | number): Type | undefined {
    for (; this.internedRows < this.rows.length; this.internedRows++) {
      const row = this.rows[this.internedRows];
      if (row.kind !== Kind.Struct) this.interned.set(keyOf(row), Type.FirstInTable + this.internedRows);
    }
    return this.interned.get(key);
  }
}

/** A number, since every access chain asks for one. */
const pointerKey = (element: Type, space: Space, access: Access): number => (element << 6) | (space << 2) | access;

/** Only a texture's is negative. */
function keyOf(row: Exclude<TableType, StructType>): string | number {
  switch (row.kind) {
    case Kind.Pointer:
      return pointerKey(row.element, row.space, row.access);
    case Kind.Array:
      return `a${row.element} ${row.length} ${row.lengthNode} ${row.stride}`;
    case Kind.Atomic:
      return `m${row.element}`;
    case Kind.Texture:
      return ~((row.format << 16) | (row.flags << 8) | (row.access << 6) | (row.dimension << 4) | row.element);
    case Kind.Sampler:
      return row.comparison ? 'comparison' : 'sampler';
  }
}

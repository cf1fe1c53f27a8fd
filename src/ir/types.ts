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
import type { NodeId } from './node';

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

/** A type of SPIR-V that the IR only carries through: see assembly/ir/carried.ts. */
export interface CarriedType {
  kind: Kind.Carried;
  element: Type;
  opcode: number;
  marks: number;
  /** Of an encoded float or a vector of them, the integers that take as many bytes. Else `Void`. */
  bits: Type;
}

export type TableType = ArrayType | StructType | PointerType | AtomicType | TextureType | SamplerType | CarriedType;
export type TypeInfo = TableType | { kind: Kind.Basic };

const BASIC: TypeInfo = { kind: Kind.Basic };

export const roundUp = (multiple: number, value: number): number => Math.ceil(value / multiple) * multiple;

/** A copy of the core's table of types, for reflection, messages and the text form. */
export class TypeTable {
  readonly rows: TableType[] = [];

  get(type: Type): TypeInfo {
    return type < Type.FirstInTable ? BASIC : this.rows[type - Type.FirstInTable];
  }

  add(row: TableType): Type {
    return Type.FirstInTable + this.rows.push(row) - 1;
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
}

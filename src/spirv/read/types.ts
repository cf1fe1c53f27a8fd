// Types. A value has the plain form of its type, with WGSL's layout; in a buffer, the type may have a laid-out twin.

import { MAX_TYPE_BYTES, MAX_TYPE_DEPTH } from '../../../assembly/shared/limits';
import { Op } from '../../../assembly/shared/ops';
import { Decoration, Spv, type StorageClass } from '../../../assembly/shared/spirv-grammar';
import { DIMS, IMAGE_FORMATS } from '../../../assembly/shared/spirv-tables';
import {
  Access,
  columnsOf,
  Dimension,
  isFloat,
  isMatrix,
  isScalar,
  isVector,
  Kind,
  lanesOf,
  matrixOf,
  scalarOf,
  TextureFlag,
  Type,
  vectorOf,
} from '../../../assembly/shared/types';
import { type Attributes, NO_ATTRIBUTES } from '../../ir/attributes';
import { mapped } from '../../ir/lists';
import { NO_NODE } from '../../ir/node';
import { type ArrayType, type Member, roundUp, type StructType, type TextureType } from '../../ir/types';
import type { Binary, Id } from './binary';
import { interfaceAttributes } from './interface';
import type { Decorations } from './outline';
import type { Reader } from './reader';

const GIVE_LENGTH = "give the specialisation constant that is its length a value in 'overrides'";

export const enum Sort {
  /** What a value can be. */
  Data,
  /** Holds an array whose length a buffer or a specialisation constant decides. */
  Unsized,
  /** A texture, a sampler or an array of them. */
  Handle,
  Pointer,
  Other,
}

export interface TypeEntry {
  id: Id;
  type: Type;
  sort: Sort;
  /** Its members, or its one element or pointee. */
  parts: TypeEntry[];
  depth: number;
  /** How many types it is made of, repeats included. */
  weight: number;
  storage: StorageClass | undefined;
}

export class Types {
  private readonly entries: TypeEntry[];
  private readonly structs = new Map<string, Type[]>();

  constructor(private readonly r: Reader) {
    this.entries = r.binary.tableById();
  }

  get(id: Id): TypeEntry {
    return this.entries[id] ?? this.r.binary.fail('malformed', `%${id} is not a type`);
  }

  data(id: Id): Type {
    const { type, sort } = this.get(id);
    if (sort === Sort.Unsized) this.r.binary.unsupported('a value whose size is not fixed', GIVE_LENGTH);
    if (sort !== Sort.Data) this.r.binary.unsupported('this use of a pointer, a handle or void');
    return type;
  }

  /** Reads the instruction in hand. */
  declare(): void {
    const { r } = this;
    const entry: TypeEntry = {
      id: r.binary.id(1),
      type: Type.Void,
      sort: Sort.Data,
      parts: [],
      depth: 0,
      weight: 1,
      storage: undefined,
    };
    entry.type = this.read(entry);
    for (const { depth, weight } of entry.parts) {
      entry.depth = Math.max(entry.depth, depth + 1);
      entry.weight += weight;
    }
    r.spend(entry.weight);
    if (entry.depth > MAX_TYPE_DEPTH) r.binary.fail('limit', `types nest more than ${MAX_TYPE_DEPTH} deep`);
    this.entries[r.claim(entry.id)] = entry;
  }

  /** A texture, or an array of them, with the access that a variable's decorations give it. */
  withAccess(type: Type, access: Access): Type {
    const { types } = this.r.out;
    const info = types.get(type);
    if (info.kind === Kind.Array) return types.array(this.withAccess(info.element, access), info.length);
    return info.kind === Kind.Texture && info.flags & TextureFlag.Storage ? types.texture({ ...info, access }) : type;
  }

  /** With the offsets and strides that the module gives. `member` is what is said of the member that holds it. */
  laidOut({ id, type, parts }: TypeEntry, member: Decorations = {}): Type {
    const { r } = this;
    const b: Binary = r.binary;
    const { types } = r.out;
    const info = types.get(type);
    r.spend(1);
    b.demand(scalarOf(type) !== Type.Bool, 'a buffer cannot hold a bool');
    if (info.kind === Kind.Array) {
      const stride = r.decorationsOf(id)[Decoration.ArrayStride];
      b.demand(stride, 'an array in a buffer has no stride');
      if (info.lengthNode) b.unsupported('an array in a buffer whose length is a specialisation constant', GIVE_LENGTH);
      return this.limited(types.array(this.laidOut(parts[0], member), info.length, NO_NODE, stride));
    }
    if (info.kind !== Kind.Struct) return type;
    let end = 0;
    const members = mapped(info.members, ({ name, attributes }, i): Member => {
      const decorations = r.outline.memberDecorations[id]?.[i];
      const offset = decorations?.[Decoration.Offset];
      b.demand(offset !== undefined, 'a member of a buffer has no offset');
      const type = this.laidOut(parts[i], decorations);
      const matrix = this.matrixLayout(parts[i], decorations);
      const lines = matrix.rowMajor ? lanesOf(type) : columnsOf(type);
      end = Math.max(
        end,
        offset + (isMatrix(type) && matrix.matrixStride ? lines * matrix.matrixStride : types.sizeOf(type)),
      );
      return { name, type, offset, attributes: matrix === NO_ATTRIBUTES ? attributes : { ...attributes, ...matrix } };
    });
    return this.struct({ ...info, members, size: roundUp(info.align, end) });
  }

  private matrixLayout({ type, parts }: TypeEntry, decorations: Decorations): Attributes {
    const { types } = this.r.out;
    if (types.get(type).kind === Kind.Array) return this.matrixLayout(parts[0], decorations);
    if (!isMatrix(type)) return NO_ATTRIBUTES;
    const matrixStride = decorations[Decoration.MatrixStride];
    if (!matrixStride || matrixStride > 0xffff)
      this.r.binary.fail('malformed', 'a matrix in a buffer has no fit stride');
    if (Decoration.RowMajor in decorations) return { rowMajor: 1, matrixStride };
    return matrixStride === types.alignOf(type) ? NO_ATTRIBUTES : { matrixStride };
  }

  private read(entry: TypeEntry): Type {
    const r: Reader = this.r;
    const b: Binary = r.binary;
    switch (b.op) {
      case Spv.TypeBool:
        return Type.Bool;
      case Spv.TypeInt:
        if (b.word(2) !== 32) b.unsupported(`an integer of ${b.word(2)} bits`);
        return b.word(3) ? Type.I32 : Type.U32;
      case Spv.TypeFloat:
        if ((b.word(2) !== 32 && b.word(2) !== 16) || b.length > 3) b.unsupported(`this float of ${b.word(2)} bits`);
        return b.word(2) === 32 ? Type.F32 : Type.F16;
      case Spv.TypeVector:
      case Spv.TypeMatrix: {
        const part = this.data(b.id(2));
        const count = b.word(3);
        r.expect(
          count >= 2 && count <= 4 && (b.op === Spv.TypeVector ? isScalar(part) : isVector(part) && isFloat(part)),
        );
        return isScalar(part) ? vectorOf(part, count) : matrixOf(scalarOf(part), count, lanesOf(part));
      }
      case Spv.TypeArray:
      case Spv.TypeRuntimeArray:
        return this.readArray(entry);
      case Spv.TypeStruct:
        return this.readStruct(entry);
      case Spv.TypeImage:
        entry.sort = Sort.Handle;
        return this.readImage();
      case Spv.TypeSampler:
        entry.sort = Sort.Handle;
        return r.out.types.sampler(false);
      case Spv.TypeSampledImage: {
        const image = r.out.types.get(this.get(b.id(2)).type);
        r.expect(image.kind === Kind.Texture && !(image.flags & TextureFlag.Storage));
        entry.sort = Sort.Handle;
        return r.out.types.texture({ ...image, flags: image.flags | TextureFlag.Combined });
      }
      case Spv.TypePointer:
        entry.sort = Sort.Pointer;
        entry.storage = b.word(2);
        entry.parts = [this.get(b.id(3))];
        return Type.Void;
      case Spv.TypeVoid:
      case Spv.TypeFunction:
        entry.sort = Sort.Other;
        return Type.Void;
      default:
        return b.unsupported(`opcode ${b.op}`);
    }
  }

  private readArray(entry: TypeEntry): Type {
    const r: Reader = this.r;
    const { binary: b, out } = r;
    const element = this.get(b.id(2));
    const row: Pick<ArrayType, 'length' | 'lengthNode'> = { length: 0, lengthNode: NO_NODE };
    if (b.op === Spv.TypeArray) {
      const node = r.integer(b.id(3));
      const known = out.op(node) === Op.Const ? out.immediate(node) : r.given[node];
      if (known === undefined) row.lengthNode = node;
      else row.length = known;
      r.expect(known === undefined || known > 0);
    }
    r.expect(element.sort <= Sort.Handle);
    if (element.sort === Sort.Handle && row.length === 0)
      b.unsupported('an array of handles whose length is not fixed', row.lengthNode ? GIVE_LENGTH : undefined);
    entry.parts = [element];
    entry.sort = row.length === 0 ? Sort.Unsized : element.sort;
    if (element.sort === Sort.Handle) entry.weight = row.length * element.weight;
    return this.limited(out.types.array(element.type, row.length, row.lengthNode));
  }

  private readStruct(entry: TypeEntry): Type {
    const r: Reader = this.r;
    const { binary: b, out, outline } = r;
    entry.parts = mapped(b.ids(2), (id) => this.get(id));
    if (entry.parts.length === 0) b.unsupported('a struct without members');
    const taken = new Set<string>();
    let end = 0;
    let align = 1;
    const members = mapped(entry.parts, ({ type, sort }, i): Member => {
      r.expect(sort === Sort.Data || sort === Sort.Unsized);
      if (sort === Sort.Unsized) entry.sort = sort;
      let name = outline.memberNames[entry.id]?.[i] || `m${i}`;
      while (taken.has(name)) name += `_${i}`;
      taken.add(name);
      const offset = roundUp(out.types.alignOf(type), end);
      end = offset + out.types.sizeOf(type);
      align = Math.max(align, out.types.alignOf(type));
      return { name, type, offset, attributes: NO_ATTRIBUTES };
    });
    const name = r.nameOf(entry.id) || 'Struct';
    return this.struct({ kind: Kind.Struct, name, members, size: roundUp(align, end), align });
  }

  /** The type of an input or output, whose members may have locations and interpolations of their own. */
  ofInterface({ id, type, parts }: TypeEntry, isMember = false): Type {
    const { r } = this;
    const info = r.out.types.get(type);
    r.spend(1);
    if (info.kind === Kind.Array) return r.out.types.array(this.ofInterface(parts[0], isMember), info.length);
    if (info.kind !== Kind.Struct) return type;
    const isBlock = Decoration.Block in r.decorationsOf(id);
    const members = mapped(info.members, (member, i) => {
      const attributes = interfaceAttributes(r.binary, r.outline.memberDecorations[id]?.[i] ?? {});
      // A plain struct may serve a buffer too, and its offsets are for that.
      if (!isBlock) delete attributes.feedbackOffset;
      if (isMember && Object.keys(attributes).length > 0)
        r.binary.unsupported(`the interpolation or place of '${member.name}', in a struct within a struct,`);
      return { ...member, type: this.ofInterface(parts[i], true), attributes };
    });
    return this.struct({ ...info, members });
  }

  /** Structs that agree in everything are one type. */
  private struct(row: StructType): Type {
    const { types } = this.r.out;
    const key = `${row.name} ${row.members.length} ${row.size}`;
    const similar = this.structs.get(key) ?? [];
    this.structs.set(key, similar);
    this.r.spend((similar.length * row.members.length) >> 6);
    const known = similar.find((type) => isSameStruct(row, types.get(type) as StructType));
    return known ?? similar[similar.push(this.limited(types.add(row))) - 1];
  }

  private limited(type: Type): Type {
    if (this.r.out.types.sizeOf(type) > MAX_TYPE_BYTES) this.r.binary.fail('limit', 'a type is too large');
    return type;
  }

  private readImage(): Type {
    const r: Reader = this.r;
    const { binary: b } = r;
    const element = this.data(b.id(2));
    r.expect(element >= Type.I32 && element <= Type.F32);
    const dimension = DIMS.indexOf(b.word(3));
    const isStorage = b.word(7) === 2;
    const format = isStorage ? IMAGE_FORMATS.indexOf(b.word(8)) : 0;
    const [isArrayed, isMultisampled] = [b.word(5) !== 0, b.word(6) !== 0];
    if (dimension < 0 || format < 0 || (!isStorage && b.word(7) !== 1)) b.unsupported('this kind of image');
    r.expect((!isMultisampled || dimension === Dimension.D2) && (!isArrayed || dimension !== Dimension.D3));
    const texture: Omit<TextureType, 'kind'> = {
      element,
      dimension,
      flags:
        (b.word(4) === 1 && element === Type.F32 && !isStorage ? TextureFlag.Depth : 0) |
        (isArrayed ? TextureFlag.Arrayed : 0) |
        (isMultisampled ? TextureFlag.Multisampled : 0) |
        (isStorage ? TextureFlag.Storage : 0),
      format,
      access: isStorage ? Access.ReadWrite : Access.Read,
    };
    return r.out.types.texture(texture);
  }
}

/** Of two that have the same name, size and number of members. */
const isSameStruct = (a: StructType, b: StructType): boolean =>
  a.align === b.align &&
  a.members.every(({ name, type, offset, attributes }, i) => {
    const other = b.members[i];
    if (name !== other.name || type !== other.type || offset !== other.offset) return false;
    return attributes === other.attributes || JSON.stringify(attributes) === JSON.stringify(other.attributes);
  });

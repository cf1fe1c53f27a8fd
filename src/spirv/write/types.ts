// Declares types and constants as they are first needed.

import {
  Access,
  columnOf,
  columnsOf,
  Dimension,
  isFloat,
  isMatrix,
  isScalar,
  Kind,
  lanesOf,
  scalarOf,
  TexelFormat,
  TextureFlag,
  Type,
  vectorOf,
} from '../../../assembly/shared/types';
import { halfToBits } from '../../constants/half';
import type { Attributes } from '../../ir/attributes';
import { mapped } from '../../ir/lists';
import { floatToBits, type NodeId } from '../../ir/node';
import type { ArrayType, StructType, TextureType, TypeTable } from '../../ir/types';
import { Capability, Decoration, ImageFormat, Spv, type StorageClass } from '../grammar';
import { DIMS, IMAGE_FORMATS, STORAGE_CLASSES } from '../tables';
import { type Binary, type Id, stringWords } from './binary';

/** The formats of storage images that need no capability. */
const BASIC_FORMATS: readonly ImageFormat[] = [
  ImageFormat.Rgba32f,
  ImageFormat.Rgba16f,
  ImageFormat.R32f,
  ImageFormat.Rgba8,
  ImageFormat.Rgba8Snorm,
  ImageFormat.Rgba32i,
  ImageFormat.Rgba16i,
  ImageFormat.Rgba8i,
  ImageFormat.R32i,
  ImageFormat.Rgba32ui,
  ImageFormat.Rgba16ui,
  ImageFormat.Rgba8ui,
  ImageFormat.R32ui,
];

export class Types {
  private readonly plain: Id[];
  private readonly laidOut: Id[];
  private readonly inBuffer: boolean[] = [];

  constructor(
    private readonly binary: Binary,
    private readonly table: TypeTable,
    private readonly lengthOf: (node: NodeId) => Id,
    private readonly withNames: boolean,
  ) {
    this.plain = new Array(Type.FirstInTable + table.rows.length).fill(0);
    this.laidOut = this.plain.slice();
  }

  /**
   * Up to SPIR-V 1.3 a value has the type that it has in a buffer, layout and all, so buffers are noted before any
   * type is declared. Later versions keep the two apart, and copy from one to the other.
   */
  noteBuffer(type: Type): void {
    const info = this.table.get(type);
    if (this.binary.minorVersion >= 4 || this.inBuffer[type]) return;
    this.inBuffer[type] = true;
    if (info.kind === Kind.Array) this.noteBuffer(info.element);
    if (info.kind === Kind.Struct) for (const member of info.members) this.noteBuffer(member.type);
  }

  of(type: Type, isLaidOut = false): Id {
    return (type < Type.FirstInTable && this.plain[type]) || this.find(type, isLaidOut);
  }

  pointer(storage: StorageClass, pointee: Id): Id {
    return this.binary.intern(Spv.TypePointer, 0, [storage, pointee]);
  }

  /** A scalar, or a vector with the value in each component. */
  constant(type: Type, value: number): Id {
    const { binary } = this;
    if (!isScalar(type))
      return binary.intern(
        Spv.ConstantComposite,
        this.of(type),
        new Array(lanesOf(type)).fill(this.constant(scalarOf(type), value)),
      );
    if (type === Type.Bool) return binary.intern(value ? Spv.ConstantTrue : Spv.ConstantFalse, this.of(type), []);
    return binary.intern(Spv.Constant, this.of(type), [literalOf(type, value)]);
  }

  /** A struct that no other type shares, for a block. */
  struct({ name, members }: Pick<StructType, 'name' | 'members'>, isLaidOut: boolean): Id {
    const { binary } = this;
    const id = binary.declare(
      Spv.TypeStruct,
      0,
      mapped(members, ({ type }) => this.of(type, isLaidOut)),
    );
    if (this.withNames && name) binary.names.add(Spv.Name, [id, ...stringWords(name)]);
    members.forEach(({ name, type, offset, attributes }, i) => {
      if (this.withNames && name) binary.names.add(Spv.MemberName, [id, i, ...stringWords(name)]);
      if (isLaidOut) this.layOutMember(id, i, type, offset, attributes);
    });
    return id;
  }

  array({ length, lengthNode }: ArrayType, element: Id): Id {
    if (!length && !lengthNode) return this.binary.declare(Spv.TypeRuntimeArray, 0, [element]);
    return this.binary.declare(Spv.TypeArray, 0, [
      element,
      lengthNode ? this.lengthOf(lengthNode) : this.constant(Type.U32, length),
    ]);
  }

  image({ element, dimension, flags, format, access }: TextureType): Id {
    const { binary } = this;
    const flag = (which: TextureFlag): number => Number((flags & which) !== 0);
    const isStorage = flag(TextureFlag.Storage) === 1;
    const imageFormat = IMAGE_FORMATS[format];
    if (dimension === Dimension.D1) binary.require(isStorage ? Capability.Image1D : Capability.Sampled1D);
    if (dimension === Dimension.Cube && flag(TextureFlag.Arrayed))
      binary.require(isStorage ? Capability.ImageCubeArray : Capability.SampledCubeArray);
    if (isStorage && flag(TextureFlag.Multisampled)) binary.require(Capability.StorageImageMultisample);
    if (isStorage && flag(TextureFlag.Multisampled) && flag(TextureFlag.Arrayed))
      binary.require(Capability.ImageMSArray);
    if (isStorage && imageFormat === ImageFormat.Unknown) {
      if (access & Access.Read) binary.require(Capability.StorageImageReadWithoutFormat);
      if (access & Access.Write) binary.require(Capability.StorageImageWriteWithoutFormat);
    } else if (format !== TexelFormat.None && !BASIC_FORMATS.includes(imageFormat))
      binary.require(Capability.StorageImageExtendedFormats);
    const shape = [DIMS[dimension], flag(TextureFlag.Depth), flag(TextureFlag.Arrayed), flag(TextureFlag.Multisampled)];
    return binary.intern(Spv.TypeImage, 0, [this.of(element), ...shape, isStorage ? 2 : 1, imageFormat]);
  }

  sampledImage(texture: TextureType): Id {
    return this.binary.intern(Spv.TypeSampledImage, 0, [this.image(texture)]);
  }

  private find(type: Type, isLaidOut: boolean): Id {
    const { kind } = this.table.get(type);
    const hasLayout = (kind === Kind.Array || kind === Kind.Struct) && (isLaidOut || this.inBuffer[type] === true);
    const known = hasLayout ? this.laidOut : this.plain;
    known[type] ||= this.declare(type, hasLayout);
    return known[type];
  }

  private layOutMember(
    struct: Id,
    index: number,
    type: Type,
    offset: number,
    { rowMajor, matrixStride }: Attributes,
  ): void {
    const { annotations } = this.binary;
    annotations.add(Spv.MemberDecorate, [struct, index, Decoration.Offset, offset]);
    let inner = type;
    while (this.table.get(inner).kind === Kind.Array) inner = this.table.elementOf(inner);
    if (!isMatrix(inner)) return;
    const stride = matrixStride ?? this.table.alignOf(rowMajor ? vectorOf(scalarOf(inner), columnsOf(inner)) : inner);
    annotations.add(Spv.MemberDecorate, [struct, index, rowMajor ? Decoration.RowMajor : Decoration.ColMajor]);
    annotations.add(Spv.MemberDecorate, [struct, index, Decoration.MatrixStride, stride]);
  }

  private declare(type: Type, isLaidOut: boolean): Id {
    const { binary } = this;
    const info = this.table.get(type);
    switch (info.kind) {
      case Kind.Struct:
        return this.struct(info, isLaidOut);
      case Kind.Array: {
        const id = this.array(info, this.of(info.element, isLaidOut));
        if (isLaidOut) binary.decorate(id, Decoration.ArrayStride, info.stride);
        return id;
      }
      case Kind.Atomic:
        return this.of(info.element);
      case Kind.Pointer:
        return this.pointer(STORAGE_CLASSES[info.space], this.of(info.element));
      case Kind.Texture:
        return info.flags & TextureFlag.Combined ? this.sampledImage(info) : this.image(info);
      case Kind.Sampler:
        return binary.intern(Spv.TypeSampler, 0, []);
    }
    if (isMatrix(type)) return binary.declare(Spv.TypeMatrix, 0, [this.of(columnOf(type)), columnsOf(type)]);
    if (lanesOf(type) > 1) return binary.declare(Spv.TypeVector, 0, [this.of(scalarOf(type)), lanesOf(type)]);
    if (type === Type.F16) binary.require(Capability.Float16);
    if (isFloat(type)) return binary.declare(Spv.TypeFloat, 0, [type === Type.F16 ? 16 : 32]);
    if (type === Type.Void || type === Type.Bool)
      return binary.declare(type === Type.Void ? Spv.TypeVoid : Spv.TypeBool, 0, []);
    return binary.declare(Spv.TypeInt, 0, [32, Number(type === Type.I32)]);
  }
}

/** The word that stands for a number. */
export function literalOf(type: Type, value: number): number {
  return type === Type.F16 ? halfToBits(value) : type === Type.F32 ? floatToBits(value) : value | 0;
}

// Declares types and constants as they are first needed.

import { Capability, Decoration, ImageFormat, Spv, StorageClass } from '../../../assembly/shared/spirv-grammar';
import {
  columnOf,
  columnsOf,
  Dimension,
  isFloat,
  isMatrix,
  isScalar,
  Kind,
  lanesOf,
  scalarOf,
  TextureFlag,
  Type,
  vectorOf,
} from '../../../assembly/shared/types';
import { halfToBits } from '../../constants/half';
import type { Attributes } from '../../ir/attributes';
import { mapped } from '../../ir/lists';
import { floatToBits, type NodeId } from '../../ir/node';
import type { ArrayType, StructType, TextureType, TypeTable } from '../../ir/types';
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

/** Whether an array or struct states its offsets and strides. */
export const enum Form {
  /** Up to SPIR-V 1.3 it does if a buffer holds its type too, since those versions cannot copy between two forms. */
  Value,
  LaidOut,
  Bare,
}

/** Vulkan forbids a layout on workgroup variables, inputs and outputs (VUID-StandaloneSpirv-None-10684). */
export function formIn(storage: StorageClass): Form {
  if (storage === StorageClass.Workgroup || storage === StorageClass.Input || storage === StorageClass.Output)
    return Form.Bare;
  const isBuffer = [StorageClass.Uniform, StorageClass.StorageBuffer, StorageClass.PushConstant].includes(storage);
  return isBuffer ? Form.LaidOut : Form.Value;
}

export class Types {
  private readonly plain: Id[];
  private readonly laidOut: Id[];
  private readonly hasLayout: boolean[] = [];
  private readonly mixed: Id[] = [];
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

  /** Buffers are noted before any type is declared: see `Form.Value`. */
  noteBuffer(type: Type): void {
    const info = this.table.get(type);
    if (this.binary.minorVersion >= 4 || this.inBuffer[type]) return;
    this.inBuffer[type] = true;
    if (info.kind === Kind.Array) this.noteBuffer(info.element);
    if (info.kind === Kind.Struct) for (const member of info.members) this.noteBuffer(member.type);
  }

  of(type: Type, form = Form.Value): Id {
    return (type < Type.FirstInTable && this.plain[type]) || this.find(type, form);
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
  struct({ name, members }: Pick<StructType, 'name' | 'members'>, form: Form): Id {
    const { binary } = this;
    const id = binary.declare(
      Spv.TypeStruct,
      0,
      mapped(members, ({ type }) => this.of(type, form)),
    );
    if (this.withNames && name) binary.names.add(Spv.Name, [id, ...stringWords(name)]);
    members.forEach(({ name, type, offset, attributes }, i) => {
      if (this.withNames && name) binary.names.add(Spv.MemberName, [id, i, ...stringWords(name)]);
      if (form === Form.LaidOut) this.layOutMember(id, i, type, offset, attributes);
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

  image({ element, dimension, flags, format }: TextureType): Id {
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
    if (imageFormat !== ImageFormat.Unknown && !BASIC_FORMATS.includes(imageFormat))
      binary.require(Capability.StorageImageExtendedFormats);
    const shape = [DIMS[dimension], flag(TextureFlag.Depth), flag(TextureFlag.Arrayed), flag(TextureFlag.Multisampled)];
    return binary.intern(Spv.TypeImage, 0, [this.of(element), ...shape, isStorage ? 2 : 1, imageFormat]);
  }

  sampledImage(texture: TextureType): Id {
    return this.binary.intern(Spv.TypeSampledImage, 0, [this.image(texture)]);
  }

  private find(type: Type, wanted: Form): Id {
    const { kind } = this.table.get(type);
    const form = wanted === Form.Value && this.inBuffer[type] ? Form.LaidOut : wanted;
    const known = form === Form.LaidOut && (kind === Kind.Array || kind === Kind.Struct) ? this.laidOut : this.plain;
    // A value that is bare itself may hold parts that are not, so it is not the same type as a workgroup's.
    if (form === Form.Value && this.holdsLayout(type)) {
      this.mixed[type] ||= this.declare(type, form);
      return this.mixed[type];
    }
    known[type] ||= this.declare(type, form);
    return known[type];
  }

  private holdsLayout(type: Type): boolean {
    if (type in this.hasLayout) return this.hasLayout[type];
    const info = this.table.get(type);
    const parts = info.kind === Kind.Struct ? info.members.map((member) => member.type) : [];
    if (info.kind === Kind.Array) parts.push(info.element);
    this.hasLayout[type] = parts.length > 0 && (this.inBuffer[type] || parts.some((part) => this.holdsLayout(part)));
    return this.hasLayout[type];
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

  private declare(type: Type, form: Form): Id {
    const { binary } = this;
    const info = this.table.get(type);
    switch (info.kind) {
      case Kind.Struct:
        return this.struct(info, form);
      case Kind.Array: {
        const id = this.array(info, this.of(info.element, form));
        if (form === Form.LaidOut) binary.decorate(id, Decoration.ArrayStride, info.stride);
        return id;
      }
      case Kind.Atomic:
        return this.of(info.element);
      case Kind.Pointer:
        return this.pointer(STORAGE_CLASSES[info.space], this.of(info.element, formIn(STORAGE_CLASSES[info.space])));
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

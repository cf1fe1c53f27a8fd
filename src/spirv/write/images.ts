// Texture operations. SPIR-V has the layer among the coordinates, and the other operands behind a mask.
import { Op } from '../../../assembly/shared/ops';
import { Capability, ImageFormat, ImageOperands, Spv, Std450 } from '../../../assembly/shared/spirv-grammar';
import {
  Dimension,
  isFloat,
  isScalar,
  lanesOf,
  scalarOf,
  TextureFlag,
  Type,
  vectorOf,
  withScalar,
} from '../../../assembly/shared/types';
import type { NodeId } from '../../ir/node';
import type { TextureType } from '../../ir/types';
import { IMAGE_FORMATS } from '../tables';
import type { Id } from './binary';
import { load } from './memory';
import type { Writer } from './writer';

/** For each kind of sample: the instruction, whether it compares, and what follows the coordinates and reference. */
const SAMPLES: Partial<Record<Op, readonly [Spv, boolean, ImageOperands]>> = {
  [Op.TextureSample]: [Spv.ImageSampleImplicitLod, false, ImageOperands.None],
  [Op.TextureSampleBias]: [Spv.ImageSampleImplicitLod, false, ImageOperands.Bias],
  [Op.TextureSampleLevel]: [Spv.ImageSampleExplicitLod, false, ImageOperands.Lod],
  [Op.TextureSampleBaseClampToEdge]: [Spv.ImageSampleExplicitLod, false, ImageOperands.Lod],
  [Op.TextureSampleGrad]: [Spv.ImageSampleExplicitLod, false, ImageOperands.Grad],
  [Op.TextureSampleCompare]: [Spv.ImageSampleDrefImplicitLod, true, ImageOperands.None],
  [Op.TextureSampleCompareBias]: [Spv.ImageSampleDrefImplicitLod, true, ImageOperands.Bias],
  [Op.TextureSampleCompareLevel]: [Spv.ImageSampleDrefExplicitLod, true, ImageOperands.Lod],
  [Op.TextureSampleCompareLod]: [Spv.ImageSampleDrefExplicitLod, true, ImageOperands.Lod],
  [Op.TextureSampleCompareGrad]: [Spv.ImageSampleDrefExplicitLod, true, ImageOperands.Grad],
  [Op.TextureGather]: [Spv.ImageGather, false, ImageOperands.None],
  [Op.TextureGatherCompare]: [Spv.ImageDrefGather, true, ImageOperands.None],
};

export function accessImage(w: Writer, node: NodeId): Id {
  return new ImageAccess(w, node).write();
}

class ImageAccess {
  private readonly texture: TextureType;
  private readonly handle: Id;
  /** The operands that are still to be used. */
  private readonly rest: NodeId[];
  private bare = 0;

  constructor(
    private readonly w: Writer,
    private readonly node: NodeId,
  ) {
    const [texture, ...rest] = w.module.operands(node);
    this.texture = w.module.types.get(w.module.type(texture)) as TextureType;
    this.handle = load(w, texture);
    this.rest = rest;
  }

  write(): Id {
    const { w, node } = this;
    const op = w.module.op(node);
    const sample = SAMPLES[op];
    if (sample) return this.sample(op, ...sample);
    if (op === Op.TextureLoad || op === Op.TextureStore) return this.accessTexel(op);
    if (op === Op.TextureNumLevels || op === Op.TextureNumSamples) {
      return this.query(op === Op.TextureNumLevels ? Spv.ImageQueryLevels : Spv.ImageQuerySamples, Type.U32);
    }
    const size = this.size(this.rest.length > 0 ? this.level(this.next()) : w.int(0));
    if (op === Op.TextureNumLayers) return w.value(Spv.CompositeExtract, Type.U32, size, this.axes);
    const type = w.module.type(node);
    if (!this.has(TextureFlag.Arrayed)) return size;
    return isScalar(type)
      ? w.value(Spv.CompositeExtract, type, size, 0)
      : w.value(Spv.VectorShuffle, type, size, size, 0, 1);
  }

  private has(flag: TextureFlag): boolean {
    return (this.texture.flags & flag) !== 0;
  }

  private next(): NodeId {
    return this.rest.shift() as NodeId;
  }

  /** How many numbers give the size of one layer. */
  private get axes(): number {
    return this.texture.dimension === Dimension.Cube ? 2 : this.texture.dimension + 1;
  }

  private get sizeType(): Type {
    return vectorOf(Type.U32, this.axes + Number(this.has(TextureFlag.Arrayed)));
  }

  /** The image without its sampler. */
  private get image(): Id {
    const { w, handle } = this;
    this.bare ||= this.has(TextureFlag.Combined) ? w.typed(Spv.Image, w.types.image(this.texture), [handle]) : handle;
    return this.bare;
  }

  private query(op: Spv, type: Type, ...operands: Id[]): Id {
    this.w.binary.require(Capability.ImageQuery);
    return this.w.value(op, type, this.image, ...operands);
  }

  private size(level: Id): Id {
    return this.has(TextureFlag.Storage | TextureFlag.Multisampled)
      ? this.query(Spv.ImageQuerySize, this.sizeType)
      : this.query(Spv.ImageQuerySizeLod, this.sizeType, level);
  }

  /** Keeps an unsigned scalar or vector below a count, if WGSL asks for that. */
  private below(value: Id, type: Type, count: () => Id): Id {
    const { w } = this;
    if (!w.isBoundsChecked(this.node)) return value;
    return w.extended(Std450.UMin, type, value, w.value(Spv.ISub, type, count(), w.types.constant(type, 1)));
  }

  private level(node: NodeId): Id {
    const { w } = this;
    const level = w.unsigned(node);
    return level === w.int(0) ? level : this.below(level, Type.U32, () => this.query(Spv.ImageQueryLevels, Type.U32));
  }

  private asFloat(node: NodeId): Id {
    const { w } = this;
    const type = w.module.type(node);
    if (isFloat(type)) return w.id(node);
    if (w.module.op(node) === Op.Const) return w.types.constant(Type.F32, w.module.scalarValue(node));
    return w.value(type === Type.I32 ? Spv.ConvertSToF : Spv.ConvertUToF, Type.F32, w.id(node));
  }

  /** A depth texture gives one number where SPIR-V gives four. */
  private texel(op: Spv, operands: number[]): Id {
    const { w } = this;
    const type = w.module.type(this.node);
    const texel = w.value(op, vectorOf(scalarOf(type), 4), ...operands);
    return isScalar(type) ? w.value(Spv.CompositeExtract, type, texel, 0) : texel;
  }

  private sample(op: Op, spv: Spv, compares: boolean, extra: ImageOperands): Id {
    const { w, node, rest } = this;
    const { module, types } = w;
    const sampler = this.next();
    const isOwnSampler = sampler === module.operand(node, 0);
    const sampled = isOwnSampler
      ? this.handle
      : w.typed(Spv.SampledImage, types.sampledImage(this.texture), [this.handle, load(w, sampler)]);
    const place = this.next();
    let coordinates = op === Op.TextureSampleBaseClampToEdge ? this.withinEdges(place) : w.id(place);
    if (this.has(TextureFlag.Arrayed)) {
      coordinates = w.value(
        Spv.CompositeConstruct,
        vectorOf(Type.F32, lanesOf(module.type(place)) + 1),
        coordinates,
        this.asFloat(this.next()),
      );
    }
    const operands = [sampled, coordinates];
    if (compares) operands.push(w.id(this.next()));
    if (op === Op.TextureGather) operands.push(w.int(module.immediate(node)));

    const isBaseLevel = op === Op.TextureSampleCompareLevel || op === Op.TextureSampleBaseClampToEdge;
    const extras = isBaseLevel
      ? [types.constant(Type.F32, 0)]
      : rest
          .splice(0, extra === ImageOperands.Grad ? 2 : Number(extra !== ImageOperands.None))
          .map((value) => this.asFloat(value));
    let mask = extra;
    if (rest.length > 0) {
      const isConstant = !w.isComputed(rest[0]);
      if (!isConstant) w.binary.require(Capability.ImageGatherExtended);
      mask |= isConstant ? ImageOperands.ConstOffset : ImageOperands.Offset;
      extras.push(w.id(rest[0]));
    }
    if (mask) operands.push(mask, ...extras);
    return compares ? w.value(spv, module.type(node), ...operands) : this.texel(spv, operands);
  }

  /** Half a texel in from each edge. */
  private withinEdges(coordinates: NodeId): Id {
    const { w } = this;
    const type = w.module.type(coordinates);
    const margin = w.value(
      Spv.FDiv,
      type,
      w.types.constant(type, 0.5),
      w.value(Spv.ConvertUToF, type, this.size(w.int(0))),
    );
    return w.extended(
      Std450.FClamp,
      type,
      w.id(coordinates),
      margin,
      w.value(Spv.FSub, type, w.types.constant(type, 1), margin),
    );
  }

  private accessTexel(op: Op): Id {
    const { w, rest } = this;
    const place = this.next();
    let type = withScalar(w.module.type(place), Type.U32);
    let coordinates = w.id(place);
    if (this.has(TextureFlag.Arrayed)) {
      type = vectorOf(Type.U32, lanesOf(type) + 1);
      coordinates = w.value(Spv.CompositeConstruct, type, w.unsigned(place), w.unsigned(this.next()));
    }
    const operands: number[] = [];
    let level = w.int(0);
    if (this.has(TextureFlag.Multisampled)) {
      operands.push(
        ImageOperands.Sample,
        this.below(w.unsigned(this.next()), Type.U32, () => this.query(Spv.ImageQuerySamples, Type.U32)),
      );
    } else if (!this.has(TextureFlag.Storage)) {
      if (rest.length > 0) level = this.level(this.next());
      operands.push(ImageOperands.Lod, level);
    }
    if (this.has(TextureFlag.Storage) && IMAGE_FORMATS[this.texture.format] === ImageFormat.Unknown) {
      const writes = op === Op.TextureStore;
      w.binary.require(writes ? Capability.StorageImageWriteWithoutFormat : Capability.StorageImageReadWithoutFormat);
    }
    // Vulkan drops a write that is out of bounds, as WGSL allows.
    if (op === Op.TextureStore) {
      w.body.add(Spv.ImageWrite, [this.image, coordinates, w.id(this.next()), ...operands]);
      return 0;
    }
    const inside = this.below(coordinates, type, () => this.size(level));
    return this.texel(this.has(TextureFlag.Storage) ? Spv.ImageRead : Spv.ImageFetch, [
      this.image,
      inside,
      ...operands,
    ]);
  }
}

// What a texture operation asks for, whether it is one of the IR's or an instruction of SPIR-V that is carried.

import { hasAttribute } from '../../ir/attributes';
import { assemble, converted, gathered, over, part } from '../../ir/builder';
import { carriedOpcodeOf } from '../../ir/carried';
import { immediateOf, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { dimensionOf, textureFlagsOf } from '../../ir/type-table';
import { operandOrNone } from '../../legalize/rewrite-instructions';
import { Attribute } from '../../shared/attributes';
import { has, Op, Trait } from '../../shared/ops';
import { ImageOperands, Spv } from '../../shared/spirv-grammar';
import { Dimension, lanesOf, scalarOf, TextureFlag, Type, vectorOf } from '../../shared/types';
import { make } from '../machine/arena';
import { ImageShape } from '../shared/opcodes';
import { isCarried } from './intrinsics';

/** How the level of a sample is chosen. Each is what it adds to the opcode. */
export const enum LevelMode {
  Implicit = 0,
  Gradient = 2,
  Given = 4,
  Bias = 5,
  Zero = 7,
}

/** What it does not have is `NONE`. */
@unmanaged
export class Lookup {
  texture!: Node;
  sampler!: Node;
  coordinates!: Node;
  layer!: Node;
  /** Of a texel, its level or its sample. */
  level!: Node;
  reference!: Node;
  mode!: LevelMode;
  /** The level, the bias, or the first gradient. */
  amount!: Node;
  secondGradient!: Node;
  offset!: Node;
  /** An array with one for each texel of a gather. */
  offsets!: Node;
  leastLevel!: Node;
  gathers!: bool;
  channel!: i32;
  isCoherent!: bool;
  private source!: Node;
  private cursor!: i32;

  /** Follows the texture with the operands of a node. */
  static start(node: Node): Lookup {
    const lookup = make<Lookup>();
    lookup.source = node;
    lookup.texture = lookup.sampler = lookup.take();
    if (isCarried(lookup.texture) && carriedOpcodeOf(lookup.texture) === Spv.SampledImage)
      lookup.sampler = operand(lookup.texture, 1);
    while (isCarried(lookup.texture)) lookup.texture = operand(lookup.texture, 0);
    let root = lookup.texture;
    while (opOf(root) !== Op.Global) root = operand(root, 0);
    lookup.isCoherent = hasAttribute(immediateOf(root), Attribute.Coherent);
    return lookup;
  }

  take(): Node {
    return operandOrNone(this.source, this.cursor++);
  }

  is(flag: TextureFlag): bool {
    return (textureFlagsOf(typeOf(this.texture)) & flag) !== 0;
  }

  get dimension(): Dimension {
    return dimensionOf(typeOf(this.texture));
  }

  get shape(): ImageShape {
    const isArray = this.is(TextureFlag.Arrayed);
    if (this.is(TextureFlag.Multisampled)) return isArray ? ImageShape.D2MultisampledArray : ImageShape.D2Multisampled;
    return (isArray && this.dimension <= Dimension.D2 ? ImageShape.D1Array : ImageShape.D1) + this.dimension;
  }

  /** Where texels are reached by number, a cube's faces are its layers. */
  get shapeOfTexels(): ImageShape {
    return this.dimension === Dimension.Cube ? ImageShape.D2Array : this.shape;
  }

  readSample(op: Op): Lookup {
    this.sampler = this.take();
    this.coordinates = this.take();
    if (this.is(TextureFlag.Arrayed)) this.layer = this.take();
    if (has(op, Trait.Compares)) this.reference = this.take();
    this.mode = levelModeOf(op);
    if (this.mode !== LevelMode.Implicit && this.mode !== LevelMode.Zero)
      this.amount = converted(this.take(), Type.F32);
    if (this.mode === LevelMode.Gradient) this.secondGradient = this.take();
    this.offset = this.take();
    this.gathers = op === Op.TextureGather || op === Op.TextureGatherCompare;
    this.channel = op === Op.TextureGather ? immediateOf(this.source) : 0;
    return this;
  }

  readTexel(stores: bool): Lookup {
    this.coordinates = this.take();
    if (this.is(TextureFlag.Arrayed)) this.layer = this.take();
    if (!stores || this.is(TextureFlag.Multisampled)) this.level = this.take();
    return this;
  }

  /** SPIR-V has the layer as the last coordinate, and after that what a projection divides by. */
  readCoordinates(isProjected: bool = false): Lookup {
    const all = this.take();
    const dimension = this.dimension;
    const axes = dimension === Dimension.Cube ? 3 : dimension === Dimension.Buffer ? 1 : dimension + 1;
    for (let axis = 0; axis < axes; axis++)
      gathered.push(isProjected ? over(part(all, axis), part(all, axes)) : part(all, axis));
    this.coordinates = assemble(vectorOf(scalarOf(typeOf(all)), axes));
    if (this.is(TextureFlag.Arrayed) && lanesOf(typeOf(all)) > axes) this.layer = part(all, axes);
    return this;
  }

  /** The mask and what it announces, which end an instruction of SPIR-V. */
  readImageOperands(): Lookup {
    const mask: ImageOperands = this.cursor < operandCount(this.source) ? immediateOf(this.take()) : ImageOperands.None;
    if (mask & (ImageOperands.Bias | ImageOperands.Lod | ImageOperands.Grad)) {
      this.mode =
        mask & ImageOperands.Bias ? LevelMode.Bias : mask & ImageOperands.Lod ? LevelMode.Given : LevelMode.Gradient;
      this.amount = this.level = this.take();
    }
    if (mask & ImageOperands.Grad) this.secondGradient = this.take();
    if (mask & (ImageOperands.ConstOffset | ImageOperands.Offset)) this.offset = this.take();
    if (mask & ImageOperands.ConstOffsets) this.offsets = this.take();
    if (mask & ImageOperands.Sample) this.level = this.take();
    if (mask & ImageOperands.MinLod) this.leastLevel = this.take();
    if (mask & ImageOperands.Offsets) this.offsets = operand(this.source, operandCount(this.source) - 1);
    if (mask & (ImageOperands.MakeTexelAvailable | ImageOperands.MakeTexelVisible | ImageOperands.VolatileTexel))
      this.isCoherent = true;
    return this;
  }
}

function levelModeOf(op: Op): LevelMode {
  if (op === Op.TextureSampleBias || op === Op.TextureSampleCompareBias) return LevelMode.Bias;
  if (op === Op.TextureSampleLevel || op === Op.TextureSampleCompareLod) return LevelMode.Given;
  if (op === Op.TextureSampleGrad || op === Op.TextureSampleCompareGrad) return LevelMode.Gradient;
  return op === Op.TextureSample || op === Op.TextureSampleCompare ? LevelMode.Implicit : LevelMode.Zero;
}

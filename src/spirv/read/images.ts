// Image instructions. The IR has the layer apart from the coordinates, and an opcode for each set of operands.

import { has, Op, Trait } from '../../../assembly/shared/ops';
import { ImageOperands, Spv } from '../../../assembly/shared/spirv-grammar';
import { Flag } from '../../../assembly/shared/stream';
import {
  Access,
  Dimension,
  isInteger,
  isScalarOrVector,
  Kind,
  lanesOf,
  scalarOf,
  TextureFlag,
  Type,
  vectorOf,
  withScalar,
} from '../../../assembly/shared/types';
import type { Emitter } from '../../ir/emitter';
import { listOf } from '../../ir/lists';
import { type NodeId, packSwizzle } from '../../ir/node';
import type { TextureType } from '../../ir/types';
import type { Binary } from './binary';
import { resolve } from './memory';
import type { Reader } from './reader';

const OFFSET = ImageOperands.ConstOffset | ImageOperands.Offset;

export class ImageAccess {
  private readonly out: Emitter;
  private readonly handle: NodeId;
  private readonly texture: TextureType;
  /** The mask of optional operands, and the word of the first. */
  private mask = 0;
  private optionals = 0;

  constructor(private readonly r: Reader) {
    const { binary: b, out } = r;
    this.out = out;
    this.handle = resolve(r, r.reference(b.id(b.op === Spv.ImageWrite ? 1 : 3)));
    const info = out.types.get(out.type(this.handle));
    r.expect(info.kind === Kind.Texture);
    this.texture = info;
  }

  read(): void {
    const { r } = this;
    const { op } = r.binary;
    if (op === Spv.ImageWrite) this.accessTexel(op);
    else if (op === Spv.ImageFetch || op === Spv.ImageRead) r.define(this.accessTexel(op));
    else r.define(op <= Spv.ImageDrefGather ? this.sample(op) : this.query(op));
  }

  private is(flag: TextureFlag): boolean {
    return (this.texture.flags & flag) !== 0;
  }

  private get axes(): number {
    return Math.min(this.texture.dimension + 1, 3);
  }

  private readMask(index: number, allowed: ImageOperands): void {
    const { binary: b } = this.r;
    // An extension that agrees with the texture's type says nothing new, and `Nontemporal` is a hint.
    const agreeing = this.texture.element === Type.I32 ? ImageOperands.SignExtend : ImageOperands.ZeroExtend;
    this.mask = b.length > index ? b.word(index) & ~(agreeing | ImageOperands.Nontemporal) : 0;
    this.optionals = index + 1;
    if (this.mask & (ImageOperands.SignExtend | ImageOperands.ZeroExtend))
      b.unsupported(`${agreeing === ImageOperands.SignExtend ? 'Zero' : 'Sign'}Extend on an image of the other sign`);
    if (this.mask & ~allowed) b.unsupported(`image operand ${this.mask & ~allowed} here`);
  }

  /** The next optional operand if the mask has its bit, and otherwise none. Ask in the order of the bits. */
  private optional(bit: ImageOperands, type: Type): NodeId[] {
    return this.mask & bit ? [this.r.operand(this.optionals++, type)] : [];
  }

  /** The first components of a scalar or vector. */
  private leading(value: NodeId, count: number): NodeId {
    const { out } = this;
    const type = out.type(value);
    if (lanesOf(type) === count) return value;
    if (count === 1) return out.extract(value, 0);
    return out.unary(Op.Swizzle, vectorOf(scalarOf(type), count), value, packSwizzle([0, 1, 2].slice(0, count)));
  }

  /** The coordinates, and the one component after them if it is wanted. */
  private coordinates(index: number, isWhole: boolean, hasExtra: boolean): NodeId[] {
    const r: Reader = this.r;
    const { out, axes } = this;
    const value = r.operand(index);
    const type = out.type(value);
    const fits = isWhole ? isInteger(type) : scalarOf(type) === Type.F32;
    r.expect(fits && isScalarOrVector(type) && lanesOf(type) >= axes + Number(hasExtra));
    return r.exactly(() => [this.leading(value, axes), ...(hasExtra ? [out.extract(value, axes)] : [])]);
  }

  private sample(code: Spv): NodeId {
    const r: Reader = this.r;
    const b: Binary = r.binary;
    const { out, handle, texture } = this;
    const joined = r.reference(b.id(3)).sampler;
    const sampler = joined ? resolve(r, joined) : handle;
    r.expect(joined ? out.types.get(out.type(sampler)).kind === Kind.Sampler : this.is(TextureFlag.Combined));
    const gathers = code >= Spv.ImageGather;
    // The eight kinds of sample are numbered by three bits.
    const kind = gathers ? 0 : code - Spv.ImageSampleImplicitLod;
    const [isExplicit, projects] = [(kind & 1) !== 0, (kind & 4) !== 0];
    const compares = (kind & 2) !== 0 || code === Spv.ImageDrefGather;
    const isArrayed = this.is(TextureFlag.Arrayed);
    r.expect(!this.is(TextureFlag.Storage | TextureFlag.Multisampled) && !(projects && isArrayed));
    r.expect(!compares || texture.element === Type.F32);

    let place = this.coordinates(4, false, projects || isArrayed);
    const divisor = projects && place.pop();
    if (compares) place.push(r.operand(5, Type.F32));
    if (divisor) place = place.map((value) => r.exactly(() => out.apply(Op.Div, value, divisor)));
    const levels = isExplicit ? ImageOperands.Lod | ImageOperands.Grad : ImageOperands.Bias;
    this.readMask(compares || gathers ? 6 : 5, OFFSET | (gathers ? ImageOperands.ConstOffsets : levels));
    const slope = vectorOf(Type.F32, this.axes);
    let level = [
      ...this.optional(ImageOperands.Bias | ImageOperands.Lod, Type.F32),
      ...this.optional(ImageOperands.Grad, slope),
      ...this.optional(ImageOperands.Grad, slope),
    ];
    r.expect(!isExplicit || level.length === 1 || level.length === 2);
    let op = compares ? Op.TextureGatherCompare : Op.TextureGather;
    if (!gathers) op = SAMPLES[Number(compares)][level.length + Number(isExplicit)];
    if (op === Op.TextureSampleCompareLod && level[0] === out.float(0))
      [op, level] = [Op.TextureSampleCompareLevel, []];

    const component = code === Spv.ImageGather ? r.literal(b.id(5)) : 0;
    r.expect(component < 4);
    const type = compares && !gathers ? Type.F32 : vectorOf(texture.element, 4);
    const emit = (offset: NodeId[]): NodeId => {
      if (has(op, Trait.Derivative)) out.flags |= Flag.FilterOff;
      const node = out.emit(op, type, [handle, sampler, ...place, ...level, ...offset], component);
      out.flags &= ~Flag.FilterOff;
      return node;
    };
    if (!(this.mask & ImageOperands.ConstOffsets))
      return emit(this.mask & OFFSET ? [this.offset(r.operand(this.optionals))] : []);
    // Each of four offsets gives the texel that is last in its own gather.
    const offsets = r.operand(this.optionals);
    r.expect(
      out.types.countOf(out.type(offsets)) === 4 && (out.op(offsets) === Op.Composite || out.op(offsets) === Op.Zero),
    );
    const offsetAt = (i: number): NodeId =>
      out.op(offsets) === Op.Zero ? out.zero(vectorOf(Type.I32, 2)) : out.operand(offsets, i);
    return out.construct(type, (i) => out.extract(emit([this.offset(offsetAt(i))]), 3));
  }

  /** As signed integers, and a constant if it was one. */
  private offset(value: NodeId): NodeId {
    const { r, out } = this;
    const type = vectorOf(Type.I32, this.axes);
    if (out.op(value) !== Op.Composite || out.type(value) !== withScalar(type, Type.U32)) return r.fit(value, type);
    return out.composite(
      type,
      listOf(this.axes, (i) => r.fit(out.operand(value, i), Type.I32)),
    );
  }

  private accessTexel(code: Spv): NodeId {
    const r: Reader = this.r;
    const { out, handle, texture } = this;
    const writes = code === Spv.ImageWrite;
    r.expect(this.is(TextureFlag.Storage) === (code !== Spv.ImageFetch));
    r.expect(texture.access & (writes ? Access.Write : Access.Read));
    if (texture.dimension === Dimension.Cube && this.is(TextureFlag.Arrayed))
      r.binary.unsupported('a texel of a cube array');
    const place = this.coordinates(writes ? 2 : 4, true, this.is(TextureFlag.Arrayed));
    const hasLevels = !this.is(TextureFlag.Storage | TextureFlag.Multisampled);
    const sample = this.is(TextureFlag.Multisampled) ? ImageOperands.Sample : 0;
    this.readMask(writes ? 4 : 5, OFFSET | sample | (hasLevels ? ImageOperands.Lod : 0));
    const integer = (): NodeId => r.integer(r.binary.id(this.optionals++));
    if (hasLevels) place.push(this.mask & ImageOperands.Lod ? integer() : out.zero(Type.I32));
    for (const offset of this.optional(OFFSET, out.type(place[0])))
      place[0] = r.exactly(() => out.apply(Op.Add, place[0], offset));
    if (sample) place.push(integer());

    const type = vectorOf(texture.element, 4);
    out.flags |= Flag.Unguarded;
    if (!writes) return this.leading(out.emit(Op.TextureLoad, type, [handle, ...place]), lanesOf(r.resultType()));
    const given = r.operand(3);
    const lanes = lanesOf(out.type(given));
    const texel = r.fit(given, vectorOf(texture.element, lanes));
    const padding = new Array<NodeId>(4 - lanes).fill(out.zero(texture.element));
    const whole = lanes === 4 ? texel : out.emit(Op.Construct, type, [texel, ...padding]);
    return out.emit(Op.TextureStore, Type.Void, [handle, ...place, whole]);
  }

  private query(code: Spv): NodeId {
    const r: Reader = this.r;
    const { out, handle } = this;
    const hasLevels = !this.is(TextureFlag.Storage | TextureFlag.Multisampled);
    if (code === Spv.ImageQueryLevels || code === Spv.ImageQuerySamples) {
      r.expect(code === Spv.ImageQueryLevels ? hasLevels : this.is(TextureFlag.Multisampled));
      return out.unary(code === Spv.ImageQueryLevels ? Op.TextureNumLevels : Op.TextureNumSamples, Type.U32, handle);
    }
    if (code !== Spv.ImageQuerySize && code !== Spv.ImageQuerySizeLod) r.binary.unsupported(`opcode ${code}`);
    r.expect(hasLevels === (code === Spv.ImageQuerySizeLod));
    const axes = this.texture.dimension === Dimension.Cube ? 2 : this.axes;
    const level = hasLevels ? [r.integer(r.binary.id(4))] : [];
    out.flags |= Flag.Unguarded;
    const size = out.emit(Op.TextureDimensions, vectorOf(Type.U32, axes), [handle, ...level]);
    if (!this.is(TextureFlag.Arrayed)) return size;
    return out.emit(Op.Construct, vectorOf(Type.U32, axes + 1), [
      size,
      out.unary(Op.TextureNumLayers, Type.U32, handle),
    ]);
  }
}

/** Without a comparison and with one: plain, with a bias, at a level, with gradients. */
const SAMPLES = [
  [Op.TextureSample, Op.TextureSampleBias, Op.TextureSampleLevel, Op.TextureSampleGrad],
  [Op.TextureSampleCompare, Op.TextureSampleCompareBias, Op.TextureSampleCompareLod, Op.TextureSampleCompareGrad],
];

// Image instructions. The IR has the layer apart from the coordinates, and an opcode for each set of operands.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { assemble, emit, emitGathered, gathered, int } from '../../ir/builder';
import { shapeOf } from '../../ir/carried-shapes';
import { composite, elements, zeroOf } from '../../ir/constants';
import { NONE, Node, operand, opOf, setImmediate, typeOf } from '../../ir/nodes';
import { accessOf, countOf, dimensionOf, elementOf, kindOf, textureFlagsOf } from '../../ir/type-table';
import { IDENTITY } from '../../ir/vectors';
import { Op } from '../../shared/ops';
import { ImageOperands, Spv } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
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
} from '../../shared/types';
import { demand, expect, opcode, optionalWord, rejectOpcode } from './binary';
import { isVolatile } from './decorations';
import { emitExtract, emitSwizzle, emitTyped } from './emit';
import { entityAt } from './entities';
import { firstLiteralOf } from './literal-operands';
import { referenceAt, referenceFor, resolve } from './references';
import {
  addFlags,
  constantAt,
  declaredTypeOf,
  define,
  dropPrecision,
  emitUnfiltered,
  fit,
  integerAt,
  resultType,
  stamp,
  valueAs,
  valueAt,
} from './values';

const OFFSET = ImageOperands.ConstOffset | ImageOperands.Offset;

/** From `Bias` to `Sample`, and a hint. */
const PLAIN_OPERANDS = (ImageOperands.MinLod - 1) | ImageOperands.Nontemporal;

/** The eight sampling instructions follow `OpImageSampleImplicitLod` in the order of these bits. */
const enum SampleBit {
  Explicit = 1,
  Compares = 2,
  Projects = 4,
}

/** Plain, with a bias, at a level, with gradients. */
const SAMPLES: Op[] = [Op.TextureSample, Op.TextureSampleBias, Op.TextureSampleLevel, Op.TextureSampleGrad];
const COMPARISONS: Op[] = [
  Op.TextureSampleCompare,
  Op.TextureSampleCompareBias,
  Op.TextureSampleCompareLod,
  Op.TextureSampleCompareGrad,
];

// About the instruction in hand, whose operands in the IR are gathered, from the texture on.
let texture = Type.Void;
let axes = 0;
/** The mask of its optional operands, and the word of the next one. They come in the order of their bits. */
let mask = 0;
let nextOptional = 0;

/** Whether the IR has an operation for the image instruction in hand. */
export function isPlainImageAccess(): bool {
  const first = opcode === Spv.ImageWrite ? 1 : 3;
  const image = entityAt(first);
  const root = referenceFor(image).root;
  const type = declaredTypeOf(image).type;
  if (kindOf(type) !== Kind.Texture || opcode === Spv.ImageQueryLod || isVolatile(root)) return false;
  const place = firstLiteralOf(shapeOf(opcode), first);
  const extension = elementOf(type) === Type.I32 ? ImageOperands.SignExtend : ImageOperands.ZeroExtend;
  if (place !== 0 && optionalWord(place) & ~(PLAIN_OPERANDS | extension)) return false;
  const isCubeArray = dimensionOf(type) === Dimension.Cube && (textureFlagsOf(type) & TextureFlag.Arrayed) !== 0;
  const isTexel = opcode === Spv.ImageRead || opcode === Spv.ImageWrite;
  return dimensionOf(type) !== Dimension.Buffer && !(isCubeArray && isTexel);
}

export function readImageAccess(): void {
  const handle = resolve(referenceAt(opcode === Spv.ImageWrite ? 1 : 3));
  texture = typeOf(handle);
  expect(kindOf(texture) === Kind.Texture);
  axes = min(dimensionOf(texture) + 1, 3);
  gathered.push(handle);
  if (opcode === Spv.ImageWrite) writeTexel();
  else if (opcode === Spv.ImageFetch || opcode === Spv.ImageRead) define(readTexel());
  else define(opcode <= Spv.ImageDrefGather ? sample(handle) : query(handle));
}

function textureIs(kinds: TextureFlag): bool {
  return (textureFlagsOf(texture) & kinds) !== 0;
}

function hasLevels(): bool {
  return !textureIs(TextureFlag.Storage | TextureFlag.Multisampled | TextureFlag.Attachment);
}

function texelType(): Type {
  return vectorOf(elementOf(texture), 4);
}

function readMask(index: i32, allowed: ImageOperands): void {
  // An extension that agrees with the texture's type says nothing new, and `Nontemporal` is a hint.
  const isSigned = elementOf(texture) === Type.I32;
  const ignored = (isSigned ? ImageOperands.SignExtend : ImageOperands.ZeroExtend) | ImageOperands.Nontemporal;
  mask = optionalWord(index) & ~ignored;
  nextOptional = index + 1;
  demand((mask & (ImageOperands.SignExtend | ImageOperands.ZeroExtend)) === 0, Message.ImageSign, i32(isSigned));
  demand((mask & ~allowed) === 0, Message.ImageOperand);
}

function gatherOptional(bits: ImageOperands, type: Type): void {
  if (mask & bits) gathered.push(valueAs(nextOptional++, type));
}

/** The first components of a scalar or vector. */
function leading(value: Node, count: i32): Node {
  if (lanesOf(typeOf(value)) === count) return value;
  return count === 1 ? emitExtract(value, 0) : emitSwizzle(value, IDENTITY, count);
}

/** With `hasExtra`, the component after the coordinates follows them. */
function gatherCoordinates(index: i32, areWhole: bool, hasExtra: bool): void {
  const value = valueAt(index);
  const type = typeOf(value);
  const hasScalar = areWhole ? isInteger(type) : scalarOf(type) === Type.F32;
  expect(hasScalar && isScalarOrVector(type) && lanesOf(type) >= axes + i32(hasExtra));
  const own = dropPrecision();
  gathered.push(leading(value, axes));
  if (hasExtra) gathered.push(emitExtract(value, axes));
  stamp(own);
}

/** Changes a gathered operand, at full precision. */
function adjust(index: i32, op: Op, amount: Node): void {
  const own = dropPrecision();
  gathered[index] = emitTyped(op, gathered[index], amount);
  stamp(own);
}

function sample(handle: Node): Node {
  const joined = entityAt(3).sampler;
  const sampler = joined !== null ? resolve(joined) : handle;
  expect(joined !== null ? kindOf(typeOf(sampler)) === Kind.Sampler : textureIs(TextureFlag.Combined));
  gathered.push(sampler);
  const gathers = opcode >= Spv.ImageGather;
  const bits = gathers ? 0 : opcode - Spv.ImageSampleImplicitLod;
  const isExplicit = (bits & SampleBit.Explicit) !== 0;
  const projects = (bits & SampleBit.Projects) !== 0;
  const compares = (bits & SampleBit.Compares) !== 0 || opcode === Spv.ImageDrefGather;
  const isArrayed = textureIs(TextureFlag.Arrayed);
  expect(hasLevels() && !(projects && isArrayed) && (!compares || elementOf(texture) === Type.F32));

  const place = gathered.length;
  gatherCoordinates(4, false, projects || isArrayed);
  const divisor = projects ? gathered.pop() : NONE;
  if (compares) gathered.push(valueAs(5, Type.F32));
  for (let i = place; projects && i < gathered.length; i++) adjust(i, Op.Div, divisor);

  const levels = isExplicit ? ImageOperands.Lod | ImageOperands.Grad : ImageOperands.Bias;
  readMask(compares || gathers ? 6 : 5, OFFSET | (gathers ? ImageOperands.ConstOffsets : levels));
  const level = gathered.length;
  gatherOptional(ImageOperands.Bias | ImageOperands.Lod, Type.F32);
  gatherOptional(ImageOperands.Grad, vectorOf(Type.F32, axes));
  gatherOptional(ImageOperands.Grad, vectorOf(Type.F32, axes));
  if (gathers) return gather(compares ? Op.TextureGatherCompare : Op.TextureGather);

  const count = gathered.length - level;
  expect(!isExplicit || count === 1 || count === 2);
  let op = (compares ? COMPARISONS : SAMPLES)[count + i32(isExplicit)];
  if (op === Op.TextureSampleCompareLod && gathered.top() === zeroOf(Type.F32)) {
    op = Op.TextureSampleCompareLevel;
    gathered.pop();
  }
  if (mask & OFFSET) gatherOffset(valueAt(nextOptional));
  const type = compares ? Type.F32 : texelType();
  return isExplicit ? emitGathered(op, type, gathered.length) : emitUnfiltered(op, type, gathered.length);
}

function gather(op: Op): Node {
  const component = op === Op.TextureGather ? constantAt(5) : 0;
  expect(component < 4);
  if ((mask & ImageOperands.ConstOffsets) === 0) {
    if (mask & OFFSET) gatherOffset(valueAt(nextOptional));
    return emitGather(op, component, gathered.length);
  }
  // Each of four offsets gives the texel that is last in its own gather.
  const offsets = valueAt(nextOptional);
  const areZero = opOf(offsets) === Op.Zero;
  expect(countOf(typeOf(offsets)) === 4 && (areZero || opOf(offsets) === Op.Composite));
  const shared = gathered.length;
  for (let i = 0; i < 4; i++) {
    gathered.append(gathered, 0, shared);
    gatherOffset(areZero ? zeroOf(vectorOf(Type.I32, 2)) : operand(offsets, i));
    gathered.push(emitExtract(emitGather(op, component, shared + 1), 3));
  }
  const texels = assemble(texelType());
  gathered.clear();
  return texels;
}

function emitGather(op: Op, component: i32, count: i32): Node {
  const node = emitGathered(op, texelType(), count);
  setImmediate(node, component);
  return node;
}

/** As signed integers, and as a constant if it is one. */
function gatherOffset(offset: Node): void {
  const type = vectorOf(Type.I32, axes);
  if (opOf(offset) === Op.Composite && typeOf(offset) === withScalar(type, Type.U32)) {
    for (let i = 0; i < axes; i++) elements.push(fit(operand(offset, i), Type.I32));
    offset = composite(type);
  }
  gathered.push(fit(offset, type));
}

/** Gathers the coordinates, the layer, and the level or sample of one texel. */
function gatherTexelPlace(access: Access, coordinatesWord: i32, maskWord: i32): void {
  expect(
    textureIs(TextureFlag.Storage | TextureFlag.Attachment) === (opcode !== Spv.ImageFetch) &&
      (accessOf(texture) & access) !== 0,
  );
  const isArrayed = textureIs(TextureFlag.Arrayed);
  demand(dimensionOf(texture) !== Dimension.Cube || !isArrayed, Message.CubeArrayTexel);
  const place = gathered.length;
  gatherCoordinates(coordinatesWord, true, isArrayed);
  const hasSamples = textureIs(TextureFlag.Multisampled);
  readMask(maskWord, OFFSET | (hasSamples ? ImageOperands.Sample : hasLevels() ? ImageOperands.Lod : 0));
  if (!textureIs(TextureFlag.Storage | TextureFlag.Multisampled))
    gathered.push(mask & ImageOperands.Lod ? integerAt(nextOptional++) : int(0));
  if (mask & OFFSET) adjust(place, Op.Add, valueAs(nextOptional++, typeOf(gathered[place])));
  if (hasSamples) gathered.push(integerAt(nextOptional));
  addFlags(Flag.Unguarded);
}

function readTexel(): Node {
  gatherTexelPlace(Access.Read, 4, 5);
  return leading(emitGathered(Op.TextureLoad, texelType(), gathered.length), lanesOf(resultType()));
}

function writeTexel(): void {
  gatherTexelPlace(Access.Write, 2, 4);
  const given = valueAt(3);
  const lanes = lanesOf(typeOf(given));
  gathered.push(fit(given, vectorOf(elementOf(texture), lanes)));
  for (let lane = lanes; lane < 4; lane++) gathered.push(zeroOf(elementOf(texture)));
  if (lanes < 4) gathered.push(emitGathered(Op.Construct, texelType(), 1 + 4 - lanes));
  emitGathered(Op.TextureStore, Type.Void, gathered.length);
}

function query(handle: Node): Node {
  expect(!textureIs(TextureFlag.Attachment));
  if (opcode === Spv.ImageQueryLevels || opcode === Spv.ImageQuerySamples) {
    const isLevels = opcode === Spv.ImageQueryLevels;
    expect(isLevels ? hasLevels() : textureIs(TextureFlag.Multisampled));
    return emitGathered(isLevels ? Op.TextureNumLevels : Op.TextureNumSamples, Type.U32, 1);
  }
  if (opcode !== Spv.ImageQuerySize && opcode !== Spv.ImageQuerySizeLod) rejectOpcode(opcode);
  expect(hasLevels() === (opcode === Spv.ImageQuerySizeLod));
  if (hasLevels()) gathered.push(integerAt(4));
  addFlags(Flag.Unguarded);
  const lanes = dimensionOf(texture) === Dimension.Cube ? 2 : axes;
  const size = emitGathered(Op.TextureDimensions, vectorOf(Type.U32, lanes), gathered.length);
  if (!textureIs(TextureFlag.Arrayed)) return size;
  return emit(Op.Construct, vectorOf(Type.U32, lanes + 1), size, emit(Op.TextureNumLayers, Type.U32, handle));
}

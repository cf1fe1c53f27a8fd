// Texture operations, as image instructions with their addresses in the hardware's order:
// offset, bias, reference, gradients, coordinates, layer, and then level, sample or least level.

import { isReadOnly } from '../../analysis/memory';
import {
  apply,
  assemble,
  clamped,
  converted,
  gathered,
  like,
  masked,
  minus,
  over,
  part,
  plus,
  shiftedLeft,
  uint,
} from '../../ir/builder';
import { carriedOpcodeOf } from '../../ir/carried';
import { isZero, undefOf } from '../../ir/constants';
import { arrayOf } from '../../ir/layout';
import { immediateOf, is, NONE, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { has, Op, Trait } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { Dimension, isFloat, lanesOf, scalarBytes, scalarOf, TextureFlag, Type, vectorOf } from '../../shared/types';
import { ImageShape, Opcode } from '../shared/opcodes';
import { intrinsicFrom, lowerEach } from './build';
import { lowering } from './context';
import { pushCubeAddress } from './cubes';
import { countIn, sizeOf, unlessNull } from './image-sizes';
import { Intrinsic, imageDetail, isCarried, isTexelPointer } from './intrinsics';
import { LevelMode, Lookup } from './lookup';
import { atomicOpcode } from './memory';
import { descriptorWord, isTexelBuffer } from './resources';
import { denseFormOf, isResident, isSparseResult, RESIDENCY, texelTypeOf, withResidency } from './sparse';
import { cast } from './words';

// The parts of a sample's opcode, besides its `LevelMode`.
const CLAMP: i32 = Opcode.image_sample_cl - Opcode.image_sample;
const COMPARE: i32 = Opcode.image_sample_c - Opcode.image_sample;
const OFFSET: i32 = Opcode.image_sample_o - Opcode.image_sample;
const IMAGE_ATOMIC: i32 = Opcode.image_atomic_swap - Opcode.buffer_atomic_swap;

export function lowerImages(fn: Node): bool {
  return lowerEach(fn, (node: Node): Node => {
    if (is(node, Trait.Texture)) return lowerTextureOperation(node);
    if (operandCount(node) > 0 && isTexelPointer(operand(node, 0))) return lowerAtomic(node);
    return isCarried(node) ? lowerCarriedLookup(node, denseFormOf(carriedOpcodeOf(node))) : NONE;
  });
}

/** Whether an image instruction takes derivatives across its quad. */
export function takesDerivatives(opcode: Opcode): bool {
  if (opcode < Opcode.image_sample || opcode >= Opcode.image_gather4_lz) return opcode === Opcode.image_get_lod;
  const mode = opcode & 7;
  return mode <= CLAMP || mode === LevelMode.Bias || mode === LevelMode.Bias + CLAMP;
}

function descriptorFor(lookup: Lookup): Node {
  return lowering.resources.handleDescriptor(lookup.texture, false);
}

function lowerTextureOperation(node: Node): Node {
  const op = opOf(node);
  const type = typeOf(node);
  const lookup = Lookup.start(node);
  if (op === Op.TextureStore) return storeTexel(node, lookup.readTexel(true), operand(node, operandCount(node) - 1));
  if (op === Op.TextureLoad) return loadTexel(type, lookup.readTexel(false));
  if (has(op, Trait.Samples)) {
    lookup.readSample(op);
    if (op === Op.TextureSampleBaseClampToEdge) keepWithinEdges(lookup);
    return sample(type, lookup);
  }
  const image = descriptorFor(lookup);
  if (op === Op.TextureDimensions)
    return converted(sizeOf(lookup, image, lookup.take(), lanesOf(type)), scalarOf(type));
  return converted(unlessNull(image, countIn(op, lookup, image)), type);
}

function lowerCarriedLookup(node: Node, code: Spv): Node {
  if (code === Spv.ImageSparseTexelsResident) return isResident(operand(node, 0));
  if (code < Spv.ImageSampleImplicitLod || code > Spv.ImageQueryLod || code === Spv.Image) return NONE;
  const type = typeOf(node);
  const lookup = Lookup.start(node);
  if (isSparseResult(type) && isTexelBuffer(lookup.texture)) return NONE;
  if (code === Spv.ImageQuerySize || code === Spv.ImageQuerySizeLod)
    return isTexelBuffer(lookup.texture) ? cast(descriptorWord(descriptorFor(lookup), 2), type) : NONE;
  lookup.readCoordinates(code >= Spv.ImageSampleProjImplicitLod && code <= Spv.ImageSampleProjDrefExplicitLod);
  if (code === Spv.ImageFetch || code === Spv.ImageRead) return loadTexel(type, lookup.readImageOperands());
  if (code === Spv.ImageWrite) {
    const texel = lookup.take();
    return storeTexel(node, lookup.readImageOperands(), texel);
  }
  if (code === Spv.ImageQueryLod) return emitSample(type, lookup, Opcode.image_get_lod);
  lookup.gathers = code === Spv.ImageGather || code === Spv.ImageDrefGather;
  if (code === Spv.ImageGather) lookup.channel = immediateOf(lookup.take()) & 3;
  // Of each four that sample, the last two compare.
  else if (lookup.gathers || (code - Spv.ImageSampleImplicitLod) & 2) lookup.reference = lookup.take();
  lookup.readImageOperands();
  if (lookup.gathers) lookup.mode = LevelMode.Zero;
  return lookup.offsets === NONE ? sample(type, lookup) : gatherEach(type, lookup);
}

/** A gather gives the texel at its offset last. */
function gatherEach(type: Type, lookup: Lookup): Node {
  let residency = NONE;
  for (let i = 0; i < 4; i++) {
    lookup.offset = part(lookup.offsets, i);
    const one = sample(type, lookup);
    gathered.push(part(isSparseResult(type) ? part(one, 1) : one, 3));
    if (isSparseResult(type)) residency = i === 0 ? part(one, 0) : apply(Op.Or, residency, part(one, 0));
  }
  const texels = assemble(texelTypeOf(type));
  return isSparseResult(type) ? withResidency(type, residency, texels) : texels;
}

function pushComponents(vector: Node): void {
  for (let lane = 0; vector !== NONE && lane < lanesOf(typeOf(vector)); lane++) gathered.push(part(vector, lane));
}

/** Takes the operands from `base` up off `gathered`. The hardware gives four numbers of 32 bits. */
function texel(op: Op, detail: i32, result: Type, base: i32): Node {
  const type = texelTypeOf(result);
  const scalar = scalarOf(type);
  const wide = scalarBytes(scalar) === 4 ? scalar : isFloat(scalar) ? Type.F32 : Type.U32;
  const words = isSparseResult(result) ? arrayOf(wide, RESIDENCY + 1) : vectorOf(wide, 4);
  const value = intrinsicFrom(op, Intrinsic.ImageRead, detail, words, gathered.length - base);
  if (typeOf(value) === type) return value;
  for (let lane = 0; lane < lanesOf(type); lane++) gathered.push(converted(part(value, lane), scalar));
  const channels = assemble(type);
  return isSparseResult(result) ? withResidency(result, part(value, RESIDENCY), channels) : channels;
}

function sample(type: Type, lookup: Lookup): Node {
  if (lookup.mode === LevelMode.Given && isZero(lookup.amount)) lookup.mode = LevelMode.Zero;
  let opcode = lookup.gathers ? Opcode.image_gather4_lz : Opcode.image_sample + lookup.mode;
  if (lookup.reference !== NONE) opcode += COMPARE;
  if (lookup.offset !== NONE) opcode += OFFSET;
  return emitSample(type, lookup, lookup.leastLevel !== NONE ? opcode + CLAMP : opcode);
}

function emitSample(type: Type, lookup: Lookup, opcode: Opcode): Node {
  const image = descriptorFor(lookup);
  const sampler = lowering.resources.handleDescriptor(lookup.sampler, true);
  const layer = lookup.layer === NONE ? NONE : layerOf(lookup.layer);
  const base = gathered.length;
  gathered.push(image);
  gathered.push(sampler);
  if (lookup.offset !== NONE) gathered.push(packedOffsets(lookup.offset));
  if (lookup.mode === LevelMode.Bias) gathered.push(lookup.amount);
  pushComponents(lookup.reference);
  if (lookup.dimension === Dimension.Cube)
    pushCubeAddress(lookup.coordinates, layer, lookup.amount, lookup.secondGradient);
  else {
    if (lookup.mode === LevelMode.Gradient) pushComponents(lookup.amount);
    pushComponents(lookup.secondGradient);
    pushComponents(lookup.coordinates);
    pushComponents(layer);
  }
  if (lookup.mode === LevelMode.Given) gathered.push(lookup.amount);
  pushComponents(lookup.leastLevel);
  return texel(Op.Intrinsic, imageDetail(opcode, lookup.shape, lookup.channel), type, base);
}

function layerOf(index: Node): Node {
  return isFloat(typeOf(index)) ? apply(Op.Round, index) : converted(index, Type.F32);
}

/** Six bits for each axis, a byte apart. */
function packedOffsets(offset: Node): Node {
  let word = uint(0);
  for (let lane = 0; lane < lanesOf(typeOf(offset)); lane++)
    word = apply(Op.Or, word, shiftedLeft(masked(converted(part(offset, lane), Type.U32), 63), 8 * lane));
  return word;
}

function keepWithinEdges(lookup: Lookup): void {
  const size = converted(sizeOf(lookup, descriptorFor(lookup), NONE, 2), Type.F32);
  const margin = over(like(size, 0.5), size);
  lookup.coordinates = clamped(lookup.coordinates, margin, minus(like(margin, 1), margin));
}

/** Gives whether it has a level, which the opcode then has to name. */
function pushTexelAddress(lookup: Lookup): bool {
  const coordinates = lookup.coordinates;
  pushComponents(
    lookup.offset === NONE ? coordinates : plus(coordinates, converted(lookup.offset, scalarOf(typeOf(coordinates)))),
  );
  pushComponents(lookup.layer);
  const isSample = lookup.is(TextureFlag.Multisampled);
  const hasLevel = !isSample && lookup.level !== NONE && !isZero(lookup.level);
  if (isSample || hasLevel) pushComponents(lookup.level);
  return hasLevel;
}

function detailForTexels(opcode: Opcode, lookup: Lookup): i32 {
  return imageDetail(
    opcode,
    isTexelBuffer(lookup.texture) ? ImageShape.D1 : lookup.shapeOfTexels,
    0,
    lookup.isCoherent,
  );
}

function loadTexel(type: Type, lookup: Lookup): Node {
  const base = gathered.length;
  gathered.push(descriptorFor(lookup));
  gathered.push(undefOf(Type.U32));
  const ofImage = pushTexelAddress(lookup) ? Opcode.image_load_mip : Opcode.image_load;
  const opcode = isTexelBuffer(lookup.texture) ? Opcode.buffer_load_format_xyzw : ofImage;
  const isFixed = !lookup.is(TextureFlag.Storage) || (isReadOnly(lookup.texture) && !lookup.isCoherent);
  return texel(isFixed ? Op.Intrinsic : Op.IntrinsicRead, detailForTexels(opcode, lookup), type, base);
}

function storeTexel(node: Node, lookup: Lookup, value: Node): Node {
  const type = typeOf(value);
  const base = gathered.length;
  gathered.push(descriptorFor(lookup));
  pushComponents(scalarBytes(type) === 4 ? value : converted(value, isFloat(type) ? Type.F32 : Type.U32));
  for (let lane = lanesOf(type); lane < 4; lane++) gathered.push(undefOf(Type.U32));
  pushTexelAddress(lookup);
  const opcode = isTexelBuffer(lookup.texture) ? Opcode.buffer_store_format_xyzw : Opcode.image_store;
  intrinsicFrom(
    Op.IntrinsicEffect,
    Intrinsic.ImageStore,
    detailForTexels(opcode, lookup),
    Type.Void,
    gathered.length - base,
  );
  return node;
}

function lowerAtomic(node: Node): Node {
  const op = opOf(node);
  const type = typeOf(node);
  const lookup = Lookup.start(operand(node, 0)).readCoordinates();
  lookup.level = lookup.take();
  lookup.isCoherent = true;
  if (op === Op.Load || op === Op.AtomicLoad) return loadTexel(type, lookup);
  if (op === Op.Store || op === Op.AtomicStore) return storeTexel(node, lookup, operand(node, 1));
  if (isCarried(node) || scalarBytes(type) !== 4) return NONE;
  const base = gathered.length;
  gathered.push(descriptorFor(lookup));
  gathered.push(operand(node, operandCount(node) - 1));
  gathered.push(operandCount(node) > 2 ? operand(node, 1) : undefOf(type));
  pushTexelAddress(lookup);
  const opcode = atomicOpcode(node) + (isTexelBuffer(lookup.texture) ? 0 : IMAGE_ATOMIC);
  return intrinsicFrom(
    Op.IntrinsicEffect,
    Intrinsic.ImageAtomic,
    detailForTexels(opcode, lookup),
    type,
    gathered.length - base,
  );
}

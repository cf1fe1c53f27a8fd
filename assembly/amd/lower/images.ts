// Texture operations, as image instructions with their addresses in the hardware's order:
// offset, bias, reference, gradients, coordinates, layer, and then level or sample.

import { isReadOnly } from '../../analysis/memory';
import {
  apply,
  assemble,
  choose,
  clamped,
  converted,
  fma,
  gathered,
  like,
  masked,
  minus,
  negated,
  over,
  part,
  plus,
  reinterpreted,
  scaled,
  shiftedLeft,
  times,
  uint,
} from '../../ir/builder';
import { isZero, undefOf } from '../../ir/constants';
import { immediateOf, is, NONE, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { dimensionOf, textureFlagsOf } from '../../ir/type-table';
import { has, Op, Trait } from '../../shared/ops';
import { Dimension, isFloat, isScalar, lanesOf, scalarOf, TextureFlag, Type, vectorOf } from '../../shared/types';
import { Feature } from '../machine/chips';
import { chipHas } from '../machine/program';
import { ImageShape, Opcode } from '../shared/opcodes';
import { bitField, intrinsic, intrinsicFrom, lowerEach } from './build';
import { Intrinsic, imageDetail } from './intrinsics';
import { descriptorWord, handleDescriptor } from './resources';

// The parts of a sample's opcode.
const GRADIENT: i32 = Opcode.image_sample_d - Opcode.image_sample;
const LEVEL: i32 = Opcode.image_sample_l - Opcode.image_sample;
const BIAS: i32 = Opcode.image_sample_b - Opcode.image_sample;
const LEVEL_ZERO: i32 = Opcode.image_sample_lz - Opcode.image_sample;
const COMPARE: i32 = Opcode.image_sample_c - Opcode.image_sample;
const OFFSET: i32 = Opcode.image_sample_o - Opcode.image_sample;

/** The operation in hand, and the index of its next operand. */
let access: Node = NONE;
let cursor = 0;

export function lowerImages(fn: Node): bool {
  return lowerEach(fn, (node: Node): Node => (is(node, Trait.Texture) ? lowerImage(node) : NONE));
}

/** Whether an image instruction takes derivatives across its quad. */
export function takesDerivatives(opcode: Opcode): bool {
  const mode = opcode & 7;
  return opcode >= Opcode.image_sample && opcode < Opcode.image_gather4_lz && (mode === 0 || mode === BIAS);
}

function nextOperand(): Node {
  return cursor < operandCount(access) ? operand(access, cursor++) : NONE;
}

function textureIs(flag: TextureFlag): bool {
  return (textureFlagsOf(typeOf(operand(access, 0))) & flag) !== 0;
}

function dimension(): Dimension {
  return dimensionOf(typeOf(operand(access, 0)));
}

function shape(): ImageShape {
  const isArray = textureIs(TextureFlag.Arrayed);
  if (textureIs(TextureFlag.Multisampled)) return isArray ? ImageShape.D2MultisampledArray : ImageShape.D2Multisampled;
  return (isArray && dimension() <= Dimension.D2 ? ImageShape.D1Array : ImageShape.D1) + dimension();
}

function lowerImage(node: Node): Node {
  const op = opOf(node);
  access = node;
  cursor = 1;
  const image = handleDescriptor(operand(node, 0), false);
  if (has(op, Trait.Samples)) return sample(op, image);
  if (has(op, Trait.Reads | Trait.Writes)) return accessTexel(op, image);
  if (op === Op.TextureDimensions)
    return converted(sizeOf(image, nextOperand(), lanesOf(typeOf(node))), scalarOf(typeOf(node)));
  return converted(unlessNull(image, countIn(op, image)), typeOf(node));
}

function pushComponents(vector: Node): void {
  for (let lane = 0; lane < lanesOf(typeOf(vector)); lane++) gathered.push(part(vector, lane));
}

/** A depth texture gives one number where the hardware gives four. */
function texel(op: Op, detail: i32, base: i32): Node {
  const type = typeOf(access);
  const value = intrinsicFrom(op, Intrinsic.ImageRead, detail, vectorOf(scalarOf(type), 4), gathered.length - base);
  return isScalar(type) ? part(value, 0) : value;
}

function levelModeOf(op: Op): i32 {
  if (op === Op.TextureSampleBias || op === Op.TextureSampleCompareBias) return BIAS;
  if (op === Op.TextureSampleLevel || op === Op.TextureSampleCompareLod) return LEVEL;
  if (op === Op.TextureSampleGrad || op === Op.TextureSampleCompareGrad) return GRADIENT;
  return op === Op.TextureSample || op === Op.TextureSampleCompare ? 0 : LEVEL_ZERO;
}

function sample(op: Op, image: Node): Node {
  const sampler = handleDescriptor(nextOperand(), true);
  let coordinates = nextOperand();
  if (op === Op.TextureSampleBaseClampToEdge) coordinates = withinEdges(coordinates, image);
  const layer = textureIs(TextureFlag.Arrayed) ? layerOf(nextOperand()) : NONE;
  const reference = has(op, Trait.Compares) ? nextOperand() : NONE;
  let mode = levelModeOf(op);
  const amount = mode === 0 || mode === LEVEL_ZERO ? NONE : converted(nextOperand(), Type.F32);
  const secondGradient = mode === GRADIENT ? nextOperand() : NONE;
  const offset = nextOperand();
  if (mode === LEVEL && isZero(amount)) mode = LEVEL_ZERO;

  const base = gathered.length;
  gathered.push(image);
  gathered.push(sampler);
  if (offset !== NONE) gathered.push(packedOffsets(offset));
  if (mode === BIAS) gathered.push(amount);
  if (reference !== NONE) gathered.push(reference);
  if (dimension() === Dimension.Cube) pushCubeAddress(coordinates, layer, amount, secondGradient);
  else {
    if (mode === GRADIENT) pushComponents(amount);
    if (mode === GRADIENT) pushComponents(secondGradient);
    pushComponents(coordinates);
    if (layer !== NONE) gathered.push(layer);
  }
  if (mode === LEVEL) gathered.push(amount);
  const gathers = op === Op.TextureGather || op === Op.TextureGatherCompare;
  const plain = gathers ? Opcode.image_gather4_lz : Opcode.image_sample + mode;
  const opcode = plain + (reference !== NONE ? COMPARE : 0) + (offset !== NONE ? OFFSET : 0);
  return texel(Op.Intrinsic, imageDetail(opcode, shape(), op === Op.TextureGather ? immediateOf(access) : 0), base);
}

function layerOf(index: Node): Node {
  return isFloat(typeOf(index)) ? apply(Op.Round, index) : converted(index, Type.F32);
}

/** Six bits for each axis, a byte apart. */
function packedOffsets(offset: Node): Node {
  let word = uint(0);
  for (let lane = 0; lane < lanesOf(typeOf(offset)); lane++)
    word = apply(Op.Or, word, shiftedLeft(masked(reinterpreted(part(offset, lane), Type.U32), 63), 8 * lane));
  return word;
}

function withinEdges(coordinates: Node, image: Node): Node {
  const margin = over(like(coordinates, 0.5), converted(sizeOf(image, NONE, 2), Type.F32));
  return clamped(coordinates, margin, minus(like(margin, 1), margin));
}

function ofDirection(opcode: Opcode, direction: Node): Node {
  return intrinsic(Intrinsic.Machine, opcode, Type.F32, part(direction, 0), part(direction, 1), part(direction, 2));
}

/** A cube is sampled by face, at coordinates from 1 to 2. */
function pushCubeAddress(direction: Node, layer: Node, across: Node, down: Node): void {
  const major = ofDirection(Opcode.v_cubema_f32, direction);
  const scale = over(like(major, 1), apply(Op.Abs, major));
  const centre = like(major, 1.5);
  const s = times(ofDirection(Opcode.v_cubesc_f32, direction), scale);
  const u = plus(s, centre);
  const t = times(ofDirection(Opcode.v_cubetc_f32, direction), scale);
  const v = plus(t, centre);
  const face = ofDirection(Opcode.v_cubeid_f32, direction);
  if (down !== NONE) {
    pushCubeGradient(across, face, scale, s, t);
    pushCubeGradient(down, face, scale, s, t);
  }
  gathered.push(u);
  gathered.push(v);
  gathered.push(layer === NONE ? face : fma(layer, like(face, 8), face));
}

/** The quotient rule, with the axes that the face has. Faces are +x, -x, +y, -y, +z and -z. */
function pushCubeGradient(gradient: Node, face: Node, scale: Node, s: Node, t: Node): void {
  const x = part(gradient, 0);
  const y = part(gradient, 1);
  const z = part(gradient, 2);
  const isX = apply(Op.Less, face, like(face, 2));
  const isZ = apply(Op.GreaterEqual, face, like(face, 4));
  const sign = fma(apply(Op.Fract, scaled(face, 0.5)), like(face, -4), like(face, 1));
  const alongS = choose(isX, times(z, negated(sign)), choose(isZ, times(x, sign), x));
  const alongT = choose(apply(Op.Or, isX, isZ), negated(y), times(z, sign));
  const outwards = times(choose(isX, x, choose(isZ, z, y)), scaled(sign, 2));
  gathered.push(times(minus(alongS, times(outwards, s)), scale));
  gathered.push(times(minus(alongT, times(outwards, t)), scale));
}

function accessTexel(op: Op, image: Node): Node {
  const base = gathered.length;
  const isStore = op === Op.TextureStore;
  gathered.push(image);
  if (isStore) pushComponents(operand(access, operandCount(access) - 1));
  else gathered.push(undefOf(Type.U32));
  pushComponents(nextOperand());
  if (textureIs(TextureFlag.Arrayed)) gathered.push(nextOperand());
  if (textureIs(TextureFlag.Multisampled)) gathered.push(nextOperand());
  // A cube's faces are its layers.
  const texels = dimension() === Dimension.Cube ? ImageShape.D2Array : shape();
  if (isStore) {
    const detail = imageDetail(Opcode.image_store, texels);
    intrinsicFrom(Op.IntrinsicEffect, Intrinsic.ImageStore, detail, Type.Void, gathered.length - base);
    return access;
  }
  const level = nextOperand();
  const hasLevel = level !== NONE && !isZero(level);
  if (hasLevel) gathered.push(level);
  const isFixed = !textureIs(TextureFlag.Storage) || isReadOnly(operand(access, 0));
  const detail = imageDetail(hasLevel ? Opcode.image_load_mip : Opcode.image_load, texels);
  return texel(isFixed ? Op.Intrinsic : Op.IntrinsicRead, detail, base);
}

// Sizes are read from the descriptor, which holds each of them less one.

function field(image: Node, word: i32, offset: i32, count: i32): Node {
  return bitField(descriptorWord(image, word), offset, count);
}

function unlessNull(image: Node, value: Node): Node {
  return choose(apply(Op.Equal, descriptorWord(image, 1), uint(0)), uint(0), value);
}

function extentAlong(image: Node, axis: i32): Node {
  if (axis > 0) return axis === 1 ? field(image, 2, 14, 14) : field(image, 4, 0, 13);
  if (!chipHas(Feature.SplitImageWidth)) return field(image, 2, 0, 14);
  return plus(shiftedLeft(field(image, 2, 0, 12), 2), field(image, 1, 30, 2));
}

function sizeOf(image: Node, level: Node, axes: i32): Node {
  const hasLevels = !textureIs(TextureFlag.Multisampled);
  const first = hasLevels ? field(image, 3, 12, 4) : uint(0);
  const shift = level === NONE ? first : plus(first, reinterpreted(level, Type.U32));
  for (let axis = 0; axis < axes; axis++) {
    const size = apply(Op.ShiftRight, plus(extentAlong(image, axis), uint(1)), shift);
    gathered.push(unlessNull(image, hasLevels ? apply(Op.Max, size, uint(1)) : size));
  }
  return assemble(vectorOf(Type.U32, axes));
}

function countIn(op: Op, image: Node): Node {
  if (op === Op.TextureNumSamples) return apply(Op.ShiftLeft, uint(1), field(image, 3, 16, 4));
  if (op === Op.TextureNumLevels) return plus(minus(field(image, 3, 16, 4), field(image, 3, 12, 4)), uint(1));
  const first = chipHas(Feature.SplitImageWidth) ? field(image, 4, 16, 13) : field(image, 5, 0, 13);
  const layers = plus(minus(field(image, 4, 0, 13), first), uint(1));
  return dimension() === Dimension.Cube ? over(layers, uint(6)) : layers;
}

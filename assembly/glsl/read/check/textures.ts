// The functions of textures and images. A function's name and its first argument say what else it takes.
// GLSL ES 3.00, section 8.8; GLSL 4.60, sections 8.9 and 8.12.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Says, Word } from '../../../../build/generated/glsl-words';
import { componentValue } from '../../../ir/evaluate/expressions';
import { NONE } from '../../../ir/nodes';
import { accessOf, dimensionOf, elementOf, kindOf } from '../../../ir/type-table';
import { Stage } from '../../../shared/attributes';
import { Edition } from '../../../shared/glsl-words';
import { Op } from '../../../shared/ops';
import { Access, Dimension, Kind, lanesOf, TextureFlag, Type, vectorOf } from '../../../shared/types';
import { edition, isEs, knowsVulkan, stage } from '../dialect';
import { detailOfWord } from '../words';
import { needExtension, needStage, reject } from './cursor';
import { addParameter, beginSignature, candidates, resolveOverload } from './signatures';
import {
  addConstant,
  addHeld,
  addNumber,
  addStep,
  args,
  atPrecision,
  foldedValue,
  held,
  NO_STEP,
  rejectStep,
  Step,
  stepOp,
  stepOperand,
  stepPrecision,
  stepType,
  stepValue,
} from './tape';
import { arrayType, isTextureWith } from './types';
import { addExtract, atHighp, constantInteger, constantValue, convertTo, slice } from './values';
import { callOnTexelBuffer } from './vulkan-images';

// The call that is being checked.
let name = Word.End;
let type = Type.Void;
let texture = NO_STEP;
let sampler = NO_STEP;
let isCube: bool = false;
/** How many coordinates it has, without and with the layer. */
let axes = 0;
let size = 0;
/** Where its operands start on `held`. */
let height = 0;

/** The least that any device allows. */
const OFFSET_REACH = 8;
const GATHER_REACH = 32;

export function callLookup(word: Word): Step {
  name = word;
  texture = sampler = args.length > 0 ? args[0] : NO_STEP;
  type = stepType(texture);
  if (kindOf(type) !== Kind.Texture) reject(Message.NoTexture, name, i32(says(Says.Image)));
  if (knowsVulkan() && dimensionOf(type) === Dimension.Buffer) return callOnTexelBuffer(name, type);
  if (isTextureWith(type, TextureFlag.Attachment)) reject(Message.BadArgument, name, type);
  if (stepOp(texture) === Op.None) {
    sampler = stepOperand(texture, 1);
    texture = stepOperand(texture);
  }
  isCube = dimensionOf(type) === Dimension.Cube;
  axes = min(dimensionOf(type) + 1, 3);
  size = axes + i32(isArrayed());
  height = held.length;
  held.push(texture);
  candidates.clear();
  if (says(Says.Size)) return textureSize();
  if (says(Says.Samples | Says.Levels)) {
    offer();
    match(isMultisampled() === says(Says.Samples));
    return convertTo(
      atHighp(finish(isMultisampled() ? Op.TextureNumSamples : Op.TextureNumLevels, Type.U32)),
      Type.I32,
    );
  }
  if (says(Says.Fetch | Says.Image)) return accessTexel();
  if (!isTextureWith(type, TextureFlag.Combined) || isMultisampled()) match(false);
  held.push(sampler);
  return says(Says.Gather) ? gather() : sample();
}

/** Whether the name has any of the parts. */
function says(parts: Says): bool {
  return (detailOfWord(name) & parts) !== 0;
}

function isArrayed(): bool {
  return isTextureWith(type, TextureFlag.Arrayed);
}

function isShadow(): bool {
  return isTextureWith(type, TextureFlag.Depth);
}

function isMultisampled(): bool {
  return isTextureWith(type, TextureFlag.Multisampled);
}

function isImage(): bool {
  return isTextureWith(type, TextureFlag.Storage);
}

function texelType(): Type {
  return vectorOf(elementOf(type), 4);
}

/** Starts a signature that the function has. */
function offer(): void {
  candidates.push(beginSignature());
  addParameter(type);
}

function takesFloats(count: i32): void {
  addParameter(vectorOf(Type.F32, count));
}

function takesIntegers(count: i32): void {
  addParameter(vectorOf(Type.I32, count));
}

/** There are no signatures unless the function suits the texture. Leaves the arguments after the first. */
function match(suits: bool): void {
  if (!suits || isImage() !== says(Says.Image)) candidates.clear();
  resolveOverload(name);
  args.removeAt(0);
}

function takeArgument(index: i32): Step {
  const argument = args[index];
  args.removeAt(index);
  return argument;
}

/** Holds the coordinates, and the layer if there is one. Gives the argument that they are in. */
function holdPosition(): Step {
  const position = takeArgument(0);
  held.push(slice(position, 0, axes));
  if (isArrayed()) held.push(addExtract(position, axes));
  return position;
}

function checkedOffset(step: Step, reach: i32): Step {
  if (says(Says.Gather) && stepValue(step) === NONE) rejectStep(step, Message.DynamicOffset);
  const value = constantValue(step, Message.AnOffset);
  for (let lane = 0; lane < axes; lane++)
    if (abs(componentValue(value, lane) + 0.5) > reach) rejectStep(step, Message.OffsetOutOfRange, -reach, reach - 1);
  return addConstant(value);
}

/** The arguments that are left are the last operands. A texel has the precision of its texture. */
function finish(op: Op, result: Type, immediate: i32 = 0): Step {
  held.append(args, 0, args.length);
  args.clear();
  return atPrecision(addHeld(op, result, height, immediate), stepPrecision(texture));
}

function textureSize(): Step {
  offer();
  if (!isImage() && !isMultisampled()) takesIntegers(1);
  match(true);
  const lanes = isCube ? 2 : axes;
  let extent = atHighp(finish(Op.TextureDimensions, vectorOf(Type.U32, lanes)));
  if (isArrayed())
    extent = addStep(
      Op.Construct,
      vectorOf(Type.U32, lanes + 1),
      extent,
      atHighp(addStep(Op.TextureNumLayers, Type.U32, texture)),
    );
  return convertTo(extent, Type.I32);
}

/** `texelFetch`, `imageLoad` and `imageStore`. */
function accessTexel(): Step {
  const stores = says(Says.Store);
  if (isImage() && isCube) reject(Message.CubeTexels);
  offer();
  takesIntegers(size);
  if (!isImage() || isMultisampled()) takesIntegers(1);
  if (says(Says.Offset)) takesIntegers(axes);
  if (stores) addParameter(texelType());
  match(!isCube && !isShadow() && !(isMultisampled() && says(Says.Offset)));
  holdPosition();
  if (says(Says.Offset))
    held[height + 1] = addStep(
      Op.Add,
      vectorOf(Type.I32, axes),
      held[height + 1],
      checkedOffset(args.pop(), OFFSET_REACH),
    );
  if (!(accessOf(type) & (stores ? Access.Write : Access.Read))) reject(Message.ImageAccess, i32(stores));
  return finish(stores ? Op.TextureStore : Op.TextureLoad, stores ? Type.Void : texelType());
}

function gather(): Step {
  for (let hasComponent = 0; hasComponent <= i32(!isShadow()); hasComponent++) {
    offer();
    takesFloats(size);
    if (isShadow()) takesFloats(1);
    if (says(Says.Offsets)) addParameter(arrayType(vectorOf(Type.I32, 2), 4));
    else if (says(Says.Offset)) takesIntegers(2);
    if (hasComponent) takesIntegers(1);
  }
  match(dimensionOf(type) === Dimension.D2 || (isCube && !says(Says.Offset)));
  const component =
    !isShadow() && args.length > 1 + i32(says(Says.Offset)) ? constantInteger(args.pop(), Message.TheComponent) : 0;
  if (<u32>component > 3) reject(Message.ComponentOutOfRange);
  const offsets = says(Says.Offset) ? args.pop() : NO_STEP;
  holdPosition();
  const op = isShadow() ? Op.TextureGatherCompare : Op.TextureGather;
  if (!says(Says.Offsets)) {
    if (offsets) args.push(checkedOffset(offsets, GATHER_REACH));
    return finish(op, texelType(), component);
  }
  // Each offset gives one texel: the last of its own four. Each gather takes a copy of the operands.
  held.append(args, 0, args.length);
  args.clear();
  const first = height;
  const last = held.length;
  for (let i = 0; i < 4; i++) {
    height = held.length;
    held.append(held, first, last);
    held.push(checkedOffset(addExtract(offsets, i), GATHER_REACH));
    held.push(addExtract(finish(op, texelType(), component), 3));
  }
  const texels = addHeld(Op.Construct, texelType(), last);
  held.length = first;
  return texels;
}

function sample(): Step {
  matchSample();
  const position = args[0];
  const divisor = says(Says.Proj) ? addExtract(position, lanesOf(stepType(position)) - 1) : NO_STEP;
  holdPosition();
  held.push(projected(held.pop(), divisor));
  // A shadow's reference is the third component at the earliest, and a fifth is an argument of its own.
  if (isShadow()) held.push(size < 4 ? projected(addExtract(position, max(size, 2)), divisor) : takeArgument(0));
  const offset = says(Says.Offset)
    ? checkedOffset(takeArgument(says(Says.Grad) ? 2 : i32(says(Says.Lod))), OFFSET_REACH)
    : NO_STEP;
  const op = samplingOp();
  if (offset) args.push(offset);
  return finish(op, isShadow() ? Type.F32 : texelType());
}

function projected(value: Step, divisor: Step): Step {
  return divisor ? addStep(Op.Div, stepType(value), value, divisor) : value;
}

/** Outside the fragment stage, an implicit level is level 0. */
function samplingOp(): Op {
  const compares = isShadow();
  if (says(Says.Grad)) return compares ? Op.TextureSampleCompareGrad : Op.TextureSampleGrad;
  if (!says(Says.Lod) && stage === Stage.Fragment) {
    if (args.length > 0) return compares ? Op.TextureSampleCompareBias : Op.TextureSampleBias;
    return compares ? Op.TextureSampleCompare : Op.TextureSample;
  }
  if (args.length === 0) args.push(addNumber(Type.F32, 0));
  if (!compares) return Op.TextureSampleLevel;
  const level = foldedValue(args[0]);
  if (level === NONE || componentValue(level) !== 0) return Op.TextureSampleCompareLod;
  args.clear();
  return Op.TextureSampleCompareLevel;
}

function matchSample(): void {
  if (says(Says.Ext)) needExtension(Word.GlExtShaderTextureLod, Message.Quoted, name);
  if (edition === Edition.Es100 && says(Says.Lod)) needStage(says(Says.Ext) ? Stage.Fragment : Stage.Vertex, name);
  const isLayeredShadow = isShadow() && isArrayed() && axes > 1;
  const width = isShadow() ? max(size, 2) + 1 : size;
  const takesBias = stage === Stage.Fragment && !says(Says.Lod | Says.Grad) && !isLayeredShadow;
  // A divisor follows the other components, or is the fourth.
  const widest = says(Says.Proj) ? 4 : min(width, 4);
  for (let hasBias = 0; hasBias <= i32(takesBias); hasBias++) {
    if (says(Says.Proj) && width < 3) offerSample(width + 1, hasBias);
    offerSample(widest, hasBias);
  }
  const isUnsuited =
    (edition === Edition.Es100 && says(Says.Cube) !== isCube) ||
    (says(Says.Proj) && isArrayed()) ||
    (says(Says.Proj | Says.Offset) && isCube) ||
    (says(Says.Lod) && isShadow() && size > 2) ||
    (name === Word.TextureOffset && isLayeredShadow && isEs);
  match(!isUnsuited);
}

function offerSample(lanes: i32, hasBias: i32): void {
  offer();
  takesFloats(lanes);
  if (isShadow() && size === 4) takesFloats(1);
  if (says(Says.Lod)) takesFloats(1);
  for (let i = 0; says(Says.Grad) && i < 2; i++) takesFloats(axes);
  if (says(Says.Offset)) takesIntegers(axes);
  if (hasBias) takesFloats(1);
}

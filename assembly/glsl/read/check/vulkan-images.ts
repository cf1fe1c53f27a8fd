// The functions of textures and images that only Vulkan has. The arguments are in `args`.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Op } from '../../../../build/generated/ops';
import { accessOf, dimensionOf, elementOf, formatOf, kindOf, pointerTo } from '../../../ir/type-table';
import { Stage } from '../../../shared/attributes';
import { has } from '../../../shared/ops';
import { Capability, ImageOperands, Spv, StorageClass } from '../../../shared/spirv-grammar';
import { Trait } from '../../../shared/traits';
import {
  Access,
  Dimension,
  isFloat,
  Kind,
  Space,
  TexelFormat,
  TextureFlag,
  Type,
  vectorOf,
} from '../../../shared/types';
import { codeOfWord } from '../words';
import { carryAtomic, valueCountOf } from './atomics';
import {
  addCarried,
  beginCarried,
  endCarried,
  holdArguments,
  holdLiteral,
  holdMarked,
  needCapability,
} from './carried-steps';
import { needStage, reject } from './cursor';
import { addParameter, beginSignature, candidates, resolveOverload } from './signatures';
import { addConstant, addHeld, addNumber, args, held, NO_STEP, Step, stepOp, stepOperand, stepType } from './tape';
import { isTextureWith } from './types';
import { constantValue } from './values';

/** Has `resolveOverload` choose between these parameters after the first, without and with `optional` more. */
function matchAfterFirst(
  name: Word,
  suits: bool,
  types: Type[],
  optional: i32 = 0,
  optionalType: Type = Type.I32,
): void {
  candidates.clear();
  for (let more = 0; suits && more <= optional; more += max(optional, 1)) {
    candidates.push(beginSignature());
    addParameter(stepType(args[0]));
    for (let i = 0; i < types.length + more; i++) addParameter(i < types.length ? types[i] : optionalType);
  }
  resolveOverload(name);
}

function axesOf(texture: Type): i32 {
  return dimensionOf(texture) === Dimension.Buffer ? 1 : min(dimensionOf(texture) + 1, 3);
}

export function callOnImage(name: Word): Step {
  const op: Op = codeOfWord(name);
  const type = args.length > 0 ? stepType(args[0]) : Type.Void;
  if (kindOf(type) !== Kind.Texture) reject(Message.NoTexture, name, i32(has(op, Trait.Atomic)));
  if (has(op, Trait.Atomic)) return updateTexel(name, op, type);
  if (op === Op.TextureLoad) return loadAttachment(name, type);
  const canSample =
    isTextureWith(type, TextureFlag.Combined) &&
    !isTextureWith(type, TextureFlag.Multisampled) &&
    dimensionOf(type) !== Dimension.Buffer;
  if (name !== Word.TextureQueryLod) return sampleClamped(name, type, canSample);
  needStage(Stage.Fragment, name);
  matchAfterFirst(name, canSample, [vectorOf(Type.F32, axesOf(type))]);
  args[0] = sampledImage(args[0]);
  beginCarried();
  holdArguments(0);
  return endCarried(Op.CarriedCollective, Spv.ImageQueryLod, vectorOf(Type.F32, 2));
}

function sampledImage(texture: Step): Step {
  if (stepOp(texture) !== Op.None) return texture;
  return addCarried(Spv.SampledImage, stepType(texture), stepOperand(texture), stepOperand(texture, 1));
}

function loadAttachment(name: Word, type: Type): Step {
  needStage(Stage.Fragment, name);
  const hasSamples = isTextureWith(type, TextureFlag.Multisampled);
  matchAfterFirst(name, isTextureWith(type, TextureFlag.Attachment), hasSamples ? [Type.I32] : []);
  const height = held.length;
  held.push(args[0]);
  held.push(addNumber(vectorOf(Type.I32, 2), 0));
  held.push(hasSamples ? args[1] : addNumber(Type.I32, 0));
  return addHeld(Op.TextureLoad, vectorOf(elementOf(type), 4), height);
}

function updateTexel(name: Word, op: Op, type: Type): Step {
  const texel = elementOf(type);
  const hasSamples = isTextureWith(type, TextureFlag.Multisampled);
  // A cube's faces and layers share one coordinate.
  const types: Type[] = [vectorOf(Type.I32, min(axesOf(type) + i32(isTextureWith(type, TextureFlag.Arrayed)), 3))];
  if (hasSamples) types.push(Type.I32);
  for (let i = 0; i < valueCountOf(op); i++) types.push(texel);
  const takesFloats = op === Op.AtomicAdd || op === Op.AtomicMin || op === Op.AtomicMax || op === Op.AtomicExchange;
  matchAfterFirst(
    name,
    isTextureWith(type, TextureFlag.Storage) && (takesFloats || !isFloat(texel)),
    types,
    1 + 2 * valueCountOf(op),
  );
  if (accessOf(type) !== Access.ReadWrite) reject(Message.ImageAccess, i32(accessOf(type) === Access.Read));
  beginCarried();
  holdMarked(args[0]);
  held.push(args[1]);
  held.push(hasSamples ? args[2] : addNumber(Type.U32, 0));
  args[0] = endCarried(Op.Carried, Spv.ImageTexelPointer, pointerTo(texel, Space.Carried + StorageClass.Image));
  for (let i = 0; i <= i32(hasSamples); i++) args.removeAt(1);
  return carryAtomic(name, op, texel, texel, Space.Storage);
}

/** GL_ARB_sparse_texture_clamp's, whose level is no lower than an argument. */
function sampleClamped(name: Word, type: Type, canSample: bool): Step {
  if (isTextureWith(type, TextureFlag.Depth)) reject(Message.BadArgument, name, type);
  const hasGradients = name >= Word.TextureGradClampARB;
  const hasOffset = name === Word.TextureOffsetClampARB || name === Word.TextureGradOffsetClampARB;
  const axes = axesOf(type);
  const types: Type[] = [vectorOf(Type.F32, axes + i32(isTextureWith(type, TextureFlag.Arrayed)))];
  for (let i = 0; hasGradients && i < 2; i++) types.push(vectorOf(Type.F32, axes));
  if (hasOffset) types.push(vectorOf(Type.I32, axes));
  types.push(Type.F32);
  if (!hasGradients) needStage(Stage.Fragment, name);
  matchAfterFirst(
    name,
    canSample && !(hasOffset && dimensionOf(type) === Dimension.Cube),
    types,
    i32(!hasGradients),
    Type.F32,
  );
  const bias = args.length > 1 + types.length ? args.pop() : NO_STEP;
  if (hasOffset) args[args.length - 2] = addConstant(constantValue(args[args.length - 2], Message.AnOffset));
  args[0] = sampledImage(args[0]);
  needCapability(Capability.MinLod);
  beginCarried();
  holdArguments(0, 2);
  const first = bias ? ImageOperands.Bias : hasGradients ? ImageOperands.Grad : 0;
  holdLiteral(first | (hasOffset ? ImageOperands.ConstOffset : 0) | ImageOperands.MinLod);
  if (bias) held.push(bias);
  holdArguments(2);
  return endCarried(
    Op.CarriedCollective,
    hasGradients ? Spv.ImageSampleExplicitLod : Spv.ImageSampleImplicitLod,
    vectorOf(elementOf(type), 4),
  );
}

/** A function of the `[lookups]` whose first argument is a texel buffer. */
export function callOnTexelBuffer(name: Word, type: Type): Step {
  const isImage = isTextureWith(type, TextureFlag.Storage);
  const stores = name === Word.ImageStore;
  const measures = name === (isImage ? Word.ImageSize : Word.TextureSize);
  const texel = vectorOf(elementOf(type), 4);
  const suits = measures || (isImage ? stores || name === Word.ImageLoad : name === Word.TexelFetch);
  matchAfterFirst(name, suits, measures ? [] : stores ? [Type.I32, texel] : [Type.I32]);
  if (isImage && !measures && !(accessOf(type) & (stores ? Access.Write : Access.Read)))
    reject(Message.ImageAccess, i32(stores));
  if (measures) needCapability(Capability.ImageQuery);
  else if (isImage && formatOf(type) === TexelFormat.None)
    needCapability(stores ? Capability.StorageImageWriteWithoutFormat : Capability.StorageImageReadWithoutFormat);
  beginCarried();
  holdArguments(0);
  if (measures) return endCarried(Op.Carried, Spv.ImageQuerySize, Type.I32);
  if (!isImage) return endCarried(Op.CarriedCollective, Spv.ImageFetch, texel);
  return endCarried(Op.CarriedEffect, stores ? Spv.ImageWrite : Spv.ImageRead, stores ? Type.Void : texel);
}

// Texture operations. The IR has WGSL's operands. SPIR-V has the layer among the coordinates, and the optional operands
// behind a mask (SPIR-V, "Image Operands").

import { valueOfScalar } from '../../ir/evaluate/values';
import { immediateOf, is, NONE, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { dimensionOf } from '../../ir/type-table';
import { has, Op, Trait } from '../../shared/ops';
import { Capability, ImageOperands, Spv } from '../../shared/spirv-grammar';
import { Dimension, isFloat, isScalar, lanesOf, scalarOf, TextureFlag, Type, vectorOf } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { requireCapability } from './header';
import { writeLoad } from './memory';
import { body, Id, Instruction, NO_ID, start } from './sections';
import { imageTypeId, lacksFormat, sampledImageTypeId, textureIs, typeId } from './types';
import { compute, idOf, isComputed, numberId, operandId, uintId, unsignedId } from './values';

// What the block in hand has already, by texture or sampler. Guards ask one texture several things in a row.
const loadedHandles = new SideTable();
const bareImages = new SideTable();
/** Of an arrayed texture, the last size that was asked for. It ends in the number of layers, whatever its level. */
const layeredSizes = new SideTable();

export function forgetHandles(): void {
  loadedHandles.clear();
  bareImages.clear();
  layeredSizes.clear();
}

function handleId(handle: Node): Id {
  if (loadedHandles[handle] === NO_ID) loadedHandles[handle] = writeLoad(handle);
  return loadedHandles[handle];
}

/** The image without its sampler. */
function imageId(texture: Node): Id {
  const type = typeOf(texture);
  if (!textureIs(type, TextureFlag.Combined)) return handleId(texture);
  if (bareImages[texture] === NO_ID)
    bareImages[texture] = start(Spv.Image, handleId(texture)).yielding(imageTypeId(type));
  return bareImages[texture];
}

export function writeTextureOperation(node: Node): Id {
  if (is(node, Trait.Samples)) return writeSample(node);
  return is(node, Trait.Reads | Trait.Writes) ? writeTexelAccess(node) : writeQuery(node);
}

function writeQuery(node: Node): Id {
  requireCapability(Capability.ImageQuery);
  const op = opOf(node);
  const type = typeOf(node);
  const texture = operand(node, 0);
  if (op === Op.TextureNumLevels) return compute(Spv.ImageQueryLevels, type, imageId(texture));
  if (op === Op.TextureNumSamples) return compute(Spv.ImageQuerySamples, type, imageId(texture));

  const dimension = dimensionOf(typeOf(texture));
  const axes = dimension === Dimension.D1 ? 1 : dimension === Dimension.D3 ? 3 : 2;
  if (!textureIs(typeOf(texture), TextureFlag.Arrayed)) return querySize(node, axes);
  if (op === Op.TextureDimensions || layeredSizes[texture] === NO_ID) layeredSizes[texture] = querySize(node, axes + 1);
  const size = layeredSizes[texture];
  if (isScalar(type)) return compute(Spv.CompositeExtract, type, size, op === Op.TextureNumLayers ? axes : 0);
  return start(Spv.VectorShuffle, size, size).add(0).add(1).yielding(typeId(type));
}

function querySize(node: Node, lanes: i32): Id {
  const texture = operand(node, 0);
  const type = vectorOf(Type.U32, lanes);
  if (textureIs(typeOf(texture), TextureFlag.Storage | TextureFlag.Multisampled))
    return compute(Spv.ImageQuerySize, type, imageId(texture));
  return compute(Spv.ImageQuerySizeLod, type, imageId(texture), levelId(node, 1));
}

/** The level or sample at an operand, or 0 if the operands end before it. Either sign will do. */
function levelId(node: Node, index: i32): Id {
  if (index >= operandCount(node)) return uintId(0);
  return opOf(operand(node, index)) === Op.Const ? unsignedId(operand(node, index)) : operandId(node, index);
}

function floatId(value: Node): Id {
  const type = typeOf(value);
  if (isFloat(type)) return idOf(value);
  if (opOf(value) === Op.Const) return numberId(Type.F32, <f32>valueOfScalar(value));
  return compute(type === Type.I32 ? Spv.ConvertSToF : Spv.ConvertUToF, Type.F32, idOf(value));
}

/** Places an instruction that gives four components, of which a depth texture has only the first. */
function yieldTexel(instruction: Instruction, type: Type): Id {
  const texel = instruction.yielding(typeId(vectorOf(scalarOf(type), 4)));
  return isScalar(type) ? compute(Spv.CompositeExtract, type, texel, 0) : texel;
}

/** How a sample picks its level, if not by the derivatives of its coordinates alone. */
function levelOperandOf(op: Op): ImageOperands {
  switch (op) {
    case Op.TextureSampleBias:
    case Op.TextureSampleCompareBias:
      return ImageOperands.Bias;
    case Op.TextureSampleLevel:
    case Op.TextureSampleCompareLevel:
    case Op.TextureSampleCompareLod:
      return ImageOperands.Lod;
    case Op.TextureSampleGrad:
    case Op.TextureSampleCompareGrad:
      return ImageOperands.Grad;
  }
  return ImageOperands.None;
}

function sampleOpcodeOf(op: Op): Spv {
  const compares = has(op, Trait.Compares);
  if (op === Op.TextureGather || op === Op.TextureGatherCompare)
    return compares ? Spv.ImageDrefGather : Spv.ImageGather;
  if (has(op, Trait.Derivative)) return compares ? Spv.ImageSampleDrefImplicitLod : Spv.ImageSampleImplicitLod;
  return compares ? Spv.ImageSampleDrefExplicitLod : Spv.ImageSampleExplicitLod;
}

/** The operands are: texture, sampler, coordinates, layer?, reference?, bias or level or two gradients?, offset? */
function writeSample(node: Node): Id {
  const op = opOf(node);
  const texture = operand(node, 0);
  const sampler = operand(node, 1);
  const place = operand(node, 2);
  let at = 3;
  let sampled = handleId(texture);
  if (sampler !== texture)
    sampled = start(Spv.SampledImage, sampled, handleId(sampler)).yielding(sampledImageTypeId(typeOf(texture)));
  let coordinates = idOf(place);
  if (textureIs(typeOf(texture), TextureFlag.Arrayed)) {
    const longer = vectorOf(Type.F32, lanesOf(typeOf(place)) + 1);
    coordinates = compute(Spv.CompositeConstruct, longer, coordinates, floatId(operand(node, at++)));
  }
  const instruction = start(sampleOpcodeOf(op), sampled, coordinates);
  if (is(node, Trait.Compares)) instruction.add(operandId(node, at++));
  if (op === Op.TextureGather) instruction.add(uintId(immediateOf(node)));

  let mask = levelOperandOf(op);
  const isAtBaseLevel = op === Op.TextureSampleCompareLevel;
  const offsetAt = at + (mask === ImageOperands.Grad ? 2 : i32(mask !== ImageOperands.None && !isAtBaseLevel));
  const offset = offsetAt < operandCount(node) ? operand(node, offsetAt) : NONE;
  if (offset !== NONE) mask |= isComputed(offset) ? ImageOperands.Offset : ImageOperands.ConstOffset;
  if (mask & ImageOperands.Offset) requireCapability(Capability.ImageGatherExtended);
  if (mask !== ImageOperands.None) instruction.add(mask);
  if (isAtBaseLevel) instruction.add(numberId(Type.F32, 0));
  while (at < offsetAt) instruction.add(floatId(operand(node, at++)));
  if (offset !== NONE) instruction.add(idOf(offset));
  return is(node, Trait.Compares) ? instruction.yielding(typeId(typeOf(node))) : yieldTexel(instruction, typeOf(node));
}

/** The operands are: texture, coordinates, layer?, level or sample?, and for a store the texel. */
function writeTexelAccess(node: Node): Id {
  const texture = typeOf(operand(node, 0));
  const isFetched = !textureIs(texture, TextureFlag.Storage | TextureFlag.Attachment);
  const writes = is(node, Trait.Writes);
  if (lacksFormat(texture))
    requireCapability(writes ? Capability.StorageImageWriteWithoutFormat : Capability.StorageImageReadWithoutFormat);
  const place = operand(node, 1);
  let at = 2;
  let coordinates = NO_ID;
  if (textureIs(texture, TextureFlag.Arrayed)) {
    const longer = vectorOf(Type.U32, lanesOf(typeOf(place)) + 1);
    coordinates = compute(Spv.CompositeConstruct, longer, unsignedId(place), unsignedId(operand(node, at++)));
  } else coordinates = idOf(place);

  const opcode = writes ? Spv.ImageWrite : isFetched ? Spv.ImageFetch : Spv.ImageRead;
  const instruction = start(opcode, imageId(operand(node, 0)), coordinates);
  if (writes) instruction.add(operandId(node, operandCount(node) - 1));
  if (textureIs(texture, TextureFlag.Multisampled)) instruction.add(ImageOperands.Sample).add(levelId(node, at));
  else if (isFetched) instruction.add(ImageOperands.Lod).add(levelId(node, at));
  return writes ? instruction.appendTo(body) : yieldTexel(instruction, typeOf(node));
}

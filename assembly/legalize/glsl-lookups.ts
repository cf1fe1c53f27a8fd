// Gives a lookup the operands and the result that GLSL's texture functions have (GLSL ES 3.00, 8.8).

import { after, before, converted, emitBlank, int, useFlags } from '../ir/builder';
import { zeroOf } from '../ir/constants';
import { replaceUses } from '../ir/edit';
import {
  appendOperand,
  flagsOf,
  is,
  NONE,
  Node,
  operand,
  operandCount,
  opOf,
  setName,
  setOp,
  setOperand,
  setType,
  truncateOperands,
  typeOf,
} from '../ir/nodes';
import { dimensionOf } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Flag } from '../shared/stream';
import { Dimension, TextureFlag, Type, vectorOf } from '../shared/types';
import { NO_NAME } from '../support/names';
import { isTextureWith } from './resources';
import { operandOrNone } from './rewrite-instructions';

/** The operands of a sample: the texture, the sampler, the coordinates, and then any layer. */
const COORDINATES: i32 = 2;
const LAYER: i32 = 3;

/** `texture` is the type that the lookup's texture had before it was combined. */
export function fitLookupToGlsl(lookup: Node, texture: Type): void {
  before(lookup);
  // A lookup's precision is that of its texel, and not of the steps that lead up to it.
  useFlags(flagsOf(lookup) & ~Flag.Precision);
  if (is(lookup, Trait.Samples)) fitSample(lookup, texture);
  else fitQuery(lookup, texture);

  // Unless it is compared, a depth is the red of a texel.
  if (typeOf(lookup) !== Type.F32 || is(lookup, Trait.Compares)) return;
  setType(lookup, vectorOf(Type.F32, 4));
  after(lookup);
  const depth = emitBlank(Op.Extract, Type.F32, 1);
  replaceUses(lookup, depth);
  setOperand(depth, 0, lookup);
  setName(lookup, NO_NAME);
}

function convertOperand(lookup: Node, index: i32, scalar: Type): void {
  setOperand(lookup, index, converted(operand(lookup, index), scalar));
}

function fitQuery(query: Node, texture: Type): void {
  for (let i = 1; i < operandCount(query); i++) convertOperand(query, i, Type.I32);
  const lacksLevel =
    opOf(query) === Op.TextureLoad
      ? isTextureWith(texture, TextureFlag.External)
      : opOf(query) === Op.TextureDimensions && operandCount(query) === 1;
  if (lacksLevel) appendOperand(query, int(0));
}

function fitSample(sample: Node, texture: Type): void {
  const isArrayed = isTextureWith(texture, TextureFlag.Arrayed);
  const afterLayer = LAYER + i32(isArrayed);
  if (isArrayed) convertOperand(sample, LAYER, Type.F32);
  if (opOf(sample) === Op.TextureSampleLevel) convertOperand(sample, afterLayer, Type.F32);
  if (opOf(sample) !== Op.TextureSampleCompareLevel || !(isArrayed || dimensionOf(texture) === Dimension.Cube)) return;

  // These shadow samplers have no `textureLod`, but gradients of zero choose the first level too.
  const afterReference = afterLayer + 1;
  const offset = operandOrNone(sample, afterReference);
  const flat = zeroOf(typeOf(operand(sample, COORDINATES)));
  setOp(sample, Op.TextureSampleCompareGrad);
  truncateOperands(sample, afterReference);
  appendOperand(sample, flat);
  appendOperand(sample, flat);
  if (offset !== NONE) appendOperand(sample, offset);
}

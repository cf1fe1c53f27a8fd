// Chooses the texture function for a sample: GLSL ES 3.00, section 8.8, and 1.00, section 8.7.

import { endOfCoordinates, isEs100, levelOfLookup } from '../../analysis/glsl-interface';
import { isZeroOrUndef } from '../../ir/constant-values';
import { NONE, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { dimensionOf, textureFlagsOf } from '../../ir/type-table';
import { Condition } from '../../shared/glsl-request';
import { Op } from '../../shared/ops';
import { Dimension, TextureFlag, Type, vectorOf } from '../../shared/types';
import { draft, Name, NO_NAME } from '../../support/names';
import { isVertex, satisfy } from './context';

/** How a function is told the level of detail. */
export const enum Detail {
  /** By the derivatives of the coordinates, and perhaps a bias. */
  Implicit,
  Level,
  Gradients,
}

/** The arguments that follow the coordinates. */
export class Lookup {
  detail: Detail = Detail.Implicit;
  /** The operands that give the bias, the level or the gradients. */
  first: i32 = 0;
  count: i32 = 0;
  /** Where level 0 is meant: the type of the zeros that stand in their place. */
  zero: Type = Type.Void;
  offset: Node = NONE;
  name: Name = NO_NAME;
}

export function lookupFor(node: Node): Lookup {
  const op = opOf(node);
  const texture = typeOf(operand(node, 0));
  const level = levelOfLookup(node);
  const lookup = new Lookup();
  lookup.first = endOfCoordinates(node);
  if (op === Op.TextureSampleGrad || op === Op.TextureSampleCompareGrad) {
    lookup.detail = Detail.Gradients;
    lookup.count = 2;
  } else if (level !== NONE) {
    lookup.detail = Detail.Level;
    lookup.count = 1;
  } else lookup.count = i32(op === Op.TextureSampleBias || op === Op.TextureSampleCompareBias);
  if (operandCount(node) > lookup.first + lookup.count) lookup.offset = operand(node, operandCount(node) - 1);
  if (op === Op.TextureSampleCompareLevel || (level !== NONE && isZeroOrUndef(level))) askForLevelZero(lookup, texture);
  lookup.name = functionFor(lookup, texture);
  return lookup;
}

/** A vertex shader gets it without asking. Cube and array shadow samplers take no level, but do take gradients. */
function askForLevelZero(lookup: Lookup, texture: Type): void {
  const isShadow = (textureFlagsOf(texture) & TextureFlag.Depth) !== 0;
  const isArrayShadow = isShadow && (textureFlagsOf(texture) & TextureFlag.Arrayed) !== 0;
  const isCube = dimensionOf(texture) === Dimension.Cube;
  if (isVertex() && !(isArrayShadow && lookup.offset !== NONE)) {
    lookup.detail = Detail.Implicit;
    lookup.count = 0;
  } else if (isArrayShadow || (isShadow && isCube)) {
    lookup.detail = Detail.Gradients;
    lookup.count = 2;
    lookup.zero = vectorOf(Type.F32, isCube ? 3 : 2);
  } else {
    lookup.detail = Detail.Level;
    lookup.count = 1;
    lookup.zero = Type.F32;
  }
}

function functionFor(lookup: Lookup, texture: Type): Name {
  const name = draft().text('texture');
  if (isEs100()) name.text(dimensionOf(texture) === Dimension.Cube ? 'Cube' : '2D');
  if (lookup.detail !== Detail.Implicit) name.text(lookup.detail === Detail.Level ? 'Lod' : 'Grad');
  if (lookup.offset !== NONE) name.text('Offset');
  if (isEs100() && (lookup.detail === Detail.Gradients || (lookup.detail === Detail.Level && !isVertex()))) {
    satisfy(Condition.TextureLod);
    name.text('EXT');
  }
  return name.intern();
}

// Out of bounds, WebGL's `texelFetch` gives zero (WebGL 2.0, "Texel Fetches"), and WebGPU may give any texel. This tests
// the bounds of each unguarded load from a texture.

import { after, apply, before, converted, emit } from '../ir/builder';
import { isZero, zeroOf } from '../ir/constants';
import { replaceUses } from '../ir/edit';
import { flagsOf, NONE, Node, next, operand, operandCount, opOf, setName, setOperand, typeOf } from '../ir/nodes';
import { textureFlagsOf } from '../ir/type-table';
import { Op } from '../shared/ops';
import { Flag } from '../shared/stream';
import { TextureFlag, Type } from '../shared/types';
import { NO_NAME } from '../support/names';

export function zeroStrayFetches(): bool {
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (opOf(node) !== Op.TextureLoad || !(flagsOf(node) & Flag.Unguarded)) continue;
    before(node);
    const isInside = testBounds(node);
    after(node);
    // The fetch becomes an operand only once its other uses have moved to the result.
    const result = emit(Op.Select, typeOf(node), zeroOf(typeOf(node)), isInside, isInside);
    replaceUses(node, result);
    setOperand(result, 1, node);
    setName(result, NO_NAME);
    progress = true;
  }
  return progress;
}

/** The operands are the texture, the coordinates, any layer, and any level or sample. */
function testBounds(fetch: Node): Node {
  const texture = operand(fetch, 0);
  const flags = textureFlagsOf(typeOf(texture));
  const hasLevels = !(flags & (TextureFlag.Multisampled | TextureFlag.Storage));
  const last = operand(fetch, operandCount(fetch) - 1);
  let isInside = apply(Op.All, isBelow(operand(fetch, 1), Op.TextureDimensions, texture, hasLevels ? last : NONE));
  if (flags & TextureFlag.Arrayed)
    isInside = apply(Op.And, isInside, isBelow(operand(fetch, 2), Op.TextureNumLayers, texture));
  if (flags & TextureFlag.Storage || isZero(last)) return isInside;
  return apply(Op.And, isInside, isBelow(last, hasLevels ? Op.TextureNumLevels : Op.TextureNumSamples, texture));
}

/** Taken as unsigned, a negative number is above every bound. */
function isBelow(value: Node, query: Op, texture: Node, level: Node = NONE): Node {
  const unsigned = converted(value, Type.U32);
  return apply(Op.Less, unsigned, emit(query, typeOf(unsigned), texture, level));
}

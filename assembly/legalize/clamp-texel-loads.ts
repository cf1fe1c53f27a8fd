// Keeps the coordinates, layer, level and sample of a texel load inside the texture, and the level of a size query.
// WGSL lets a load out of bounds give any texel ("textureLoad"), where Vulkan leaves it undefined. A store needs no
// guard: Vulkan drops one that is out of bounds, as WGSL allows.
import { emit } from '../ir/builder';
import { isZero } from '../ir/constants';
import { NONE, Node, operand, operandCount, opOf, setOperand, typeOf } from '../ir/nodes';
import { textureFlagsOf } from '../ir/type-table';
import { Op } from '../shared/ops';
import { TextureFlag, Type, withScalar } from '../shared/types';
import { keptBelow } from './formulas/lanes';
import { buildUnguarded, isGuarded, markUnguarded, operandOrNone, rewriteEach } from './rewrite-instructions';

export function clampTexelLoads(): bool {
  return rewriteEach(clampOperands);
}

function clampOperands(node: Node): Node {
  const isLoad = opOf(node) === Op.TextureLoad;
  if ((!isLoad && opOf(node) !== Op.TextureDimensions) || !isGuarded(node)) return NONE;
  buildUnguarded(node);
  const texture = operand(node, 0);
  const flags = textureFlagsOf(typeOf(texture));
  const isArrayed = (flags & TextureFlag.Arrayed) !== 0;

  // The operands of a load are: texture, coordinates, layer?, level or sample? A query has only: texture, level?
  const levelAt = isLoad ? 2 + i32(isArrayed) : 1;
  const isMultisampled = (flags & TextureFlag.Multisampled) !== 0;
  const mayStray = levelAt < operandCount(node) && !isZero(operand(node, levelAt));
  if (!isLoad && !mayStray) return NONE;
  if (mayStray)
    clampOperand(node, levelAt, emit(isMultisampled ? Op.TextureNumSamples : Op.TextureNumLevels, Type.U32, texture));
  if (isLoad) {
    const level = isMultisampled ? NONE : operandOrNone(node, levelAt);
    clampOperand(node, 1, emit(Op.TextureDimensions, withScalar(typeOf(operand(node, 1)), Type.U32), texture, level));
    if (isArrayed) clampOperand(node, 2, emit(Op.TextureNumLayers, Type.U32, texture));
  }
  return markUnguarded(node);
}

function clampOperand(node: Node, index: i32, count: Node): void {
  setOperand(node, index, keptBelow(operand(node, index), count));
}

// Refuses the operations that WGSL has, but not for such operands: see each one's overloads in "Built-in Functions".
import { findLiveNodes, isLive } from '../analysis/liveness';
import { refuse } from '../ir/findings';
import { immediateOf, is, NONE, Node, next, operand, operandCount, opOf, typeOf } from '../ir/nodes';
import { dimensionOf, isComparison } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { LegalityProblem } from '../shared/problems/legality';
import { Dimension, isInteger, isVector, scalarOf, Type } from '../shared/types';

const LOWEST_OFFSET = -8;
const HIGHEST_OFFSET = 7;
const QUAD_LANES = 4;
const MAX_SUBGROUP_LANES = 128;
/** "Limits". An array of samplers takes two parameters for each element. */
export const MAX_PARAMETERS = 255;

export function checkOperands(): bool {
  findLiveNodes();
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (!isLive(node)) continue;
    if (is(node, Trait.Samples)) checkLookup(node);
    if (is(node, Trait.Exchanges)) checkExchange(node);
    if (opOf(node) === Op.Call && operandCount(node) - 1 > MAX_PARAMETERS)
      refuse(LegalityProblem.TooManyParameters, node, MAX_PARAMETERS);
  }
  return false;
}

function checkLookup(node: Node): void {
  const op = opOf(node);
  const texture = typeOf(operand(node, 0));
  if (isComparison(typeOf(operand(node, 1))) !== is(node, Trait.Compares))
    refuse(LegalityProblem.MismatchedLookup, node);
  if (dimensionOf(texture) === Dimension.D1) {
    // The texture, the sampler and the coordinate, and then at most a level.
    const plainOperands = op === Op.TextureSampleLevel ? 4 : 3;
    if (operandCount(node) > plainOperands) refuse(LegalityProblem.OneDimensionalLookup, node);
  }
  // No other operand of a lookup is a vector of integers.
  const offset = operand(node, operandCount(node) - 1);
  if (isVector(typeOf(offset)) && isInteger(typeOf(offset)) && !isConstantWithin(offset, LOWEST_OFFSET, HIGHEST_OFFSET))
    refuse(LegalityProblem.Offset, node);
}

function checkExchange(node: Node): void {
  if (scalarOf(typeOf(node)) === Type.Bool) refuse(LegalityProblem.ExchangedBool, node);
  const lanes =
    opOf(node) === Op.QuadBroadcast ? QUAD_LANES : opOf(node) === Op.SubgroupBroadcast ? MAX_SUBGROUP_LANES : 0;
  if (lanes > 0 && !isConstantWithin(operand(node, 1), 0, lanes - 1)) refuse(LegalityProblem.Lane, node, lanes);
}

function isConstantWithin(value: Node, lowest: i32, highest: i32): bool {
  if (opOf(value) === Op.Const) return immediateOf(value) >= lowest && immediateOf(value) <= highest;
  if (opOf(value) !== Op.Composite && opOf(value) !== Op.Construct && opOf(value) !== Op.Splat) return false;
  for (let i = 0; i < operandCount(value); i++) if (!isConstantWithin(operand(value, i), lowest, highest)) return false;
  return true;
}

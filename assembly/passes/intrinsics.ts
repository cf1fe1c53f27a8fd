// Simplifies derivatives, texture samples, subgroup operations and barriers where an operand makes them plain.
import { isConstant, isZero, zeroOf } from '../ir/constants';
import { nextMarker } from '../ir/control-flow';
import { remove, replace } from '../ir/edit';
import {
  is,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setOp,
  setOperand,
  truncateOperands,
  typeOf,
} from '../ir/nodes';
import { textureFlagsOf } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { isInteger, isVector, TextureFlag } from '../shared/types';

export function simplifyIntrinsics(fn: Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (is(node, Trait.Texture | Trait.Convergent) && !is(node, Trait.Intrinsic) && simplify(node)) progress = true;
  }
  return progress;
}

function simplify(node: Node): bool {
  if (is(node, Trait.Texture)) return simplifySample(node);
  if (is(node, Trait.Synchronizes)) {
    const isRepeat = repeatsBarrier(node, previous(node));
    if (isRepeat) remove(node);
    return isRepeat;
  }
  const plain = plainValueOf(node);
  if (plain !== NONE) replace(node, plain);
  return plain !== NONE;
}

function repeatsBarrier(node: Node, before: Node): bool {
  if (opOf(node) !== Op.Barrier || opOf(before) !== Op.Barrier) return false;
  for (let i = 0; i < operandCount(node); i++) if (operand(node, i) !== operand(before, i)) return false;
  return true;
}

function simplifySample(sample: Node): bool {
  const op = opOf(sample);
  if (!is(sample, Trait.Samples)) return false;
  // Of a sample's operands, only an offset is a vector of integers.
  const last = operand(sample, operandCount(sample) - 1);
  const hasNoOffset = isVector(typeOf(last)) && isInteger(typeOf(last)) && isZero(last);
  if (hasNoOffset) truncateOperands(sample, operandCount(sample) - 1);

  const bias = textureFlagsOf(typeOf(operand(sample, 0))) & TextureFlag.Arrayed ? 4 : 3;
  if (op !== Op.TextureSampleBias || !isZero(operand(sample, bias))) return hasNoOffset;
  setOp(sample, Op.TextureSample);
  setOperand(sample, bias, operand(sample, operandCount(sample) - 1));
  truncateOperands(sample, operandCount(sample) - 1);
  return true;
}

/** What a derivative or subgroup operation gives if the other invocations make no difference, or `NONE`. */
function plainValueOf(node: Node): Node {
  if (operandCount(node) === 0 || !isConstant(operand(node, 0))) return NONE;
  if (is(node, Trait.Derivative)) return zeroOf(typeOf(node));
  switch (opOf(node)) {
    case Op.SubgroupAll:
    case Op.SubgroupAny:
    case Op.SubgroupAnd:
    case Op.SubgroupOr:
    case Op.SubgroupMin:
    case Op.SubgroupMax:
      return operand(node, 0);
  }
  return is(node, Trait.Exchanges) ? operand(node, 0) : NONE;
}

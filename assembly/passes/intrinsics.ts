// Simplifies derivatives, texture samples, subgroup operations and barriers where an operand makes them plain.
import { isConstant, isZero, zeroOf } from '../ir/constants';
import { nextMarker } from '../ir/control-flow';
import { remove, replace } from '../ir/edit';
import {
  immediateOf,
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
    if (is(node, Trait.Texture | Trait.Convergent) && simplify(node)) progress = true;
  }
  return progress;
}

function simplify(node: Node): bool {
  if (is(node, Trait.Texture)) return simplifySample(node);
  if (is(node, Trait.Synchronizes)) {
    const before = previous(node);
    const isRepeat =
      operandCount(node) === 0 && opOf(before) === opOf(node) && immediateOf(before) === immediateOf(node);
    if (isRepeat) remove(node);
    return isRepeat;
  }
  const plain = plainValueOf(node);
  if (plain !== NONE) replace(node, plain);
  return plain !== NONE;
}

function simplifySample(sample: Node): bool {
  const op = opOf(sample);
  if (op < Op.TextureSample || op > Op.TextureGatherCompare) return false;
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
  // The rest of the subgroup opcodes fetch the value of some other invocation.
  return opOf(node) >= Op.SubgroupBroadcastFirst ? operand(node, 0) : NONE;
}

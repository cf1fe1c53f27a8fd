// Subgroup and quad operations.

import { DETAILS } from '../../../build/generated/spirv-spellings';
import { refuse } from '../../ir/findings';
import { Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { spirvCodeFor } from '../../ir/spirv-codes';
import { Op } from '../../shared/ops';
import { SpirvProblem } from '../../shared/problems/spirv';
import { Capability, Scope, Spv } from '../../shared/spirv-grammar';
import { Type } from '../../shared/types';
import { declareCapability, hasCapability, hasVersion, requireCapability } from './header';
import { Id, start } from './sections';
import { typeId } from './types';
import { compute, isComputed, operandId, uintId, unsignedId } from './values';

export function writeSubgroupOperation(node: Node): Id {
  const op = opOf(node);
  const type = typeOf(node);
  const source = operandCount(node) > 0 ? typeOf(operand(node, 0)) : type;
  let opcode = spirvCodeFor(op, source);
  const capability = capabilityFor(opcode);
  // A source that votes with `SPV_KHR_subgroup_vote` may be for a device that has nothing later.
  if (
    capability === Capability.GroupNonUniformVote &&
    source === Type.Bool &&
    hasCapability(Capability.SubgroupVoteKHR)
  ) {
    const vote =
      op === Op.SubgroupAll ? Spv.SubgroupAllKHR : op === Op.SubgroupAny ? Spv.SubgroupAnyKHR : Spv.SubgroupAllEqualKHR;
    return compute(vote, type, operandId(node, 0));
  }
  requireCapability(capability, node);

  // Before 1.5, a broadcast takes only a constant lane.
  if ((op === Op.SubgroupBroadcast || op === Op.QuadBroadcast) && !hasVersion(5) && isComputed(operand(node, 1))) {
    if (op === Op.QuadBroadcast) refuse(SpirvProblem.QuadLaneNeedsLaterVersion, node);
    declareCapability(Capability.GroupNonUniformShuffle);
    opcode = Spv.GroupNonUniformShuffle;
  }
  const instruction = start(opcode, uintId(Scope.Subgroup));
  if (capability === Capability.GroupNonUniformArithmetic) instruction.add(DETAILS[op]);
  if (operandCount(node) > 0) instruction.add(operandId(node, 0));
  if (operandCount(node) > 1) instruction.add(unsignedId(operand(node, 1)));
  if (opcode === Spv.GroupNonUniformQuadSwap) instruction.add(uintId(DETAILS[op]));
  return instruction.yielding(typeId(type));
}

function capabilityFor(opcode: Spv): Capability {
  switch (opcode) {
    case Spv.GroupNonUniformElect:
      return Capability.GroupNonUniform;
    case Spv.GroupNonUniformAll:
    case Spv.GroupNonUniformAny:
    case Spv.GroupNonUniformAllEqual:
      return Capability.GroupNonUniformVote;
    case Spv.GroupNonUniformBallot:
    case Spv.GroupNonUniformBroadcast:
    case Spv.GroupNonUniformBroadcastFirst:
      return Capability.GroupNonUniformBallot;
    case Spv.GroupNonUniformShuffle:
    case Spv.GroupNonUniformShuffleXor:
      return Capability.GroupNonUniformShuffle;
    case Spv.GroupNonUniformShuffleUp:
    case Spv.GroupNonUniformShuffleDown:
      return Capability.GroupNonUniformShuffleRelative;
    case Spv.GroupNonUniformQuadBroadcast:
    case Spv.GroupNonUniformQuadSwap:
      return Capability.GroupNonUniformQuad;
  }
  return Capability.GroupNonUniformArithmetic;
}

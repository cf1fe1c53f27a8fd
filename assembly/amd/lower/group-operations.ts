// The subgroup operations of Vulkan that WGSL lacks. The first operand of most is their scope.
import { apply, assemble, converted, gathered, masked, part, plus, reinterpreted, uint } from '../../ir/builder';
import { immediateOf, NONE, Node, operand, operandCount, typeOf } from '../../ir/nodes';
import { operandOrNone } from '../../legalize/rewrite-instructions';
import { Op } from '../../shared/ops';
import { GroupOperation, Spv } from '../../shared/spirv-grammar';
import { lanesOf, scalarBytes, scalarOf, Type } from '../../shared/types';
import { program } from '../machine/program';
import { intrinsic, withSignOf } from './build';
import { laneId } from './builtin-inputs';
import { Intrinsic } from './intrinsics';
import { combined } from './subgroups';
import { cast, pairOf } from './words';

/** `NONE` for any other instruction. */
export function lowerGroupOperation(node: Node, code: Spv): Node {
  const last = operandOrNone(node, max(operandCount(node) - 1, 0));
  switch (code) {
    case Spv.GroupNonUniformInverseBallot:
      return bitOfBallot(last, laneId());
    case Spv.GroupNonUniformBallotBitExtract:
      return bitOfBallot(operand(node, 1), converted(last, Type.U32));
    case Spv.GroupNonUniformBallotBitCount:
      return reinterpreted(countOfBallot(last, immediateOf(operand(node, 1))), typeOf(node));
    case Spv.GroupNonUniformBallotFindLSB:
    case Spv.GroupNonUniformBallotFindMSB: {
      const op = code === Spv.GroupNonUniformBallotFindLSB ? Op.FirstTrailingBit : Op.FirstLeadingBit;
      return converted(apply(op, maskOfBallot(last)), typeOf(node));
    }
    case Spv.GroupNonUniformRotateKHR: {
      const within = (operandCount(node) > 3 ? immediateOf(last) : program.subgroupSize) - 1;
      const turned = masked(plus(laneId(), converted(operand(node, 2), Type.U32)), within);
      return apply(Op.SubgroupShuffle, operand(node, 1), apply(Op.Or, masked(laneId(), ~within), turned));
    }
    case Spv.GroupNonUniformQuadAllKHR:
    case Spv.GroupNonUniformQuadAnyKHR:
      return combined(Intrinsic.Reduce, code === Spv.GroupNonUniformQuadAllKHR ? Op.And : Op.Or, last, 4);
  }
  if (code < Spv.GroupNonUniformIAdd || code > Spv.GroupNonUniformLogicalXor) return NONE;
  const operation: GroupOperation = immediateOf(operand(node, 1));
  if (operation > GroupOperation.ClusteredReduce || scalarBytes(typeOf(node)) === 8) return NONE;
  const isClustered = operation === GroupOperation.ClusteredReduce;
  const kind = isClustered ? Intrinsic.Reduce : Intrinsic.Reduce + operation;
  const comparesSigned = code === Spv.GroupNonUniformSMin || code === Spv.GroupNonUniformSMax;
  const comparesIntegers = comparesSigned || code === Spv.GroupNonUniformUMin || code === Spv.GroupNonUniformUMax;
  const value = comparesIntegers ? withSignOf(operand(node, 2), comparesSigned) : operand(node, 2);
  for (let lane = 0; lane < lanesOf(typeOf(node)); lane++)
    gathered.push(
      combined(kind, COMBINERS[code - Spv.GroupNonUniformIAdd], part(value, lane), isClustered ? immediateOf(last) : 0),
    );
  return reinterpreted(assemble(typeOf(value)), scalarOf(typeOf(node)));
}

/** In the order of their instructions. */
// biome-ignore format: a row for each kind
const COMBINERS: StaticArray<Op> = [
  Op.Add, Op.Add, Op.Mul, Op.Mul,
  Op.Min, Op.Min, Op.Min, Op.Max, Op.Max, Op.Max,
  Op.And, Op.Or, Op.Xor, Op.And, Op.Or, Op.Xor,
];

function maskOfBallot(ballot: Node): Node {
  return program.waveSize === 32 ? part(ballot, 0) : cast(pairOf(part(ballot, 0), part(ballot, 1)), Type.U64);
}

function bitOfBallot(ballot: Node, lane: Node): Node {
  const shifted = converted(apply(Op.ShiftRight, maskOfBallot(ballot), lane), Type.U32);
  return apply(Op.NotEqual, masked(shifted, 1), uint(0));
}

function countOfBallot(ballot: Node, operation: GroupOperation): Node {
  if (operation === GroupOperation.Reduce) return converted(apply(Op.CountOneBits, maskOfBallot(ballot)), Type.U32);
  const own = operation === GroupOperation.InclusiveScan ? converted(bitOfBallot(ballot, laneId()), Type.U32) : uint(0);
  return intrinsic(Intrinsic.CountBelow, 0, Type.U32, part(ballot, 0), part(ballot, 1), own);
}

// Subgroup operations on scalars, in terms of the few that a wave has. `SubgroupBroadcastFirst` is one of those.

import {
  apply,
  assemble,
  converted,
  gathered,
  like,
  masked,
  minus,
  part,
  plus,
  reinterpreted,
  uint,
} from '../../ir/builder';
import { immediateOf, is, NONE, Node, operand, opOf, typeOf } from '../../ir/nodes';
import { IDENTITY } from '../../ir/vectors';
import { operandOrNone } from '../../legalize/rewrite-instructions';
import { has, Op, Trait } from '../../shared/ops';
import { isInteger, isSigned, scalarBytes, Type, vectorOf } from '../../shared/types';
import { program } from '../machine/program';
import { vectorOpcode } from '../select/tables';
import { CLUSTER_SHIFT } from '../shared/opcodes';
import { intrinsic, lowerEach } from './build';
import { laneId } from './builtin-inputs';
import { Intrinsic } from './intrinsics';

export function lowerSubgroups(fn: Node): bool {
  return lowerEach(fn, (node: Node): Node => (is(node, Trait.Subgroup) ? lowerSubgroupOperation(node) : NONE));
}

function lowerSubgroupOperation(node: Node): Node {
  const op = opOf(node);
  const type = typeOf(node);
  if (op === Op.SubgroupElect) return apply(Op.Equal, laneId(), apply(Op.SubgroupBroadcastFirst, laneId()));
  const value = operand(node, 0);
  if (op === Op.SubgroupBallot) {
    const mask = ballot(value);
    for (let word = 0; word < 4; word++) gathered.push(word < program.maskSize ? part(mask, word) : uint(0));
    return assemble(type);
  }
  if (op === Op.SubgroupAny) return holdsAnywhere(value);
  if (op === Op.SubgroupAll) return apply(Op.Not, holdsAnywhere(apply(Op.Not, value)));
  if (op === Op.SubgroupAllEqual) {
    const number = typeOf(value) === Type.Bool ? converted(value, Type.U32) : value;
    return apply(Op.Not, holdsAnywhere(apply(Op.NotEqual, number, apply(Op.SubgroupBroadcastFirst, number))));
  }
  if (type === Type.Bool)
    return apply(Op.NotEqual, apply(op, converted(value, Type.U32), operandOrNone(node, 1)), uint(0));
  if (!has(op, Trait.Exchanges)) return combined(scanOf(op), combinerOf(op), value, 0);
  if (op === Op.SubgroupBroadcastFirst) return NONE;
  // Bit 0 of a lane's place in its quad is its column, and bit 1 its row.
  const swapped = op === Op.QuadSwapX ? 1 : op === Op.QuadSwapY ? 2 : op === Op.QuadSwapDiagonal ? 3 : 0;
  if (swapped !== 0) return butterfly(value, swapped);
  const amount = reinterpreted(operand(node, 1), Type.U32);
  if (op === Op.QuadBroadcast && opOf(amount) === Op.Const)
    return quadPermuted(value, (immediateOf(amount) & 3) * EACH_LANE_OF_QUAD);
  if (op === Op.SubgroupShuffleXor && opOf(amount) === Op.Const && <u32>immediateOf(amount) < 32)
    return butterfly(value, immediateOf(amount));
  return intrinsic(Intrinsic.Shuffle, 0, type, value, sourceLane(op, amount));
}

const EACH_LANE_OF_QUAD: i32 = 0b01010101;

function butterfly(value: Node, mask: i32): Node {
  if (mask < 4) return quadPermuted(value, IDENTITY ^ (mask * EACH_LANE_OF_QUAD));
  return intrinsic(Intrinsic.Butterfly, mask, typeOf(value), value);
}

/** A reduction or a scan. `cluster` is how many neighbours are combined, or 0 for all. */
export function combined(kind: Intrinsic, op: Op, value: Node, cluster: i32): Node {
  const type = typeOf(value);
  if (cluster === 1) return value;
  if (type === Type.Bool) return apply(Op.NotEqual, combined(kind, op, converted(value, Type.U32), cluster), uint(0));
  if (isInteger(type) && scalarBytes(type) < 4) return combinedAsWords(kind, op, value, cluster);
  const lanes = cluster < program.waveSize ? cluster : 0;
  return intrinsic(kind, vectorOpcode(op, type) | (lanes << CLUSTER_SHIFT), type, value);
}

function combinedAsWords(kind: Intrinsic, op: Op, value: Node, cluster: i32): Node {
  const type = typeOf(value);
  let word = combined(kind, op, converted(value, isSigned(type) ? Type.I32 : Type.U32), cluster);
  if (kind === Intrinsic.ExclusiveScan && isSigned(type) && (op === Op.Min || op === Op.Max)) {
    // The first lane gets the identity of a word, whose low bits are not that of the narrow type.
    const least = -1 << (8 * scalarBytes(type) - 1);
    word = apply(op, word, like(word, op === Op.Max ? least : ~least));
  }
  return converted(word, type);
}

function ballot(condition: Node): Node {
  return intrinsic(Intrinsic.Ballot, 0, vectorOf(Type.U32, program.maskSize), condition);
}

function holdsAnywhere(condition: Node): Node {
  const mask = ballot(condition);
  return apply(Op.NotEqual, apply(Op.Or, part(mask, 0), part(mask, program.maskSize - 1)), uint(0));
}

function quadPermuted(value: Node, lanes: i32): Node {
  return intrinsic(Intrinsic.QuadPermute, lanes, typeOf(value), value);
}

function scanOf(op: Op): Intrinsic {
  if (op === Op.SubgroupExclusiveAdd || op === Op.SubgroupExclusiveMul) return Intrinsic.ExclusiveScan;
  return op === Op.SubgroupInclusiveAdd || op === Op.SubgroupInclusiveMul ? Intrinsic.InclusiveScan : Intrinsic.Reduce;
}

function combinerOf(op: Op): Op {
  switch (op) {
    case Op.SubgroupAdd:
    case Op.SubgroupExclusiveAdd:
    case Op.SubgroupInclusiveAdd:
      return Op.Add;
    case Op.SubgroupAnd:
      return Op.And;
    case Op.SubgroupOr:
      return Op.Or;
    case Op.SubgroupXor:
      return Op.Xor;
    case Op.SubgroupMin:
      return Op.Min;
    case Op.SubgroupMax:
      return Op.Max;
  }
  return Op.Mul;
}

function sourceLane(op: Op, amount: Node): Node {
  if (op === Op.SubgroupShuffleXor) return apply(Op.Xor, laneId(), amount);
  if (op === Op.SubgroupShuffleUp) return minus(laneId(), amount);
  if (op === Op.SubgroupShuffleDown) return plus(laneId(), amount);
  return op === Op.QuadBroadcast ? apply(Op.Or, masked(laneId(), ~3), masked(amount, 3)) : amount;
}

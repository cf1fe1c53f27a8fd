// Subgroup and quad operations.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { DETAILS } from '../../../build/generated/spirv-spellings';
import { gathered } from '../../ir/builder';
import { NONE, Node, typeOf } from '../../ir/nodes';
import { resultTypeOf } from '../../ir/signatures';
import { arityOf, has, Op, Trait } from '../../shared/ops';
import { Scope, Spv } from '../../shared/spirv-grammar';
import { isScalar, isScalarOrVector, lanesOf, NumberKind, scalarOf, Type, withScalar } from '../../shared/types';
import { demand, expect, opcode, word } from './binary';
import { emitConvert, emitExtract, emitTyped } from './emit';
import { hasCode, scalarFor } from './opcodes';
import { constantAt, emitUnfiltered, resultType, valueAs, valueAt } from './values';

/** The instruction in hand, which is one of the `OpGroupNonUniform` family. */
export function computeInSubgroup(): Node {
  const op = subgroupOperation();
  demand(op !== Op.None && constantAt(3) === Scope.Subgroup, Message.SubgroupOperation);
  if (op === Op.SubgroupElect) return emitUnfiltered(op, Type.Bool, 0);
  if (op === Op.SubgroupAllEqual) return allEqual(valueAt(4));
  if (op === Op.SubgroupBallot || op === Op.SubgroupAll || op === Op.SubgroupAny)
    return poll(op, valueAs(4, Type.Bool));

  const type = resultType();
  // A group operation comes before the value of an arithmetic instruction.
  const isArithmetic = !has(op, Trait.Exchanges);
  const scalar = isArithmetic ? scalarFor(op, opcode, type) : scalarOf(type);
  expect(isScalarOrVector(type) && scalar !== Type.Void);
  // The IR exchanges only numbers.
  const value = valueAs(isArithmetic ? 5 : 4, withScalar(type, scalar));
  const number = scalar === Type.Bool ? emitConvert(value, Type.U32) : value;
  gathered.push(number);
  if (arityOf(op) === 2) gathered.push(valueAs(5, Type.U32));
  return emitConvert(emitUnfiltered(op, typeOf(number), arityOf(op)), scalar);
}

/** Operations that share an instruction differ in its group operation, or in the direction of a swap. */
function subgroupOperation(): Op {
  for (let op = 0; op < Op.Count; op++) {
    if (!has(op, Trait.Subgroup)) continue;
    for (let kind = NumberKind.Float; kind <= NumberKind.Bool; kind++) {
      if (!hasCode(op, kind, opcode)) continue;
      if (DETAILS[op] < 0 || DETAILS[op] === (opcode === Spv.GroupNonUniformQuadSwap ? <i32>constantAt(5) : word(4)))
        return op;
    }
  }
  return Op.None;
}

/** The instruction in hand, which is one of `SPV_KHR_subgroup_vote`. */
export function computeVote(): Node {
  const value = valueAs(3, Type.Bool);
  if (opcode === Spv.SubgroupAllEqualKHR) return allEqual(value);
  return poll(opcode === Spv.SubgroupAnyKHR ? Op.SubgroupAny : Op.SubgroupAll, value);
}

function poll(op: Op, value: Node): Node {
  gathered.push(value);
  return emitUnfiltered(op, resultTypeOf(op, Type.Bool), 1);
}

/** The IR asks about one scalar at a time. */
function allEqual(value: Node): Node {
  const type = typeOf(value);
  expect(isScalarOrVector(type));
  let all = NONE;
  for (let lane = 0; lane < lanesOf(type); lane++) {
    const isEqual = poll(Op.SubgroupAllEqual, isScalar(type) ? value : emitExtract(value, lane));
    all = lane === 0 ? isEqual : emitTyped(Op.And, all, isEqual);
  }
  return all;
}

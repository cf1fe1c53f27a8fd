// Subgroup and quad operations.
import { arityOf, has, Op, Trait } from '../../../assembly/shared/ops';
import { Scope, Spv } from '../../../assembly/shared/spirv-grammar';
import { Flag } from '../../../assembly/shared/stream';
import {
  isScalar,
  isScalarOrVector,
  lanesOf,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../../../assembly/shared/types';
import { DETAILS } from '../../../build/generated/spirv-spellings';
import { listOf } from '../../ir/lists';
import type { NodeId } from '../../ir/node';
import type { Binary } from './binary';
import { meaningOf, operationsWhere, scalarFor } from './opcodes';
import type { Reader } from './reader';

export function subgroupOperation(r: Reader): NodeId {
  const b: Binary = r.binary;
  const { out } = r;
  const isQuadSwap = b.op === Spv.GroupNonUniformQuadSwap;
  const hasDetail = (op: Op): boolean =>
    DETAILS[op] < 0 || DETAILS[op] === (isQuadSwap ? r.literal(b.id(5)) : b.word(4));
  const [op] = operationsWhere(
    (op) => has(op, Trait.Subgroup) && meaningOf(op, b.op).scalars.length > 0 && hasDetail(op),
  );
  if (op === undefined || r.literal(b.id(3)) !== Scope.Subgroup) b.unsupported(`this form of opcode ${b.op}`);
  const emit = (type: Type, operands: NodeId[]): NodeId => unfiltered(r, op, type, operands);
  if (op === Op.SubgroupElect) return emit(Type.Bool, []);
  if (op === Op.SubgroupBallot || op === Op.SubgroupAll || op === Op.SubgroupAny)
    return emit(op === Op.SubgroupBallot ? vectorOf(Type.U32, 4) : Type.Bool, [r.operand(4, Type.Bool)]);

  const type = r.resultType();
  const isArithmetic = DETAILS[op] >= 0 && !isQuadSwap;
  const scalar = isArithmetic ? scalarFor(meaningOf(op, b.op), type) : scalarOf(type);
  r.expect(isScalarOrVector(type) && scalar !== Type.Void);
  const value = r.operand(isArithmetic ? 5 : 4, withScalar(type, scalar));
  const number = asNumber(r, value);
  const lane = arityOf(op) === 2 ? [r.operand(5, Type.U32)] : [];
  return out.convert(emit(out.type(number), [number, ...lane]), scalar);
}

/** The votes of `SPV_KHR_subgroup_vote`, and the core's vote on equality. */
export function vote(r: Reader): NodeId {
  const { binary: b, out } = r;
  const isCore = b.op === Spv.GroupNonUniformAllEqual;
  if (isCore && r.literal(b.id(3)) !== Scope.Subgroup) b.unsupported(`this form of opcode ${b.op}`);
  const value = r.operand(isCore ? 4 : 3, isCore ? undefined : Type.Bool);
  const type = out.type(value);
  r.expect(isScalarOrVector(type));
  if (!isCore && b.op !== Spv.SubgroupAllEqualKHR)
    return unfiltered(r, b.op === Spv.SubgroupAnyKHR ? Op.SubgroupAny : Op.SubgroupAll, Type.Bool, [value]);
  return listOf(lanesOf(type), (i) =>
    unfiltered(r, Op.SubgroupAllEqual, Type.Bool, [isScalar(type) ? value : out.extract(value, i)]),
  ).reduce((all, lane) => out.apply(Op.And, all, lane));
}

/** The IR exchanges only numbers. */
const asNumber = ({ out }: Reader, value: NodeId): NodeId =>
  scalarOf(out.type(value)) === Type.Bool ? out.convert(value, Type.U32) : value;

function unfiltered({ out }: Reader, op: Op, type: Type, operands: NodeId[]): NodeId {
  out.flags |= Flag.FilterOff;
  const node = out.emit(op, type, operands);
  out.flags &= ~Flag.FilterOff;
  return node;
}

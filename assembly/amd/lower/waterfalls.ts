// A descriptor has to be the same in every lane. Where its index is not, a loop serves the lanes that agree with the first,
// until none is left.

import { beginIf, beginLoop, jump, pass } from '../../ir/build-constructs';
import { apply, cursor } from '../../ir/builder';
import { boolConstant } from '../../ir/constants';
import { addPhi, endOf, nextMarker } from '../../ir/control-flow';
import { moveBefore, replace, replaceUses } from '../../ir/edit';
import { is, NONE, Node, next, operand, operandCount, opOf, setOp, setOperand, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { Type } from '../../shared/types';
import { make, Vec } from '../machine/arena';
import { analyseDivergence, isDivergent } from '../select/divergence';
import { at, intrinsic } from './build';
import { detailOf, Intrinsic, intrinsicOf } from './intrinsics';

/** How far a marked index may be from the offset that it leads to. */
const MAX_DEPTH: i32 = 6;

export function addWaterfalls(fn: Node): bool {
  const marks = make<Vec<Node>>();
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node))
    if (intrinsicOf(node) === Intrinsic.NonUniform) marks.push(node);
  if (marks.length === 0) return false;
  analyseDivergence(fn);
  for (let node = fn, end = nextMarker(fn), following = NONE; node !== end; node = following) {
    following = next(node);
    for (let i = 0; i < operandCount(node); i++) {
      if (!variesByLane(operand(node, i))) continue;
      serveInTurns(node);
      break;
    }
  }
  for (let i = 0; i < marks.length; i++) replace(marks[i], operand(marks[i], 0));
  return true;
}

export function variesByLane(value: Node): bool {
  return (
    intrinsicOf(value) === Intrinsic.Descriptor &&
    isDivergent(operand(value, 1)) &&
    isMarkedIndex(operand(value, 1), MAX_DEPTH)
  );
}

function isMarkedIndex(value: Node, depth: i32): bool {
  if (intrinsicOf(value) === Intrinsic.NonUniform) return true;
  for (let i = 0; depth > 0 && is(value, Trait.Pure) && i < operandCount(value); i++)
    if (isMarkedIndex(operand(value, i), depth - 1)) return true;
  return false;
}

function serveInTurns(access: Node): void {
  at(access);
  const loop = beginLoop();
  const end = endOf(loop);
  let agrees = boolConstant(true);
  for (let i = 0; i < operandCount(access); i++) {
    const descriptor = operand(access, i);
    if (!variesByLane(descriptor)) continue;
    const first = apply(Op.SubgroupBroadcastFirst, operand(descriptor, 1));
    agrees = apply(Op.And, agrees, apply(Op.Equal, first, operand(descriptor, 1)));
    const base = operand(descriptor, 0);
    setOperand(
      access,
      i,
      intrinsic(Intrinsic.Descriptor, detailOf(descriptor), Type.U32, base, first, operand(descriptor, 2)),
    );
  }
  beginIf(agrees);
  jump(Op.Break, end);
  moveBefore(access, cursor());
  // So that no pass takes a sample out of its turn. A load may run for all lanes, and so be a scalar one.
  if (opOf(access) === Op.Intrinsic && intrinsicOf(access) !== Intrinsic.Load) setOp(access, Op.IntrinsicRead);
  if (typeOf(access) === Type.Void) return;
  replaceUses(access, addPhi(end, typeOf(access), access));
  pass(access);
}

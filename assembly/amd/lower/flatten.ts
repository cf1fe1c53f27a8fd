// The driver's choice of which branches to do away with: short ones, those that only discard, and nested ones.

import { apply } from '../../ir/builder';
import { inputOf, isEmptyArm, jumpsTo, lastPhiOf, markerOfPhi, nextMarker, terminatorOf } from '../../ir/control-flow';
import { moveRange, removeRange } from '../../ir/edit';
import {
  flagsOf,
  is,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setOperand,
  typeOf,
} from '../../ir/nodes';
import { latencyOf } from '../../ir/signatures';
import { Latency } from '../../ir/terms';
import { keepOnlyArm } from '../../passes/dead-control-flow';
import { replaceWithSelects } from '../../passes/if-to-select';
import { Op, Trait } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { isScalar, Type } from '../../shared/types';
import { at, elseOf, intrinsic, isIntegerCast } from './build';
import { calculates, Intrinsic, intrinsicOf, isDiscard } from './intrinsics';

const MAX_FLATTENED: i32 = 8;
const MAX_FLATTENED_LATE: i32 = 3;
/** The cost of what may not run in lanes that did not ask for it. */
const BARRED: i32 = 1 << 20;

export function flattenIfs(fn: Node): bool {
  return flattenUpTo(fn, MAX_FLATTENED);
}

/** Once push constants are in registers, and so may be read anywhere. */
export function flattenIfsLate(fn: Node): bool {
  return flattenUpTo(fn, MAX_FLATTENED_LATE);
}

function flattenUpTo(fn: Node, limit: i32): bool {
  let progress = false;
  // At the end of each `if`, so that inner ones go first.
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.End || opOf(nextMarker(node)) !== Op.If) continue;
    const branch = nextMarker(node);
    if (!jumpsTo(terminatorOf(branch), node) || !jumpsTo(previous(node), node)) continue;
    if (onlyDiscards(branch, node)) node = discardOnCondition(branch, node);
    else if (flagsOf(branch) & Flag.DontExpand) continue;
    else if (isCheap(branch, node, flagsOf(branch) & Flag.Expand ? BARRED - 1 : limit))
      node = replaceWithSelects(branch, node);
    else if (!joinConditions(branch, node, limit)) continue;
    progress = true;
  }
  return progress;
}

/** What the driver counts as arithmetic. Moves, and what becomes a modifier, are free. */
function arithmeticCost(node: Node): i32 {
  const op = opOf(node);
  if (op === Op.Index) return BARRED;
  if (latencyOf(op) === Latency.Free || op === Op.Else || op === Op.Negate || op === Op.Abs || op === Op.Saturate)
    return is(node, Trait.Pure) || op === Op.Else || op === Op.Exit ? 0 : BARRED;
  if (isIntegerCast(node)) return 0;
  if (op === Op.Sin || op === Op.Cos) return 2;
  if (op === Op.Intrinsic)
    return calculates(intrinsicOf(node)) ? 1 : intrinsicOf(node) === Intrinsic.Argument ? 0 : BARRED;
  return is(node, Trait.Pure | Trait.Derivative) && !is(node, Trait.Texture) && op !== Op.ArrayLength ? 1 : BARRED;
}

/** Stops counting past `most`. */
function costBetween(first: Node, stop: Node, most: i32): i32 {
  let cost = 0;
  for (let node = first; node !== stop && cost <= most; node = next(node)) cost += arithmeticCost(node);
  return cost;
}

function isCheap(branch: Node, end: Node, limit: i32): bool {
  if (lastPhiOf(end) === NONE || costBetween(next(branch), end, limit) > limit) return false;
  for (let phi = next(end); opOf(phi) === Op.Phi; phi = next(phi)) if (!isScalar(typeOf(phi))) return false;
  return true;
}

function onlyDiscards(branch: Node, end: Node): bool {
  const arm = isEmptyArm(branch) ? elseOf(end) : branch;
  if (lastPhiOf(end) !== NONE || (arm === branch && !isEmptyArm(elseOf(end)))) return false;
  return isDiscard(next(arm)) && next(next(arm)) === terminatorOf(arm);
}

function discardOnCondition(branch: Node, end: Node): Node {
  const isNegated = isEmptyArm(branch);
  const discard = next(isNegated ? elseOf(end) : branch);
  at(branch);
  let condition = isNegated ? apply(Op.Not, operand(branch, 0)) : operand(branch, 0);
  if (operandCount(discard) > 0) condition = apply(Op.And, condition, operand(discard, 0));
  const result = intrinsic(Intrinsic.DiscardIf, 0, Type.Void, condition);
  removeRange(branch, next(end));
  return result;
}

/** `if a { little; if b { rest } }` becomes `little; if a && b { rest }`, where both pass the same to the phis. */
function joinConditions(outer: Node, end: Node, limit: i32): bool {
  if (!isEmptyArm(elseOf(end))) return false;
  const exit = terminatorOf(outer);
  const innerEnd = opOf(previous(exit)) === Op.Phi ? markerOfPhi(previous(exit)) : previous(exit);
  if (opOf(innerEnd) !== Op.End || opOf(nextMarker(innerEnd)) !== Op.If) return false;
  const inner = nextMarker(innerEnd);
  if (!isEmptyArm(elseOf(innerEnd)) || !jumpsTo(previous(innerEnd), innerEnd)) return false;
  if (!jumpsTo(terminatorOf(inner), innerEnd) || costBetween(next(outer), inner, limit) > limit) return false;
  for (let i = 0; i < operandCount(exit); i++) {
    const value = operand(exit, i);
    const isInner = opOf(value) === Op.Phi && markerOfPhi(value) === innerEnd;
    if ((isInner ? inputOf(value, previous(innerEnd)) : value) !== operand(previous(end), i)) return false;
  }
  moveRange(next(outer), inner, outer);
  at(outer);
  setOperand(outer, 0, apply(Op.And, operand(inner, 0), operand(outer, 0)));
  keepOnlyArm(inner, inner);
  return true;
}

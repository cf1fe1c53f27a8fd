// Inserting, moving, replacing and deleting nodes.

import { Op, Trait } from '../shared/ops';
import { Flag } from '../shared/stream';
import { Type } from '../shared/types';
import {
  create,
  firstUse,
  flagsOf,
  is,
  isUsed,
  join,
  NONE,
  Node,
  nameOf,
  next,
  opOf,
  previous,
  setFlags,
  setImmediate,
  setName,
  setOp,
  setOperand,
  setSpan,
  setTarget,
  setUse,
  spanOf,
  truncateOperands,
} from './nodes';

export function insertBefore(node: Node, place: Node): Node {
  join(previous(place), node);
  join(node, place);
  return node;
}

/** A new instruction before `place`, with that node's span and flags. The caller sets the operands. */
export function insert(place: Node, op: Op, type: Type, operandCount: i32): Node {
  const node = create(op, type, operandCount);
  setSpan(node, spanOf(place));
  setFlags(node, flagsOf(place));
  return insertBefore(node, place);
}

export function insertUnary(place: Node, op: Op, type: Type, value: Node, immediate: i32 = 0): Node {
  const node = insert(place, op, type, 1);
  setOperand(node, 0, value);
  setImmediate(node, immediate);
  return node;
}

export function insertBinary(place: Node, op: Op, type: Type, left: Node, right: Node): Node {
  const node = insert(place, op, type, 2);
  setOperand(node, 0, left);
  setOperand(node, 1, right);
  return node;
}

export function insertTernary(place: Node, op: Op, type: Type, first: Node, second: Node, third: Node): Node {
  const node = insert(place, op, type, 3);
  setOperand(node, 0, first);
  setOperand(node, 1, second);
  setOperand(node, 2, third);
  return node;
}

export function moveBefore(node: Node, place: Node): void {
  if (node !== place) moveRange(node, next(node), place);
}

/** Moves the nodes from `first` up to, but not including, `stop`. */
export function moveRange(first: Node, stop: Node, place: Node): void {
  if (first === stop || stop === place) return;
  const last = previous(stop);
  join(previous(first), stop);
  join(previous(place), first);
  join(last, place);
}

/** A removed node keeps its links, so a sweep that stands on it can go on. */
export function remove(node: Node): void {
  truncateOperands(node, 0);
  if (is(node, Trait.Jump)) setTarget(node, NONE);
  join(previous(node), next(node));
  setOp(node, Op.None);
}

/** Removes the nodes from `first` up to, but not including, `stop`. */
export function removeRange(first: Node, stop: Node): void {
  for (let node = first; node !== stop; node = next(node)) remove(node);
}

/** Gives a value the source's name for it, unless it has one or unrelated code shares it. */
export function suggestName(value: Node, name: i32): void {
  if (nameOf(value) === 0 && opOf(value) !== Op.Const) setName(value, name);
}

/** Gives a new variable or phi the precision in `flags`, and not that of the place where it happens to stand. */
export function withPrecision(node: Node, flags: Flag): Node {
  setFlags(node, (flagsOf(node) & ~Flag.Precision) | (flags & Flag.Precision));
  return node;
}

export function replaceUses(old: Node, value: Node): void {
  suggestName(value, nameOf(old));
  while (isUsed(old)) setUse(firstUse(old), value);
}

export function replace(old: Node, value: Node): void {
  replaceUses(old, value);
  remove(old);
}

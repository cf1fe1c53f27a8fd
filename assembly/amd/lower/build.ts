// What the back end adds to the builder: its own operations, and a sweep that lowers.

import { before, emitGathered, gathered, reinterpreted, uint, widenAllScalars } from '../../ir/builder';
import { insertJump, insertMarker, nextMarker } from '../../ir/control-flow';
import { remove, replace } from '../../ir/edit';
import {
  firstUse,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  opOf,
  previous,
  setImmediate,
  setOperand,
  typeOf,
} from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { isInteger, scalarOf, Type, withSign } from '../../shared/types';
import { Address, Argument } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { Refusal } from '../shared/refusals';
import { detailOf, Intrinsic, intrinsicOf } from './intrinsics';
import { mayTakeApart, request } from './request';

/** Puts the builder's cursor before a node. Instruction selection takes no scalar in the place of a vector. */
export function at(node: Node): void {
  before(node);
  widenAllScalars();
}

export function isIntegerCast(node: Node): bool {
  return (
    (opOf(node) === Op.Convert || opOf(node) === Op.Bitcast) &&
    isInteger(typeOf(node)) &&
    isInteger(typeOf(operand(node, 0)))
  );
}

/** An instruction of SPIR-V says itself whether its integers have signs, whatever their types are. */
export function withSignOf(value: Node, hasSign: boolean): Node {
  return reinterpreted(value, scalarOf(withSign(typeOf(value), hasSign)));
}

/** Takes `count` operands off `gathered`. */
export function intrinsicFrom(op: Op, kind: Intrinsic, detail: i32, type: Type, count: i32): Node {
  const node = emitGathered(op, type, count);
  setImmediate(node, kind | (detail << 8));
  return node;
}

export function intrinsic(
  kind: Intrinsic,
  detail: i32,
  type: Type,
  a: Node = NONE,
  b: Node = NONE,
  c: Node = NONE,
): Node {
  const op = kind >= Intrinsic.Store ? Op.IntrinsicEffect : kind >= Intrinsic.Ballot ? Op.IntrinsicRead : Op.Intrinsic;
  const base = gathered.length;
  if (a !== NONE) gathered.push(a);
  if (b !== NONE) gathered.push(b);
  if (c !== NONE) gathered.push(c);
  return intrinsicFrom(op, kind, detail, type, gathered.length - base);
}

export function argument(kind: Argument, index: i32 = 0, type: Type = Type.U32): Node {
  return intrinsic(Intrinsic.Argument, kind | (index << 8), type);
}

export function isArgument(node: Node, kind: Argument): bool {
  return intrinsicOf(node) === Intrinsic.Argument && (detailOf(node) & 0xff) === kind;
}

export function addressFrom(low: Node, high: Node): Node {
  return intrinsic(Intrinsic.Address, 0, Type.U32, low, high);
}

export function tableAddress(low: Node): Node {
  return addressFrom(low, uint(Address.High));
}

export function machine(opcode: Opcode, type: Type, a: Node, b: Node = NONE, c: Node = NONE): Node {
  return intrinsic(Intrinsic.Machine, opcode, type, a, b, c);
}

/** Of a `u32`, as one. */
export function bitField(word: Node, offset: i32, count: i32, hasSign: bool = false): Node {
  if (count === 32) return word;
  return intrinsic(Intrinsic.BitField, i32(hasSign), Type.U32, word, uint(offset), uint(count));
}

/** Puts the nodes from `first` up to `stop` in the first arm of a new `if`, which the caller ends. Returns its `End`. */
export function guard(condition: Node, first: Node, stop: Node): Node {
  const branch = insertMarker(first, Op.If, NONE, 1);
  setOperand(branch, 0, condition);
  const end = insertMarker(stop, Op.End, insertMarker(stop, Op.Else, branch));
  insertJump(end, Op.Exit, end);
  return end;
}

/** The `Else` of the `if` that ends here. */
export function elseOf(end: Node): Node {
  return nextMarker(nextMarker(end));
}

/**
 * Offers each node of the function to `lower`, with the place set before it, and then what that has made.
 * It answers with the node's value, with the node itself if it has none and is to go, or with `NONE`.
 */
export function lowerEach(fn: Node, lower: (node: Node) => Node): bool {
  let progress = false;
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    const earlier = previous(node);
    at(node);
    const value = lower(node);
    if (request.refusal !== Refusal.None) break;
    if (value === NONE) continue;
    if (value === node) remove(node);
    else replace(node, value);
    if (!mayTakeApart(Type.Void, node)) break;
    node = earlier;
    progress = true;
  }
  return progress;
}

export function useCountOf(node: Node): i32 {
  let count = 0;
  for (let use = firstUse(node); use !== NONE; use = nextUse(use)) count++;
  return count;
}

// Writes formulas as instructions, before one node and with its span. What can be folded is.

import { pointeeOf } from '../../analysis/memory';
import { fold } from '../../evaluate';
import { bitsOfInteger, roundTo } from '../../evaluate/scalars';
import { scalarConstant } from '../../ir/constants';
import { insertJump, insertMarker, nextMarker } from '../../ir/control-flow';
import { insert, insertBinary, insertUnary, remove, replace } from '../../ir/edit';
import {
  flagsOf,
  NONE,
  Node,
  next,
  operand,
  opOf,
  previous,
  setFlags,
  setImmediate,
  setOperand,
  typeOf,
} from '../../ir/nodes';
import { countOf, localPointerTo } from '../../ir/type-table';
import { extract, splat, swizzleComponent } from '../../ir/vectors';
import { has, Op, Trait } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import {
  isFloat,
  isInteger,
  isScalar,
  isVector,
  lanesOf,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../../shared/types';
import { List } from '../../support/list';
import { Argument } from '../shared/machine';
import { Intrinsic } from './intrinsics';
import { mayTakeApart } from './request';

let place: Node = NONE;

export function at(node: Node): void {
  place = node;
}

export function uint(value: i32): Node {
  return scalarConstant(Type.U32, value);
}

/** A scalar of the same kind as the components of `model`. */
export function like(model: Node, value: f64): Node {
  const scalar = scalarOf(typeOf(model));
  return scalarConstant(scalar, isFloat(scalar) ? reinterpret<i32>(<f32>roundTo(scalar, value)) : bitsOfInteger(value));
}

function folded(node: Node): Node {
  const result = fold(node);
  if (result === NONE) return node;
  remove(node);
  return result;
}

/** An operation by component. A scalar among vectors stands for each component. */
export function apply(op: Op, a: Node, b: Node = NONE, c: Node = NONE): Node {
  const lanes = max(lanesOf(typeOf(a)), max(lanesOf(typeOf(b)), lanesOf(typeOf(c))));
  const scalar = has(op, Trait.Comparison) ? Type.Bool : scalarOf(typeOf(a));
  const count = c !== NONE ? 3 : b !== NONE ? 2 : 1;
  const first = widened(a, lanes);
  const second = widened(b, lanes);
  const third = widened(c, lanes);
  const node = insert(place, op, vectorOf(scalar, lanes), count);
  for (let i = 0; i < count; i++) setOperand(node, i, i === 0 ? first : i === 1 ? second : third);
  return folded(node);
}

function widened(value: Node, lanes: i32): Node {
  return value === NONE ? NONE : splat(place, value, vectorOf(scalarOf(typeOf(value)), lanes));
}

export function plus(a: Node, b: Node): Node {
  return apply(Op.Add, a, b);
}

export function minus(a: Node, b: Node): Node {
  return apply(Op.Sub, a, b);
}

export function times(a: Node, b: Node): Node {
  return apply(Op.Mul, a, b);
}

export function scaled(value: Node, factor: f64): Node {
  return times(value, like(value, factor));
}

export function over(a: Node, b: Node): Node {
  return apply(Op.Div, a, b);
}

export function fma(a: Node, b: Node, c: Node): Node {
  return apply(Op.Fma, a, b, c);
}

export function negated(value: Node): Node {
  return apply(Op.Negate, value);
}

export function choose(condition: Node, onTrue: Node, onFalse: Node): Node {
  return apply(Op.Select, onFalse, onTrue, condition);
}

export function clamped(value: Node, low: Node, high: Node): Node {
  return apply(Op.Min, apply(Op.Max, value, low), high);
}

export function shiftedLeft(value: Node, count: i32): Node {
  return count === 0 ? value : apply(Op.ShiftLeft, value, uint(count));
}

export function shiftedRight(value: Node, count: i32): Node {
  return count === 0 ? value : apply(Op.ShiftRight, value, uint(count));
}

export function masked(value: Node, mask: i32): Node {
  return apply(Op.And, value, scalarConstant(scalarOf(typeOf(value)), mask));
}

/** From a float, it saturates as the hardware does. */
export function converted(value: Node, scalar: Type): Node {
  if (scalarOf(typeOf(value)) === scalar) return value;
  const node = insertUnary(place, Op.Convert, withScalar(typeOf(value), scalar), value);
  setFlags(node, flagsOf(node) | Flag.Unguarded);
  return folded(node);
}

/** The same 32 bits as another scalar type. */
export function reinterpreted(value: Node, scalar: Type): Node {
  if (scalarOf(typeOf(value)) === scalar) return value;
  return folded(insertUnary(place, Op.Bitcast, withScalar(typeOf(value), scalar), value));
}

export function isIntegerCast(node: Node): bool {
  return (
    (opOf(node) === Op.Convert || opOf(node) === Op.Bitcast) &&
    isInteger(typeOf(node)) &&
    isInteger(typeOf(operand(node, 0)))
  );
}

/** An element of a composite, found without an instruction where it can be. A scalar is each of its own. */
export function part(value: Node, index: i32): Node {
  while (!isScalar(typeOf(value))) {
    const op = opOf(value);
    if (op === Op.Splat) return operand(value, 0);
    if (op === Op.Swizzle) {
      index = swizzleComponent(value, index);
      value = operand(value, 0);
    } else if (op !== Op.Construct) return extract(place, value, index);
    else if (!isVector(typeOf(value))) return operand(value, index);
    else {
      let i = 0;
      for (; index >= lanesOf(typeOf(operand(value, i))); i++) index -= lanesOf(typeOf(operand(value, i)));
      value = operand(value, i);
    }
  }
  return value;
}

/** A stack on which the elements of a composite, or the operands of an intrinsic, gather. */
export const gathered = new List();

function takeGathered(op: Op, type: Type, count: i32): Node {
  const node = insert(place, op, type, count);
  for (let i = count - 1; i >= 0; i--) setOperand(node, i, gathered.pop());
  return node;
}

/** A value of the type, from as many of `gathered` as it has elements. */
export function assemble(type: Type): Node {
  return isScalar(type) ? gathered.pop() : takeGathered(Op.Construct, type, countOf(type));
}

/** Takes `count` operands off `gathered`. */
export function intrinsicFrom(op: Op, kind: Intrinsic, detail: i32, type: Type, count: i32): Node {
  const node = takeGathered(op, type, count);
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

export function bitField(value: Node, offset: i32, count: i32): Node {
  if (offset + count === 32) return shiftedRight(value, offset);
  return intrinsic(Intrinsic.BitField, 0, typeOf(value), value, uint(offset), uint(count));
}

export function variable(initial: Node): Node {
  return insertUnary(place, Op.Local, localPointerTo(typeOf(initial)), initial);
}

export function loaded(pointer: Node): Node {
  return insertUnary(place, Op.Load, pointeeOf(pointer), pointer);
}

export function storeTo(pointer: Node, value: Node): void {
  insertBinary(place, Op.Store, Type.Void, pointer, value);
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
    const before = previous(node);
    place = node;
    const value = lower(node);
    if (value === NONE) continue;
    if (value === node) remove(node);
    else replace(node, value);
    if (!mayTakeApart(Type.Void, node)) break;
    node = before;
    progress = true;
  }
  return progress;
}

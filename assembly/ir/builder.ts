// The builder. It adds instructions at a cursor, works out their types from operations.table, and folds what it can.

import { Op, Ordering, Scope, Trait } from '../shared/ops';
import { Flag, Packing } from '../shared/stream';
import { isFloat, isScalar, isVector, Kind, lanesOf, scalarOf, Type, withScalar } from '../shared/types';
import { List } from '../support/list';
import { Name } from '../support/names';
import { Attributes, NO_ATTRIBUTES, setAttributes } from './attributes';
import { filled, isConstant, scalarConstant } from './constants';
import { insertBefore, remove } from './edit';
import { fold } from './evaluate';
import { isDouble } from './evaluate/other-widths';
import { bitsOfInteger, roundTo } from './evaluate/scalars';
import {
  create,
  flagsOf,
  is,
  NONE,
  Node,
  next,
  operand,
  opOf,
  setFlags,
  setImmediate,
  setName,
  setOperand,
  setSpan,
  spanOf,
  typeOf,
} from './nodes';
import { operandTerm, resultTypeOf, takesScalar, typeOfTerm } from './signatures';
import { Term } from './terms';
import { countOf, elementOf, kindOf, localPointerTo, pointerLike } from './type-table';
import { extract, splat, swizzleComponent } from './vectors';

let place: Node = NONE;
let span = 0;
let flags: Flag = Flag.None;
let widensAll = false;

/** Puts the cursor before a node. What follows gets that node's span and flags. */
export function before(node: Node): void {
  place = node;
  widensAll = false;
  imitate(node);
}

/** Puts the cursor after an instruction. What follows gets its span and flags. */
export function after(node: Node): void {
  before(next(node));
  imitate(node);
}

/** What follows gets this node's span and flags, wherever it goes. */
export function imitate(node: Node): void {
  span = spanOf(node);
  flags = flagsOf(node);
}

/** What follows comes from this range of the source. A span holds lengths up to a limit. */
export function useRange(start: i32, end: i32): void {
  span = (start << Packing.SpanLengthBits) | min(end - start, Packing.SpanLengthMask);
}

export function useSpan(packed: i32): void {
  span = packed;
}

export function useFlags(others: Flag): void {
  flags = others;
}

/** Until the cursor is next placed, `apply` widens even the scalars that could stand for vectors. */
export function widenAllScalars(): void {
  widensAll = true;
}

/** The node before which the next instruction goes. */
export function cursor(): Node {
  return place;
}

/** Moves the cursor, and keeps the span and flags. */
export function moveCursor(node: Node): void {
  place = node;
}

/** A node at the cursor, whose operands the caller sets. */
export function emitBlank(op: Op, type: Type, operands: i32): Node {
  const node = create(op, type, operands);
  setSpan(node, span);
  setFlags(node, flags);
  return insertBefore(node, place);
}

/** An instruction just as it is given. */
export function emit(op: Op, type: Type, a: Node = NONE, b: Node = NONE, c: Node = NONE, d: Node = NONE): Node {
  const count = d !== NONE ? 4 : c !== NONE ? 3 : b !== NONE ? 2 : i32(a !== NONE);
  const node = emitBlank(op, type, count);
  for (let i = 0; i < count; i++) setOperand(node, i, i === 0 ? a : i === 1 ? b : i === 2 ? c : d);
  return node;
}

export function emitList(op: Op, type: Type, operands: Node[]): Node {
  const node = emitBlank(op, type, operands.length);
  for (let i = 0; i < operands.length; i++) setOperand(node, i, operands[i]);
  return node;
}

/** The constant that an instruction just made comes to, if it does, or else the instruction. */
export function folded(node: Node): Node {
  const result = fold(node);
  if (result === NONE) return node;
  remove(node);
  return result;
}

/** An operation that has a signature. A scalar among vectors stands for each component. */
export function apply(op: Op, a: Node, b: Node = NONE, c: Node = NONE, d: Node = NONE): Node {
  // Among types of one scalar, the wider has the higher ID.
  const shape = max(withScalar(typeOf(a), 0), max(withScalar(typeOf(b), 0), withScalar(typeOf(c), 0)));
  const t = withScalar(shape, scalarOf(typeOf(a)));
  const first = fitted(a, operandTerm(op, 0), t);
  const second = fitted(b, operandTerm(op, 1), t);
  const third = fitted(c, operandTerm(op, 2), t);
  return folded(emit(op, resultTypeOf(op, t), first, second, third, d));
}

function fitted(value: Node, term: Term, t: Type): Node {
  const wanted = typeOfTerm(term, t);
  const isWidened = value !== NONE && isVector(wanted) && term !== Term.Integer && (widensAll || !takesScalar(term));
  return isWidened ? widened(value, wanted) : value;
}

/** A scalar as a vector with as many components as `shape`. Any other value stays as it is. */
export function widened(value: Node, shape: Type): Node {
  if (!isScalar(typeOf(value)) || isScalar(shape)) return value;
  const type = withScalar(shape, typeOf(value));
  return isConstant(value) ? splat(place, value, type) : emit(Op.Splat, type, value);
}

export function int(value: i32): Node {
  return scalarConstant(Type.I32, value);
}

export function uint(value: i32): Node {
  return scalarConstant(Type.U32, value);
}

/** A scalar or a vector with the number in each component. */
export function numberIn(type: Type, value: f64): Node {
  if (isDouble(scalarOf(type))) return filled(type, reinterpret<i64>(value));
  return filled(type, isFloat(type) ? reinterpret<i32>(<f32>roundTo(scalarOf(type), value)) : bitsOfInteger(value));
}

/** A scalar of the same kind as the components of `model`. */
export function like(model: Node, value: f64): Node {
  return numberIn(scalarOf(typeOf(model)), value);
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

/** Unlike `Op.Clamp` on most targets, it is defined where the bounds cross. */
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

/** To another scalar type, unless it has that. It is unguarded: the caller knows that a float is in range. */
export function converted(value: Node, scalar: Type): Node {
  if (scalarOf(typeOf(value)) === scalar) return value;
  const node = emit(Op.Convert, withScalar(typeOf(value), scalar), value);
  setFlags(node, flags | Flag.Unguarded);
  return folded(node);
}

/** The same bits as another scalar type of the same width. */
export function reinterpreted(value: Node, scalar: Type): Node {
  if (scalarOf(typeOf(value)) === scalar) return value;
  return folded(emit(Op.Bitcast, withScalar(typeOf(value), scalar), value));
}

/** An element of a composite, found without an instruction where it can be. A scalar is each of its own. */
export function part(value: Node, index: i32): Node {
  while (!isScalar(typeOf(value))) {
    const op = opOf(value);
    if (op === Op.Splat) return operand(value, 0);
    if (op === Op.Swizzle) {
      index = swizzleComponent(value, index);
      value = operand(value, 0);
    } else if (op !== Op.Construct) return extracted(value, index);
    else if (!isVector(typeOf(value))) return operand(value, index);
    else {
      let i = 0;
      for (; index >= lanesOf(typeOf(operand(value, i))); i++) index -= lanesOf(typeOf(operand(value, i)));
      value = operand(value, i);
    }
  }
  return value;
}

function extracted(value: Node, index: i32): Node {
  if (is(value, Trait.Constant)) return extract(place, value, index);
  const node = emit(Op.Extract, elementOf(typeOf(value), index), value);
  setImmediate(node, index);
  return node;
}

/** A stack on which the elements of a composite, or the operands of an instruction, gather. */
export const gathered = new List();

/** An instruction with the topmost of `gathered` as its operands. */
export function emitGathered(op: Op, type: Type, count: i32): Node {
  const node = emitBlank(op, type, count);
  for (let i = count - 1; i >= 0; i--) setOperand(node, i, gathered.pop());
  return node;
}

/** A value of the type, from as many of `gathered` as it has elements. */
export function assemble(type: Type): Node {
  return isScalar(type) ? gathered.pop() : emitGathered(Op.Construct, type, countOf(type));
}

export function variable(initial: Node): Node {
  return emit(Op.Local, localPointerTo(typeOf(initial)), initial);
}

export function loaded(pointer: Node): Node {
  return emit(Op.Load, elementOf(typeOf(pointer)), pointer);
}

export function storeTo(pointer: Node, value: Node): Node {
  return emit(Op.Store, Type.Void, pointer, value);
}

/** A pointer to the element at an index. */
export function pointerToElement(pointer: Node, index: Node): Node {
  return emit(Op.Element, pointerLike(typeOf(pointer), elementOf(elementOf(typeOf(pointer)))), pointer, index);
}

/** A pointer to the member or element at a fixed place. */
export function pointerToPart(pointer: Node, index: i32): Node {
  const whole = elementOf(typeOf(pointer));
  if (kindOf(whole) !== Kind.Struct) return pointerToElement(pointer, int(index));
  const member = emit(Op.Member, pointerLike(typeOf(pointer), elementOf(whole, index)), pointer);
  setImmediate(member, index);
  return member;
}

/** One of WGSL's barriers: the workgroup waits, and that memory is ordered for it. */
export function workgroupBarrier(memory: Ordering): Node {
  const scope = uint(Scope.Workgroup);
  return emit(Op.Barrier, Type.Void, scope, scope, uint(Ordering.AcquireRelease | memory));
}

/** A global, an override or a parameter. The cursor has to be where such a thing may stand. */
export function declaration(op: Op, type: Type, name: Name, attributes: Attributes = NO_ATTRIBUTES): Node {
  const node = emitBlank(op, type, 0);
  setName(node, name);
  setAttributes(node, attributes);
  return node;
}

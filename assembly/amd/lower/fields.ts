// Makes one bit field of shifts and masks, and drops a field where only the bits in it are read anyway. Narrow integers
// leave many such, and so do the formats that pack numbers into words.

import { uint } from '../../ir/builder';
import { isZero, zeroOf } from '../../ir/constants';
import {
  firstUse,
  hasOneUse,
  immediateOf,
  indexOfUse,
  NONE,
  Node,
  nextUse,
  operand,
  opOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { isInteger, isScalar, scalarBytes, Type } from '../../shared/types';
import { bitField } from './build';
import { withoutIntegerCasts } from './counters';
import { AccessOperand, detailOf, Intrinsic, intrinsicOf, storedScalarOf, withoutSharing } from './intrinsics';
import { asWord, cast, HALVES, halfOf } from './words';

/** Bounds the search through users. */
const MAX_DEPTH: i32 = 4;
const MAX_USERS: i32 = 8;

/** What can take the place of a node, or `NONE`. */
export function simplerField(node: Node): Node {
  const op = opOf(node);
  if (op === Op.ExtractBits && hasFixedField(node)) return extractedBits(node);
  if (op === Op.Extract && typeOf(operand(node, 0)) === HALVES) return shortenHalf(node);
  if (intrinsicOf(node) === Intrinsic.MulHigh) return foldHighWord(node);
  if (op === Op.ShiftRight && typeOf(node) === Type.I32) return signedPart(node);
  if (typeOf(node) !== Type.U32) return NONE;
  if (op === Op.And) return shortenMask(node);
  return isFixedField(node) ? shortenField(node) : NONE;
}

function hasFixedField(node: Node): bool {
  return opOf(operand(node, 1)) === Op.Const && opOf(operand(node, 2)) === Op.Const;
}

export function isFixedField(node: Node): bool {
  return intrinsicOf(node) === Intrinsic.BitField && hasFixedField(node);
}

export function offsetOfField(field: Node): i32 {
  return immediateOf(operand(field, 1));
}

export function widthOfField(field: Node): i32 {
  return immediateOf(operand(field, 2));
}

function extractedBits(node: Node): Node {
  const type = typeOf(node);
  if (type !== Type.I32 && type !== Type.U32) return NONE;
  const offset = <i32>min<u32>(offsetOfField(node), 32);
  const width = <i32>min<u32>(widthOfField(node), 32 - offset);
  return width === 0 ? zeroOf(type) : cast(bitField(asWord(operand(node, 0)), offset, width, type === Type.I32), type);
}

/** A byte or a half that is shifted to the top, and back down with its sign. */
function signedPart(node: Node): Node {
  const raised = withoutIntegerCasts(operand(node, 0));
  if (opOf(raised) !== Op.ShiftLeft || opOf(operand(raised, 1)) !== Op.Const) return NONE;
  const width = 32 - shiftOf(node);
  const offset = shiftOf(node) - (immediateOf(operand(raised, 1)) & 31);
  if ((width !== 8 && width !== 16) || offset < 0 || offset % width !== 0 || typeOf(raised) !== Type.U32) return NONE;
  return cast(bitField(operand(raised, 0), offset, width, true), Type.I32);
}

function shiftOf(value: Node): i32 {
  const isShift = opOf(value) === Op.ShiftRight && opOf(operand(value, 1)) === Op.Const;
  return isShift ? immediateOf(operand(value, 1)) & 31 : 0;
}

/** The second operand, if the node has this operation and that is a constant, or else 0. */
export function constantOperandOf(node: Node, op: Op): i32 {
  const second = opOf(node) === op ? withoutSharing(operand(node, 1)) : NONE;
  return opOf(second) === Op.Const ? immediateOf(second) : 0;
}

/** How many low bits a mask keeps, or 0 if the node is no such one. */
export function widthOfMask(node: Node): i32 {
  const mask = constantOperandOf(node, Op.And);
  return (mask & (mask + 1)) === 0 ? popcnt(mask) : 0;
}

function shortenMask(node: Node): Node {
  const width = widthOfMask(node);
  const value = operand(node, 0);
  if (width === 0 || width === 32) return NONE;
  if (bitsRead(node, MAX_DEPTH) <= width) return value;
  const shift = shiftOf(value);
  if (shift + width >= 32) return value;
  if (isFixedField(value) && detailOf(value) === 0 && widthOfField(value) <= width) return value;
  const isWhole = width === 8 || width === 16;
  if (isFixedField(value) && widthOfField(value) >= width && isWhole) return bitField(value, 0, width);
  if (isWhole && shift !== 0 && isFixedField(operand(value, 0))) {
    const field = operand(value, 0);
    if (detailOf(field) === 0 && widthOfField(field) - shift <= width) return value;
  }
  return shift !== 0 && (hasOneUse(value) || (isWhole && shift % width === 0)) ? bitField(value, 0, width) : NONE;
}

function shortenField(node: Node): Node {
  const value = operand(node, 0);
  const offset = offsetOfField(node);
  const width = widthOfField(node);
  const hasSign = detailOf(node) !== 0;
  if (opOf(value) === Op.Const) {
    const top = immediateOf(value) << (32 - offset - width);
    return uint(hasSign ? top >> (32 - width) : top >>> (32 - width));
  }
  if (offset === 0 && bitsRead(node, MAX_DEPTH) <= width) return value;
  if (shiftOf(value) !== 0 && shiftOf(value) + offset + width <= 32)
    return bitField(operand(value, 0), shiftOf(value) + offset, width, hasSign);
  if (isFixedField(value) && offset + width <= widthOfField(value))
    return bitField(operand(value, 0), offsetOfField(value) + offset, width, hasSign);
  return widthOfMask(value) >= offset + width ? bitField(operand(value, 0), offset, width, hasSign) : NONE;
}

/** A half of a word that is itself a half of another. */
function shortenHalf(node: Node): Node {
  const halves = operand(node, 0);
  if (opOf(halves) !== Op.Bitcast || immediateOf(node) !== 0) return NONE;
  const word = operand(halves, 0);
  if (shiftOf(word) === 16) return halfOf(operand(word, 0), 1);
  const isLowField =
    widthOfMask(word) >= 16 || (isFixedField(word) && offsetOfField(word) === 0 && widthOfField(word) >= 16);
  return isLowField ? halfOf(operand(word, 0), 0) : NONE;
}

function foldHighWord(node: Node): Node {
  const a = operand(node, 0);
  const b = operand(node, 1);
  if (isZero(a) || isZero(b)) return uint(0);
  if (opOf(a) !== Op.Const || opOf(b) !== Op.Const) return NONE;
  if (detailOf(node) !== 0) return uint(<i32>((<i64>immediateOf(a) * immediateOf(b)) >> 32));
  return uint(<i32>((<u64>(<u32>immediateOf(a)) * <u32>immediateOf(b)) >>> 32));
}

/** How many of a word's low bits have any effect. */
function bitsRead(value: Node, depth: i32): i32 {
  let most = 0;
  for (let use = firstUse(value), seen = 0; use !== NONE && most < 32; use = nextUse(use))
    most = ++seen > MAX_USERS || depth === 0 ? 32 : max(most, bitsReadBy(userOf(use), indexOfUse(use), depth - 1));
  return most;
}

function bitsReadBy(user: Node, index: i32, depth: i32): i32 {
  const op = opOf(user);
  if (intrinsicOf(user) === Intrinsic.Store && index >= AccessOperand.Data)
    return 8 * min(scalarBytes(storedScalarOf(user)), 4);
  if (isFixedField(user)) return offsetOfField(user) + widthOfField(user);
  if (op === Op.Bitcast) return isInteger(typeOf(user)) && isScalar(typeOf(user)) ? bitsRead(user, depth + 1) : 32;
  // Of two masks, one has to stay.
  if (widthOfMask(user) !== 0) return widthOfMask(user);
  const carriesUpwards = op === Op.Add || op === Op.Sub || op === Op.Mul || (op === Op.ShiftLeft && index === 0);
  return carriesUpwards || op === Op.Or || op === Op.Xor || op === Op.Not || op === Op.Select
    ? bitsRead(user, depth)
    : 32;
}

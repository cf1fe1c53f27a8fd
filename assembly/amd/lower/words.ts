// Scalars of each width as bits in words, and back. The casts that are left cost nothing: those between scalars of one
// width, between a word and a pair of halves, and between a number of 64 bits and two words.

import { apply, assemble, converted, emit, folded, gathered, masked, part, shiftedLeft } from '../../ir/builder';
import { undefOf } from '../../ir/constants';
import { NONE, Node, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import {
  isInteger,
  isScalar,
  isSigned,
  lanesOf,
  Shape,
  scalarBytes,
  scalarOf,
  Type,
  vectorOf,
} from '../../shared/types';
import { bitField } from './build';

/** Two f16s in one register. */
export const HALVES: Type = Type.F16 | (1 << Shape.RowsShift);
export const TWO_WORDS: Type = Type.U32 | (1 << Shape.RowsShift);

export function cast(value: Node, type: Type): Node {
  return typeOf(value) === type ? value : folded(emit(Op.Bitcast, type, value));
}

export function asWord(value: Node): Node {
  return cast(value, Type.U32);
}

export function pairOf(low: Node, high: Node): Node {
  return folded(emit(Op.Construct, vectorOf(typeOf(low), 2), low, high));
}

/** The low word of a scalar, or the high word of a long one. Above a narrow scalar the bits are undefined. */
export function wordOf(value: Node, index: i32 = 0): Node {
  const type = typeOf(value);
  if (scalarBytes(type) === 8) return part(cast(value, TWO_WORDS), index);
  if (type === Type.F16) return asWord(emit(Op.Construct, HALVES, value, undefOf(Type.F16)));
  return type === Type.Bool || scalarBytes(type) < 4 ? converted(value, Type.U32) : asWord(value);
}

export function halfOf(word: Node, index: i32): Node {
  return part(cast(word, HALVES), index);
}

/** Of the low 16 bits of each. */
export function joinedHalves(low: Node, high: Node): Node {
  return asWord(pairOf(halfOf(low, 0), halfOf(high, 0)));
}

/** The scalar of at most 32 bits that starts at a byte of a word. A narrow integer comes in 32 bits. */
export function scalarInWord(word: Node, byte: i32, scalar: Type): Node {
  if (scalar === Type.F16) return halfOf(word, byte >> 1);
  if (!isInteger(scalar) || scalarBytes(scalar) === 4) return cast(word, scalar);
  const field = bitField(word, 8 * byte, 8 * scalarBytes(scalar), isSigned(scalar));
  return isSigned(scalar) ? cast(field, Type.I32) : field;
}

/** Of the low bytes of two words. Above them the bits are undefined. */
export function joinedBytes(low: Node, high: Node): Node {
  return apply(Op.Or, shiftedLeft(high, 8), masked(low, 0xff));
}

/** The bits of a vector's components from a byte on, as many as `bytes`, which is 2 or 4. */
export function bitsIn(vector: Node, byte: i32, bytes: i32): Node {
  const size = scalarBytes(typeOf(vector));
  if (size >= bytes) return wordOf(part(vector, byte / size), (byte % size) >> 2);
  const low = bitsIn(vector, byte, bytes >> 1);
  if (byte + (bytes >> 1) >= size * lanesOf(typeOf(vector))) return low;
  const high = bitsIn(vector, byte + (bytes >> 1), bytes >> 1);
  return bytes === 4 ? joinedHalves(low, high) : joinedBytes(low, high);
}

/** Any cast between scalars and vectors, as the free ones. */
export function spelledCast(value: Node, type: Type): Node {
  const scalar = scalarOf(type);
  const size = scalarBytes(type);
  let word = NONE;
  for (let byte = 0; byte < size * lanesOf(type); byte += size) {
    if ((byte & 3) === 0) word = bitsIn(value, byte, 4);
    if (size === 8) gathered.push(cast(pairOf(word, bitsIn(value, byte + 4, 4)), scalar));
    else gathered.push(converted(scalarInWord(word, byte & 3, scalar), scalar));
  }
  return assemble(type);
}

export function isFreeCast(from: Type, to: Type): bool {
  if (lanesOf(from) === lanesOf(to)) return scalarOf(from) !== Type.F16 && scalarOf(to) !== Type.F16;
  const vector = max(from, to);
  const scalar = min(from, to);
  return vector === HALVES ? scalar === Type.U32 : vector === TWO_WORDS && isScalar(scalar);
}

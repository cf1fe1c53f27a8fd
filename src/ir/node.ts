import { Packing } from '../../assembly/shared/stream';
import { isFloat, Type } from '../../assembly/shared/types';

/** A node's place in its module's stream, from 1. */
export type NodeId = number;

/** Row 0 is reserved, so a zeroed column means "none". */
export const NO_NODE: NodeId = 0;

/** A source range in one word. Lengths saturate, and offsets must be below 2^24. */
export const packSpan = (start: number, end: number): number =>
  (start << Packing.SpanLengthBits) | Math.min(end - start, Packing.SpanLengthMask);

export const spanStart = (span: number): number => span >>> Packing.SpanLengthBits;

export const spanEnd = (span: number): number => spanStart(span) + (span & Packing.SpanLengthMask);

const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

export function bitsToFloat(value: number): number {
  bits[0] = value;
  return float[0];
}

/** The number that a scalar's bits stand for. A bool is 0 or 1. */
export function scalarFromBits(type: Type, word: number): number {
  if (isFloat(type)) return bitsToFloat(word);
  const excess = type === Type.I8 ? 24 : type === Type.I16 ? 16 : 0;
  return type === Type.U32 ? word >>> 0 : (word << excess) >> excess;
}

/** The component that lane `lane` of a swizzle reads. */
export const swizzleLane = (immediate: number, lane: number): number => (immediate >> (2 * lane)) & 3;

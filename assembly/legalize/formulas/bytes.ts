// Four numbers in one word, the first lowest (WGSL, "Data Packing Built-in Functions" and "Data Unpacking Built-in
// Functions").
import { apply, converted, like, masked, over, plus, scaled, shiftedRight, uint } from '../../ir/builder';
import { composite, elements } from '../../ir/constants';
import { Node } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { Type, vectorOf } from '../../shared/types';
import { clampedBetween, dotByLanes, joinLanes } from './lanes';

const BYTE_BITS = 8;
const TOP_BYTE_SHIFT = 24;

/** For the operations that pack or unpack four bytes, and the dot products of packed bytes. */
export function packedBytes(op: Op, x: Node, y: Node): Node {
  switch (op) {
    case Op.Pack4x8snorm:
      return pack(quantized(x, -1, i8.MAX_VALUE));
    case Op.Pack4x8unorm:
      return pack(quantized(x, 0, u8.MAX_VALUE));
    case Op.Pack4xI8Clamp:
      return pack(clampedBetween(x, i8.MIN_VALUE, i8.MAX_VALUE));
    case Op.Pack4xU8Clamp:
      return pack(apply(Op.Min, x, uint(u8.MAX_VALUE)));
    case Op.Unpack4x8snorm: {
      const fractions = normalized(unpack(x, Type.I32), i8.MAX_VALUE);
      return apply(Op.Max, fractions, like(fractions, -1));
    }
    case Op.Unpack4x8unorm:
      return normalized(unpack(x, Type.U32), u8.MAX_VALUE);
    case Op.Unpack4xI8:
      return unpack(x, Type.I32);
    case Op.Unpack4xU8:
      return unpack(x, Type.U32);
    case Op.Dot4I8Packed:
      return dotByLanes(unpack(x, Type.I32), unpack(y, Type.I32));
    case Op.Dot4U8Packed:
      return dotByLanes(unpack(x, Type.U32), unpack(y, Type.U32));
  }
  return pack(x);
}

function quantized(x: Node, low: f64, scale: f64): Node {
  return converted(apply(Op.Floor, plus(scaled(clampedBetween(x, low, 1), scale), like(x, 0.5))), Type.I32);
}

function normalized(bytes: Node, scale: f64): Node {
  const floats = converted(bytes, Type.F32);
  return over(floats, like(floats, scale));
}

/** Four shift counts, in even steps. */
function shifts(first: i32, step: i32): Node {
  for (let lane = 0; lane < 4; lane++) elements.push(uint(first + lane * step));
  return composite(vectorOf(Type.U32, 4));
}

function pack(bytes: Node): Node {
  const low = masked(converted(bytes, Type.U32), u8.MAX_VALUE);
  return joinLanes(Op.Or, apply(Op.ShiftLeft, low, shifts(0, BYTE_BITS)));
}

/** Moves each byte to the top and then to the bottom, which extends a sign. */
function unpack(word: Node, scalar: Type): Node {
  const atTop = apply(Op.ShiftLeft, word, shifts(TOP_BYTE_SHIFT, -BYTE_BITS));
  return shiftedRight(converted(atTop, scalar), TOP_BYTE_SHIFT);
}

// Packing, unpacking and casts between widths, as operations on fields of a word.

import {
  apply,
  assemble,
  clamped,
  converted,
  gathered,
  like,
  masked,
  part,
  reinterpreted,
  scaled,
  shiftedLeft,
  shiftedRight,
  uint,
} from '../../ir/builder';
import { insertBinary } from '../../ir/edit';
import { NONE, Node, opOf, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { lanesOf, scalarOf, Type, vectorOf, withScalar } from '../../shared/types';
import { bitField, intrinsic } from './build';
import { Intrinsic } from './intrinsics';

/** `NONE` for any other operation. */
export function expandPacking(node: Node, a: Node, b: Node): Node {
  const type = typeOf(node);
  switch (opOf(node)) {
    case Op.Bitcast:
      if (scalarOf(type) === scalarOf(typeOf(a))) return a;
      if (scalarOf(type) === Type.F16) return halvesOf(reinterpreted(a, Type.U32));
      return scalarOf(typeOf(a)) === Type.F16 ? reinterpreted(wordsOf(a), scalarOf(type)) : NONE;
    case Op.Pack2x16float:
      return wordsOf(converted(a, Type.F16));
    case Op.Unpack2x16float:
      return converted(halvesOf(a), Type.F32);
    case Op.Pack4x8unorm:
    case Op.Pack2x16unorm:
      return packed(converted(apply(Op.Round, scaled(apply(Op.Saturate, a), fieldMask(typeOf(a)))), Type.U32));
    case Op.Pack4x8snorm:
    case Op.Pack2x16snorm: {
      const limited = clamped(a, like(a, -1), like(a, 1));
      return packed(converted(apply(Op.Round, scaled(limited, fieldMask(typeOf(a)) >> 1)), Type.I32));
    }
    case Op.Pack4xI8:
    case Op.Pack4xU8:
      return packed(a);
    case Op.Pack4xI8Clamp:
      return packed(clamped(a, like(a, -128), like(a, 127)));
    case Op.Pack4xU8Clamp:
      return packed(apply(Op.Min, a, uint(255)));
    case Op.Unpack4x8unorm:
    case Op.Unpack2x16unorm:
      return scaled(converted(unpacked(a, withScalar(type, Type.U32)), Type.F32), 1 / <f64>fieldMask(type));
    case Op.Unpack4x8snorm:
    case Op.Unpack2x16snorm: {
      const value = converted(unpacked(a, withScalar(type, Type.I32)), Type.F32);
      return apply(Op.Max, scaled(value, 1 / <f64>(fieldMask(type) >> 1)), like(value, -1));
    }
    case Op.Unpack4xI8:
    case Op.Unpack4xU8:
      return unpacked(a, type);
    case Op.Dot4U8Packed:
    case Op.Dot4I8Packed:
      return insertBinary(node, Op.Dot, type, unpacked(a, vectorOf(type, 4)), unpacked(b, vectorOf(type, 4)));
  }
  return NONE;
}

/** The bits of one field, where a word holds each component of a vector. */
function fieldMask(vector: Type): i32 {
  return (1 << (32 / lanesOf(vector))) - 1;
}

function packed(vector: Node): Node {
  const type = typeOf(vector);
  let word = uint(0);
  for (let i = 0; i < lanesOf(type); i++) {
    const field = masked(reinterpreted(part(vector, i), Type.U32), fieldMask(type));
    word = apply(Op.Or, shiftedLeft(field, (i * 32) / lanesOf(type)), word);
  }
  return word;
}

function unpacked(word: Node, type: Type): Node {
  const width = 32 / lanesOf(type);
  for (let i = 0; i < lanesOf(type); i++)
    gathered.push(bitField(reinterpreted(word, scalarOf(type)), i * width, width));
  return assemble(type);
}

function wordsOf(halves: Node): Node {
  const words = lanesOf(typeOf(halves)) >> 1;
  for (let i = 0; i < words; i++) {
    for (let half = 0; half < 2; half++)
      gathered.push(intrinsic(Intrinsic.HalfBits, 0, Type.U32, part(halves, 2 * i + half)));
    gathered.push(packed(assemble(vectorOf(Type.U32, 2))));
  }
  return assemble(vectorOf(Type.U32, words));
}

function halvesOf(words: Node): Node {
  const halves = 2 * lanesOf(typeOf(words));
  for (let i = 0; i < halves; i++)
    gathered.push(intrinsic(Intrinsic.HalfBits, 0, Type.F16, shiftedRight(part(words, i >> 1), 16 * (i & 1))));
  return assemble(vectorOf(Type.F16, halves));
}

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
  uint,
} from '../../ir/builder';
import { insertBinary } from '../../ir/edit';
import { NONE, Node, opOf, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { isSigned, lanesOf, scalarOf, Type, vectorOf, withScalar } from '../../shared/types';
import { Feature } from '../machine/chips';
import { chipHas } from '../machine/program';
import { bitField } from './build';
import { cast, halfOf, isFreeCast, spelledCast } from './words';

/** `NONE` for any other operation. */
export function expandPacking(node: Node, a: Node, b: Node): Node {
  const type = typeOf(node);
  switch (opOf(node)) {
    case Op.Bitcast:
      return type === typeOf(a) ? a : isFreeCast(typeOf(a), type) ? NONE : spelledCast(a, type);
    case Op.Unpack2x16float:
      for (let half = 0; half < 2; half++) gathered.push(converted(halfOf(a, half), Type.F32));
      return assemble(type);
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
      if (chipHas(Feature.DotProducts)) return NONE;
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
    gathered.push(cast(bitField(word, i * width, width, isSigned(type)), scalarOf(type)));
  return assemble(type);
}

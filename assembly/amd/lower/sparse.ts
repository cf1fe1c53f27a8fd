// Lookups that also tell whether their texels are in memory. The hardware gives one more word, which is 0 if they are.
import { apply, emit, like, reinterpreted } from '../../ir/builder';
import { Node } from '../../ir/nodes';
import { elementOf, kindOf } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { Kind, Type } from '../../shared/types';

/** The place of that word, after the four channels. */
export const RESIDENCY: i32 = 4;

/** The same lookup without that word. Any other instruction is its own. */
export function denseFormOf(code: Spv): Spv {
  if (code === Spv.ImageSparseRead) return Spv.ImageRead;
  const isSparse = code >= Spv.ImageSparseSampleImplicitLod && code <= Spv.ImageSparseDrefGather;
  return isSparse ? code - Spv.ImageSparseSampleImplicitLod + Spv.ImageSampleImplicitLod : code;
}

/** A sparse lookup gives a struct of its word and its texel. */
export function isSparseResult(type: Type): bool {
  return kindOf(type) === Kind.Struct;
}

export function texelTypeOf(result: Type): Type {
  return isSparseResult(result) ? elementOf(result, 1) : result;
}

export function withResidency(result: Type, word: Node, texel: Node): Node {
  return emit(Op.Construct, result, reinterpreted(word, elementOf(result, 0)), texel);
}

export function isResident(word: Node): Node {
  return apply(Op.Equal, word, like(word, 0));
}

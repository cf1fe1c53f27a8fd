// The types of GLSL's extensions that the IR only carries: see ir/carried.ts. An encoded float, such as a `bfloat16_t`,
// can be kept and converted, and has no arithmetic.

import { Word } from '../../../build/generated/glsl-words';
import { gathered, uint } from '../../ir/builder';
import { carriedType, componentTypeOf, isCarriedAs, isHeldJointly, typeOperandOf } from '../../ir/carried';
import { immediateOf } from '../../ir/nodes';
import { isCarriedType, typeOpcodeOf } from '../../ir/type-table';
import { Spv } from '../../shared/spirv-grammar';
import { lanesOf, numberKindOf, scalarOf, Type } from '../../shared/types';

/** In the order of their keywords. */
export const enum Format {
  Brain,
  E4M3,
  E5M2,
  E2M1,
}

// By `Format`, the operands of `OpTypeFloat`.
const WIDTHS: i32[] = [16, 8, 8, 4];
const ENCODINGS: i32[] = [0, 4214, 4215, 4225];
const ALL_LITERALS = -1;

export function encodedType(format: Format, lanes: i32): Type {
  gathered.push(uint(WIDTHS[format]));
  gathered.push(uint(ENCODINGS[format]));
  const scalar = carriedType(Spv.TypeFloat, Type.Void, 2, ALL_LITERALS);
  if (lanes === 1) return scalar;
  gathered.push(uint(lanes));
  return carriedType(Spv.TypeVector, scalar, 1, ALL_LITERALS);
}

export function isEncodedVector(type: Type): bool {
  return isCarriedAs(type, Spv.TypeVector);
}

export function isEncoded(type: Type): bool {
  return isCarriedType(type) && !isHeldJointly(type);
}

export function isCooperative(type: Type): bool {
  return isCarriedAs(type, Spv.TypeCooperativeMatrixKHR) || isCarriedAs(type, Spv.TypeCooperativeMatrixNV);
}

/** Of a scalar, a vector or a cooperative matrix, be its components encoded or not. */
export function componentOf(type: Type): Type {
  return isCarriedType(type) ? componentTypeOf(type) || type : scalarOf(type);
}

/** Of a scalar or a vector, encoded or not. */
export function laneCount(type: Type): i32 {
  return isEncodedVector(type) ? immediateOf(typeOperandOf(type, 0)) : type < Type.FirstInTable ? lanesOf(type) : 1;
}

export function formatOfEncoded(type: Type): Format {
  return ENCODINGS.indexOf(immediateOf(typeOperandOf(componentOf(type), 0)));
}

/** Its keyword. */
export function nameOfCarriedType(type: Type): Word {
  if (isEncoded(type)) {
    const format = formatOfEncoded(type);
    return isEncodedVector(type) ? Word.Bf16vec2 + 3 * format + laneCount(type) - 2 : Word.Bfloat16T + format;
  }
  if (!isCooperative(type)) return Word.TensorLayoutNV + typeOpcodeOf(type) - Spv.TypeTensorLayoutNV;
  return isCarriedAs(type, Spv.TypeCooperativeMatrixKHR)
    ? Word.Coopmat
    : Word.FcoopmatNV + numberKindOf(componentOf(type));
}

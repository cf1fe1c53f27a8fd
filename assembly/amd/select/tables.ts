// Which instruction does an operation. `p_start` stands for none.

import { Op } from '../../shared/ops';
import { isFloat, Type } from '../../shared/types';
import { HALVES } from '../lower/words';
import { Feature } from '../machine/chips';
import { chipHas } from '../machine/program';
import { Format, formatOf, Opcode } from '../shared/opcodes';

export function byType(
  type: Type,
  float: Opcode,
  half: Opcode,
  signed: Opcode = Opcode.p_start,
  unsigned: Opcode = Opcode.p_start,
): Opcode {
  if (isFloat(type)) return type === Type.F16 ? half : float;
  return type === Type.U32 && unsigned !== Opcode.p_start ? unsigned : signed;
}

/** A shift takes its count first, and `Div` is the reciprocal. */
export function vectorOpcode(op: Op, type: Type): Opcode {
  if (type === HALVES) return pairOpcode(op);
  switch (op) {
    case Op.Add:
      return byType(type, Opcode.v_add_f32, Opcode.v_add_f16, Opcode.v_add_nc_u32);
    case Op.Sub:
      return byType(type, Opcode.v_sub_f32, Opcode.v_sub_f16, Opcode.v_sub_nc_u32);
    case Op.Mul:
      return byType(type, Opcode.v_mul_f32, Opcode.v_mul_f16, Opcode.v_mul_lo_u32);
    case Op.Min:
      return byType(type, Opcode.v_min_f32, Opcode.v_min_f16, Opcode.v_min_i32, Opcode.v_min_u32);
    case Op.Max:
      return byType(type, Opcode.v_max_f32, Opcode.v_max_f16, Opcode.v_max_i32, Opcode.v_max_u32);
    case Op.Fma:
      return byType(type, Opcode.v_fma_f32, Opcode.v_fma_f16);
    case Op.Div:
      return byType(type, Opcode.v_rcp_f32, Opcode.v_rcp_f16);
    case Op.Floor:
      return byType(type, Opcode.v_floor_f32, Opcode.v_floor_f16);
    case Op.Ceil:
      return byType(type, Opcode.v_ceil_f32, Opcode.v_ceil_f16);
    case Op.Round:
      return byType(type, Opcode.v_rndne_f32, Opcode.v_rndne_f16);
    case Op.Trunc:
      return byType(type, Opcode.v_trunc_f32, Opcode.v_trunc_f16);
    case Op.Fract:
      return byType(type, Opcode.v_fract_f32, Opcode.v_fract_f16);
    case Op.Sqrt:
      return byType(type, Opcode.v_sqrt_f32, Opcode.v_sqrt_f16);
    case Op.InverseSqrt:
      return byType(type, Opcode.v_rsq_f32, Opcode.v_rsq_f16);
    case Op.Exp2:
      return byType(type, Opcode.v_exp_f32, Opcode.v_exp_f16);
    case Op.Log2:
      return byType(type, Opcode.v_log_f32, Opcode.v_log_f16);
    case Op.And:
      return Opcode.v_and_b32;
    case Op.Or:
      return Opcode.v_or_b32;
    case Op.Xor:
      return Opcode.v_xor_b32;
    case Op.Not:
      return Opcode.v_not_b32;
    case Op.ShiftLeft:
      return Opcode.v_lshlrev_b32;
    case Op.ShiftRight:
      return type === Type.I32 ? Opcode.v_ashrrev_i32 : Opcode.v_lshrrev_b32;
    case Op.CountOneBits:
      return Opcode.v_bcnt_u32_b32;
    case Op.FirstTrailingBit:
      return Opcode.v_ffbl_b32;
    case Op.ReverseBits:
      return Opcode.v_bfrev_b32;
  }
  return unreachable();
}

function pairOpcode(op: Op): Opcode {
  if (op === Op.Fma) return Opcode.v_pk_fma_f16;
  if (op === Op.Mul) return Opcode.v_pk_mul_f16;
  return op === Op.Min ? Opcode.v_pk_min_f16 : op === Op.Max ? Opcode.v_pk_max_f16 : Opcode.v_pk_add_f16;
}

export function doubleOpcode(op: Op): Opcode {
  switch (op) {
    case Op.Add:
      return Opcode.v_add_f64;
    case Op.Mul:
      return Opcode.v_mul_f64;
    case Op.Fma:
      return Opcode.v_fma_f64;
    case Op.Min:
      return Opcode.v_min_f64;
    case Op.Max:
      return Opcode.v_max_f64;
    case Op.Floor:
      return Opcode.v_floor_f64;
    case Op.Ceil:
      return Opcode.v_ceil_f64;
    case Op.Round:
      return Opcode.v_rndne_f64;
    case Op.Trunc:
      return Opcode.v_trunc_f64;
    case Op.Fract:
      return Opcode.v_fract_f64;
  }
  return Opcode.p_start;
}

/** What the scalar unit has for the same work. */
export function scalarTwinOf(opcode: Opcode): Opcode {
  if (opcode === Opcode.v_ffbh_u32) return Opcode.s_flbit_i32_b32;
  if (opcode === Opcode.v_ffbh_i32) return Opcode.s_flbit_i32;
  const packs = opcode === Opcode.v_cvt_pkrtz_f16_f32 && chipHas(Feature.ScalarFloats);
  return packs ? Opcode.s_cvt_pk_rtz_f16_f32 : Opcode.p_start;
}

export function scalarOpcode(op: Op, type: Type): Opcode {
  const isSigned = type === Type.I32;
  switch (op) {
    case Op.Add:
      return Opcode.s_add_u32;
    case Op.Sub:
      return Opcode.s_sub_u32;
    case Op.Mul:
      return Opcode.s_mul_i32;
    case Op.Min:
      return isSigned ? Opcode.s_min_i32 : Opcode.s_min_u32;
    case Op.Max:
      return isSigned ? Opcode.s_max_i32 : Opcode.s_max_u32;
    case Op.And:
      return Opcode.s_and_b32;
    case Op.Or:
      return Opcode.s_or_b32;
    case Op.Xor:
    case Op.NotEqual:
      return Opcode.s_xor_b32;
    case Op.Equal:
      return Opcode.s_xnor_b32;
    case Op.Not:
      return Opcode.s_not_b32;
    case Op.ShiftLeft:
      return Opcode.s_lshl_b32;
    case Op.ShiftRight:
      return isSigned ? Opcode.s_ashr_i32 : Opcode.s_lshr_b32;
    case Op.Abs:
      return Opcode.s_abs_i32;
    case Op.CountOneBits:
      return Opcode.s_bcnt1_i32_b32;
    case Op.FirstTrailingBit:
      return Opcode.s_ff1_i32_b32;
    case Op.ReverseBits:
      return Opcode.s_brev_b32;
  }
  return unreachable();
}

/** The instruction that gives the same with its first two operands the other way round. */
export function reversed(opcode: Opcode): Opcode {
  if (opcode === Opcode.v_cmp_class_f32) return Opcode.p_start;
  if (formatOf(opcode) === Format.Vopc) return (opcode & ~5) | ((opcode & 1) << 2) | ((opcode >> 2) & 1);
  if (opcode === Opcode.v_sub_f32 || opcode === Opcode.v_sub_f16 || opcode === Opcode.v_sub_nc_u32) return opcode + 1;
  if (opcode === Opcode.v_fma_f32) return opcode;
  const isShift = opcode >= Opcode.v_lshrrev_b32 && opcode <= Opcode.v_lshlrev_b32;
  const isOrdered =
    isShift ||
    opcode === Opcode.v_cndmask_b32 ||
    (opcode >= Opcode.v_sub_co_ci_u32 && opcode <= Opcode.v_subrev_co_ci_u32);
  return formatOf(opcode) === Format.Vop2 && !isOrdered && opcode !== Opcode.v_cvt_pkrtz_f16_f32
    ? opcode
    : Opcode.p_start;
}

/** The outcomes for which a vector comparison holds are the low bits of its opcode. */
const enum Outcome {
  Less = 1,
  Equal = 2,
  Greater = 4,
  Unordered = 8,
  Any = 15,
}

function outcomesOf(op: Op): Outcome {
  if (op === Op.Equal) return Outcome.Equal;
  if (op === Op.NotEqual) return Outcome.Any ^ Outcome.Equal;
  const orEqual = op === Op.LessEqual || op === Op.GreaterEqual ? Outcome.Equal : 0;
  return (op === Op.Less || op === Op.LessEqual ? Outcome.Less : Outcome.Greater) | orEqual;
}

export function vectorComparison(op: Op, type: Type, isNegated: bool): Opcode {
  const outcomes = outcomesOf(op) ^ (isNegated ? Outcome.Any : 0);
  const isUnordered = (outcomes & Outcome.Unordered) !== 0;
  const double = isUnordered ? Opcode.v_cmp_nge_f64 : Opcode.v_cmp_lt_f64;
  const float = type === Type.F64 ? double : isUnordered ? Opcode.v_cmp_nge_f32 : Opcode.v_cmp_lt_f32;
  const half = isUnordered ? Opcode.v_cmp_nge_f16 : Opcode.v_cmp_lt_f16;
  return (
    byType(type, float, half, Opcode.v_cmp_lt_i32, Opcode.v_cmp_lt_u32) - Outcome.Less + (outcomes & ~Outcome.Unordered)
  );
}

/** By the outcomes for which each holds, from 1. */
const SCALAR_COMPARISONS: StaticArray<Opcode> = [
  Opcode.s_cmp_lt_i32,
  Opcode.s_cmp_eq_i32,
  Opcode.s_cmp_le_i32,
  Opcode.s_cmp_gt_i32,
  Opcode.s_cmp_lg_i32,
  Opcode.s_cmp_ge_i32,
];

export function scalarComparison(op: Op, type: Type): Opcode {
  if (isFloat(type) && op === Op.NotEqual) return byType(type, Opcode.s_cmp_neq_f32, Opcode.s_cmp_neq_f16);
  if (isFloat(type)) return byType(type, Opcode.s_cmp_lt_f32, Opcode.s_cmp_lt_f16) - Outcome.Less + outcomesOf(op);
  const signed = SCALAR_COMPARISONS[(outcomesOf(op) & ~Outcome.Unordered) - 1];
  return signed + (type === Type.U32 ? Opcode.s_cmp_eq_u32 - Opcode.s_cmp_eq_i32 : 0);
}

/** What does `outer(inner(a, b), c)` at once. */
export function threeOperandOpcode(outer: Op, inner: Op, type: Type): Opcode {
  if (outer === Op.Min && inner === Op.Min)
    return byType(type, Opcode.v_min3_f32, Opcode.v_min3_f16, Opcode.v_min3_i32, Opcode.v_min3_u32);
  if (outer === Op.Max && inner === Op.Max)
    return byType(type, Opcode.v_max3_f32, Opcode.v_max3_f16, Opcode.v_max3_i32, Opcode.v_max3_u32);
  if (outer === Op.Max && inner === Op.Min && chipHas(Feature.MinMax))
    return byType(type, Opcode.v_minmax_f32, Opcode.p_start, Opcode.v_minmax_i32, Opcode.v_minmax_u32);
  if (outer === Op.Min && inner === Op.Max && chipHas(Feature.MinMax))
    return byType(type, Opcode.v_maxmin_f32, Opcode.p_start, Opcode.v_maxmin_i32, Opcode.v_maxmin_u32);
  if (isFloat(type)) return Opcode.p_start;
  if (outer === Op.Add && inner === Op.Xor) return Opcode.v_xad_u32;
  if (outer === Op.Add)
    return inner === Op.Add ? Opcode.v_add3_u32 : inner === Op.ShiftLeft ? Opcode.v_lshl_add_u32 : Opcode.p_start;
  if (outer === Op.ShiftLeft) return inner === Op.Add ? Opcode.v_add_lshl_u32 : Opcode.p_start;
  if (outer === Op.Xor) return inner === Op.Xor && chipHas(Feature.ThreeWayXor) ? Opcode.v_xor3_b32 : Opcode.p_start;
  if (outer !== Op.Or) return Opcode.p_start;
  return inner === Op.Or
    ? Opcode.v_or3_b32
    : inner === Op.And
      ? Opcode.v_and_or_b32
      : inner === Op.ShiftLeft
        ? Opcode.v_lshl_or_b32
        : Opcode.p_start;
}

export function medianOpcode(type: Type): Opcode {
  return byType(type, Opcode.v_med3_f32, Opcode.v_med3_f16, Opcode.v_med3_i32, Opcode.v_med3_u32);
}

export function conversionOpcode(to: Type, from: Type): Opcode {
  if (to === Type.F32)
    return byType(from, Opcode.p_start, Opcode.v_cvt_f32_f16, Opcode.v_cvt_f32_i32, Opcode.v_cvt_f32_u32);
  return byType(to, Opcode.p_start, Opcode.v_cvt_f16_f32, Opcode.v_cvt_i32_f32, Opcode.v_cvt_u32_f32);
}

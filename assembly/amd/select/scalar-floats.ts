// Arithmetic on floats that are the same in every lane, where the scalar unit has them.

import { numberOf } from '../../ir/constants';
import { Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { Type } from '../../shared/types';
import { constant, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { asBits, asUniform, besides, copyTo, emit, fresh, input, NO_VALUE, scalarOp, valueOfNode } from './emit';
import { selectFloat } from './floats';
import { placeOfHalf } from './sources';
import { byType } from './tables';

export function selectScalarFloat(node: Node): Value {
  const op = opOf(node);
  const type = typeOf(node);
  const x = input(node, 0);
  const sign = type === Type.F16 ? 1 << 15 : 1 << 31;
  switch (op) {
    case Op.Negate:
      return scalarOp(Opcode.s_xor_b32, asBits(x), constant(sign));
    case Op.Abs:
      return scalarOp(Opcode.s_and_b32, asBits(x), constant(sign - 1));
    case Op.Saturate: {
      const positive = scalarOp(scalarFloatOpcode(Op.Max, type), x, constant(0));
      return scalarOp(scalarFloatOpcode(Op.Min, type), positive, valueOfNode(numberOf(type, 1)));
    }
    case Op.Fract:
      return scalarOp(scalarFloatOpcode(Op.Sub, type), x, scalarOp(scalarFloatOpcode(Op.Floor, type), x));
    case Op.Sign:
      return asUniform(selectFloat(node));
    case Op.Div:
      return scalarOp(scalarFloatOpcode(op, type), input(node, 1));
    case Op.Fma: {
      const addend = input(node, 2).isConstant ? copyTo(Bank.Scalar, asBits(input(node, 2))) : input(node, 2);
      return emit(scalarFloatOpcode(op, type), fresh(Bank.Scalar), x, besides(x, input(node, 1)), addend).definition(0);
    }
  }
  return scalarOp(scalarFloatOpcode(op, type), x, operandCount(node) > 1 ? input(node, 1) : NO_VALUE);
}

export function selectScalarConversion(node: Node): Value {
  const x = operand(node, 0);
  const from = typeOf(x);
  const to = typeOf(node);
  if (from === Type.F16 && placeOfHalf(x, 0) & 1)
    return scalarOp(Opcode.s_cvt_hi_f32_f16, valueOfNode(placeOfHalf(x, 0) >> 1));
  const opcode =
    to === Type.F32
      ? byType(from, Opcode.p_start, Opcode.s_cvt_f32_f16, Opcode.s_cvt_f32_i32, Opcode.s_cvt_f32_u32)
      : byType(to, Opcode.p_start, Opcode.s_cvt_f16_f32, Opcode.s_cvt_i32_f32, Opcode.s_cvt_u32_f32);
  return scalarOp(opcode, valueOfNode(x));
}

/** `Div` is the reciprocal. The vector unit still does those that take it several cycles. */
function scalarFloatOpcode(op: Op, type: Type): Opcode {
  switch (op) {
    case Op.Add:
      return byType(type, Opcode.s_add_f32, Opcode.s_add_f16);
    case Op.Sub:
      return byType(type, Opcode.s_sub_f32, Opcode.s_sub_f16);
    case Op.Mul:
      return byType(type, Opcode.s_mul_f32, Opcode.s_mul_f16);
    case Op.Min:
      return byType(type, Opcode.s_min_f32, Opcode.s_min_f16);
    case Op.Max:
      return byType(type, Opcode.s_max_f32, Opcode.s_max_f16);
    case Op.Fma:
      return byType(type, Opcode.s_fmac_f32, Opcode.s_fmac_f16);
    case Op.Floor:
      return byType(type, Opcode.s_floor_f32, Opcode.s_floor_f16);
    case Op.Ceil:
      return byType(type, Opcode.s_ceil_f32, Opcode.s_ceil_f16);
    case Op.Round:
      return byType(type, Opcode.s_rndne_f32, Opcode.s_rndne_f16);
    case Op.Trunc:
      return byType(type, Opcode.s_trunc_f32, Opcode.s_trunc_f16);
    case Op.Div:
      return byType(type, Opcode.v_s_rcp_f32, Opcode.v_s_rcp_f16);
    case Op.Sqrt:
      return byType(type, Opcode.v_s_sqrt_f32, Opcode.v_s_sqrt_f16);
    case Op.InverseSqrt:
      return byType(type, Opcode.v_s_rsq_f32, Opcode.v_s_rsq_f16);
    case Op.Exp2:
      return byType(type, Opcode.v_s_exp_f32, Opcode.v_s_exp_f16);
    case Op.Log2:
      return byType(type, Opcode.v_s_log_f32, Opcode.v_s_log_f16);
  }
  return unreachable();
}

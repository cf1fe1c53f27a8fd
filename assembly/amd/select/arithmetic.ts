// Arithmetic on integers, and conversions.

import { numberOf } from '../../ir/constants';
import { hasOneUse, immediateOf, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { isFloat, Type } from '../../shared/types';
import { isIntegerCast } from '../lower/build';
import { detailOf, withoutSharing } from '../lower/intrinsics';
import { Feature } from '../machine/chips';
import { chipHas } from '../machine/program';
import { constant, Value } from '../machine/values';
import { Opcode, Part } from '../shared/opcodes';
import { combinedWithOperand } from './combinations';
import { chosen } from './conditions';
import { needsVgpr } from './divergence';
import { inBankOf, input, inVgpr, NO_VALUE, scalarOp, valueOfNode } from './emit';
import { isNarrowed, selectFloat } from './floats';
import { selectScalarConversion, selectScalarFloat } from './scalar-floats';
import { hasShortFactors, onNodes, onOperands, partFor, withoutCasts } from './sources';
import { conversionOpcode, scalarOpcode, scalarTwinOf, vectorOpcode } from './tables';
import { vectorOp, withCarry } from './vector-operands';

export function selectArithmetic(node: Node): Value {
  if (!isFloat(typeOf(node))) return needsVgpr(node) ? vectorInteger(node) : scalarInteger(node);
  return needsVgpr(node) ? selectFloat(node) : selectScalarFloat(node);
}

function vectorInteger(node: Node): Value {
  const op = opOf(node);
  const x = input(node, 0);
  if (op === Op.Negate) return vectorOp(Opcode.v_sub_nc_u32, constant(0), x);
  if (op === Op.Abs) return vectorOp(Opcode.v_max_i32, x, vectorOp(Opcode.v_sub_nc_u32, constant(0), x));
  if (op === Op.CountOneBits) return vectorOp(Opcode.v_bcnt_u32_b32, x, constant(0));
  if (operandCount(node) === 1) return vectorOp(vectorOpcode(op, typeOf(node)), x);
  if (op === Op.Mul) return vectorProduct(node);
  for (let i = i32(op === Op.Sub); (op === Op.Add || op === Op.Sub) && i < 2; i++) {
    const flag = operand(node, i);
    if (opOf(flag) !== Op.Convert || typeOf(operand(flag, 0)) !== Type.Bool || !hasOneUse(flag) || !needsVgpr(flag))
      continue;
    const opcode = op === Op.Add ? Opcode.v_add_co_ci_u32 : Opcode.v_subrev_co_ci_u32;
    return withCarry(opcode, constant(0), inVgpr(input(node, 1 - i)), input(flag, 0)).definition(0);
  }
  return combinedWithOperand(node).definition(0);
}

function vectorProduct(node: Node): Value {
  if (hasShortFactors(node)) return onOperands(Opcode.v_mul_u32_u24, node).definition(0);
  const factor = withoutSharing(operand(node, 1));
  if (opOf(factor) !== Op.Const || popcnt(immediateOf(factor) - 1) !== 1)
    return onOperands(Opcode.v_mul_lo_u32, node).definition(0);
  return vectorOp(Opcode.v_lshl_add_u32, input(node, 0), constant(ctz(immediateOf(factor) - 1)), input(node, 0));
}

function scalarInteger(node: Node): Value {
  const op = opOf(node);
  if (op === Op.Negate) return scalarOp(Opcode.s_sub_u32, constant(0), input(node, 0));
  if (operandCount(node) === 1) return scalarOp(scalarOpcode(op, typeOf(node)), input(node, 0));
  for (let i = 0; i < 2; i++) {
    const inner = operand(node, i);
    if (opOf(inner) === Op.Not && hasOneUse(inner) && (op === Op.And || op === Op.Or))
      return scalarOp(op === Op.And ? Opcode.s_andn2_b32 : Opcode.s_orn2_b32, input(node, 1 - i), input(inner, 0));
    const count =
      opOf(inner) === Op.ShiftLeft && opOf(operand(inner, 1)) === Op.Const ? immediateOf(operand(inner, 1)) : 0;
    if (op === Op.Add && count >= 1 && count <= 4)
      return scalarOp(Opcode.s_lshl1_add_u32 + count - 1, input(inner, 0), input(node, 1 - i));
  }
  return scalarOp(scalarOpcode(op, typeOf(node)), input(node, 0), input(node, 1));
}

export function selectConversion(node: Node): Value {
  const x = operand(node, 0);
  const type = typeOf(node);
  if (typeOf(x) === type || isIntegerCast(node) || isNarrowed(x)) return valueOfNode(x);
  if (typeOf(x) === Type.Bool) return chosen(node, x, valueOfNode(numberOf(type, 1)), constant(0));
  if (!needsVgpr(node) && !needsVgpr(x) && chipHas(Feature.ScalarFloats)) return selectScalarConversion(node);
  const part = partFor(withoutCasts(x));
  const isByte = part >= Part.Byte0 && part <= Part.Byte3;
  const result = isByte
    ? vectorOp(Opcode.v_cvt_f32_ubyte0 + (part - Part.Byte0), input(withoutCasts(x), 0))
    : onNodes(conversionOpcode(type, typeOf(x)), x).definition(0);
  return inBankOf(node, result);
}

export function selectBitField(node: Node): Value {
  const hasSign = detailOf(node) !== 0;
  if (needsVgpr(node)) return onOperands(hasSign ? Opcode.v_bfe_i32 : Opcode.v_bfe_u32, node).definition(0);
  const offset = input(node, 1);
  const count = input(node, 2);
  const field =
    offset.isConstant && count.isConstant
      ? constant((offset.bits & 31) | ((count.bits & 31) << 16))
      : scalarOp(Opcode.s_pack_ll_b32_b16, lowFiveBits(offset), lowFiveBits(count));
  return scalarOp(hasSign ? Opcode.s_bfe_i32 : Opcode.s_bfe_u32, input(node, 0), field);
}

function lowFiveBits(value: Value): Value {
  return value.isConstant ? constant(value.bits & 31) : scalarOp(Opcode.s_and_b32, value, constant(31));
}

export function selectMulHigh(node: Node): Value {
  const hasSign = detailOf(node) !== 0;
  if (needsVgpr(node)) return onOperands(hasSign ? Opcode.v_mul_hi_i32 : Opcode.v_mul_hi_u32, node).definition(0);
  return scalarOp(hasSign ? Opcode.s_mul_hi_i32 : Opcode.s_mul_hi_u32, input(node, 0), input(node, 1));
}

export function selectMachineOperation(node: Node): Value {
  const twin = scalarTwinOf(detailOf(node));
  if (needsVgpr(node) || twin === Opcode.p_start) return inBankOf(node, onOperands(detailOf(node), node).definition(0));
  return scalarOp(twin, input(node, 0), operandCount(node) > 1 ? input(node, 1) : NO_VALUE);
}

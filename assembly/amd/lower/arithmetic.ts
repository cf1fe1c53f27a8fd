// The scalar operations that are spelled out last, once nothing more can be folded.

import { apply, choose, like, minus, part, reinterpreted, scaled, uint } from '../../ir/builder';
import { undefOf } from '../../ir/constants';
import { replace } from '../../ir/edit';
import {
  firstUse,
  hasOneUse,
  indexOfUse,
  NONE,
  Node,
  operand,
  operandCount,
  opOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { has, Op, Trait } from '../../shared/ops';
import { isInteger, Type } from '../../shared/types';
import { Opcode } from '../shared/opcodes';
import { at, intrinsic, lowerEach, machine } from './build';
import { divide } from './division';
import { Intrinsic } from './intrinsics';
import { asWord, cast } from './words';

export function lowerArithmetic(fn: Node): bool {
  return lowerEach(fn, lowerOperation);
}

function lowerOperation(node: Node): Node {
  const op = opOf(node);
  if (!has(op, Trait.Calculates) || operandCount(node) === 0) return NONE;
  const type = typeOf(node);
  const x = operand(node, 0);
  switch (op) {
    case Op.Div:
    case Op.Rem:
      return isInteger(type) ? divide(node, x, operand(node, 1)) : NONE;
    case Op.Pack2x16float:
      return machine(Opcode.v_cvt_pkrtz_f16_f32, type, part(x, 0), part(x, 1));
    case Op.Dot4I8Packed:
    case Op.Dot4U8Packed:
      return addedDot(node);
    case Op.Sin:
    case Op.Cos: {
      // The hardware's angles are in turns.
      const turns = scaled(x, 0.5 / Math.PI);
      const sine = type === Type.F16 ? Opcode.v_sin_f16 : Opcode.v_sin_f32;
      return machine(op === Op.Sin ? sine : sine + 1, type, turns);
    }
    case Op.FrexpFraction:
      return machine(Opcode.v_frexp_mant_f32, type, x);
    case Op.FrexpExponent:
      return machine(Opcode.v_frexp_exp_i32_f32, type, x);
    case Op.Ldexp:
      return machine(Opcode.v_ldexp_f32, type, x, operand(node, 1));
    // The hardware counts from the top, and gives -1 where there is no bit to find.
    case Op.CountLeadingZeros:
      return atMost32(machine(Opcode.v_ffbh_u32, Type.U32, x), type);
    case Op.CountTrailingZeros:
      return atMost32(reinterpreted(apply(Op.FirstTrailingBit, x), Type.U32), type);
    case Op.FirstLeadingBit: {
      const fromTop = machine(type === Type.I32 ? Opcode.v_ffbh_i32 : Opcode.v_ffbh_u32, type, x);
      return choose(apply(Op.Equal, fromTop, like(x, -1)), fromTop, minus(like(x, 31), fromTop));
    }
    case Op.ExtractBits:
    case Op.InsertBits:
      return lowerBitField(node, x);
  }
  return NONE;
}

/** The instruction adds something too. If the product only goes into a sum, it makes that. */
function addedDot(node: Node): Node {
  const opcode = opOf(node) === Op.Dot4I8Packed ? Opcode.v_dot4_i32_i8 : Opcode.v_dot4_u32_u8;
  let product = node;
  if (hasOneUse(product) && opOf(userOf(firstUse(product))) === Op.Bitcast) product = userOf(firstUse(product));
  const sum = hasOneUse(product) ? userOf(firstUse(product)) : NONE;
  if (opOf(sum) !== Op.Add) return machine(opcode, typeOf(node), operand(node, 0), operand(node, 1), uint(0));
  at(sum);
  const addend = operand(sum, 1 - indexOfUse(firstUse(product)));
  replace(sum, machine(opcode, typeOf(sum), operand(node, 0), operand(node, 1), addend));
  return undefOf(typeOf(node));
}

function atMost32(count: Node, type: Type): Node {
  return reinterpreted(apply(Op.Min, count, uint(32)), type);
}

function lowerBitField(node: Node, value: Node): Node {
  const type = typeOf(node);
  const offset = atMost32(reinterpreted(operand(node, operandCount(node) - 2), Type.U32), Type.U32);
  const count = apply(Op.Min, reinterpreted(operand(node, operandCount(node) - 1), Type.U32), minus(uint(32), offset));
  const isWholeWord = apply(Op.Equal, count, uint(32));
  if (opOf(node) === Op.ExtractBits)
    return choose(
      isWholeWord,
      value,
      cast(intrinsic(Intrinsic.BitField, i32(type === Type.I32), Type.U32, asWord(value), offset, count), type),
    );
  const ones = minus(apply(Op.ShiftLeft, uint(1), count), uint(1));
  const mask = reinterpreted(choose(isWholeWord, uint(-1), apply(Op.ShiftLeft, ones, offset)), type);
  const inserted = apply(Op.And, apply(Op.ShiftLeft, operand(node, 1), offset), mask);
  return apply(Op.Or, inserted, apply(Op.And, value, apply(Op.Not, mask)));
}

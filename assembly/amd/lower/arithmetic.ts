// The scalar operations that are spelled out last, once nothing more can be folded.

import { apply, choose, like, minus, reinterpreted, scaled, shiftedLeft, uint } from '../../ir/builder';
import { immediateOf, NONE, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { has, Op, Trait } from '../../shared/ops';
import { isInteger, Type } from '../../shared/types';
import { Opcode } from '../shared/opcodes';
import { intrinsic, lowerEach } from './build';
import { divide } from './division';
import { Intrinsic } from './intrinsics';
import { lowerSubgroupOperation } from './subgroups';

export function lowerArithmetic(fn: Node): bool {
  return lowerEach(fn, lowerOperation);
}

function lowerOperation(node: Node): Node {
  const op = opOf(node);
  if (has(op, Trait.Subgroup)) return lowerSubgroupOperation(node);
  if (!has(op, Trait.ByComponent)) return NONE;
  const type = typeOf(node);
  const x = operand(node, 0);
  switch (op) {
    case Op.Div:
    case Op.Rem:
      return isInteger(type) ? divide(node, x, operand(node, 1)) : NONE;
    case Op.Mul: {
      const factor = operand(node, 1);
      const isShift = isInteger(type) && opOf(factor) === Op.Const && popcnt(immediateOf(factor)) === 1;
      return isShift ? shiftedLeft(x, ctz(immediateOf(factor))) : NONE;
    }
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

function machine(opcode: Opcode, type: Type, a: Node, b: Node = NONE): Node {
  return intrinsic(Intrinsic.Machine, opcode, type, a, b);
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
    return choose(isWholeWord, value, intrinsic(Intrinsic.BitField, 0, type, value, offset, count));
  const ones = minus(apply(Op.ShiftLeft, uint(1), count), uint(1));
  const mask = reinterpreted(choose(isWholeWord, uint(-1), apply(Op.ShiftLeft, ones, offset)), type);
  const inserted = apply(Op.And, apply(Op.ShiftLeft, operand(node, 1), offset), mask);
  return apply(Op.Or, inserted, apply(Op.And, value, apply(Op.Not, mask)));
}

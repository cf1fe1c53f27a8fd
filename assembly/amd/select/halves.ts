// Pairs of f16s, taken apart and put together. Most instructions read a half where it lies, and these then go unused.

import { Node, opOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { constant, halfConstant, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Opcode, Part } from '../shared/opcodes';
import { needsVgpr } from './divergence';
import { asBits, emit, forVectorUnit, fresh, scalarOp, valueOfNode } from './emit';
import { placeOfHalf } from './sources';
import { vectorOp } from './vector-operands';

/** In the low bits of a register. */
function halfAt(place: i32): Value {
  const holder = valueOfNode(place >> 1);
  if (holder.isConstant) return halfConstant((holder.bits >>> (16 * (place & 1))) & 0xffff);
  if ((place & 1) === 0) return holder;
  if (holder.isVector) return vectorOp(Opcode.v_lshrrev_b32, constant(16), holder);
  return scalarOp(Opcode.s_lshr_b32, holder, constant(16));
}

export function selectHalf(node: Node): Value {
  return halfAt(placeOfHalf(node, 0));
}

export function selectPair(node: Node): Value {
  const low = placeOfHalf(node, 0);
  const high = placeOfHalf(node, 1);
  if (opOf(high >> 1) === Op.Undef) return asBits(halfAt(low));
  if (high === low + 1 && (low & 1) === 0) return valueOfNode(low >> 1);
  const first = operandFor(low);
  const second = operandFor(high);
  if (first.isConstant && second.isConstant) return constant(first.bits | (second.bits << 16));
  const isVector = needsVgpr(node);
  const pack = emit(
    Opcode.p_pack_halves,
    fresh(isVector ? Bank.Vector : Bank.Scalar),
    isVector ? forVectorUnit(first) : first,
    isVector ? forVectorUnit(second) : second,
  );
  if (!first.isConstant) pack.setPart(0, Part.Low + (low & 1));
  if (!second.isConstant) pack.setPart(1, Part.Low + (high & 1));
  return pack.definition(0);
}

function operandFor(place: i32): Value {
  return valueOfNode(place >> 1).isConstant ? halfAt(place) : valueOfNode(place >> 1);
}

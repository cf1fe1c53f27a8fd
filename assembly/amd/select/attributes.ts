// Varyings, as a vertex shader stores them in the attribute ring and as a fragment shader reads them.

import { Node, operand, operandCount } from '../../ir/nodes';
import { detailOf, Intrinsic, intrinsicOf } from '../lower/intrinsics';
import { make, Vec } from '../machine/arena';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { chipHas, program } from '../machine/program';
import { constant, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { emitIndexed } from './accesses';
import { isAtTopLevel } from './constructs';
import {
  append,
  define,
  emit,
  fresh,
  input,
  inVgpr,
  NO_VALUE,
  scalarOp,
  splitInto,
  valueOfNode,
  valueOrUndefined,
  vectorFrom,
} from './emit';
import { needWholeWaveVgprs, quadPermute } from './lanes';

/** Of one varying in the ring. */
const VARYING_BYTES: i32 = 16;
/** Where the second word of a buffer's descriptor has the stride. */
const STRIDE_SHIFT: i32 = 16;
const EACH_LANE_OF_QUAD: i32 = 0b01010101;

export function selectAttribute(node: Node): Value {
  const isFlat = intrinsicOf(node) === Intrinsic.FlatInput;
  const slot = detailOf(node);
  if (!chipHas(Feature.AttributeRing)) {
    if (isFlat) return withSlot(emit(Opcode.v_interp_mov_f32, fresh(Bank.Vector)), slot);
    const first = withSlot(emit(Opcode.v_interp_p1_f32, fresh(Bank.Vector), input(node, 0)), slot);
    return withSlot(emit(Opcode.v_interp_p2_f32, fresh(Bank.Vector), input(node, 1), first), slot);
  }
  if (!isAtTopLevel()) return interpolateInAnyLanes(node, isFlat);
  const values = withSlot(emit(Opcode.lds_param_load, fresh(Bank.Vector)), slot);
  if (isFlat) return quadPermute(values, operandCount(node) > 0 ? input(node, 0).bits * EACH_LANE_OF_QUAD : 0);
  const first = emit(Opcode.v_interp_p10_f32, fresh(Bank.Vector), values, inVgpr(input(node, 0)), values).definition(0);
  return emit(Opcode.v_interp_p2_f32_inreg, fresh(Bank.Vector), values, inVgpr(input(node, 1)), first).definition(0);
}

function withSlot(instruction: Instruction, slot: i32): Value {
  instruction.immediate = slot;
  return instruction.definition(0);
}

function interpolateInAnyLanes(node: Node, isFlat: bool): Value {
  const instruction = append(Opcode.p_interp, 1, isFlat ? 0 : 2, detailOf(node));
  instruction.setDefinition(0, fresh(Bank.Vector));
  for (let i = 0; i < instruction.operandCount; i++) instruction.setOperand(i, input(node, i));
  needWholeWaveVgprs(1, 1);
  return instruction.definition(0);
}

/** The first store gives the ring's descriptor the stride of this shader's varyings. */
export function selectAttributeStore(node: Node): void {
  const ring = operand(node, 0);
  if (detailOf(node) === 0) {
    const words = splitInto(make<Vec<Value>>(), valueOfNode(ring));
    words[1] = scalarOp(Opcode.s_or_b32, words[1], constant((VARYING_BYTES * program.varyingCount) << STRIDE_SHIFT));
    define(ring, vectorFrom(words, Bank.Scalar));
  }
  const channels = make<Vec<Value>>();
  for (let i = 3; i < operandCount(node); i++) channels.push(valueOrUndefined(operand(node, i)));
  const store = emitIndexed(
    Opcode.buffer_store_dwordx4,
    NO_VALUE,
    valueOfNode(ring),
    input(node, 1),
    vectorFrom(channels),
    input(node, 2),
  );
  store.immediate = VARYING_BYTES * detailOf(node);
}

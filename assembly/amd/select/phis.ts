// The IR's phis. One of a VGPR becomes a phi of the logical graph, and any other a variable of the linear one.

import { inputOf, markerOfPhi } from '../../ir/control-flow';
import { Node, next, opOf, targetOf, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, exec, program } from '../machine/program';
import { constant, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { selection, Variable } from './context';
import { isDivergent, needsVgpr } from './divergence';
import { asBits, define, fresh, inVgpr, maskOp, valueOfNode, valueOrUndefined } from './emit';
import { addLinearPhi, pushVariable, readVariable, writeVariable } from './variables';

/** By phi: its `Variable`, or what each logical predecessor has passed so far. */
const states = new SideTable();

function sizeOfPhi(phi: Node): i32 {
  return typeOf(phi) === Type.Bool ? program.maskSize : 1;
}

function inputsOf(phi: Node): Vec<Value> {
  return changetype<Vec<Value>>(states[phi]);
}

/** Before any jump to the marker. */
export function openPhis(marker: Node): void {
  for (let phi = next(marker); opOf(phi) === Op.Phi; phi = next(phi))
    states[phi] = needsVgpr(phi) ? changetype<i32>(make<Vec<Value>>()) : pushVariable();
}

/** Whether each jump writes only its own lanes' bits. */
export function gathersLanes(phi: Node): bool {
  return typeOf(phi) === Type.Bool && isDivergent(markerOfPhi(phi)) && isDivergent(phi);
}

export function variableOfPhi(phi: Node): Variable {
  return states[phi];
}

export function passInputs(jump: Node): void {
  for (let phi = next(targetOf(jump)); opOf(phi) === Op.Phi; phi = next(phi)) {
    const value = asBits(valueOrUndefined(inputOf(phi, jump)));
    if (needsVgpr(phi)) inputsOf(phi).push(value.isTemporary ? inVgpr(value) : value);
    else if (value.isUndefined && isDivergent(targetOf(jump))) continue;
    else writeVariable(states[phi], gathersLanes(phi) ? withActiveLanes(readVariable(states[phi]), value) : value);
  }
}

function withActiveLanes(old: Value, mask: Value): Value {
  if (old.isUndefined) return mask;
  if (mask.isConstant) return maskOp(mask.bits === 0 ? Opcode.s_andn2_b32 : Opcode.s_or_b32, old, exec());
  if (old.isConstant) return maskOp(old.bits === 0 ? Opcode.s_and_b32 : Opcode.s_orn2_b32, mask, exec());
  return maskOp(Opcode.s_or_b32, maskOp(Opcode.s_andn2_b32, old, exec()), maskOp(Opcode.s_and_b32, mask, exec()));
}

/** In the block where the jumps have met. */
export function closePhis(marker: Node): void {
  for (let phi = next(marker); opOf(phi) === Op.Phi; phi = next(phi)) {
    selection.origin = phi;
    if (!needsVgpr(phi)) define(phi, orZero(readVariable(states[phi]), sizeOfPhi(phi)));
    else if (inputsOf(phi).length === 1) define(phi, orZero(inputsOf(phi)[0], 1));
    else {
      define(phi, fresh(Bank.Vector));
      addLogicalPhi(selection.block, phi);
    }
  }
  selection.origin = marker;
}

function orZero(value: Value, size: i32): Value {
  return value.isUndefined ? constant(0, size) : value;
}

function addLogicalPhi(block: Block, phi: Node): void {
  const inputs = inputsOf(phi);
  const instruction = Instruction.create(Opcode.p_phi, 1, inputs.length);
  instruction.setDefinition(0, valueOfNode(phi));
  for (let i = 0; i < inputs.length; i++) instruction.setOperand(i, inputs[i]);
  block.instructions.insert(0, instruction);
}

/** A loop's phis are needed before their last inputs are known. */
export function nameHeaderPhis(loop: Node): void {
  for (let phi = next(loop); opOf(phi) === Op.Phi; phi = next(phi)) {
    selection.origin = phi;
    define(phi, fresh(needsVgpr(phi) ? Bank.Vector : Bank.Scalar, sizeOfPhi(phi)));
  }
  selection.origin = loop;
}

export function addHeaderPhis(loop: Node, header: Block): void {
  for (let phi = next(loop); opOf(phi) === Op.Phi; phi = next(phi)) {
    if (needsVgpr(phi)) addLogicalPhi(header, phi);
    else addLinearPhi(header, states[phi], valueOfNode(phi));
  }
}

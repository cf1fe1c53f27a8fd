// SGPRs whose values depend on the path that the wave takes: saved lane masks, and the phis of uniform values.
// They form a stack that follows the nesting of the code. Where linear edges meet, those that differ get a phi.

import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, temporary } from '../machine/program';
import { undefinedValue, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Opcode } from '../shared/opcodes';

export type Variable = i32;

let current = changetype<Vec<Value>>(0);
/** By block, what they held at its end. */
let atEnds = changetype<Vec<Vec<Value>>>(0);
let nothing = changetype<Value>(0);

export function startVariables(): void {
  current = make<Vec<Value>>();
  atEnds = make<Vec<Vec<Value>>>();
  nothing = undefinedValue(Bank.Scalar);
}

export function variableCount(): i32 {
  return current.length;
}

/** It starts undefined. */
export function pushVariable(): Variable {
  current.push(nothing);
  return current.length - 1;
}

export function readVariable(variable: Variable): Value {
  return current[variable];
}

export function writeVariable(variable: Variable, value: Value): void {
  current[variable] = value.isUndefined ? nothing : value;
}

export function popVariables(count: i32): void {
  current.length = count;
}

/** Carries the first `count` variables into the block that has just been inserted. */
export function carryInto(block: Block, count: i32): void {
  current = Vec.zeros<Value>(count);
  atEnds.push(current);
  for (let variable = 0; variable < count; variable++) current[variable] = joined(block, variable);
}

function atEndOf(block: Block, variable: Variable): Value {
  return variable < atEnds[block.id].length ? atEnds[block.id][variable] : nothing;
}

function joined(block: Block, variable: Variable): Value {
  const predecessors = block.linearPredecessors;
  let model = nothing;
  let differs = false;
  for (let i = 0; i < predecessors.length; i++) {
    const value = atEndOf(predecessors[i], variable);
    differs = differs || value !== atEndOf(predecessors[0], variable);
    if (value !== nothing) model = value;
  }
  if (!differs) return model;
  const result = temporary(Bank.Scalar, model.size);
  result.name = model.name;
  result.span = model.span;
  addLinearPhi(block, variable, result);
  return result;
}

/** Every predecessor has to be finished. */
export function addLinearPhi(block: Block, variable: Variable, result: Value): void {
  const predecessors = block.linearPredecessors;
  const phi = Instruction.create(Opcode.p_linear_phi, 1, predecessors.length);
  phi.setDefinition(0, result);
  for (let i = 0; i < predecessors.length; i++) phi.setOperand(i, atEndOf(predecessors[i], variable));
  block.instructions.insert(0, phi);
}

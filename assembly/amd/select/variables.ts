// SGPRs whose values depend on the path that the wave takes: saved lane masks, and the phis of uniform values.
// They form a stack that follows the nesting of the code. Where linear edges meet, those that differ get a phi.

import { Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, temporary } from '../machine/program';
import { Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { selection, Variable } from './context';

export function variableCount(): i32 {
  return selection.variables.length;
}

/** It starts undefined. */
export function pushVariable(): Variable {
  selection.variables.push(selection.undefinedVariable);
  return selection.variables.length - 1;
}

export function readVariable(variable: Variable): Value {
  return selection.variables[variable];
}

export function writeVariable(variable: Variable, value: Value): void {
  selection.variables[variable] = value.isUndefined ? selection.undefinedVariable : value;
}

export function popVariables(count: i32): void {
  selection.variables.length = count;
}

/** Carries the first `count` variables into the block that has just been inserted. */
export function carryInto(block: Block, count: i32): void {
  selection.variables = Vec.zeros<Value>(count);
  selection.variablesAtEnds.push(selection.variables);
  for (let variable = 0; variable < count; variable++) selection.variables[variable] = joined(block, variable);
}

function atEndOf(block: Block, variable: Variable): Value {
  return variable < selection.variablesAtEnds[block.id].length
    ? selection.variablesAtEnds[block.id][variable]
    : selection.undefinedVariable;
}

function joined(block: Block, variable: Variable): Value {
  const predecessors = block.linearPredecessors;
  let model = selection.undefinedVariable;
  let differs = false;
  for (let i = 0; i < predecessors.length; i++) {
    const value = atEndOf(predecessors[i], variable);
    differs = differs || value !== atEndOf(predecessors[0], variable);
    if (value !== selection.undefinedVariable) model = value;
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

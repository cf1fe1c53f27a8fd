// Removes the instructions that nothing with an effect depends on, such as those whose work another has taken over.

import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { Opcode } from '../shared/opcodes';

export function removeUnusedInstructions(): void {
  const blocks = program.blocks;
  const definers = Vec.zeros<Instruction>(program.temporaries.length);
  const pending = make<Vec<Instruction>>();
  for (let b = 0; b < blocks.length; b++) {
    const instructions = blocks[b].instructions;
    for (let i = 0; i < instructions.length; i++) {
      const instruction = instructions[i];
      for (let d = 0; d < instruction.definitionCount; d++) definers[instruction.definition(d).id] = instruction;
      if (hasEffect(instruction)) pending.push(instruction);
    }
  }
  while (pending.length > 0) {
    const instruction = pending.pop();
    for (let i = 0; i < instruction.operandCount; i++) {
      const value = instruction.operand(i);
      if (!value.isTemporary || value.isRead) continue;
      value.isRead = true;
      pending.push(definers[value.id]);
    }
  }
  for (let b = 0; b < blocks.length; b++) {
    const instructions = blocks[b].instructions;
    let kept = 0;
    for (let i = 0; i < instructions.length; i++) if (isNeeded(instructions[i])) instructions[kept++] = instructions[i];
    instructions.length = kept;
  }
}

function hasEffect(instruction: Instruction): bool {
  if (instruction.definitionCount === 0 || !instruction.definition(0).isTemporary) return true;
  return instruction.opcode === Opcode.p_start || instruction.writesExec || instruction.writesMemory;
}

function isNeeded(instruction: Instruction): bool {
  for (let i = 0; i < instruction.definitionCount; i++) if (instruction.definition(i).isRead) return true;
  return hasEffect(instruction);
}

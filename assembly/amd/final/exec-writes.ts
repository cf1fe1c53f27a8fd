// Removes writes of `exec` that nothing reads, such as the first of two that end nested `if`s.
import { Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { Register } from '../shared/machine';
import { Format, Opcode } from '../shared/opcodes';
import { savesExec } from './tests';

function readsExec(instruction: Instruction): bool {
  if (instruction.format > Format.Smem || instruction.isCollective || savesExec(instruction.opcode)) return true;
  for (let i = 0; i < instruction.definitionCount; i++) if (instruction.definition(i).isVector) return true;
  for (let i = 0; i < instruction.operandCount; i++) if (instruction.operand(i).register === Register.Exec) return true;
  return false;
}

export function removeDeadExecWrites(): void {
  const isDeadAtStart = Vec.zeros<i32>(program.blocks.length);
  for (let b = program.blocks.length - 1; b >= 0; b--) {
    const block = program.blocks[b];
    let isDead = true;
    for (let i = 0; i < block.linearSuccessors.length; i++)
      if (!isDeadAtStart[block.linearSuccessors[i].id]) isDead = false;
    for (let at = block.instructions.length - 1; at >= 0; at--) {
      const instruction = block.instructions[at];
      const onlyWritesExec = instruction.definitionCount === 1 && instruction.definition(0).register === Register.Exec;
      if (onlyWritesExec && isDead) block.instructions[at] = Instruction.create(Opcode.p_copy, 0, 0);
      else isDead = !readsExec(instruction) && (isDead || onlyWritesExec);
    }
    isDeadAtStart[b] = i32(isDead);
  }
}

// Removes writes of `exec` that nothing reads, such as the first of two that end nested `if`s.
import { Vec } from '../machine/arena';
import { program } from '../machine/program';
import { Register } from '../shared/machine';
import { needsExec } from './effects';
import { nothing } from './peephole';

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
      if (onlyWritesExec && isDead) block.instructions[at] = nothing();
      else isDead = !needsExec(instruction) && (isDead || onlyWritesExec);
    }
    isDeadAtStart[b] = i32(isDead);
  }
}

// Marks runs of loads from one place with `s_clause`, so that other waves do not come between them in the cache.
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { Format, Opcode } from '../shared/opcodes';
import { blame, emit, output, rewrite } from './emit';

const LONGEST_CLAUSE: i32 = 63;

function isLoad(instruction: Instruction): bool {
  return instruction.definitionCount > 0 && (instruction.isVectorMemory || instruction.format === Format.Smem);
}

export function formClauses(): void {
  for (let b = 0; b < program.blocks.length; b++) {
    const old = rewrite(program.blocks[b]);
    for (let at = 0; at < old.length; ) {
      const first = old[at];
      let end = at + 1;
      const limit = isLoad(first) ? min(old.length, at + LONGEST_CLAUSE) : end;
      while (end < limit && isLoad(old[end]) && first.isNear(old[end])) end++;
      blame(first);
      if (end > at + 1) emit(Opcode.s_clause).immediate = end - at - 1;
      while (at < end) output.push(old[at++]);
    }
  }
}

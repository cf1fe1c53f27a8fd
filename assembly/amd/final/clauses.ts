// Marks runs of accesses to one place with `s_clause`, so that other waves do not come between them in the cache.
import { make } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { Format, Opcode } from '../shared/opcodes';
import { staysWith, usesSampler } from './effects';
import { Habit, hasHabit } from './generations';
import { Rewriter } from './rewriter';

function startsClause(instruction: Instruction): bool {
  if (!instruction.isVectorMemory) return instruction.format === Format.Smem;
  return instruction.definitionCount > 0 || hasHabit(Habit.TypedClauses);
}

function continuesClause(first: Instruction, next: Instruction): bool {
  if (!staysWith(first, next)) return false;
  return (
    !hasHabit(Habit.TypedClauses) ||
    (first.writesMemory === next.writesMemory && usesSampler(first) === usesSampler(next))
  );
}

export function formClauses(): void {
  const out = make<Rewriter>();
  const longest = hasHabit(Habit.TypedClauses) ? 32 : 63;
  for (let b = 0; b < program.blocks.length; b++) {
    const old = out.rewrite(program.blocks[b]);
    for (let at = 0; at < old.length; ) {
      const first = old[at];
      let end = at + 1;
      const limit = startsClause(first) ? min(old.length, at + longest) : end;
      while (end < limit && continuesClause(first, old[end])) end++;
      out.span = first.span;
      if (end > at + 1) out.emitControl(Opcode.s_clause, end - at - 1);
      while (at < end) out.output.push(old[at++]);
    }
  }
}

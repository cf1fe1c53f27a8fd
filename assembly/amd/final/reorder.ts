// Orders machine instructions within a small window: first only what the next access or clause needs, and of that what
// has had its operands longest. So loads start early, and an instruction stands apart from the one that it waits for.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { Format, Opcode } from '../shared/opcodes';
import { staysWith } from './effects';
import { REGISTER_COUNT } from './register-file';
import { issueCyclesOf, latencyOf } from './timing';
import { isAccess, SLOTS, Window } from './window';

/** More cycles than any result takes. */
const AGES: i32 = 400;

export function reorderInstructions(): void {
  const order = make<Reordering>();
  order.window = Window.create(true);
  order.startsAt = Vec.zeros<i32>(SLOTS);
  order.readyAt = Vec.zeros<i32>(REGISTER_COUNT);
  for (let b = 0; b < program.blocks.length; b++) order.reorder(program.blocks[b].instructions);
}

@unmanaged
class Reordering {
  window!: Window;
  /** By slot, the cycle from which it could issue. */
  startsAt!: Vec<i32>;
  /** By register. */
  readyAt!: Vec<i32>;
  private now!: i32;
  /** The slot of the newest instruction if more may follow it in a clause, or else -1. */
  private openEnd!: i32;

  reorder(code: Vec<Instruction>): void {
    if (code.length === 0) return;
    let next = 0;
    for (; next < min(code.length, SLOTS); next++) this.enter(next, code[next]);
    for (let at = 0; at < code.length; at++) {
      const slot = this.choose(at > 0 ? code[at - 1] : null);
      code[at] = this.window.instructions[slot];
      this.issue(slot);
      if (next < code.length) this.enter(slot, code[next++]);
      else this.openEnd = -1;
    }
    if (code.top().opcode === Opcode.s_branch || code.top().opcode === Opcode.s_endpgm) this.now += AGES;
  }

  private enter(slot: i32, instruction: Instruction): void {
    let start = this.now;
    for (let i = 0; i < instruction.operandCount; i++) {
      const value = instruction.operand(i);
      for (let register = value.register; register >= 0 && register < value.register + value.size; register++)
        if (!this.window.isWritten(register)) start = max(start, this.readyAt[register]);
    }
    this.startsAt[slot] = start;
    this.openEnd = slot;
    this.window.enter(slot, instruction);
  }

  private issue(slot: i32): void {
    const instruction = this.window.instructions[slot];
    this.now = max(this.now, this.startsAt[slot]) + issueCyclesOf(instruction);
    const done = this.now + latencyOf(instruction);
    for (let i = 0; i < instruction.definitionCount; i++) {
      const value = instruction.definition(i);
      for (let word = 0; word < value.size; word++) this.readyAt[value.register + word] = done;
    }
    for (let rest = this.window.consumers[slot]; rest !== 0; rest &= rest - 1)
      this.startsAt[ctz(rest)] = max(this.startsAt[ctz(rest)], done);
    this.window.leave(slot);
  }

  private choose(previous: Instruction | null): i32 {
    const window = this.window;
    const head = window.queue.length > 0 ? window.queue[0] : -1;
    if (previous && head >= 0 && window.prerequisites[head] === 0 && staysWith(previous, window.instructions[head]))
      return head;
    // Going from interpolation to other vector work and back takes time.
    const wasInterpolating = previous !== null && previous.format === Format.Vintrp;
    let best = head;
    let bestRank = i32.MAX_VALUE;
    for (let rest = head < 0 ? window.filled : this.clausePrerequisites(); rest !== 0; rest &= rest - 1) {
      const slot = ctz(rest);
      if (window.prerequisites[slot] !== 0) continue;
      const goesOn = wasInterpolating && window.instructions[slot].format === Format.Vintrp;
      const rank = this.startsAt[slot] - (goesOn ? 1 << 30 : 0);
      if (rank >= bestRank) continue;
      best = slot;
      bestRank = rank;
    }
    return best;
  }

  /** What has to come before the head of the queue, and before the accesses that can follow it at once. */
  private clausePrerequisites(): i32 {
    const window = this.window;
    let clause = 0;
    let needed = 0;
    for (let i = 0; i < window.queue.length; i++) {
      const slot = window.queue[i];
      const instruction = window.instructions[slot];
      if (i > 0 && !staysWith(window.instructions[window.queue[i - 1]], instruction)) break;
      if (window.prerequisites[slot] & clause) break;
      clause |= 1 << slot;
      needed |= window.prerequisites[slot];
      // The part that is not in the window yet may need anything.
      if (slot === this.openEnd && isAccess(instruction)) needed |= window.filled & ~clause;
    }
    return needed;
  }
}

// Removes the branches that final code can do without. Every path that is left is still one of the linear graph.
import { Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, program } from '../machine/program';
import { BlockKind } from '../shared/machine';
import { Format, Opcode } from '../shared/opcodes';
import { inverse } from './tests';

/** Running code of up to this many cycles with no lanes is as quick as a branch around it. */
const CYCLES_OF_A_BRANCH: i32 = 16;

export function isBranch(instruction: Instruction): bool {
  return instruction.opcode >= Opcode.s_branch && instruction.opcode <= Opcode.s_cbranch_execnz;
}

/** Before lowering, makes a jump of each test that chooses between two empty blocks, as that of a missing `else` does. */
export function removeIdleTests(): void {
  for (let b = 0; b < program.blocks.length; b++) {
    const block = program.blocks[b];
    const successors = block.linearSuccessors;
    if (successors.length < 2 || !isIdle(successors[0]) || !isIdle(successors[1])) continue;
    if (successors[0].linearSuccessors[0] !== successors[1].linearSuccessors[0]) continue;
    block.instructions[block.instructions.length - 1] = successors[0].instructions.top();
    successors.pop();
  }
}

function isIdle(block: Block): bool {
  const first = block.instructions[0];
  if (first.opcode !== Opcode.p_copy) return first.opcode === Opcode.p_branch;
  for (let i = 0; i < first.operandCount; i++) {
    if (!first.operand(i).isUndefined && first.operand(i).register !== first.definition(i).register) return false;
  }
  return block.instructions[1].opcode === Opcode.p_branch;
}

export function simplifyBranches(): void {
  const blocks = program.blocks;
  // Where control that comes to each block next meets code. Backwards, since all jumps but a loop's go forwards.
  const landings = Vec.zeros<i32>(blocks.length);
  for (let b = 0; b < blocks.length; b++) landings[b] = b;
  for (let b = blocks.length - 1; b > 0; b--) {
    const first = blocks[b].instructions[0];
    if (first.opcode !== Opcode.s_branch || blocks[b].is(BlockKind.LoopHeader)) continue;
    landings[b] = landings[first.immediate];
    blocks[b].instructions.length = 0;
  }
  for (let b = blocks.length - 1, next = blocks.length; b >= 0; b--) {
    if (landings[b] !== b) continue;
    if (blocks[b].instructions.top().opcode === Opcode.s_branch) simplifyEnd(blocks[b], next, landings);
    next = b;
  }
}

/** `next` is the block that it would fall into. */
function simplifyEnd(block: Block, next: i32, landings: Vec<i32>): void {
  const code = block.instructions;
  const jump = code.top();
  jump.immediate = landings[jump.immediate];
  if (block.linearSuccessors.length === 1) {
    if (jump.immediate === next) code.pop();
    return;
  }
  const branch = code[code.length - 2];
  branch.immediate = landings[branch.immediate];
  if (branch.immediate === next) {
    branch.opcode = inverse(branch.opcode);
    branch.immediate = jump.immediate;
  } else if (jump.immediate !== next) return;
  code.pop();
  const isSkip = branch.opcode === Opcode.s_cbranch_execz && block.is(BlockKind.Branch | BlockKind.Invert);
  if (branch.immediate === next || (isSkip && isCheapToRunEmpty(next, branch.immediate))) code.pop();
}

function isCheapToRunEmpty(first: i32, end: i32): bool {
  let cycles = 0;
  for (let b = first; b < end; b++) {
    const block = program.blocks[b];
    for (let at = 0; at < block.instructions.length; at++) {
      const instruction = block.instructions[at];
      const format = instruction.format;
      const testsScc = instruction.opcode === Opcode.s_cbranch_scc0 || instruction.opcode === Opcode.s_cbranch_scc1;
      // With no lanes, a `break` or `continue` leaves the loop's masks as they are.
      if (testsScc && block.is(BlockKind.Break | BlockKind.Continue)) continue;
      if (format >= Format.Sop1 && format <= Format.Sopc) cycles += 2;
      else if (format >= Format.Vop1 && format <= Format.Vintrp) cycles += instruction.definition(0).isVector ? 1 : 3;
      else return false;
      if (cycles > CYCLES_OF_A_BRANCH) return false;
    }
  }
  return first <= end;
}

// Removes the branches that final code can do without, and makes the linear graph that of the branches which are left.
import { Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, program } from '../machine/program';
import { BlockKind, Register } from '../shared/machine';
import { Format, isBranch, Modifier, Opcode } from '../shared/opcodes';
import { inverse } from './tests';

/** Running code of up to this many cycles with no lanes is as quick as a branch around it. */
const CYCLES_OF_A_BRANCH: i32 = 16;

/** Before lowering, makes a jump of each test that chooses between two empty blocks, as that of a missing `else` does. */
export function removeIdleTests(): void {
  for (let b = 0; b < program.blocks.length; b++) {
    const block = program.blocks[b];
    const successors = block.linearSuccessors;
    if (successors.length < 2 || !isIdle(successors[0]) || !isIdle(successors[1])) continue;
    if (successors[0].linearSuccessors[0] !== successors[1].linearSuccessors[0]) continue;
    block.instructions[block.instructions.length - 1] = successors[0].instructions.top();
    // Its copies move nothing, but would keep the write of `exec` before them.
    successors[0].instructions[0] = successors[0].instructions.top();
    successors[0].instructions.length = 1;
    successors.pop();
  }
}

function isIdle(block: Block): bool {
  for (let at = 0; at < block.instructions.length - 1; at++) {
    const copy = block.instructions[at];
    if (copy.opcode !== Opcode.p_copy) return false;
    for (let i = 0; i < copy.operandCount; i++) {
      if (!copy.operand(i).isUndefined && copy.operand(i).register !== copy.definition(i).register) return false;
    }
  }
  return block.instructions.top().opcode === Opcode.p_branch;
}

/** A branch to `earlyExit` may stand anywhere in a block, and makes no edge. */
export function simplifyBranches(earlyExit: i32): void {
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
    if (blocks[b].instructions.top().opcode === Opcode.s_branch) simplifyEnd(blocks[b], next, landings, earlyExit);
    next = b;
  }
  relink(earlyExit);
  for (let b = 0; b < blocks.length; b++) if (blocks[b].is(BlockKind.Break)) joinBreakWithRepeat(blocks[b], earlyExit);
}

/**
 * Where a loop ends with a divergent `break`, one instruction takes the lanes that leave out of the loop's mask and
 * gives `exec` the rest, and one branch repeats the loop if there are any.
 */
function joinBreakWithRepeat(block: Block, earlyExit: i32): void {
  const code = block.instructions;
  if (code.length < 2 || code.top().opcode !== Opcode.s_cbranch_scc0 || block.linearSuccessors.length !== 2) return;
  const end = block.linearSuccessors[0];
  const narrowing = code[code.length - 2];
  if (end.instructions.length !== 2 || narrowing.opcode !== program.forMasks(Opcode.s_andn2_b32)) return;
  const mask = narrowing.definition(0);
  const restoring = end.instructions[0];
  const repeat = end.instructions[1];
  if (narrowing.operand(0).register !== mask.register || narrowing.operand(1).register !== Register.Exec) return;
  if (restoring.opcode !== program.forMasks(Opcode.s_mov_b32) || !restoring.writesExec) return;
  if (restoring.operand(0).register !== mask.register || repeat.opcode !== Opcode.s_branch) return;
  if (repeat.immediate > block.id || program.blocks[repeat.immediate].loopDepth !== block.loopDepth) return;
  for (let i = 0; i < end.linearPredecessors.length; i++) {
    // Any other way there has no lanes to take out.
    const other = end.linearPredecessors[i];
    if (other === block) continue;
    if (other.linearSuccessors[0] === end || other.instructions.top().opcode !== Opcode.s_cbranch_execz) return;
  }
  const leave = code.pop();
  code.pop();
  restoring.opcode = program.waveSize === 32 ? Opcode.s_andn2_wrexec_b32 : Opcode.s_andn2_wrexec_b64;
  restoring.setDefinition(0, mask);
  repeat.opcode = Opcode.s_cbranch_scc1;
  leave.opcode = Opcode.s_branch;
  if (firstWithCode(end.id + 1) !== firstWithCode(leave.immediate)) end.instructions.push(leave);
  relink(earlyExit);
}

/** `next` is the block that it would fall into. */
function simplifyEnd(block: Block, next: i32, landings: Vec<i32>, earlyExit: i32): void {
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
  if (branch.immediate === next || (isSkip && isNeedless(branch, next, earlyExit))) code.pop();
}

/** Whether the blocks that a branch skips, from `first` on, may as well run with no lanes. */
function isNeedless(skip: Instruction, first: i32, earlyExit: i32): bool {
  if (skip.immediate < first || skip.has(Modifier.NeverSkips)) return skip.immediate >= first;
  const isRare = skip.has(Modifier.RarelySkips);
  let cycles = 0;
  for (let b = first; b < skip.immediate; b++) {
    const block = program.blocks[b];
    for (let at = 0; at < block.instructions.length; at++) {
      const instruction = block.instructions[at];
      const opcode = instruction.opcode;
      const format = instruction.format;
      // With no lanes, a `break`, a `continue` or a discard leaves the masks as they are.
      const testsScc = opcode === Opcode.s_cbranch_scc0 || opcode === Opcode.s_cbranch_scc1;
      if (testsScc && (block.is(BlockKind.Break | BlockKind.Continue) || instruction.immediate === earlyExit)) continue;
      if (format >= Format.Sop1 && format <= Format.Sopc) cycles += 2;
      else if (format >= Format.Vop1 && format <= Format.Vintrp && opcode !== Opcode.v_writelane_b32)
        cycles += instruction.definition(instruction.definitionCount - 1).isVector ? 1 : 3;
      else if (!isRare || format < Format.Parameter || format === Format.Export) return false;
      if (cycles > CYCLES_OF_A_BRANCH && !isRare) return false;
    }
  }
  return true;
}

function firstWithCode(from: i32): Block {
  while (program.blocks[from].instructions.length === 0) from++;
  return program.blocks[from];
}

/** Empty blocks get no edges. */
function relink(earlyExit: i32): void {
  const blocks = program.blocks;
  for (let b = 0; b < blocks.length; b++) blocks[b].linearPredecessors.length = blocks[b].linearSuccessors.length = 0;
  for (let b = 0; b < blocks.length; b++) {
    const code = blocks[b].instructions;
    if (code.length === 0 || code.top().opcode === Opcode.s_endpgm) continue;
    if (code.top().opcode !== Opcode.s_branch) blocks[b].addLinearEdge(firstWithCode(b + 1));
    for (let at = code.length - 1; at >= 0 && isBranch(code[at].opcode); at--)
      if (code[at].immediate !== earlyExit) blocks[b].addLinearEdge(firstWithCode(code[at].immediate));
  }
}

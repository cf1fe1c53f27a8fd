// Which temporaries are live where, and the register demand at each instruction.
// VGPRs follow the logical graph, and SGPRs the linear one. In SSA a value is live on the paths back from its uses
// to its definition, so the cost is the size of the answer.
import { make, Vec } from './arena';
import { Instruction } from './instructions';
import { Block, program } from './program';
import { Value } from './values';

/** By block. */
let liveIns = changetype<Vec<Vec<Value>>>(0);
let liveOuts = changetype<Vec<Vec<Value>>>(0);
// The demand at the point that the walk of a block has reached.
let vgprs = 0;
let sgprs = 0;

/** What is live as the block starts, apart from its phis. */
export function liveIn(block: Block): Vec<Value> {
  return liveIns[block.id];
}

/** What is live as the block ends, with what it passes to phis. */
export function liveOut(block: Block): Vec<Value> {
  return liveOuts[block.id];
}

/** Gives up, and returns false, once the blocks have more than `most` live values between them. */
export function analyseLiveness(most: i32 = i32.MAX_VALUE): bool {
  if (!findLiveSets(most)) return false;
  const isLive = Vec.zeros<i32>(program.temporaries.length);
  program.vgprs = program.sgprs = 0;
  for (let i = 0; i < program.blocks.length; i++) {
    const block = program.blocks[i];
    measureBlock(block, isLive);
    program.vgprs = max(program.vgprs, block.vgprs);
    program.sgprs = max(program.sgprs, block.sgprs);
  }
  return true;
}

/** The uses of each temporary that are outside its block, as linked lists. */
@unmanaged
class Use {
  block!: Block;
  /** A phi reads its operand at the end of a predecessor. */
  isAtEnd!: bool;
  next!: Use | null;
}

function findLiveSets(most: i32): bool {
  const blocks = program.blocks;
  const homes = Vec.zeros<Block>(program.temporaries.length);
  const uses = Vec.zeros<Use | null>(program.temporaries.length);
  liveIns = Vec.zeros<Vec<Value>>(blocks.length);
  liveOuts = Vec.zeros<Vec<Value>>(blocks.length);
  for (let b = 0; b < blocks.length; b++) {
    const block = blocks[b];
    liveIns[b] = make<Vec<Value>>();
    liveOuts[b] = make<Vec<Value>>();
    for (let i = 0; i < block.instructions.length; i++) noteInstruction(block.instructions[i], block, homes, uses);
  }
  const pending = make<Vec<Block>>();
  for (let id = 1; id < uses.length; id++) {
    const value = program.temporaries[id];
    let use: Use | null = uses[id];
    while (use) {
      if (use.isAtEnd) addOnce(liveOuts[use.block.id], value);
      pending.push(use.block);
      use = use.next;
    }
    while (pending.length > 0) {
      const block = pending.pop();
      if (block === homes[id] || !addOnce(liveIns[block.id], value)) continue;
      if (--most < 0) return false;
      const predecessors = block.predecessorsFor(value);
      for (let i = 0; i < predecessors.length; i++) {
        addOnce(liveOuts[predecessors[i].id], value);
        pending.push(predecessors[i]);
      }
    }
  }
  return true;
}

function noteInstruction(instruction: Instruction, block: Block, homes: Vec<Block>, uses: Vec<Use | null>): void {
  const isPhi = instruction.isPhi;
  for (let i = 0; i < instruction.operandCount; i++) {
    const id = instruction.operand(i).id;
    if (id === 0 || (!isPhi && homes[id] === block)) continue;
    const use = make<Use>();
    use.block = isPhi ? block.predecessorsFor(instruction.definition(0))[i] : block;
    use.isAtEnd = isPhi;
    use.next = uses[id];
    uses[id] = use;
  }
  for (let i = 0; i < instruction.definitionCount; i++) homes[instruction.definition(i).id] = block;
}

/** Values are dealt with one at a time, so one that is there already is on top. */
function addOnce(set: Vec<Value>, value: Value): bool {
  if (set.length > 0 && set.top() === value) return false;
  set.push(value);
  return true;
}

function count(value: Value, sign: i32): void {
  if (value.isVector) vgprs += sign * value.size;
  else sgprs += sign * value.size;
}

function charge(instruction: Instruction, value: Value): void {
  if (value.isVector) instruction.vgprs += value.size;
  else instruction.sgprs += value.size;
}

/** An entry of `isLive` counts only if it holds this block's mark. */
function measureBlock(block: Block, isLive: Vec<i32>): void {
  const mark = block.id + 1;
  const leaving = liveOuts[block.id];
  vgprs = program.wholeWaveVgprs;
  sgprs = 0;
  for (let i = 0; i < leaving.length; i++) {
    isLive[leaving[i].id] = mark;
    count(leaving[i], 1);
  }
  block.vgprs = block.sgprs = 0;
  for (let at = block.instructions.length - 1; at >= 0; at--) {
    const instruction = block.instructions[at];
    instruction.vgprs = vgprs;
    instruction.sgprs = sgprs;
    instruction.kills = 0;
    // Phis are defined all at once, so each has the demand of them all.
    if (instruction.isPhi) instruction.definition(0).isRead = isLive[instruction.definition(0).id] === mark;
    else stepBack(instruction, isLive, mark);
    block.vgprs = max(block.vgprs, max(instruction.vgprs, vgprs));
    block.sgprs = max(block.sgprs, max(instruction.sgprs, sgprs));
  }
}

function stepBack(instruction: Instruction, isLive: Vec<i32>, mark: i32): void {
  for (let i = 0; i < instruction.definitionCount; i++) {
    const value = instruction.definition(i);
    if (!value.isTemporary) continue;
    value.isRead = isLive[value.id] === mark;
    isLive[value.id] = 0;
    if (value.isRead) count(value, -1);
    else charge(instruction, value);
  }
  for (let i = 0; i < instruction.operandCount; i++) {
    const value = instruction.operand(i);
    if (!value.isTemporary || isLive[value.id] === mark) continue;
    isLive[value.id] = mark;
    instruction.kills |= 1 << i;
    count(value, 1);
    if (instruction.clobbersEarly) charge(instruction, value);
  }
}

import { make, Vec } from './arena';
import { Instruction } from './instructions';
import { Block, program } from './program';
import { Value } from './values';

/** What is live as the block starts, apart from its phis. */
export function liveIn(block: Block): Vec<Value> {
  return block.liveIn;
}

/** What is live as the block ends, with what it passes to phis. */
export function liveOut(block: Block): Vec<Value> {
  return block.liveOut;
}

/** Gives up, and returns false, once the blocks have more than `most` live values between them. */
export function analyseLiveness(most: i32 = i32.MAX_VALUE): bool {
  if (!findLiveSets(most)) return false;
  measureDemand();
  return true;
}

/** Enough after a change within blocks, which leaves what is live between them as it was. */
export function measureDemand(): void {
  const walk = make<BackwardWalk>();
  walk.isLive = Vec.zeros<i32>(program.temporaries.length);
  program.vgprs = program.sgprs = 0;
  for (let i = 0; i < program.blocks.length; i++) {
    const block = program.blocks[i];
    walk.measure(block);
    program.vgprs = max(program.vgprs, block.vgprs);
    program.sgprs = max(program.sgprs, block.sgprs);
  }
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
  for (let b = 0; b < blocks.length; b++) {
    const block = blocks[b];
    block.liveIn = make<Vec<Value>>();
    block.liveOut = make<Vec<Value>>();
    for (let i = 0; i < block.instructions.length; i++) noteInstruction(block.instructions[i], block, homes, uses);
  }
  const pending = make<Vec<Block>>();
  for (let id = 1; id < uses.length; id++) {
    const value = program.temporaries[id];
    let use: Use | null = uses[id];
    while (use) {
      if (use.isAtEnd) addOnce(use.block.liveOut, value);
      pending.push(use.block);
      use = use.next;
    }
    while (pending.length > 0) {
      const block = pending.pop();
      if (block === homes[id] || !addOnce(block.liveIn, value)) continue;
      if (--most < 0) return false;
      const predecessors = block.predecessorsFor(value);
      for (let i = 0; i < predecessors.length; i++) {
        addOnce(predecessors[i].liveOut, value);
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

function charge(instruction: Instruction, value: Value): void {
  if (value.isVector) instruction.vgprs += value.size;
  else instruction.sgprs += value.size;
}

/** Goes through a block from its end, with the demand at the point that it has reached. */
@unmanaged
class BackwardWalk {
  /** By ID. An entry counts only if it holds the mark of the block in hand. */
  isLive!: Vec<i32>;
  private mark!: i32;
  private vgprs!: i32;
  private sgprs!: i32;

  private count(value: Value, sign: i32): void {
    if (value.isVector) this.vgprs += sign * value.size;
    else this.sgprs += sign * value.size;
  }

  measure(block: Block): void {
    const leaving = block.liveOut;
    this.mark = block.id + 1;
    this.vgprs = program.hasSetAside ? program.wholeWaveVgprs : block.workingVgprs;
    this.sgprs = 0;
    for (let i = 0; i < leaving.length; i++) {
      this.isLive[leaving[i].id] = this.mark;
      this.count(leaving[i], 1);
    }
    block.vgprs = block.sgprs = 0;
    for (let at = block.instructions.length - 1; at >= 0; at--) {
      const instruction = block.instructions[at];
      instruction.vgprs = this.vgprs;
      instruction.sgprs = this.sgprs;
      instruction.kills = 0;
      // Phis are defined all at once, so each has the demand of them all.
      if (instruction.isPhi) instruction.definition(0).isRead = this.isLive[instruction.definition(0).id] === this.mark;
      else this.stepBack(instruction);
      block.vgprs = max(block.vgprs, max(instruction.vgprs, this.vgprs));
      block.sgprs = max(block.sgprs, max(instruction.sgprs, this.sgprs));
    }
  }

  private stepBack(instruction: Instruction): void {
    const isLive = this.isLive;
    for (let i = 0; i < instruction.definitionCount; i++) {
      const value = instruction.definition(i);
      if (!value.isTemporary) continue;
      value.isRead = isLive[value.id] === this.mark;
      isLive[value.id] = 0;
      if (value.isRead) this.count(value, -1);
      else charge(instruction, value);
    }
    for (let i = 0; i < instruction.operandCount; i++) {
      const value = instruction.operand(i);
      if (!value.isTemporary || isLive[value.id] === this.mark) continue;
      isLive[value.id] = this.mark;
      instruction.kills |= 1 << i;
      this.count(value, 1);
      if (instruction.clobbersEarly) charge(instruction, value);
    }
  }
}

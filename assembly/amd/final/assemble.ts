// Lays the program's words out, fits small loops to the lines of the cache, and gives each branch its distance.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { roundUp } from '../machine/occupancy';
import { Block, program } from '../machine/program';
import { isEncodable } from '../machine/traits';
import { BlockKind } from '../shared/machine';
import { Format, isBranch, Opcode } from '../shared/opcodes';
import { finalCode } from './code';
import { Encoder } from './encode';

/** A branch reaches 2^15 words. Every quarter of that, those that are further than this from one end get a relay. */
const RELAY_DISTANCE: i32 = 1 << 14;
const LINE_WORDS: i32 = 16;
/** The cache holds four lines. `s_inst_prefetch` says how many of them lie ahead, and this is the usual number. */
const LINES_AHEAD: i32 = 3;

/** Where branches to a block go. */
@unmanaged
class Label {
  /** The word where it starts or, in a long loop, a later one that leads there. It is -1 until the block is reached. */
  address!: i32;
  /** The words of the branches that wait for the address. */
  branches!: Vec<i32>;
  /** The last block that branches to it, or -1. */
  lastUser!: i32;
  restoresPrefetch!: bool;
}

export function assemble(): void {
  make<Assembly>().run();
}

@unmanaged
class Assembly {
  private encoder!: Encoder;
  private words!: Vec<i32>;
  /** By block. */
  private labels!: Vec<Label>;
  private span!: i32;

  run(): void {
    const blocks = program.blocks;
    this.encoder = Encoder.create();
    this.words = finalCode.words = this.encoder.words;
    finalCode.spans = make<Vec<i32>>();
    this.makeLabels();
    for (let b = 0, nextRelays = RELAY_DISTANCE; b < blocks.length; b++) {
      const label = this.labels[b];
      if (blocks[b].is(BlockKind.LoopHeader) && label.lastUser >= b) this.fitLoop(blocks[b]);
      label.address = this.words.length;
      this.arrive(label);
      if (label.restoresPrefetch) this.addControl(Opcode.s_inst_prefetch, LINES_AHEAD);
      for (let at = 0; at < blocks[b].instructions.length; at++) {
        const instruction = blocks[b].instructions[at];
        const mayBeInClause = instruction.isVectorMemory || instruction.format === Format.Smem;
        this.span = instruction.span;
        if (this.words.length >= nextRelays && !mayBeInClause) {
          this.addRelays(b);
          nextRelays = this.words.length + RELAY_DISTANCE / 2;
        }
        this.add(instruction);
      }
    }
  }

  private makeLabels(): void {
    const blocks = program.blocks;
    this.labels = Vec.zeros<Label>(blocks.length);
    for (let b = 0; b < blocks.length; b++) {
      const label = make<Label>();
      label.address = label.lastUser = -1;
      label.branches = make<Vec<i32>>();
      this.labels[b] = label;
    }
    for (let b = 0; b < blocks.length; b++) {
      const code = blocks[b].instructions;
      for (let at = code.length - 1; at >= 0 && code[at].format === Format.Sopp; at--)
        if (isBranch(code[at].opcode)) this.labels[code[at].immediate].lastUser = b;
    }
  }

  /** An innermost loop of two or three lines stays in the cache if less is fetched ahead. None may straddle one more. */
  private fitLoop(header: Block): void {
    const blocks = program.blocks;
    const start = this.words.length;
    let exit: Block | null = null;
    let isInnermost = true;
    for (let b = header.id; b < blocks.length && blocks[b].loopDepth >= header.loopDepth && isInnermost; b++) {
      const block = blocks[b];
      isInnermost = block.loopDepth === header.loopDepth;
      for (let at = 0; at < block.instructions.length; at++) this.encoder.encode(block.instructions[at]);
      for (let i = 0; i < block.linearSuccessors.length; i++)
        if (block.linearSuccessors[i].loopDepth < header.loopDepth && block.linearSuccessors[i].id > b)
          exit = block.linearSuccessors[i];
    }
    const size = this.words.length - start;
    const lines = roundUp(size, LINE_WORDS) / LINE_WORDS;
    this.words.length = start;
    if (!isInnermost) return;
    const fetchesLess = lines > 1 && lines <= LINES_AHEAD && isEncodable(Opcode.s_inst_prefetch);
    if (fetchesLess) this.addControl(Opcode.s_inst_prefetch, LINES_AHEAD + 1 - lines);
    if (fetchesLess && exit) this.labels[exit.id].restoresPrefetch = true;
    const offset = this.words.length % LINE_WORDS;
    const isWorthIt = lines === 1 || fetchesLess || offset > LINE_WORDS / 2;
    if (offset + size <= lines * LINE_WORDS || !isWorthIt) return;
    while (this.words.length % LINE_WORDS !== 0) this.addControl(Opcode.s_nop, 0);
  }

  private addControl(opcode: Opcode, immediate: i32): void {
    const instruction = Instruction.create(opcode, 0, 0);
    instruction.immediate = immediate;
    this.add(instruction);
  }

  private add(instruction: Instruction): void {
    finalCode.spans.push(this.span);
    this.encoder.encode(instruction);
    if (!isBranch(instruction.opcode) || instruction.immediate < 0) return;
    const label = this.labels[instruction.immediate];
    if (label.address < 0) label.branches.push(this.words.length - 1);
    else this.aim(this.words.length - 1, label.address);
  }

  private aim(branch: i32, address: i32): void {
    const distance = address - branch - 1;
    if (distance !== <i32>(<i16>distance)) unreachable();
    this.words[branch] = (this.words[branch] & ~0xffff) | (distance & 0xffff);
  }

  /** The branches that wait for a label go to the next word. */
  private arrive(label: Label): void {
    while (label.branches.length > 0) this.aim(label.branches.pop(), this.words.length);
  }

  /** A relay is a jump to the label, behind a jump over it. */
  private addRelays(current: i32): void {
    const words = this.words;
    for (let b = 0; b < this.labels.length; b++) {
      const label = this.labels[b];
      const isOpenLoop = b <= current && label.lastUser >= current;
      const farEnd = isOpenLoop ? label.address : label.branches.length > 0 ? label.branches[0] : words.length;
      if (words.length - farEnd < RELAY_DISTANCE) continue;
      this.addControl(Opcode.s_branch, -1);
      this.aim(words.length - 1, words.length + 1);
      this.arrive(label);
      this.addControl(Opcode.s_branch, b);
      if (isOpenLoop) label.address = words.length - 1;
    }
  }
}

// Lays the program's words out, and gives each branch its distance.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { BlockKind } from '../shared/machine';
import { Format, Opcode } from '../shared/opcodes';
import { isBranch } from './branches';
import { encode } from './encode';

/** A branch reaches 2^15 words. Every quarter of that, those that are further than this from one end get a relay. */
const RELAY_DISTANCE: i32 = 1 << 14;

export let words = changetype<Vec<i32>>(0);
/** For each instruction. */
export let spans = changetype<Vec<i32>>(0);
export let branchCount = 0;

/** Where branches to a block go. */
@unmanaged
class Label {
  /** The word where it starts or, in a long loop, a later one that leads there. It is -1 until the block is reached. */
  address!: i32;
  /** The words of the branches that wait for the address. */
  branches!: Vec<i32>;
}

/** By block. */
let labels = changetype<Vec<Label>>(0);

export function assemble(): void {
  const blocks = program.blocks;
  words = make<Vec<i32>>();
  spans = make<Vec<i32>>();
  labels = Vec.zeros<Label>(blocks.length);
  branchCount = 0;
  for (let b = 0; b < blocks.length; b++) {
    labels[b] = make<Label>();
    labels[b].address = -1;
    labels[b].branches = make<Vec<i32>>();
  }
  for (let b = 0, nextRelays = RELAY_DISTANCE; b < blocks.length; b++) {
    labels[b].address = words.length;
    arrive(labels[b]);
    for (let at = 0; at < blocks[b].instructions.length; at++) {
      const instruction = blocks[b].instructions[at];
      const mayBeInClause = instruction.isVectorMemory || instruction.format === Format.Smem;
      if (words.length >= nextRelays && !(mayBeInClause && instruction.definitionCount > 0)) {
        addRelays(b, instruction.span);
        nextRelays = words.length + RELAY_DISTANCE / 2;
      }
      add(instruction);
    }
  }
}

function add(instruction: Instruction): void {
  spans.push(instruction.span);
  encode(instruction, words);
  if (!isBranch(instruction)) return;
  const label = labels[instruction.immediate];
  if (label.address < 0) label.branches.push(words.length - 1);
  else aim(words.length - 1, label.address);
  branchCount++;
}

function aim(branch: i32, address: i32): void {
  const distance = address - branch - 1;
  if (distance !== <i32>(<i16>distance)) unreachable();
  words[branch] = (words[branch] & 0xffff0000) | (distance & 0xffff);
}

/** The branches that wait for a label go to the next word. */
function arrive(label: Label): void {
  while (label.branches.length > 0) aim(label.branches.pop(), words.length);
}

/** A relay is a jump to the label, behind a jump over it. */
function addRelays(current: i32, span: i32): void {
  const jump = Instruction.create(Opcode.s_branch, 0, 0);
  jump.span = span;
  for (let b = 0; b < labels.length; b++) {
    const label = labels[b];
    const block = program.blocks[b];
    const isOpenLoop = b <= current && block.is(BlockKind.LoopHeader) && block.linearPredecessors.top().id >= current;
    const farEnd = isOpenLoop ? label.address : label.branches.length > 0 ? label.branches[0] : words.length;
    if (words.length - farEnd < RELAY_DISTANCE) continue;
    spans.push(span);
    encode(jump, words);
    aim(words.length - 1, words.length + 1);
    arrive(label);
    const relay = Instruction.create(Opcode.s_branch, 0, 0);
    relay.span = span;
    relay.immediate = b;
    add(relay);
    branchCount++;
    if (isOpenLoop) label.address = words.length - 1;
  }
}

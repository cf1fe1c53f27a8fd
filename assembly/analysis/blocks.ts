// Blocks, their dominator tree and their loops, for one function at a time.
// One sweep builds them, in linear time but for an LCA query at each `continue`; a query costs the depth of nesting.
//
// Dominance is structural, as in SPIR-V: the block after a construct hangs from the block before it, as if the
// construct could be skipped. So a block dominates exactly the code that can see its values.
import { nextMarker, openerOf } from '../ir/control-flow';
import { is, NONE, Node, next, opOf, previous, targetOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';

/** Numbered from 1 in source order, so a block's dominators have lower numbers. */
export type Block = i32;

const markers = new List();
const dominators = new List();
/** The first block of the arm that holds each block. */
const arms = new List();
/** The header of the innermost loop that holds each block. */
const loops = new List();
const loopDepths = new List();
/** For an instruction, the block that holds it. An opener is an instruction of the block before it. */
const blocks = new SideTable();
/** For a marker, the block that it starts. */
const startedBlocks = new SideTable();

let analysed: Node = NONE;

/** Whoever changes a function calls this, unless it keeps the blocks and records each move with `setBlock`. */
export function forgetBlocks(): void {
  analysed = NONE;
}

export function hasBlocks(fn: Node): bool {
  return analysed === fn;
}

export function requireBlocks(fn: Node): void {
  if (analysed === fn) return;
  analysed = fn;
  blocks.clear();
  startedBlocks.clear();
  markers.clear();
  dominators.clear();
  arms.clear();
  loops.clear();
  loopDepths.clear();
  addBlock(NONE, NONE, NONE, NONE, 0);

  let block = addBlock(fn, NONE, 1, NONE, 0);
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    // Until the sweep reaches a continuing part, its marker's entry is the LCA of the jumps to it.
    if (opOf(node) === Op.Continue)
      startedBlocks[targetOf(node)] = commonDominator(startedBlocks[targetOf(node)], block);
    if (!is(node, Trait.Marker) || is(node, Trait.Opens)) blocks[node] = block;
    if (is(node, Trait.Marker) && opOf(node) !== Op.Switch) block = startBlock(node, block);
  }
}

function startBlock(marker: Node, current: Block): Block {
  const fresh = blockLimit();
  const op = opOf(marker);
  if (op === Op.Loop) return addBlock(marker, current, fresh, fresh, loopDepths[current] + 1);
  if (op === Op.Continuing) {
    const header = arms[current];
    let seen = startedBlocks[marker] === NONE ? header : startedBlocks[marker];
    while (arms[seen] !== header) seen = dominators[arms[seen]];
    return addBlock(marker, seen, fresh, header, loopDepths[header]);
  }
  const before = blockBefore(marker, current);
  return addBlock(marker, before, op === Op.End ? arms[before] : fresh, loops[before], loopDepths[before]);
}

/** The block before the construct that `marker` belongs to. */
function blockBefore(marker: Node, current: Block): Block {
  if (opOf(marker) === Op.End) return blocks[openerOf(marker)];
  const isFirstArm = opOf(marker) === Op.If || opOf(previous(marker)) === Op.Switch;
  return isFirstArm ? current : dominators[arms[current]];
}

function addBlock(marker: Node, dominator: Block, arm: Block, loop: Block, loopDepth: i32): Block {
  const block = blockLimit();
  markers.push(marker);
  dominators.push(dominator);
  arms.push(arm);
  loops.push(loop);
  loopDepths.push(loopDepth);
  startedBlocks[marker] = block;
  return block;
}

/** One more than the last block. */
export function blockLimit(): Block {
  return markers.length;
}

/** `NONE` for what is outside the function. */
export function blockOf(node: Node): Block {
  return blocks[node];
}

export function setBlock(node: Node, block: Block): void {
  blocks[node] = block;
}

export function blockStartedBy(marker: Node): Block {
  return startedBlocks[marker];
}

export function markerOf(block: Block): Node {
  return markers[block];
}

export function immediateDominator(block: Block): Block {
  return dominators[block];
}

/** The first block of the arm that holds a block. */
export function armOf(block: Block): Block {
  return arms[block];
}

/** The header of the innermost loop around a block, or `NONE`. */
export function loopOf(block: Block): Block {
  return loops[block];
}

export function loopDepthOf(block: Block): i32 {
  return loopDepths[block];
}

/** The lowest common ancestor in the dominator tree. `NONE` stands for no block yet. */
export function commonDominator(a: Block, b: Block): Block {
  if (a === NONE) return b;
  // The blocks of an arm form a chain, so each finger climbs a whole arm at a step.
  while (arms[a] !== arms[b]) {
    if (arms[a] > arms[b]) a = dominators[arms[a]];
    else b = dominators[arms[b]];
  }
  return min(a, b);
}

// Holds the one-sweep dominator tree to the definition, on seeded random functions: a block dominates another if
// taking it out of the graph cuts every path to that one.
import {
  blockLimit,
  blockStartedBy,
  commonDominator,
  forgetBlocks,
  loopDepthOf,
  requireBlocks,
} from '../../assembly/analysis/blocks';
import { insertJump, insertMarker } from '../../assembly/ir/control-flow';
import { insert } from '../../assembly/ir/edit';
import { NONE, Node, resetNodes } from '../../assembly/ir/nodes';
import { Op } from '../../assembly/shared/ops';
import { Type } from '../../assembly/shared/types';

let seed: u32 = 0;

function below(limit: i32): i32 {
  seed = seed * 1664525 + 1013904223;
  return <i32>(seed >> 16) % limit;
}

/** A random function, with its graph noted as it is built. Blocks go by their markers. */
class Sample {
  fn: Node;
  blocks: Node[] = [];
  loopDepths: i32[] = [];
  /** Pairs of blocks: the edges that control can take, and those that structure adds. */
  edges: Node[] = [];
  structuralEdges: Node[] = [];
  private loopDepth: i32 = 0;
  private bodyBlock: Node = NONE;

  constructor() {
    const fn = insertMarker(NONE, Op.Function, NONE);
    this.fn = fn;
    this.arm(fn, insertMarker(NONE, Op.End, fn), Op.Return, NONE, NONE, NONE, 0);
  }

  private edge(edges: Node[], from: Node, to: Node): void {
    edges.push(from);
    edges.push(to);
  }

  private start(block: Node): Node {
    this.blocks.push(block);
    this.loopDepths.push(this.loopDepth);
    return block;
  }

  private arm(marker: Node, stop: Node, op: Op, target: Node, breakTo: Node, continueTo: Node, depth: i32): void {
    let block = this.start(marker);
    for (let n = depth < 4 ? below(4 - depth) + i32(depth === 0) : 0; n > 0; n--) {
      if (op === Op.Continue) this.bodyBlock = block;
      block = this.start(this.construct(block, stop, breakTo, continueTo, depth + 1));
    }
    if (op === Op.Continue) this.bodyBlock = block;
    const choice = op === Op.Repeat ? 0 : below(5);
    if (choice === 1 && breakTo !== NONE) this.jump(block, stop, Op.Break, breakTo);
    else if (choice === 2 && continueTo !== NONE) this.jump(block, stop, Op.Continue, continueTo);
    else this.jump(block, stop, op, target);
  }

  private jump(block: Node, place: Node, op: Op, target: Node): void {
    if (op === Op.Return) {
      insert(place, op, Type.Void, 0);
      return;
    }
    insertJump(place, op, target);
    this.edge(this.edges, block, target);
    if (op === Op.Continue) this.edge(this.structuralEdges, this.bodyBlock, target);
  }

  private construct(before: Node, place: Node, breakTo: Node, continueTo: Node, depth: i32): Node {
    const op = [Op.If, Op.If, Op.Switch, Op.Loop][below(4)];
    const opener = insertMarker(place, op, NONE);
    const first = op === Op.Switch ? insertMarker(place, Op.Case, opener) : opener;
    const second = insertMarker(place, op === Op.If ? Op.Else : op === Op.Loop ? Op.Continuing : Op.Default, first);
    const end = insertMarker(place, Op.End, second);
    this.edge(this.edges, before, first);
    this.edge(this.structuralEdges, before, end);
    if (op === Op.Loop) {
      const outerBlock = this.bodyBlock;
      const continues = this.structuralEdges.length;
      this.loopDepth++;
      this.arm(first, second, Op.Continue, second, end, second, depth);
      if (this.structuralEdges.indexOf(second, continues) < 0) this.edge(this.structuralEdges, first, second);
      this.arm(second, end, Op.Repeat, first, NONE, NONE, depth);
      this.loopDepth--;
      this.bodyBlock = outerBlock;
    } else {
      this.edge(this.edges, before, second);
      const exit = op === Op.If ? Op.Exit : Op.Break;
      this.arm(first, second, exit, end, op === Op.If ? breakTo : end, continueTo, depth);
      this.arm(second, end, exit, end, op === Op.If ? breakTo : end, continueTo, depth);
    }
    return end;
  }

  /** The blocks that paths from the entry reach without passing `removed`. */
  reachedWithout(removed: Node, edges: Node[]): Set<Node> {
    const reached = new Set<Node>();
    if (removed !== this.fn) reached.add(this.fn);
    for (let size = 0; size !== reached.size; ) {
      size = reached.size;
      for (let i = 0; i < edges.length; i += 2)
        if (reached.has(edges[i]) && edges[i + 1] !== removed) reached.add(edges[i + 1]);
    }
    return reached;
  }
}

function countDisagreements(sample: Sample): i32 {
  const blocks = sample.blocks;
  const allEdges = sample.edges.concat(sample.structuralEdges);
  const escapes: Set<Node>[] = [];
  for (let i = 0; i < blocks.length; i++) escapes.push(sample.reachedWithout(blocks[i], allEdges));

  let wrong = i32(blockLimit() !== blocks.length + 1);
  for (let a = 0; a < blocks.length; a++) {
    const blockA = blockStartedBy(blocks[a]);
    wrong += i32(blockA !== a + 1 || loopDepthOf(blockA) !== sample.loopDepths[a]);
    const escapesByControl = sample.reachedWithout(blocks[a], sample.edges);
    for (let b = 0; b < blocks.length; b++) {
      // Dominators form a chain in source order, so the last common one is the lowest.
      let lowest = blocks.length - 1;
      while (escapes[lowest].has(blocks[a]) || escapes[lowest].has(blocks[b])) lowest--;
      const found = commonDominator(blockA, blockStartedBy(blocks[b]));
      wrong += i32(found !== lowest + 1);
      // Structural dominance implies the ordinary kind.
      wrong += i32(found === blockA && escapesByControl.has(blocks[b]));
    }
  }
  return wrong;
}

describe('dominance', () => {
  it('agrees with the definition on dominators, their LCA and loop depth', () => {
    let blocks = 0;
    for (let run = 1; run <= 80; run++) {
      seed = run;
      resetNodes();
      forgetBlocks();
      const sample = new Sample();
      requireBlocks(sample.fn);
      expect(countDisagreements(sample)).toBe(0, `seed ${run}`);
      blocks += sample.blocks.length;
    }
    expect(blocks).toBeGreaterThan(1500);
  });
});

// Moves a value down to the last block that dominates all its uses, to shorten its live range.
// Never into a loop (more work), and never a derivative (needs the whole quad).
// Nor into an `if` so short that a driver would flatten it, which would then stay a branch.
import {
  armOf,
  Block,
  blockOf,
  commonDominator,
  immediateDominator,
  loopOf,
  markerOf,
  requireBlocks,
  setBlock,
} from '../analysis/blocks';
import { isReadOnly } from '../analysis/memory';
import { bodyOf, endOf, nextMarker, terminatorOf } from '../ir/control-flow';
import { moveBefore } from '../ir/edit';
import {
  firstUse,
  hasOneUse,
  is,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  previous,
  targetOf,
  typeOf,
  userOf,
} from '../ir/nodes';
import { spaceOf } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { columnsOf, lanesOf, Space, Type } from '../shared/types';
import { SideTable } from '../support/side-table';
import { onlyChooses } from './if-to-select';

/** How far a value may go. */
export const enum Reach {
  Nowhere,
  WithinItsLoop,
  OutOfLoops,
  /** Only to measure what that costs. */
  IntoLoops,
}

/** By marker, whether the arm takes nothing in. */
const isClosed = new SideTable();

export function sink(fn: Node): bool {
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) === Op.If && onlyChooses(node, endOf(node))) {
      isClosed[node] = 1;
      isClosed[nextMarker(node)] = 1;
    }
  }
  const progress = sinkWithin(fn, reachOf);
  isClosed.clear();
  return progress;
}

export function sinkWithin(fn: Node, policy: (value: Node) => Reach): bool {
  requireBlocks(fn);
  let progress = false;
  // Backwards, so that a chain of values follows its last link in one sweep.
  for (let value = previous(nextMarker(fn)), earlier = NONE; value !== fn; value = earlier) {
    earlier = previous(value);
    const reach = policy(value);
    if (reach === Reach.Nowhere) continue;
    const target = placeFor(value, dominatorOfUses(value), reach);
    if (target === blockOf(value)) continue;
    moveBefore(value, bodyOf(markerOf(target)));
    setBlock(value, target);
    progress = true;
  }
  return progress;
}

function reachOf(value: Node): Reach {
  if (!maySink(value)) return Reach.Nowhere;
  const isUniformLoad = opOf(value) === Op.Load && spaceOf(typeOf(operand(value, 0))) === Space.Uniform;
  return isUniformLoad ? Reach.WithinItsLoop : Reach.OutOfLoops;
}

function maySink(value: Node): bool {
  if (opOf(value) === Op.Load) return isReadOnly(operand(value, 0));
  if (!is(value, Trait.Pure) || is(value, Trait.Texture)) return false;
  return (
    is(value, Trait.Access | Trait.Shuffle | Trait.Comparison) || registersHeld(value) <= registersOf(typeOf(value))
  );
}

function registersOf(type: Type): i32 {
  return type < Type.FirstInTable ? lanesOf(type) * columnsOf(type) : i32.MAX_VALUE >> 8;
}

/** The registers that the operands would keep busy for longer. Constants and uniform loads can follow for free. */
function registersHeld(value: Node): i32 {
  let registers = 0;
  for (let i = 0; i < operandCount(value); i++) {
    const input = operand(value, i);
    const follows = is(input, Trait.Constant) || (opOf(input) === Op.Load && hasOneUse(input) && maySink(input));
    if (!follows && (i === 0 || input !== operand(value, i - 1))) registers += registersOf(typeOf(input));
  }
  return registers;
}

/** A phi's use counts at the jump that passes it, and a condition's in the block before its `if`. */
function dominatorOfUses(value: Node): Block {
  let block = NONE;
  for (let use = firstUse(value); use !== NONE && block !== blockOf(value); use = nextUse(use)) {
    block = commonDominator(block, blockOf(userOf(use)));
  }
  return block === NONE ? blockOf(value) : block;
}

/** The lowest block, on the way up from `lowest` to the value's own, that breaks no rule. */
function placeFor(value: Node, lowest: Block, reach: Reach): Block {
  const home = blockOf(value);
  const staysInLoop = reach === Reach.WithinItsLoop && loopOf(home) !== NONE;
  let target = lowest;
  for (let arm = armOf(lowest); arm !== armOf(home); arm = armOf(immediateDominator(arm))) {
    // A continuing part runs as often as the body, and is best left to the counter.
    const entersLoop = loopOf(arm) === arm || opOf(markerOf(arm)) === Op.Continuing;
    if ((entersLoop && reach !== Reach.IntoLoops) || (staysInLoop && leavesLoop(arm)) || isClosed[markerOf(arm)])
      target = immediateDominator(arm);
  }
  return target;
}

/**
 * Whether the arm ends by leaving. A driver counts that as outside the loop, where a buffer
 * that was uniform on each trip no longer is.
 */
function leavesLoop(arm: Block): bool {
  const terminator = terminatorOf(markerOf(arm));
  return (
    opOf(terminator) === Op.Return ||
    (opOf(terminator) === Op.Break && opOf(nextMarker(targetOf(terminator))) === Op.Loop)
  );
}

// Removes the instructions and phis that nothing observable depends on, cycles of them included.
import { isObservable, requireSummaries } from '../analysis/effects';
import { inputOf, markerOfPhi, nextMarker, removePhi } from '../ir/control-flow';
import { remove } from '../ir/edit';
import {
  firstUse,
  is,
  isUsed,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  previous,
  userOf,
} from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';

const enum State {
  Unseen,
  Live,
  /** The sweep has passed it, but a loop's phi may yet need it. */
  Passed,
}

const states = new SideTable();
const passed = new List();
const revived = new List();

/**
 * Sweeps backwards, so that but for loops a node's users have all been seen before it. Outside loops, then, a node is
 * live if it is used. Within one, it has to be marked.
 */
export function removeDeadCode(fn: Node): bool {
  requireSummaries();
  states.clear();
  let outerLoop = NONE;
  let progress = false;
  for (let node = previous(nextMarker(fn)); node !== fn; node = previous(node)) {
    if (node === outerLoop) {
      if (removePassed()) progress = true;
      outerLoop = NONE;
    } else if (outerLoop !== NONE) {
      // A jump's operands live only if its phis do.
      if (!is(node, Trait.Jump)) markIfLive(node);
    } else if (opOf(node) === Op.End && opOf(nextMarker(node)) === Op.Loop) {
      outerLoop = nextMarker(node);
      for (let phi = next(node); opOf(phi) === Op.Phi; phi = next(phi)) markInputs(phi);
    } else if (!isUsed(node) && !isKept(node)) {
      removeDead(node);
      progress = true;
    }
  }
  return progress;
}

function isKept(node: Node): bool {
  return is(node, Trait.Marker | Trait.Terminator | Trait.Declaration) || isObservable(node);
}

function removeDead(node: Node): void {
  if (opOf(node) === Op.Phi) removePhi(node);
  else remove(node);
}

function markIfLive(node: Node): void {
  if (states[node] === State.Live || isKept(node)) {
    markInputs(node);
    while (revived.length > 0) markInputs(revived.pop());
  } else {
    states[node] = State.Passed;
    passed.push(node);
  }
}

function removePassed(): bool {
  let progress = false;
  for (let i = 0; i < passed.length; i++) {
    if (states[passed[i]] === State.Live) continue;
    removeDead(passed[i]);
    progress = true;
  }
  passed.clear();
  return progress;
}

function markLive(node: Node): void {
  if (states[node] === State.Passed) revived.push(node);
  states[node] = State.Live;
}

function markInputs(node: Node): void {
  for (let i = 0, count = operandCount(node); i < count; i++) markLive(operand(node, i));
  if (opOf(node) !== Op.Phi) return;
  for (let use = firstUse(markerOfPhi(node)); use !== NONE; use = nextUse(use)) markLive(inputOf(node, userOf(use)));
}

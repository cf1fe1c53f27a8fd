// Finds the code that may run after a discard: later in its function, in a loop with it, or called from such a place.
// Two sweeps of the module.

import { nextFunction, nextMarker } from '../ir/control-flow';
import { NONE, Node, next, operand, opOf, previous } from '../ir/nodes';
import { Op } from '../shared/ops';
import { SideTable } from '../support/side-table';
import { callCount } from './callers';

const isAfter = new SideTable();
/** By function, whether it may discard and then return. */
const discards = new SideTable();

/** `kind` is `Op.Discard` or `Op.Terminate`. */
export function findCodeAfter(kind: Op): void {
  isAfter.clear();
  discards.clear();
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) markAfterFirst(fn, kind);
  // Backwards, since callers follow what they call.
  for (let node = previous(NONE); node !== NONE; node = previous(node)) {
    if (opOf(node) !== Op.Call || !isAfter[node] || isAfter[operand(node, 0)]) continue;
    markRange(operand(node, 0), nextMarker(operand(node, 0)));
  }
}

export function mayFollowDiscard(node: Node): bool {
  return isAfter[node] !== 0;
}

function markAfterFirst(fn: Node, kind: Op): void {
  const isCalled = callCount(fn) > 0;
  let outermostLoop = NONE;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) === Op.Loop && outermostLoop === NONE) outermostLoop = node;
    if (opOf(node) === Op.End && nextMarker(node) === outermostLoop) outermostLoop = NONE;
    if (opOf(node) === Op.Call ? !discards[operand(node, 0)] : opOf(node) !== kind) continue;
    if (opOf(next(node)) === Op.Return && !isCalled) continue;
    discards[fn] = 1;
    markRange(outermostLoop !== NONE ? outermostLoop : next(node), end);
    return;
  }
}

function markRange(first: Node, stop: Node): void {
  for (let node = first; node !== stop; node = next(node)) isAfter[node] = 1;
}

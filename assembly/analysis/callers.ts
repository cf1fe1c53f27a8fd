// Who can call a function. A query costs the function's uses.
import { nextAtModuleLevel } from '../ir/control-flow';
import { firstUse, NONE, Node, next, nextUse, opOf, userOf } from '../ir/nodes';
import { Op } from '../shared/ops';

/** A module with no entry point is a library, and keeps its functions and the variables that they share. */
export function isLibrary(): bool {
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) === Op.EntryPoint) return false;
  }
  return true;
}

export function callCount(fn: Node): i32 {
  let calls = 0;
  for (let use = firstUse(fn); use !== NONE; use = nextUse(use)) if (opOf(userOf(use)) === Op.Call) calls++;
  return calls;
}

export function isEntryPoint(fn: Node): bool {
  for (let use = firstUse(fn); use !== NONE; use = nextUse(use)) if (opOf(userOf(use)) === Op.EntryPoint) return true;
  return false;
}

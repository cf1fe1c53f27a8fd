// Once there is one function, a global that only it sees can be a local variable.

import { isPointer, pointeeOf } from '../../analysis/memory';
import { variable } from '../../ir/builder';
import {
  firstUse,
  is,
  NONE,
  Node,
  nameOf,
  nextUse,
  opOf,
  setName,
  setSpan,
  setType,
  setUse,
  spanOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { localPointerTo, spaceOf } from '../../ir/type-table';
import { Op, Trait } from '../../shared/ops';
import { Space } from '../../shared/types';

/** Has a function use a new local variable in the place of a global. */
export function makeLocal(global: Node, initial: Node): Node {
  const local = variable(initial);
  setName(local, nameOf(global));
  setSpan(local, spanOf(global));
  for (let use = firstUse(global); use !== NONE; ) {
    const user = userOf(use);
    const moved = use;
    use = nextUse(use);
    if (opOf(user) !== Op.EntryPoint) setUse(moved, local);
  }
  retypeChains(local);
  return local;
}

function retypeChains(pointer: Node): void {
  for (let use = firstUse(pointer); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (!is(user, Trait.Access)) continue;
    setType(user, localPointerTo(pointeeOf(user)));
    retypeChains(user);
  }
}

/** Whether a node is a global of that space that code uses. */
export function isUsedIn(node: Node, space: Space): bool {
  if (opOf(node) !== Op.Global || !isPointer(node) || spaceOf(typeOf(node)) !== space) return false;
  for (let use = firstUse(node); use !== NONE; use = nextUse(use)) if (opOf(userOf(use)) !== Op.EntryPoint) return true;
  return false;
}

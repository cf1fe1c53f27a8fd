// How a variable is used. A query walks the uses of the variable and of every pointer into it.
import { firstUse, is, NONE, Node, nextUse, opOf, userOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';

/** Whether every use of the pointer, or of a chain from it, has the opcode. */
function isOnlyUsedBy(pointer: Node, op: Op): bool {
  for (let use = firstUse(pointer); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (opOf(user) === op || opOf(user) === Op.EntryPoint) continue;
    if (!is(user, Trait.Access) || !isOnlyUsedBy(user, op)) return false;
  }
  return true;
}

export function isNeverWritten(pointer: Node): bool {
  return isOnlyUsedBy(pointer, Op.Load);
}

export function isNeverRead(pointer: Node): bool {
  return isOnlyUsedBy(pointer, Op.Store);
}

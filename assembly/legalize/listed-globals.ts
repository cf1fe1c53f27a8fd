// Keeps the entry points' lists of globals right while globals are replaced. A legaliser calls `listInstead` for each
// new global, removes the old ones as it would any node, and ends with `tidyLists`.

import { nextAtModuleLevel } from '../ir/control-flow';
import { isUsedByCode } from '../ir/entry-points';
import {
  appendOperand,
  firstUse,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  truncateOperands,
  userOf,
} from '../ir/nodes';
import { Op } from '../shared/ops';
import { EntryOperand } from '../shared/stream';
import { SideTable } from '../support/side-table';

const isNew = new SideTable();
const isListed = new SideTable();

/** The entry points that list `old` will list `fresh`, if code uses it in the end. */
export function listInstead(fresh: Node, old: Node): void {
  isNew[fresh] = 1;
  for (let use = firstUse(old); use !== NONE; ) {
    const user = userOf(use);
    // Appending may move the user's slots, and with them this use to the front of the list.
    use = nextUse(use);
    if (opOf(user) === Op.EntryPoint) appendOperand(user, fresh);
  }
}

/** Leaves in each list the globals that still exist, once each and in the module's order. */
export function tidyLists(): void {
  for (let entry = next(NONE); entry !== NONE; entry = nextAtModuleLevel(entry)) {
    if (opOf(entry) !== Op.EntryPoint) continue;
    isListed.clear();
    for (let i = EntryOperand.FirstGlobal; i < operandCount(entry); i++) isListed[operand(entry, i)] = 1;
    truncateOperands(entry, EntryOperand.FirstGlobal);
    for (let node = next(NONE); node !== entry; node = nextAtModuleLevel(node))
      if (isListed[node] && (!isNew[node] || isUsedByCode(node))) appendOperand(entry, node);
  }
  isNew.clear();
}

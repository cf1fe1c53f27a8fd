// Removes the function, private and workgroup variables that nothing reads, with their stores.
import { isLibrary } from '../analysis/callers';
import { isPointer } from '../analysis/memory';
import { isNeverRead } from '../analysis/variables';
import { nextAtModuleLevel } from '../ir/control-flow';
import { remove } from '../ir/edit';
import {
  firstUse,
  holdsOp,
  indexOfUse,
  isUsed,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setOperand,
  truncateOperands,
  typeOf,
  userOf,
} from '../ir/nodes';
import { spaceOf } from '../ir/type-table';
import { Op } from '../shared/ops';
import { Space } from '../shared/types';

export function removeDeadVariables(): bool {
  const keepsGlobals = isLibrary();
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = holdsOp(Op.Local) ? next(node) : nextAtModuleLevel(node)) {
    const isOwn = opOf(node) === Op.Local || (opOf(node) === Op.Global && !keepsGlobals && isInternal(node));
    if (!isOwn || !isNeverRead(node)) continue;
    const before = previous(node);
    removeWithUsers(node);
    node = before;
    progress = true;
  }
  return progress;
}

function isInternal(global: Node): bool {
  return (
    isPointer(global) && (spaceOf(typeOf(global)) === Space.Private || spaceOf(typeOf(global)) === Space.Workgroup)
  );
}

function removeWithUsers(node: Node): void {
  while (isUsed(node)) {
    const use = firstUse(node);
    const user = userOf(use);
    if (opOf(user) !== Op.EntryPoint) removeWithUsers(user);
    else {
      const last = operandCount(user) - 1;
      setOperand(user, indexOfUse(use), operand(user, last));
      truncateOperands(user, last);
    }
  }
  remove(node);
}

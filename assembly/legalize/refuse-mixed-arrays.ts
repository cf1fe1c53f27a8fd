// A texture that is compared becomes a depth texture, which has no green or blue. In an array that is both compared and
// read for colours, only constant indices tell which elements those are.
import { findHandleUses, HandleUse, handleUses } from '../analysis/handle-uses';
import { nextAtModuleLevel } from '../ir/control-flow';
import { refuse } from '../ir/findings';
import { firstUse, NONE, Node, nameOf, next, nextUse, opOf, typeOf, userOf } from '../ir/nodes';
import { kindOf } from '../ir/type-table';
import { Op } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import { Kind } from '../shared/types';

export function refuseMixedArrays(): bool {
  const mixed = HandleUse.Compared | HandleUse.Coloured;
  let hasUses = false;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.Global || !hasUnknownElements(node)) continue;
    if (!hasUses) findHandleUses();
    hasUses = true;
    if ((handleUses[node] & mixed) === mixed) refuse(ResourceProblem.MixedArray, node, nameOf(node));
  }
  return false;
}

/** Whether it is an array that is indexed at run time, or handed to a function that may do so. */
function hasUnknownElements(handle: Node): bool {
  if (kindOf(typeOf(handle)) !== Kind.Array) return false;
  for (let use = firstUse(handle); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (opOf(user) === Op.Extract ? hasUnknownElements(user) : opOf(user) !== Op.EntryPoint) return true;
  }
  return false;
}

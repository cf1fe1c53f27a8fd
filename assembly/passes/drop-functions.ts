// Removes the functions that no entry point reaches.
import { isLibrary } from '../analysis/callers';
import { openerOf } from '../ir/control-flow';
import { removeRange } from '../ir/edit';
import { isUsed, NONE, next, opOf, previous } from '../ir/nodes';
import { Op } from '../shared/ops';

export function dropFunctions(): bool {
  if (isLibrary()) return false;
  let progress = false;
  // Backwards, since callers follow what they call.
  for (let node = previous(NONE); node !== NONE; ) {
    const first = opOf(node) === Op.End ? openerOf(node) : node;
    const earlier = previous(first);
    if (opOf(first) === Op.Function && !isUsed(first)) {
      removeRange(first, next(node));
      progress = true;
    }
    node = earlier;
  }
  return progress;
}

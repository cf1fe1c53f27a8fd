// Removes the instructions and phis that nothing observable depends on, cycles of them included.
import { isObservable, requireSummaries } from '../analysis/effects';
import { inputOf, markerOfPhi, nextMarker, removePhi } from '../ir/control-flow';
import { remove } from '../ir/edit';
import { firstUse, is, NONE, Node, next, nextUse, operand, operandCount, opOf, previous, userOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';

const isLive = new SideTable();
const pending = new List();

export function removeDeadCode(fn: Node): bool {
  requireSummaries();
  isLive.clear();
  const end = nextMarker(fn);
  // A jump's operands live only if its phis do.
  for (let node = fn; node !== end; node = next(node)) {
    if (is(node, Trait.Jump)) isLive[node] = 1;
    else if (is(node, Trait.Marker | Trait.Terminator | Trait.Declaration) || isObservable(node)) markLive(node);
  }
  while (pending.length > 0) markInputs(pending.pop());

  let progress = false;
  for (let node = previous(end); node !== fn; ) {
    const earlier = previous(node);
    if (!isLive[node]) {
      if (opOf(node) === Op.Phi) removePhi(node);
      else remove(node);
      progress = true;
    }
    node = earlier;
  }
  return progress;
}

function markLive(node: Node): void {
  if (isLive[node]) return;
  isLive[node] = 1;
  pending.push(node);
}

function markInputs(node: Node): void {
  for (let i = 0; i < operandCount(node); i++) markLive(operand(node, i));
  if (opOf(node) !== Op.Phi) return;
  for (let use = firstUse(markerOfPhi(node)); use !== NONE; use = nextUse(use)) markLive(inputOf(node, userOf(use)));
}

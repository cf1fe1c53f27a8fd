// Which instructions a text writer prints: those with an effect, and what they need. One sweep backwards.

import { is, NONE, Node, operand, operandCount, previous } from '../ir/nodes';
import { Trait } from '../shared/ops';
import { SideTable } from '../support/side-table';

const live = new SideTable();

export function findLiveNodes(): void {
  live.clear();
  for (let node = previous(NONE); node !== NONE; node = previous(node)) {
    if (is(node, Trait.Effect | Trait.Marker | Trait.Terminator)) live[node] = 1;
    if (live[node]) for (let i = 0; i < operandCount(node); i++) live[operand(node, i)] = 1;
  }
}

/** A global is live if live code names it. */
export function isLive(node: Node): bool {
  return live[node] !== 0;
}

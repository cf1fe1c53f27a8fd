// Removes each phi that has the same value on every path, if that value is visible where the phi stands.
import { depthChange, inputOf, lastPhiOf, nextMarker, removePhi } from '../ir/control-flow';
import { replaceUses } from '../ir/edit';
import { firstUse, is, NONE, Node, next, nextUse, opOf, previous, userOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { SideTable } from '../support/side-table';

/** How many constructs are open at each value. What a jump sees is visible at its target unless it lies deeper. */
const depths = new SideTable();

export function removeTrivialPhis(fn: Node): bool {
  let progress = false;
  while (sweep(fn)) progress = true;
  return progress;
}

function sweep(fn: Node): bool {
  let progress = false;
  let depth = 0;
  depths.clear();
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    if (!is(node, Trait.Marker)) {
      if (depth > 0) depths[node] = depth;
      continue;
    }
    depth += depthChange(node);
    // A header's phis wait for the end of the loop, when those inside it have gone.
    if (opOf(node) !== Op.Loop && removeAt(node, depth)) progress = true;
    if (opOf(node) === Op.End && opOf(nextMarker(node)) === Op.Loop && removeAt(nextMarker(node), depth))
      progress = true;
  }
  return progress;
}

function removeAt(marker: Node, depth: i32): bool {
  let progress = false;
  for (let phi = lastPhiOf(marker); opOf(phi) === Op.Phi; ) {
    const earlier = previous(phi);
    const value = onlyInput(phi, marker);
    if (value !== NONE && depths[value] <= depth) {
      replaceUses(phi, value);
      removePhi(phi);
      progress = true;
    }
    phi = earlier;
  }
  return progress;
}

function onlyInput(phi: Node, marker: Node): Node {
  let only = NONE;
  for (let use = firstUse(marker); use !== NONE; use = nextUse(use)) {
    const input = inputOf(phi, userOf(use));
    if (input === phi || input === only) continue;
    if (only !== NONE) return NONE;
    only = input;
  }
  return only;
}

// Finds the variables that must stay in memory for the output to pass WGSL's uniformity analysis, in one sweep.
//
// A phi is written back as a store at each jump. Where only some invocations take a `break`, that store is not
// uniform, though the source's own store, before the break, may have been. A loop that repeats is not uniform
// anywhere in that case, so this concerns switches, and loops that never repeat.
//
// So must arrays where they cannot be values, and whatever a loop stores to where loops have to be counted. Those
// loops then have no phis, which leaves each counter, test and step as the source has them.

import { endOf, jumpsTo, nextMarker, terminatorOf } from '../ir/control-flow';
import { firstUse, is, isUsed, NONE, Node, next, nextUse, operand, opOf } from '../ir/nodes';
import { holdsArray } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Feature } from '../shared/settings';
import { List } from '../support/list';
import { targetLacks } from '../support/settings';
import { SideTable } from '../support/side-table';
import { hasConvergentCode } from './effects';
import { pointeeOf, rootOf } from './memory';

const openEnds = new List();
/** How many such constructs are open where each variable is declared. */
const depths = new SideTable();
const pinned = new SideTable();

export function findPinnedVariables(fn: Node): void {
  pinned.clear();
  if (!hasConvergentCode() && !targetLacks(Feature.FreeLoops)) return;
  depths.clear();
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    if (is(node, Trait.Opens) && (breaksEarly(node) || (targetLacks(Feature.FreeLoops) && opOf(node) === Op.Loop)))
      openEnds.push(endOf(node));
    else if (openEnds.length === 0) continue;
    else if (node === openEnds.top()) openEnds.pop();
    else if (opOf(node) === Op.Local) depths[node] = openEnds.length;
    else if (opOf(node) === Op.Store && depths[rootOf(operand(node, 0))] < openEnds.length)
      pinned[rootOf(operand(node, 0))] = 1;
  }
}

export function isPinned(variable: Node): bool {
  return pinned[variable] !== 0 || (targetLacks(Feature.ArrayValues) && holdsArray(pointeeOf(variable)));
}

function breaksEarly(opener: Node): bool {
  if (opOf(opener) !== Op.Switch) return opOf(opener) === Op.Loop && !isUsed(nextMarker(opener));
  const end = endOf(opener);
  let earlyBreaks = 0;
  for (let use = firstUse(end); use !== NONE; use = nextUse(use)) earlyBreaks++;
  for (let arm = nextMarker(opener); arm !== end; arm = nextMarker(arm))
    if (jumpsTo(terminatorOf(arm), end)) earlyBreaks--;
  return earlyBreaks > 0;
}

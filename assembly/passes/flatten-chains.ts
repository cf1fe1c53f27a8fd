// Turns a long chain of `if`s, each at the end of an arm of the last, into a run of them that break out of a switch.
// Written as it is, such a chain nests wherever a link needs a statement of its own, and browsers limit nesting.
// It runs after `leave-ssa`, so the jumps carry nothing.
import { changeJump, endOf, insertJump, insertMarker, lastPhiOf, nextMarker, terminatorOf } from '../ir/control-flow';
import { moveRange } from '../ir/edit';
import { NONE, Node, next, opOf, previous, targetOf } from '../ir/nodes';
import { Op } from '../shared/ops';
import { Feature } from '../shared/settings';
import { targetLacks } from '../support/settings';
import { SideTable } from '../support/side-table';
import { openOneTripSwitch } from './dead-control-flow';

const MAX_LINKS: i32 = 24;

const isInside = new SideTable();
const isSeen = new SideTable();

export function flattenChains(fn: Node): bool {
  if (targetLacks(Feature.Switches)) return false;
  let progress = false;
  isSeen.clear();
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.If || isSeen[node] || lastPhiOf(endOf(node)) !== NONE) continue;
    if (countLinks(node) <= MAX_LINKS || breaksOut(node)) continue;
    flatten(node);
    progress = true;
  }
  return progress;
}

/** The `if` with which an arm ends, or `NONE`. */
function lastIfOf(arm: Node): Node {
  const before = previous(terminatorOf(arm));
  const isIf = opOf(before) === Op.End && opOf(nextMarker(before)) === Op.If;
  return isIf && opOf(terminatorOf(arm)) === Op.Exit ? nextMarker(before) : NONE;
}

/** The arm in which the chain goes on, or `NONE`. */
function chainArmOf(branch: Node): Node {
  return lastIfOf(nextMarker(branch)) !== NONE ? nextMarker(branch) : lastIfOf(branch) !== NONE ? branch : NONE;
}

function countLinks(branch: Node): i32 {
  let links = 1;
  for (; chainArmOf(branch) !== NONE; links++) {
    branch = lastIfOf(chainArmOf(branch));
    isSeen[branch] = 1;
  }
  return links;
}

/** A switch around the chain would catch such a break. */
function breaksOut(branch: Node): bool {
  isInside.clear();
  for (let node = previous(endOf(branch)); node !== branch; node = previous(node)) {
    if (opOf(node) === Op.End) isInside[node] = 1;
    if (opOf(node) === Op.Break && !isInside[targetOf(node)]) return true;
  }
  return false;
}

function flatten(head: Node): void {
  const place = next(endOf(head));
  const end = insertMarker(place, Op.End, NONE);
  insertJump(end, Op.Break, end);
  openOneTripSwitch(head, end);
  for (let branch = head, arm = chainArmOf(branch); arm !== NONE; arm = chainArmOf(branch)) {
    const following = lastIfOf(arm);
    const other = terminatorOf(arm === branch ? nextMarker(branch) : branch);
    if (opOf(other) === Op.Exit) changeJump(other, Op.Break, end);
    moveRange(next(arm), terminatorOf(arm), next(endOf(branch)));
    branch = following;
  }
}

// Groups the phis that will share a variable, in O(n log n). A phi joins one that feeds it if both stand for the
// same variable of the source, or if the feeding value is done with by then.
//
// Sharing is never wrong, since `leave-ssa` reads each phi's value before anything else is stored: a poor choice
// costs a copy. Only the phis of one block must be kept apart.

import { boolConstant } from '../ir/constants';
import { inputOf, isEmptyArm, jumpsTo, markerOfPhi, nextMarker, phiCount, terminatorOf } from '../ir/control-flow';
import {
  firstUse,
  flagsOf,
  is,
  NONE,
  Node,
  nameOf,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  previous,
  typeOf,
  userOf,
} from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { Flag } from '../shared/stream';
import { HashIndex, mixHash } from '../support/hash-index';
import { SideTable } from '../support/side-table';

const positions = new SideTable();
const lastUses = new SideTable();
/** A web goes by one of its phis. Its members form a ring. */
const webs = new SideTable();
const nextMembers = new SideTable();
const sizes = new SideTable();
/** Finds a phi by its web and marker. */
const members = new HashIndex();

/** Counts nodes from the start of the function; 0 for what is outside it. */
export function positionOf(node: Node): i32 {
  return positions[node];
}

/** `NONE` for any node but a phi that gets a variable. */
export function webOf(phi: Node): Node {
  return webs[phi];
}

export function findPhiWebs(fn: Node): void {
  positions.clear();
  lastUses.clear();
  webs.clear();
  members.truncate(0);
  const end = nextMarker(fn);
  for (let node = fn, position = 1; node !== end; node = next(node), position++) {
    positions[node] = position;
    for (let i = 0; i < operandCount(node); i++)
      if (webs[operand(node, i)] !== NONE) lastUses[operand(node, i)] = position;
    if (opOf(node) !== Op.Phi || isShortCircuit(node)) continue;
    nextMembers[node] = node;
    sizes[node] = 1;
    enrol(node, node);
  }
  for (let node = fn; node !== end; node = next(node)) if (webs[node] !== NONE) joinFeeders(node, true);
  for (let node = fn; node !== end; node = next(node)) if (webs[node] !== NONE) joinFeeders(node, false);
}

/** Whether the phi is the result of `&&` or `||`, which a writer prints as such. */
function isShortCircuit(phi: Node): bool {
  const end = markerOfPhi(phi);
  const branch = nextMarker(end);
  if (opOf(branch) !== Op.If || phiCount(end) !== 1) return false;
  const onTrue = terminatorOf(branch);
  const onFalse = previous(end);
  if (!jumpsTo(onTrue, end) || !jumpsTo(onFalse, end)) return false;
  if (isEmptyArm(branch) && operand(onTrue, 0) === boolConstant(true)) return true;
  return isEmptyArm(nextMarker(branch)) && operand(onFalse, 0) === boolConstant(false);
}

function joinFeeders(phi: Node, byName: bool): void {
  const marker = markerOfPhi(phi);
  for (let use = firstUse(marker); use !== NONE; use = nextUse(use)) {
    const jump = userOf(use);
    let feeder = inputOf(phi, jump);
    // In `x + y`, look at x: the store then reads `x += y`.
    if (is(feeder, Trait.Broadcasts)) feeder = operand(feeder, 0);
    if (webs[feeder] === NONE || typeOf(feeder) !== typeOf(phi)) continue;
    if ((flagsOf(feeder) ^ flagsOf(phi)) & Flag.Precision) continue;
    const isDone = lastUses[feeder] <= max(positions[marker], positions[jump]);
    if (byName ? nameOf(phi) === nameOf(feeder) && (isDone || feeder === inputOf(phi, jump)) : isDone)
      unite(webs[phi], webs[feeder]);
  }
}

function unite(a: Node, b: Node): void {
  if (a === b) return;
  const small = sizes[a] < sizes[b] ? a : b;
  const large = small === a ? b : a;
  for (let n = sizes[small], phi = small; n > 0; n--, phi = nextMembers[phi])
    if (hasPhiAt(large, markerOfPhi(phi))) return;
  for (let n = sizes[small], phi = small; n > 0; n--, phi = nextMembers[phi]) enrol(phi, large);
  const afterSmall = nextMembers[small];
  nextMembers[small] = nextMembers[large];
  nextMembers[large] = afterSmall;
  sizes[large] += sizes[small];
}

function enrol(phi: Node, web: Node): void {
  webs[phi] = web;
  members.add(phi, mixHash(mixHash(0, web), markerOfPhi(phi)));
}

function hasPhiAt(web: Node, marker: Node): bool {
  for (let entry = members.first(mixHash(mixHash(0, web), marker)); entry !== 0; entry = members.next(entry)) {
    if (webs[members.idAt(entry)] === web && markerOfPhi(members.idAt(entry)) === marker) return true;
  }
  return false;
}

// Removes the arms that a constant rules out, code that no jump reaches any more, constructs that do nothing,
// and the loops and switches that have become straight code.
import { isObservable, requireSummaries } from '../analysis/effects';
import { isNeverWritten } from '../analysis/variables';
import { scalarConstant } from '../ir/constants';
import {
  endOf,
  insertMarker,
  jumpsTo,
  lastPhiOf,
  nextMarker,
  removeRestOfArm,
  resolvePhis,
  terminatorOf,
} from '../ir/control-flow';
import { insert, remove, removeRange, replace } from '../ir/edit';
import {
  firstUse,
  hasOneUse,
  immediateOf,
  is,
  isUsed,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setImmediate,
  setLink,
  setOp,
  setOperand,
  targetOf,
  truncateOperands,
  userOf,
} from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { Feature } from '../shared/settings';
import { Type } from '../shared/types';
import { List } from '../support/list';
import { targetLacks } from '../support/settings';
import { SideTable } from '../support/side-table';

const depths = new SideTable();
/** For each open construct, the least depth that something inside it affects: 0 for an effect, or a jump's target. */
const reaches = new List();

export function removeDeadControlFlow(fn: Node): bool {
  requireSummaries();
  let progress = false;
  while (pruneConstructs(fn) || removeIdleConstructs(fn)) progress = true;
  if (progress && targetLacks(Feature.FreeLoops)) forwardIdleCounters(fn);
  return progress;
}

/**
 * The counter of a loop that has become straight code is an ordinary variable, which such a target allows in no index.
 * It has lost its step, so its first value takes its place. That cannot wait for a round that may never come.
 */
function forwardIdleCounters(fn: Node): void {
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.Local || opOf(operand(node, 0)) !== Op.Const || !isNeverWritten(node)) continue;
    while (isUsed(node)) replace(userOf(firstUse(node)), operand(node, 0));
  }
}

function pruneConstructs(fn: Node): bool {
  let progress = false;
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    if (!is(node, Trait.Marker)) continue;
    const resume = prune(node);
    if (resume === NONE) continue;
    node = resume;
    progress = true;
  }
  return progress;
}

/** Returns the node after which the sweep goes on, or `NONE` if nothing changed. */
function prune(marker: Node): Node {
  const op = opOf(marker);
  if (op === Op.If && opOf(operand(marker, 0)) === Op.Const) {
    return keepOnlyArm(marker, immediateOf(operand(marker, 0)) !== 0 ? marker : nextMarker(marker));
  }
  if (op === Op.Switch) return pruneSwitch(marker);
  if (op !== Op.End && op !== Op.Continuing) return NONE;
  if (!isUsed(marker) && opOf(next(marker)) !== Op.Unreachable) {
    removeRestOfArm(next(marker));
    setImmediate(marker, NONE);
    insert(next(marker), Op.Unreachable, Type.Void, 0);
    return marker;
  }
  if (op === Op.Continuing && !isUsed(marker)) return loopToSwitch(nextMarker(nextMarker(marker)));
  return NONE;
}

function pruneSwitch(opener: Node): Node {
  const first = nextMarker(opener);
  const end = endOf(opener);
  if (nextMarker(first) === end) {
    const breaksEarly = isUsed(end) && !(hasOneUse(end) && userOf(firstUse(end)) === terminatorOf(first));
    return breaksEarly ? NONE : keepOnlyArm(opener, first);
  }
  if (opOf(operand(opener, 0)) !== Op.Const) return NONE;
  const taken = caseFor(opener, operand(opener, 0));
  removeOtherArms(first, taken, end);
  truncateOperands(taken, 0);
  setOp(taken, Op.Default);
  setLink(opener, taken);
  setLink(taken, end);
  return previous(opener);
}

function caseFor(opener: Node, selector: Node): Node {
  let fallback = NONE;
  for (let arm = nextMarker(opener); opOf(arm) !== Op.End; arm = nextMarker(arm)) {
    for (let i = 0; i < operandCount(arm); i++) if (operand(arm, i) === selector) return arm;
    if (opOf(arm) === Op.Default) fallback = arm;
  }
  return fallback;
}

function removeOtherArms(first: Node, kept: Node, end: Node): void {
  removeRange(nextMarker(kept), end);
  removeRange(first, kept);
}

/** Puts one arm, which no jump but its terminator leaves for the end, in the place of its construct. */
export function keepOnlyArm(opener: Node, arm: Node): Node {
  const before = previous(opener);
  const end = endOf(opener);
  const terminator = terminatorOf(arm);
  removeOtherArms(opener, arm, end);
  if (jumpsTo(terminator, end)) {
    resolvePhis(terminator);
    remove(terminator);
  } else removeRestOfArm(next(end));
  remove(arm);
  remove(end);
  return before;
}

/** A loop that never repeats is a switch with one case: its breaks keep their target. */
function loopToSwitch(loop: Node): Node {
  const before = previous(loop);
  const end = endOf(loop);
  removeRange(nextMarker(loop), end);
  resolvePhis(loop);
  openOneTripSwitch(loop, end);
  remove(loop);
  return before;
}

/** Makes the code from `first` to `end` the only case of a new switch, so that `break` leaves it. */
export function openOneTripSwitch(first: Node, end: Node): void {
  const opener = insertMarker(first, Op.Switch, NONE, 1);
  setOperand(opener, 0, scalarConstant(Type.I32, 0));
  setLink(insertMarker(first, Op.Default, opener), end);
  setLink(end, opener);
}

/** A loop without effects goes even if it might not end, since a shader must. */
function removeIdleConstructs(fn: Node): bool {
  let progress = false;
  depths.clear();
  reaches.clear();
  reaches.push(0);
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    if (is(node, Trait.Opens)) {
      const depth = reaches.length;
      reaches.push(depth);
      depths[node] = depth;
      depths[nextMarker(node)] = depth;
      depths[endOf(node)] = depth;
    } else if (opOf(node) === Op.End) {
      const reach = reaches.pop();
      noteReach(reach);
      if (reach < reaches.length || !isUsed(node) || lastPhiOf(node) !== NONE) continue;
      removeRange(nextMarker(node), next(node));
      progress = true;
    } else if (is(node, Trait.Jump)) noteReach(depths[targetOf(node)]);
    else if (opOf(node) === Op.Return || isObservable(node)) noteReach(0);
  }
  return progress;
}

function noteReach(depth: i32): void {
  reaches[reaches.length - 1] = min(reaches.top(), depth);
}

// Follows, through one forward sweep, which SSA value each variable of `leave-ssa` is sure to hold.
// The cost is the number of phis times the depth of nesting.
import { endOf, jumpsTo, nextMarker } from '../ir/control-flow';
import { is, NONE, Node, next, opOf, previous, targetOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';
import { webOf } from './phi-webs';

const held = new SideTable();
/** Every change so far, as a web and what it held before. */
const changedWebs = new List();
const earlierValues = new List();
/** For a marker, the length of that log there. A continuing part counts from where the paths to it divide. */
const logLengths = new SideTable();
const openArms = new List();

export function beginHeldValues(): void {
  held.clear();
  changedWebs.clear();
  earlierValues.clear();
  logLengths.clear();
  openArms.clear();
  // So that no marker's length is 0, which means "not set".
  hold(NONE, NONE);
}

export function heldBy(web: Node): Node {
  return held[web];
}

export function hold(web: Node, value: Node): void {
  changedWebs.push(web);
  earlierValues.push(held[web]);
  held[web] = value;
}

/** Call it for each node in turn, after looking at what is held before that node. */
export function stepOver(node: Node): void {
  const op = opOf(node);
  if (op === Op.Phi && webOf(node) !== NONE) hold(webOf(node), node);
  if (op === Op.Continue) noteContinue(targetOf(node));
  if (!is(node, Trait.Marker)) return;

  if (op === Op.Loop) forgetWebsOfLoop(node);
  else if (op === Op.Continuing) {
    openArms.pop();
    forget(logLengths[node], changedWebs.length);
    openArms.push(nextMarker(nextMarker(node)));
    return;
  } else if (!is(node, Trait.Opens)) rewind(logLengths[openArms.pop()]);
  logLengths[node] = changedWebs.length;
  if (op === Op.End) mergeArms(node);
  else openArms.push(node);
}

function noteContinue(continuing: Node): void {
  if (logLengths[continuing] !== 0) return;
  let depth = openArms.length - 1;
  while (nextMarker(openArms[depth]) !== continuing) depth--;
  logLengths[continuing] = depth === openArms.length - 1 ? changedWebs.length : logLengths[openArms[depth + 1]];
}

function forgetWebsOfLoop(loop: Node): void {
  for (let node = loop, end = endOf(loop); node !== end; node = next(node)) {
    if (held[webOf(node)] !== NONE) hold(webOf(node), NONE);
  }
}

/** Restores what was held when an arm began. The log keeps its entries, for the merges that lie ahead. */
function rewind(length: i32): void {
  for (let i = changedWebs.length - 1; i >= length; i--) held[changedWebs[i]] = earlierValues[i];
}

function forget(from: i32, to: i32): void {
  for (let i = from; i < to; i++) if (held[changedWebs[i]] !== NONE) hold(changedWebs[i], NONE);
}

/** What an arm of an `if` changed does not matter at the end, if that arm leaves by another way. */
function mergeArms(end: Node): void {
  for (let arm = nextMarker(end); arm !== end; arm = nextMarker(arm)) {
    const following = opOf(arm) === Op.Loop ? end : nextMarker(arm);
    const arrives = opOf(nextMarker(end)) !== Op.If || jumpsTo(previous(following), end);
    if (arrives && opOf(arm) !== Op.Continuing) forget(logLengths[arm], logLengths[following]);
  }
}

// Turns phis into variables for the text writers: a store before each jump, and a load where the phi stood.
// Phis that feed each other share a variable, and a store of what the variable holds already is left out.

import { blockOf, commonDominator, forgetBlocks, markerOf, requireBlocks } from '../analysis/blocks';
import { beginHeldValues, heldBy, hold, stepOver } from '../analysis/held-values';
import { findPhiWebs, positionOf, webOf } from '../analysis/phi-webs';
import { zeroOf } from '../ir/constants';
import {
  addPhi,
  endOf,
  inputOf,
  isEmptyArm,
  jumpsTo,
  markerOfPhi,
  nextMarker,
  openerOf,
  passToNewPhi,
  terminatorOf,
} from '../ir/control-flow';
import { insertBinary, insertUnary, remove, replaceUses, suggestName } from '../ir/edit';
import {
  appendOperand,
  firstUse,
  flagsOf,
  hasOneUse,
  immediateOf,
  is,
  isUsed,
  NONE,
  Node,
  nameOf,
  next,
  nextUse,
  opOf,
  previous,
  setFlags,
  setImmediate,
  setName,
  setOp,
  setOperand,
  setSpan,
  spanOf,
  targetOf,
  truncateOperands,
  typeOf,
  userOf,
} from '../ir/nodes';
import { localPointerTo } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Feature } from '../shared/settings';
import { Flag } from '../shared/stream';
import { Type } from '../shared/types';
import { List } from '../support/list';
import { targetLacks } from '../support/settings';
import { SideTable } from '../support/side-table';

const phis = new List();
const isInContinuing = new SideTable();
const homeBlocks = new SideTable();
const variables = new SideTable();
/** For a variable that has no initial value yet, the construct that it stands before. */
const freshAt = new SideTable();

export function leaveSsa(fn: Node): bool {
  const end = nextMarker(fn);
  for (let node = fn; node !== end; node = next(node)) if (opOf(node) === Op.Repeat) passThroughContinuing(node);
  findPhiWebs(fn);
  phis.clear();
  for (let node = fn; node !== end; node = next(node)) if (webOf(node) !== NONE) phis.push(node);
  if (phis.length === 0) return false;

  declareVariables(fn);
  beginHeldValues();
  for (let node = next(fn); node !== end; node = next(node)) {
    if (is(node, Trait.Jump)) storeInputs(node);
    if (is(node, Trait.Opens)) storeAhead(node);
    stepOver(node);
  }
  for (let i = 0; i < phis.length; i++) detach(markerOfPhi(phis[i]));
  for (let i = 0; i < phis.length; i++) phiToLoad(phis[i]);
  return true;
}

/** What the body computes for the next trip is stored in the body, which leaves the continuing part to the counter. */
function passThroughContinuing(repeat: Node): void {
  const loop = targetOf(repeat);
  const continuing = nextMarker(loop);
  isInContinuing.clear();
  for (let node = continuing; node !== repeat; node = next(node)) isInContinuing[node] = 1;
  for (let phi = next(loop); opOf(phi) === Op.Phi; phi = next(phi)) {
    const value = inputOf(phi, repeat);
    if (isInContinuing[value]) continue;
    const carried = addPhi(continuing, typeOf(phi), phi);
    setName(carried, nameOf(phi));
    passToNewPhi(continuing, value);
    setOperand(repeat, immediateOf(phi), carried);
  }
}

/** Each variable stands before the first construct that needs it, in the innermost arm that holds them all. */
function declareVariables(fn: Node): void {
  forgetBlocks();
  requireBlocks(fn);
  homeBlocks.clear();
  variables.clear();
  freshAt.clear();
  for (let i = 0; i < phis.length; i++) {
    const web = webOf(phis[i]);
    homeBlocks[web] = commonDominator(homeBlocks[web], blockOf(openerOf(markerOfPhi(phis[i]))));
  }
  for (let i = 0; i < phis.length; i++) {
    const phi = phis[i];
    const web = webOf(phi);
    if (variables[web] === NONE) {
      const place = openerOf(markerOf(homeBlocks[web] + 1));
      const variable = insertUnary(place, Op.Local, localPointerTo(typeOf(phi)), zeroOf(typeOf(phi)));
      setFlags(variable, flagsOf(phi));
      if (spanOf(phi) !== 0) setSpan(variable, spanOf(phi));
      variables[web] = variable;
      freshAt[variable] = place;
    }
    suggestName(variables[web], nameOf(phi));
  }
}

function storeInputs(jump: Node): void {
  for (let phi = next(targetOf(jump)); webOf(phi) !== NONE; phi = next(phi)) {
    const value = inputOf(phi, jump);
    const web = webOf(phi);
    if (opOf(jump) === Op.Loop) storeBefore(jump, web, value);
    else if (value === heldBy(web) || opOf(value) === Op.Undef) continue;
    else if (blockOf(value) === blockOf(jump) && !is(value, Trait.Declaration) && opOf(value) !== Op.Phi)
      storeAtOnce(value, web);
    else insertBinary(jump, Op.Store, Type.Void, variables[web], value);
  }
}

/** Stores a value as soon as it is made, and lets its other users read the variable, as a person would. */
function storeAtOnce(value: Node, web: Node): void {
  let place = next(value);
  if (!hasOneUse(value) && mayBeReadBack(value, web)) {
    place = insertUnary(place, Op.Load, typeOf(value), variables[web]);
    replaceUses(value, place);
  }
  // What follows the value belongs to another statement of the source.
  setSpan(insertBinary(place, Op.Store, Type.Void, variables[web], value), spanOf(value));
}

function mayBeReadBack(value: Node, web: Node): bool {
  // A compare-and-exchange must stay the operand of what asks whether it stored.
  if (opOf(value) === Op.AtomicCompareExchangeWeak) return false;
  // A restricted target takes no variable in an index, and a less precise variable may round.
  return !targetLacks(Feature.FreeLoops) && ((flagsOf(value) ^ flagsOf(variables[web])) & Flag.Precision) === 0;
}

function storeBefore(opener: Node, web: Node, value: Node): void {
  const variable = variables[web];
  if (freshAt[variable] === opener) setOperand(variable, 0, value);
  else if (value !== heldBy(web) && opOf(value) !== Op.Undef)
    insertBinary(opener, Op.Store, Type.Void, variable, value);
  freshAt[variable] = NONE;
  hold(web, value);
}

/** Stores before a construct what one way through it leaves unchanged, if that empties an arm or is an initial value. */
function storeAhead(opener: Node): void {
  const end = endOf(opener);
  const idleExit = opOf(opener) === Op.If ? idleExitOf(opener, end) : NONE;
  for (let phi = next(end); webOf(phi) !== NONE; phi = next(phi)) {
    const web = webOf(phi);
    if (idleExit !== NONE) storeBefore(opener, web, inputOf(phi, idleExit));
    else if (freshAt[variables[web]] === opener) storeBefore(opener, web, inputFromOutside(phi, opener));
  }
}

/** The exit of an empty arm, by preference the else arm. */
function idleExitOf(branch: Node, end: Node): Node {
  if (isEmptyArm(nextMarker(branch)) && jumpsTo(previous(end), end)) return previous(end);
  // Emptying the first arm of an `else if` would turn the chain into a nest.
  const isChain = opOf(previous(previous(end))) === Op.Phi;
  return !isChain && isEmptyArm(branch) && jumpsTo(terminatorOf(branch), end) ? terminatorOf(branch) : NONE;
}

function inputFromOutside(phi: Node, opener: Node): Node {
  let earliest = NONE;
  for (let use = firstUse(markerOfPhi(phi)); use !== NONE; use = nextUse(use)) {
    const jump = userOf(use);
    const isOutside = positionOf(inputOf(phi, jump)) < positionOf(opener);
    if (isOutside && (earliest === NONE || positionOf(jump) < positionOf(earliest))) earliest = jump;
  }
  return earliest === NONE ? zeroOf(typeOf(phi)) : inputOf(phi, earliest);
}

function detach(marker: Node): void {
  if (immediateOf(marker) === NONE) return;
  for (let use = firstUse(marker); use !== NONE; use = nextUse(use)) truncateOperands(userOf(use), 0);
  setImmediate(marker, NONE);
}

function phiToLoad(phi: Node): void {
  if (isUsed(phi)) {
    setOp(phi, Op.Load);
    setImmediate(phi, 0);
    appendOperand(phi, variables[webOf(phi)]);
  } else remove(phi);
}

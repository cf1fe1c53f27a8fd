// Turns local variables into SSA values. Control flow is structured, so this needs no dominance frontiers: one
// sweep gives each construct a phi for every variable stored inside it, and a second carries the current values.
// A variable stays in memory if a call gets its address, or a store selects part of an array or struct, or a
// place not known until run time. Other passes remove the phis that turn out to be needless.

import { pointeeOf, rootOf, stepIndex } from '../analysis/memory';
import { findPinnedVariables, isPinned } from '../analysis/uniform-stores';
import { isNeverWritten } from '../analysis/variables';
import { addPhi, endOf, nextMarker } from '../ir/control-flow';
import { insert, insertBinary, remove, replace, suggestName } from '../ir/edit';
import {
  appendOperand,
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
  setFlags,
  setName,
  setOperand,
  setSpan,
  spanOf,
  targetOf,
  userOf,
} from '../ir/nodes';
import { countOf, isAggregate } from '../ir/type-table';
import { extract } from '../ir/vectors';
import { Op, Trait } from '../shared/ops';
import { Flag } from '../shared/stream';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';

const BASE_ALLOWANCE: i32 = 16384;
const ALLOWANCE_PER_NODE: i32 = 2;

/** For a promoted variable, how many constructs are open where it is declared, the function among them. */
const depths = new SideTable();
/** When each construct opened, each variable last got its phis, and each variable was carried to a continuing part. */
const times = new SideTable();
const carriedTo = new SideTable();
const variableOfPhi = new SideTable();
const currentValues = new SideTable();
const jumpCounts = new SideTable();
const openEnds = new List();
/** Pairs of a variable and a marker that needs a phi for it. */
const requests = new List();
/** Pairs of a variable and its earlier value, and where each open construct's pairs begin. */
const undoLog = new List();
const undoMarks = new List();
const leftovers = new List();
let allowance = 0;

export function variablesToSsa(fn: Node): bool {
  if (!placePhis(fn)) return false;
  createPhis();
  rename(fn);
  const progress = leftovers.length > 0;
  while (leftovers.length > 0) remove(leftovers.pop());
  return progress;
}

function isPromotable(pointer: Node, mayStore: bool, mayIndexArrays: bool): bool {
  for (let use = firstUse(pointer); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (opOf(user) === Op.Load || (mayStore && opOf(user) === Op.Store)) continue;
    if (!is(user, Trait.Access)) return false;
    const isConstant = stepIndex(user) >= 0;
    const isLarge = isAggregate(pointeeOf(pointer));
    if (!isConstant && isLarge && !mayIndexArrays) return false;
    if (!isPromotable(user, mayStore && isConstant && !isLarge, mayIndexArrays)) return false;
  }
  return true;
}

/** The promoted variable that a node accesses, or `NONE`. */
function variableOf(node: Node): Node {
  if (!is(node, Trait.Access | Trait.Reads | Trait.Writes)) return NONE;
  const root = rootOf(operand(node, 0));
  return depths[root] > 0 ? root : NONE;
}

function placePhis(fn: Node): bool {
  depths.clear();
  times.clear();
  carriedTo.clear();
  variableOfPhi.clear();
  let found = false;
  let time = 0;
  for (let node = fn, stop = next(nextMarker(fn)); node !== stop; node = next(node)) {
    const op = opOf(node);
    if (is(node, Trait.Opens)) {
      openEnds.push(endOf(node));
      times[openEnds.top()] = ++time;
    } else if (op === Op.End) openEnds.pop();
    else if (op === Op.Continuing) times[node] = ++time;
    else if (op === Op.Local && isPromotable(node, true, isNeverWritten(node))) {
      if (!found) {
        findPinnedVariables(fn);
        measureAllowance(fn);
        found = true;
      }
      depths[node] = isPinned(node) ? 0 : openEnds.length;
      times[node] = ++time;
    } else if (found && variableOf(node) !== NONE) {
      const variable = variableOf(node);
      carryToContinuing(variable);
      if (op === Op.Store) mergeAfterStore(variable, ++time);
    }
  }
  return found;
}

/** Many variables stored among many jumps need phi inputs by the square, so there is an allowance for them. */
function measureAllowance(fn: Node): void {
  allowance = BASE_ALLOWANCE;
  jumpCounts.clear();
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.Phi) allowance += ALLOWANCE_PER_NODE;
    if (!is(node, Trait.Jump)) continue;
    jumpCounts[targetOf(node)] += 1;
    allowance -= operandCount(node);
  }
}

/** Past the allowance, the variable stays in memory. */
function requestPhi(variable: Node, marker: Node): void {
  if (jumpCounts[marker] === 0) return;
  allowance -= jumpCounts[marker];
  if (allowance < 0) depths[variable] = 0;
  requests.push(variable);
  requests.push(marker);
}

function createPhis(): void {
  for (let i = 0; i < requests.length; i += 2) {
    const variable = requests[i];
    if (depths[variable] === 0) continue;
    const phi = addPhi(requests[i + 1], pointeeOf(variable), variable);
    setName(phi, nameOf(variable));
    setSpan(phi, spanOf(variable));
    setFlags(phi, flagsOf(variable));
    variableOfPhi[phi] = variable;
  }
  requests.clear();
}

/** Stops at the first construct that has seen a store already, since all those around it have too. */
function mergeAfterStore(variable: Node, time: i32): void {
  for (
    let depth = openEnds.length - 1;
    depths[variable] > 0 && depth >= depths[variable] && times[openEnds[depth]] > times[variable];
    depth--
  ) {
    const end = openEnds[depth];
    const opener = nextMarker(end);
    requestPhi(variable, end);
    if (opOf(opener) !== Op.Loop) continue;
    requestPhi(variable, opener);
    requestPhi(variable, nextMarker(opener));
  }
  times[variable] = time;
}

/** A variable of a loop's body that its continuing part uses may differ at each `continue`. */
function carryToContinuing(variable: Node): void {
  const opener = nextMarker(openEnds[depths[variable] - 1]);
  if (opOf(opener) !== Op.Loop || carriedTo[variable] !== NONE) return;
  const continuing = nextMarker(opener);
  if (times[continuing] <= times[variable]) return;
  carriedTo[variable] = continuing;
  requestPhi(variable, continuing);
}

function rename(fn: Node): void {
  currentValues.clear();
  for (let node = fn, stop = next(nextMarker(fn)); node !== stop; node = next(node)) {
    if (is(node, Trait.Jump)) passCurrentValues(node);
    if (is(node, Trait.Opens)) undoMarks.push(undoLog.length);
    else if (is(node, Trait.Marker)) undo(opOf(node) === Op.End ? undoMarks.pop() : undoMarks.top());
    else if (opOf(node) === Op.Phi && variableOfPhi[node] !== NONE) assign(variableOfPhi[node], node);
    else if (opOf(node) === Op.Local && depths[node] > 0) {
      assign(node, operand(node, 0));
      leftovers.push(node);
    } else if (variableOf(node) !== NONE) rewriteAccess(node);
  }
}

function passCurrentValues(jump: Node): void {
  for (let phi = next(targetOf(jump)); opOf(phi) === Op.Phi; phi = next(phi)) {
    if (variableOfPhi[phi] !== NONE) appendOperand(jump, currentValues[variableOfPhi[phi]]);
  }
}

function assign(variable: Node, value: Node): void {
  undoLog.push(variable);
  undoLog.push(currentValues[variable]);
  currentValues[variable] = value;
  suggestName(value, nameOf(variable));
}

function undo(mark: i32): void {
  while (undoLog.length > mark) {
    const value = undoLog.pop();
    currentValues[undoLog.pop()] = value;
  }
}

function rewriteAccess(node: Node): void {
  if (opOf(node) === Op.Load) replace(node, read(operand(node, 0), node));
  else if (opOf(node) === Op.Store) {
    write(operand(node, 0), operand(node, 1), node);
    remove(node);
  } else leftovers.push(node);
}

function read(pointer: Node, place: Node): Node {
  if (opOf(pointer) === Op.Local) return currentValues[pointer];
  const whole = read(operand(pointer, 0), place);
  const index = stepIndex(pointer);
  if (index >= 0) return extract(place, whole, index);
  const element = insertBinary(place, Op.Index, pointeeOf(pointer), whole, operand(pointer, 1));
  setFlags(element, flagsOf(element) | (flagsOf(pointer) & Flag.Unguarded));
  return element;
}

/** A store to a component or column makes a new vector or matrix. */
function write(pointer: Node, value: Node, place: Node): void {
  for (; opOf(pointer) !== Op.Local; pointer = operand(pointer, 0)) {
    const type = pointeeOf(operand(pointer, 0));
    const old = read(operand(pointer, 0), place);
    const whole = insert(place, Op.Construct, type, countOf(type));
    for (let i = 0; i < countOf(type); i++)
      setOperand(whole, i, i === stepIndex(pointer) ? value : extract(whole, old, i));
    value = whole;
  }
  assign(pointer, value);
}

// Builds a module from its first node to its last, as a reader does. It supplies the terminators and empty arms that a
// source leaves unsaid. Instructions come from builder.ts, whose cursor stays at the end.
//
// Operands whose number varies, such as a jump's, are taken from the builder's `gathered`.

import { Op } from '../shared/ops';
import { Flag } from '../shared/stream';
import { Type } from '../shared/types';
import { List } from '../support/list';
import { Name } from '../support/names';
import { Attributes, NO_ATTRIBUTES, setAttributes } from './attributes';
import { before, declaration, emit, emitGathered, gathered, moveCursor, useFlags, useSpan } from './builder';
import { linkMarker, linkPhi } from './control-flow';
import { suggestName } from './edit';
import { NONE, Node, opOf, setName } from './nodes';
import { resolveJumps } from './resolve-jumps';

const enum Open {
  /** The marker of the arm that is being built. */
  Arm,
  /** 1 once a jump arrives at the end, and at a loop's continuing part. */
  EndReached,
  ContinuingReached,
  /** The rows of the constructs that `Break` and `Continue` apply to here. */
  Breakable,
  Loop,
  Size,
}

/** A row for the function, and one for each construct inside it that is not closed yet. */
const open = new List();
let fn = NONE;
let reachable = true;

export function beginModule(): void {
  open.clear();
  gathered.clear();
  fn = NONE;
  before(NONE);
  useSpan(0);
  useFlags(Flag.None);
}

export function finishModule(): void {
  resolveJumps();
}

/** False after a jump, or after a construct that never ends. Emit nothing then until the next arm. */
export function isReachable(): bool {
  return reachable;
}

/** It goes before the function that is being built, if there is one. Its initial value may be `NONE`. */
export function appendGlobal(type: Type, name: Name, attributes: Attributes, initial: Node = NONE): Node {
  moveCursor(fn);
  const global = emit(Op.Global, type, initial);
  moveCursor(NONE);
  setName(global, name);
  setAttributes(global, attributes);
  return global;
}

/** Names a value, unless it has a name or is a scalar constant, which unrelated code shares. */
export function named(value: Node, name: Name): Node {
  suggestName(value, name);
  return value;
}

/** Declare its parameters next. */
export function openFunction(name: Name, result: Type, attributes: Attributes = NO_ATTRIBUTES): Node {
  fn = openConstruct(declaration(Op.Function, result, name));
  setAttributes(fn, attributes);
  return fn;
}

export function openIf(condition: Node): Node {
  return openConstruct(emit(Op.If, Type.Void, condition));
}

export function openElse(): Node {
  return openArm(Op.Else, 0);
}

export function openSwitch(selector: Node): Node {
  const opener = openConstruct(emit(Op.Switch, Type.Void, selector));
  reachable = false;
  return opener;
}

export function openCase(selectors: i32, isDefault: bool): Node {
  return openArm(isDefault ? Op.Default : Op.Case, selectors);
}

export function openLoop(initialValues: i32 = 0): Node {
  return openConstruct(emitGathered(Op.Loop, Type.Void, initialValues));
}

export function openContinuing(): Node {
  const marker = openArm(Op.Continuing, 0);
  if (!open[innermost() + Open.ContinuingReached]) endArm(Op.Unreachable);
  return marker;
}

/** Follows the marker of the arm or construct that was last opened or closed, or an earlier phi of it. */
export function appendPhi(marker: Node, type: Type): Node {
  const phi = emit(Op.Phi, type);
  linkPhi(phi, marker);
  return phi;
}

/** Any terminator. Its operands are a return's value, or those of the target's phis. */
export function endArm(op: Op, operands: i32 = 0): Node {
  const row = innermost();
  reachable = false;
  if (op === Op.Exit) open[row + Open.EndReached] = 1;
  else if (op === Op.Break) open[open[row + Open.Breakable] + Open.EndReached] = 1;
  else if (op === Op.Continue) open[open[row + Open.Loop] + Open.ContinuingReached] = 1;
  return emitGathered(op, Type.Void, operands);
}

/** Closes the innermost construct or the function, and gives its `End`. */
export function closeConstruct(): Node {
  const row = innermost();
  if (opOf(open[row + Open.Arm]) === Op.If) openElse();
  if (opOf(open[row + Open.Arm]) === Op.Loop) openContinuing();
  const end = openArm(Op.End, 0);
  const isReached = open[row + Open.EndReached] !== 0;
  open.length = row;
  if (row === 0) fn = NONE;
  else if (!isReached) endArm(Op.Unreachable);
  return end;
}

/** The terminator that running off the end of an arm amounts to. */
export function fallThroughOf(arm: Op): Op {
  if (arm === Op.Function) return Op.Return;
  if (arm === Op.If || arm === Op.Else) return Op.Exit;
  return arm === Op.Loop ? Op.Continue : arm === Op.Continuing ? Op.Repeat : Op.Break;
}

function innermost(): i32 {
  return open.length - Open.Size;
}

function openConstruct(opener: Node): Node {
  const outer = innermost();
  const row = open.length;
  linkMarker(opener, NONE);
  open.push(opener);
  open.push(0);
  open.push(0);
  open.push(row > 0 && opOf(opener) === Op.If ? open[outer + Open.Breakable] : row);
  open.push(row > 0 && opOf(opener) !== Op.Loop ? open[outer + Open.Loop] : row);
  reachable = true;
  return opener;
}

function openArm(op: Op, operands: i32): Node {
  const row = innermost();
  if (reachable) endArm(fallThroughOf(opOf(open[row + Open.Arm])));
  const marker = emitGathered(op, Type.Void, operands);
  linkMarker(marker, open[row + Open.Arm]);
  open[row + Open.Arm] = marker;
  reachable = true;
  return marker;
}

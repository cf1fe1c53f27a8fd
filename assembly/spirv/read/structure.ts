// Arranges a function's blocks as a tree of statements, by their merge instructions (SPIR-V, "Structured Control Flow").

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { NONE, Node } from '../../ir/nodes';
import { MAX_CONSTRUCT_DEPTH } from '../../shared/limits';
import { Spv } from '../../shared/spirv-grammar';
import { TupleTable } from '../../support/tuple-table';
import { at, demand, Id, idAt, length, opcode, optionalWord, seek, word } from './binary';
import { Block, entityOf, Routine } from './entities';

export const enum Step {
  /** The instructions of a block, without its terminator. */
  Code,
  If,
  /** A group, a switch or a loop. */
  Construct,
  Jump,
  /** A terminator that is no branch. */
  Leave,
}

export class Statement {
  next: Statement | null = null;
  onTrue: Statement | null = null;
  onFalse: Statement | null = null;
  /** The mask of a selection's hints. */
  control: i32 = 0;

  constructor(
    public step: Step,
    /** What a `Construct` is, or a `Jump` leaves. Otherwise, where it stands. */
    public region: Region,
    /** The label of `Code`, and otherwise the offset of the terminator. */
    public source: i32 = 0,
  ) {}
}

export const enum Role {
  /** Statements that a jump may leave for what follows them. */
  Group,
  Switch,
  Loop,
  /** A loop's body, which a jump to the continue target leaves. */
  Body,
}

/** Code that a branch to `end` leaves. A case has no end until it falls through to another. */
export class Region {
  isReached: bool = false;
  /** Where each jump to its end stands. Running off the end of a group is no jump. */
  origins: Region[] = [];
  body: Statement | null = null;
  /** Of a switch. */
  cases: Case[] | null = null;
  /** Of a loop. Its continuing part is a group that `isContinuing`. */
  bodyRegion: Region | null = null;
  continuing: Statement | null = null;
  isContinuing: bool = false;
  /** The mask of a loop's hints. */
  control: i32 = 0;

  // The rest is for control-flow.ts.
  /** The variable that a jump sets to leave it from afar. */
  flag: Node = NONE;
  /** The outer regions that jumps from inside are on their way out of. */
  passing: Region[] = [];
  /** For a loop, the last node before its first `Continue`. */
  firstContinue: Node = NONE;

  constructor(
    public role: Role,
    public outer: Region | null,
    public end: Id,
  ) {}
}

export class Case {
  selectors: i32[] = [];
  isDefault: bool = false;
  /** False if its label only leaves the switch. */
  hasCode: bool = false;
  body: Statement | null = null;
  /** The case that it falls through to, and whether another falls through to it. */
  successor: Case | null = null;
  isFallenInto: bool = false;

  constructor(public label: Id) {}
}

/** By the address of a switch's region and a label, the address of its `Case`. */
const casesByLabel = new TupleTable();
/** By the address of a switch's region and a selector, 1. */
const usedSelectors = new TupleTable();

let routine: Routine | null = null;
let nesting = 0;
/** Of the statements that `walk` is gathering. */
let last: Statement | null = null;

/** A group that holds the whole function. */
export function structure(fn: Routine): Region {
  routine = fn;
  nesting = 0;
  casesByLabel.clear();
  usedSelectors.clear();
  const root = new Region(Role.Group, null, 0);
  root.body = walk(fn.firstLabel, root);
  return root;
}

function append(statement: Statement | null): void {
  (last as Statement).next = statement;
  last = statement;
}

/** From a label until control leaves the region. With `isEntered`, the label is the region's own, and so no exit. */
function walk(label: Id, region: Region, isEntered: bool = false): Statement | null {
  demand(nesting++ <= MAX_CONSTRUCT_DEPTH, Message.ConstructsTooDeep, MAX_CONSTRUCT_DEPTH);
  const interrupted = last;
  const head = new Statement(Step.Code, region);
  for (last = head; label !== 0; isEntered = false) {
    const exit: Region | null = isEntered ? null : exitAt(label, region);
    if (exit !== null) {
      append(jumpOut(region, exit));
      break;
    }
    label = placeBlock(label, region, isEntered && region.role === Role.Body);
  }
  last = interrupted;
  nesting--;
  return head.next;
}

/** The region that a branch to the label leaves, if it leaves one. */
function exitAt(label: Id, region: Region): Region | null {
  for (let each: Region | null = region; each !== null; each = each.outer) {
    const outer = each.outer;
    if (each.end === 0 && outer !== null && startsCase(outer, label)) each.end = label;
    if (each.end === label) return each;
  }
  return null;
}

/** Nothing, if control only runs off the end of a group. */
function jumpOut(from: Region, to: Region): Statement | null {
  to.isReached = true;
  if (to === from && to.role === Role.Group) return null;
  for (let each = from; each !== to; each = each.outer as Region) {
    const isBackEdgeBlock = each === from && each.outer === to;
    demand(each.isContinuing ? isBackEdgeBlock : each.role !== Role.Loop, Message.LeavesLoop);
  }
  to.origins.push(from);
  return new Statement(Step.Jump, to);
}

// Each function whose name starts with `place` appends statements, and gives the label that control goes on to, or 0.

function placeBlock(label: Id, region: Region, isInItsLoop: bool): Id {
  const block = blockOfRoutine(label, routine as Routine, Message.BranchToNoBlock);
  demand(!block.isPlaced, Message.Unstructured);
  let merge = 0;
  let control = 0;
  if (block.merge !== 0) {
    seek(block.merge);
    merge = idAt(1);
    control = optionalWord(2);
    if (opcode === Spv.LoopMerge) {
      if (!isInItsLoop) return placeLoop(label, merge, idAt(2), region);
      merge = 0;
    }
  }
  block.isPlaced = true;
  append(new Statement(Step.Code, region, label));
  seek(block.terminator);
  return merge !== 0 ? placeSelection(merge, control, region) : placeBranch(region);
}

export function blockOfRoutine(label: Id, owner: Routine, otherwise: Message): Block {
  const block = entityOf(label).block;
  demand(block !== null && block.owner === owner, otherwise);
  return block as Block;
}

function placeLoop(header: Id, merge: Id, target: Id, outer: Region): Id {
  const loop = new Region(Role.Loop, outer, merge);
  const body = new Region(Role.Body, loop, target);
  append(new Statement(Step.Construct, loop));
  loop.control = optionalWord(3);
  loop.bodyRegion = body;
  loop.body = walk(header, body, true);
  if (body.isReached && target !== header) {
    const group = new Region(Role.Group, loop, header);
    group.isContinuing = true;
    group.body = walk(target, group);
    loop.continuing = new Statement(Step.Construct, group);
  }
  return loop.isReached ? merge : 0;
}

function placeSelection(merge: Id, control: i32, outer: Region): Id {
  demand(opcode === Spv.Switch || opcode === Spv.BranchConditional, Message.NoConditional);
  const region = new Region(opcode === Spv.Switch ? Role.Switch : Role.Group, outer, merge);
  append(new Statement(Step.Construct, region, at));
  if (opcode === Spv.Switch) walkCases(region, listCases(region));
  else region.body = fork(region);
  const first = region.body;
  if (first !== null) first.control = control;
  return region.isReached ? merge : 0;
}

/** Both sides of the conditional branch in hand. */
function fork(region: Region): Statement | null {
  const onTrue = idAt(2);
  const onFalse = idAt(3);
  if (onTrue === onFalse) return walk(onTrue, region);
  const statement = new Statement(Step.If, region, at);
  statement.onTrue = walk(onTrue, region);
  statement.onFalse = walk(onFalse, region);
  return statement;
}

/** The terminator in hand, which has no selection of its own. */
function placeBranch(region: Region): Id {
  if (opcode === Spv.Branch) return idAt(1);
  demand(opcode !== Spv.Switch, Message.NoMergeBlock);
  if (opcode !== Spv.BranchConditional) {
    append(new Statement(Step.Leave, region, at));
    return 0;
  }
  const onTrue = idAt(2);
  const onFalse = idAt(3);
  if (onTrue === onFalse) return onTrue;
  // A side that jumps away lets the other go on without nesting. One that leaves an outer region goes first.
  const trueExit = exitAt(onTrue, region);
  const falseExit = exitAt(onFalse, region);
  const trueRank = rankOf(trueExit, region);
  const falseRank = rankOf(falseExit, region);
  if (trueRank === Rank.Stays && falseRank === Rank.Stays) {
    append(fork(region));
    return 0;
  }
  const jumpsIfTrue = trueRank >= falseRank;
  demand(!region.isContinuing || (jumpsIfTrue ? falseExit : trueExit) === region, Message.LeavesLoop);
  const statement = new Statement(Step.If, region, at);
  append(statement);
  if (jumpsIfTrue) statement.onTrue = jumpOut(region, trueExit as Region);
  else statement.onFalse = jumpOut(region, falseExit as Region);
  return jumpsIfTrue ? onFalse : onTrue;
}

const enum Rank {
  Stays,
  Continues,
  LeavesOuter,
}

function rankOf(exit: Region | null, region: Region): Rank {
  if (exit === region) return region.role === Role.Body ? Rank.Continues : Rank.Stays;
  return exit === null ? Rank.Stays : Rank.LeavesOuter;
}

/** Every label is looked up in each switch around it, so a miss must not add a row. */
function caseAt(region: Region, label: Id): Case | null {
  const row = casesByLabel.find(changetype<i32>(region), label, 0, 0);
  return row === 0 ? null : changetype<Case>(casesByLabel[row]);
}

function startsCase(region: Region, label: Id): bool {
  const known = caseAt(region, label);
  return known === null ? false : known.hasCode;
}

/** One for each label of the switch in hand. */
function listCases(region: Region): Case[] {
  const cases: Case[] = [];
  region.cases = cases;
  for (let i = 3; i < length; i += 2) {
    const selector = word(i);
    const row = usedSelectors.rowOf(changetype<i32>(region), selector);
    demand(usedSelectors[row] === 0, Message.SelectorTwice);
    usedSelectors[row] = 1;
    caseFor(region, idAt(i + 1)).selectors.push(selector);
  }
  caseFor(region, idAt(2)).isDefault = true;
  return cases;
}

function caseFor(region: Region, label: Id): Case {
  const known = caseAt(region, label);
  if (known !== null) return known;
  const fresh = new Case(label);
  fresh.hasCode = exitAt(label, region) === null;
  casesByLabel[casesByLabel.rowOf(changetype<i32>(region), label)] = changetype<i32>(fresh);
  (region.cases as Case[]).push(fresh);
  return fresh;
}

function walkCases(region: Region, cases: Case[]): void {
  let isShared = false;
  for (let i = 0; i < cases.length; i++) {
    const each = cases[i];
    const group = new Region(Role.Group, region, 0);
    each.body = new Statement(Step.Construct, group);
    group.body = walk(each.label, group, each.hasCode);
    const successor = caseAt(region, group.end);
    if (successor === null) continue;
    if (successor.isFallenInto) isShared = true;
    successor.isFallenInto = true;
    each.successor = successor;
  }
  demand(!isShared, Message.SharedFallThrough);
  let chained = 0;
  for (let i = 0; i < cases.length; i++) {
    if (cases[i].isFallenInto) continue;
    for (let each: Case | null = cases[i]; each !== null; each = each.successor) chained++;
  }
  demand(chained === cases.length, Message.CircularFallThrough);
}

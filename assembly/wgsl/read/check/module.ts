// The module that is being checked: its declarations, its extensions, and the errors that wait for a pipeline.

import { EXTENSIONS, Extension } from '../../../../build/generated/wgsl-vocabulary';
import { NONE } from '../../../ir/nodes';
import { Stage } from '../../../shared/attributes';
import { MAX_ANALYSIS_STEPS } from '../../../shared/limits';
import { Access } from '../../../shared/types';
import { Overriding } from '../../../shared/wgsl-request';
import { Syntax } from '../../../shared/wgsl-syntax';
import { stop } from '../../../support/reporter';
import { complain, Message } from '../errors';
import { kinds, marks, Node, records, roots } from '../tree';
import { wordIn } from '../vocabulary';

/** An error that arises only in a pipeline that uses the declaration that has it. */
export const enum DeferredField {
  Place,
  Message,
  A,
  B,
  C,
  Size,
}

export const NO_STAGE: i32 = -1;

/** A declaration at module scope. */
export class Declaration {
  /** The declarations that it names, each once. */
  readonly uses: Declaration[] = [];
  /** Rows of `DeferredField`s. */
  deferred: i32[] = [];

  // These three are for the traversal in progress.
  visit: i32 = 0;
  /** The declaration from which it was reached. */
  user: Declaration | null = null;
  /** How many of its uses have been followed. */
  progress: i32 = 0;

  /** Of a variable: the last entry point for which it was the first to take its binding. */
  holder: Declaration | null = null;

  // The rest is about functions.
  stage: i32 = NO_STAGE;
  /** A bit for each `Rule` that a call in its own body has to obey. */
  rules: i32 = 0;
  /** By `Stage`, the first thing in its own body that the stage does not allow. */
  readonly barredBy: Node[] = [NONE, NONE, NONE];
  /** What its own body does to module-scope variables: each a variable, and then an `Access`. */
  readonly accesses: i32[] = [];
  /** Of an entry point: everything that it statically uses, itself first. */
  readonly reach: Declaration[] = [];

  constructor(
    readonly node: Node,
    readonly earliest: Node,
  ) {}
}

/** In the order of the source. */
export let declarations: Declaration[] = [];
/** Each after all that it uses. */
export let ordered: Declaration[] = [];
/** Those that the host has asked for, in the order of the source. */
export let entryPoints: Declaration[] = [];
/** The declaration that is being worked on. */
export let current = changetype<Declaration>(0);
export let overriding = Overriding.None;

/** A bit for each `Extension`. */
let extensions = 0;
let steps = 0;
let visits = 0;

export function resetDeclarations(mode: Overriding): void {
  declarations = [];
  ordered = [];
  entryPoints = [];
  overriding = mode;
  extensions = steps = visits = 0;
}

export function enter(declaration: Declaration): void {
  current = declaration;
}

export function isGlobal(declaration: Node): bool {
  return records[declaration] !== 0;
}

export function recordOf(global: Node): Declaration {
  return changetype<Declaration>(records[global]);
}

export function isFunction(declaration: Declaration): bool {
  return kinds[declaration.node] === Syntax.Function;
}

/** A mark that no declaration has yet. */
export function newVisit(): i32 {
  return ++visits;
}

/** Accounts for work that is not linear in the size of the source. */
export function spend(count: i32): void {
  steps += count;
  if (steps <= MAX_ANALYSIS_STEPS) return;
  complain(current.node, Message.TooComplex);
  stop();
}

export function enable(extension: Extension): void {
  extensions |= 1 << extension;
}

export function isEnabled(extension: Extension): bool {
  return (extensions & (1 << extension)) !== 0;
}

export function requireExtension(node: Node, extension: Extension): void {
  if (!isEnabled(extension)) complain(node, Message.MissingExtension, node, wordIn(EXTENSIONS, extension));
  // Once is enough.
  enable(extension);
}

/** Notes that a stage cannot run the current function. */
export function barStage(stage: Stage, culprit: Node): void {
  if (current.barredBy[stage] === NONE) current.barredBy[stage] = culprit;
}

/** Notes that the current function reads or writes through a reference or pointer. */
export function recordAccess(view: Node, access: Access): void {
  const root = roots[view];
  if (!isGlobal(root)) marks[root] |= access;
  else {
    current.accesses.push(root);
    current.accesses.push(access);
  }
}

// What a text declares, and where each declaration is mentioned and in scope. With that, names can be chosen
// afterwards by code that knows neither the IR nor the language. A position in this file counts the mentions so far.

import { Node, nameOf } from '../ir/nodes';
import { Given } from '../shared/settings';
import { Name, NO_NAME } from '../support/names';
import { givenFor } from '../support/settings';
import { ObjectTable } from './object-table';

export const enum ScopeKind {
  Module,
  Block,
  /** May run again after its last line. */
  Loop,
  /** May be entered without passing the declarations that precede it. */
  Sealed,
}

export class LexicalScope {
  end: i32 = i32.MAX_VALUE;
  isWithinSealed: bool = false;
  /** The module's scope is its own parent. */
  parent: LexicalScope = this;

  constructor(readonly kind: ScopeKind) {}
}

export class Identifier {
  /** Empty until it is named. A writer sets one that is fixed. If it stays empty, its mentions stay as written. */
  name: Name = NO_NAME;
  /** Hosts find it by its hint, so it gets that in compact text too, and before any other that wants the same. */
  isLookedUp: bool = false;
  mayBeHidden: bool = true;
  mentions: i32 = 0;
  scope: LexicalScope = moduleScope;
  /** Where it comes into scope. */
  start: i32 = 0;
  /** From where it hides others of its name. */
  hidesFrom: i32 = 0;
  /** The last position at which its value may be needed, unless `lastLoop` runs on from there. */
  lastMention: i32 = 0;
  lastLoop: LexicalScope | null = null;
  /** The variable that recycling has put in its place, or else itself. */
  replacement: Identifier = this;
  /** While names are chosen: its first mention that has not been passed, and the one of its name that it hides. */
  nextMention: i32 = i32.MAX_VALUE;
  hidden: Identifier | null = null;

  /** `hint` is the source's name for it, if there is one. */
  constructor(readonly hint: Name) {}
}

let moduleScope = changetype<LexicalScope>(0);
let currentScope = changetype<LexicalScope>(0);
const byNode = new ObjectTable<Identifier>();

/** Every mention, in the order of writing. */
export let mentioned: Identifier[] = [];
/** Those declared in a function, in order. */
export let locals: Identifier[] = [];

export function resetIdentifiers(): void {
  currentScope = moduleScope = new LexicalScope(ScopeKind.Module);
  byNode.clear();
  mentioned = [];
  locals = [];
}

/** The one that stands for a value, variable or function. */
export function identifierOf(node: Node): Identifier {
  return byNode.has(node) ? byNode.get(node) : newIdentifierFor(node, nameOf(node));
}

export function hasIdentifier(node: Node): bool {
  return byNode.has(node);
}

/** From now on the node has this one: for another hint than its name, or for code that is written twice. */
export function newIdentifierFor(node: Node, hint: Name): Identifier {
  const identifier = new Identifier(hint);
  byNode.set(node, identifier);
  return identifier;
}

export function isLocal(identifier: Identifier): bool {
  return identifier.scope !== moduleScope;
}

/** Writers call `mention` in output.ts, which calls this. */
export function countMention(identifier: Identifier): void {
  identifier.mentions++;
  identifier.lastMention = mentioned.push(identifier);
  if (!isLocal(identifier)) return;
  for (let scope = currentScope; scope !== identifier.scope && scope !== moduleScope; scope = scope.parent) {
    if (scope.kind === ScopeKind.Loop) identifier.lastLoop = scope;
  }
}

/** Brings an identifier, whose declaration has just been written, into the current scope. */
export function declareLocal(identifier: Identifier, hidesFrom: i32 = mentioned.length): void {
  identifier.hidesFrom = hidesFrom;
  identifier.scope = currentScope;
  identifier.start = mentioned.length;
  locals.push(identifier);
}

export function openScope(kind: ScopeKind): void {
  const scope = new LexicalScope(kind);
  scope.parent = currentScope;
  scope.isWithinSealed = kind === ScopeKind.Sealed || currentScope.isWithinSealed;
  currentScope = scope;
}

export function closeScope(): void {
  currentScope.end = mentioned.length;
  currentScope = currentScope.parent;
}

/** Whether the option `keepNames` spares the name. */
export function isKept(name: Name): bool {
  return givenFor(Given.Kept, name) > 0;
}

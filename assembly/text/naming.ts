// Chooses the names of the identifiers: the source's where they are wanted and free, and otherwise the shortest.
// Call `beginNaming` and any `lookUp`, then name the members, the globals and the locals, in that order.

import { List } from '../support/list';
import { draft, lengthOfName, Name, NO_NAME } from '../support/names';
import { SideTable } from '../support/side-table';
import { Identifier, isKept, isLocal, LexicalScope, locals, mentioned, ScopeKind } from './identifiers';
import { literal } from './literals';
import { ObjectTable } from './object-table';
import { isCompact, isReliedOn, mentionPieces, pieces } from './output';
import { stableOrder } from './stable-order';

const CHARACTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
/** How many of those may start a name. */
const LETTERS = 52;

type NameTest = (name: Name) => bool;

let isLegal = changetype<NameTest>(0);
/** By name, the identifier that got it last. It links to those that it hides. */
const holders = new ObjectTable<Identifier>();
/** By name: the hints that are looked up. No short name is one of these, so none takes or hides a name that stays. */
const lookedUpHints = new SideTable();
const takenByMembers = new SideTable();
/** By stem, the last suffix that it got in the current function or struct. */
const suffixes = new SideTable();
/** The short names that may be given, as far as they are known. */
const shortNames = new List();
let shortNamesTried = 0;

/** `isLegalName` says whether the language lets a declaration have a name. It may use the draft. */
export function beginNaming(isLegalName: NameTest): void {
  isLegal = isLegalName;
  holders.clear();
  lookedUpHints.clear();
  shortNames.clear();
  shortNamesTried = 0;
}

/** See `Identifier.isLookedUp`. */
export function lookUp(identifier: Identifier): void {
  identifier.isLookedUp = true;
  lookedUpHints[identifier.hint] = 1;
}

/** Names one struct's members. In order of declaration, so that all structs look alike to a compressor. */
export function nameMembers(members: Identifier[]): void {
  takenByMembers.clear();
  suffixes.clear();
  const rest: Identifier[] = [];
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    if (wantsHint(member)) {
      member.name = nameLike(member.hint || literal('member'), isFreeForMember);
      takenByMembers[member.name] = 1;
    } else if (member.name === NO_NAME) rest.push(member);
  }
  // Where there are too few letters, they go to the members that are mentioned most.
  const order = orderByMentions(rest);
  const isRare = new Array<i32>(rest.length);
  const letters = freeLetterCount();
  for (let rank = letters; rank < rest.length; rank++) isRare[order[rank]] = 1;
  for (let i = 0, common = 0, rare = letters; i < rest.length; i++)
    rest[i].name = shortName(isRare[i] ? rare++ : common++);
}

function isFreeForMember(name: Name): bool {
  return takenByMembers[name] === 0;
}

/** Those that have a name already keep it. */
export function nameGlobals(globals: Identifier[]): void {
  suffixes.clear();
  for (let i = 0; i < globals.length; i++) if (globals[i].name !== NO_NAME) assign(globals[i], globals[i].name);
  for (let i = 0; i < globals.length; i++) if (globals[i].isLookedUp) assignHint(globals[i]);
  for (let i = 0; i < globals.length; i++) if (wantsHint(globals[i])) assignHint(globals[i]);
  const order = orderByMentions(globals);
  const letters = freeLetterCount();
  for (let rank = 0, index = 0; rank < order.length; rank++) {
    for (const global = globals[order[rank]]; global.name === NO_NAME; index++) {
      // From `Z` down, since locals go from `a` up.
      const name = shortName(index < letters ? letters - 1 - index : index);
      if (isFreeForGlobal(name)) assign(global, name);
    }
  }
}

function assignHint(global: Identifier): void {
  if (global.name === NO_NAME) assign(global, nameLike(global.hint || literal('value'), isFreeForGlobal));
}

function isFreeForGlobal(name: Name): bool {
  return !holders.has(name) && !isReliedOn(name);
}

/** The local that is being named. */
let local = changetype<Identifier>(0);
/** How many mentions precede it. */
let passed = 0;
/** Where the search for a name of several characters goes on in the current function. */
let longNameCursor = 0;
/** For each mention, the next one of the same identifier. */
const following = new List();

/** A local may hide any identifier of an outer scope that is not mentioned again while the local is in scope. */
export function nameLocals(): void {
  following.resize(mentioned.length);
  for (let at = mentioned.length - 1; at >= 0; at--) {
    following[at] = mentioned[at].nextMention;
    mentioned[at].nextMention = at;
  }
  passed = 0;
  for (let i = 0, functionEnd = -1; i < locals.length; i++) {
    local = locals[i];
    if (local.replacement !== local) continue;
    for (; passed < local.hidesFrom; passed++) mentioned[passed].nextMention = following[passed];
    if (passed > functionEnd) {
      functionEnd = functionScopeAround(local.scope).end;
      suffixes.clear();
      longNameCursor = LETTERS;
    }
    assign(local, nameForLocal());
  }
}

function nameForLocal(): Name {
  // It may hide a predeclared name that only other functions use.
  if (local.isLookedUp && isReliedOn(local.hint) && !isSpelledInScopeOf(local)) return local.hint;
  if (wantsHint(local)) return nameLike(local.hint, isFreeForLocal);
  for (let i = 0; i < LETTERS; i++) if (isFreeForLocal(shortName(i))) return shortName(i);
  while (!isFreeForLocal(shortName(longNameCursor))) longNameCursor++;
  return shortName(longNameCursor);
}

function isFreeForLocal(name: Name): bool {
  const holder = holderAt(name, passed);
  if (holder === null) return !isReliedOn(name);
  const scope = local.scope;
  if (!holder.mayBeHidden || holder.scope === scope || holder.nextMention < scope.end) return false;
  // In a continuing part, Tint takes a name for the body's declaration of it, though a nearer one hides that.
  return !isLocal(holder) || (isCompact() && !scope.isWithinSealed);
}

function functionScopeAround(scope: LexicalScope): LexicalScope {
  while (scope.parent.kind !== ScopeKind.Module) scope = scope.parent;
  return scope;
}

/** Whether the text has a local's hint, as one of the language's own words, where the local is in scope. */
function isSpelledInScopeOf(identifier: Identifier): bool {
  const end = identifier.scope.end < mentionPieces.length ? mentionPieces[identifier.scope.end] : pieces.length;
  for (let piece = mentionPieces[identifier.start - 1]; piece < end; piece++)
    if (pieces[piece] === identifier.hint) return true;
  return false;
}

function wantsHint(identifier: Identifier): bool {
  return !isCompact() || identifier.isLookedUp || isKept(identifier.hint);
}

function assign(identifier: Identifier, name: Name): void {
  identifier.name = name;
  identifier.hidden = holderAt(name, identifier.start);
  holders.set(name, identifier);
}

/** What the name means at a position, of the identifiers that are named so far. */
function holderAt(name: Name, position: i32): Identifier | null {
  let holder: Identifier | null = holders.has(name) ? holders.get(name) : null;
  while (holder !== null && holder.scope.end < position) holder = holder.hidden;
  return holder;
}

/** The hint itself, or else `hint_1`, `hint_2` and so on. Without a hint, `v1`, `v2`. */
function nameLike(hint: Name, isFree: NameTest): Name {
  if (hint !== NO_NAME && isLegal(hint) && isFree(hint)) return hint;
  const takesSuffix = hint !== NO_NAME && isLegal(draft().name(hint).text('_1').intern());
  const stem = takesSuffix ? draft().name(hint).text('_').intern() : literal('v');
  let suffix = suffixes[stem];
  let name = NO_NAME;
  do name = draft().name(stem).number(++suffix).intern();
  while (!isFree(name));
  suffixes[stem] = suffix;
  return name;
}

function shortName(index: i32): Name {
  while (shortNames.length <= index) {
    const name = nthName(shortNamesTried++);
    if (isLegal(name) && !isKept(name) && lookedUpHints[name] === 0) shortNames.push(name);
  }
  return shortNames[index];
}

/** How many of the short names have one character. Names that stay may have taken some. */
function freeLetterCount(): i32 {
  let count = LETTERS;
  while (count > 0 && lengthOfName(shortName(count - 1)) > 1) count--;
  return count;
}

/** `a` to `Z`, then `aa`, `ba` and so on. */
function nthName(index: i32): Name {
  const name = draft();
  name.bytes.push(CHARACTERS.charCodeAt(index % LETTERS));
  for (let rest = index / LETTERS; rest > 0; rest /= CHARACTERS.length)
    name.bytes.push(CHARACTERS.charCodeAt(--rest % CHARACTERS.length));
  return name.intern();
}

/** Indices, from the identifier that is mentioned most. */
function orderByMentions(identifiers: Identifier[]): i32[] {
  const keys = new Array<i32>(identifiers.length);
  for (let i = 0; i < keys.length; i++) keys[i] = -identifiers[i].mentions;
  return stableOrder(keys);
}

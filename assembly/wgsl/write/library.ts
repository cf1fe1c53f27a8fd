// Writes a library: a module with no entry point, which other code will be joined to. Its functions come from the IR,
// and all else from the source, since the IR has no constants, aliases or abstract types to give back. A function that
// comes out with other needs than its source has is quoted too. read/library.ts describes the source.

import { declares } from '../../ir/attributes';
import { nextAtModuleLevel } from '../../ir/control-flow';
import { is, NONE, Node, nameOf, next, opOf } from '../../ir/nodes';
import { kindOf, typeLimit } from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { Op, Trait } from '../../shared/ops';
import { Kind, Type } from '../../shared/types';
import { NO_NAME } from '../../support/names';
import { SideTable } from '../../support/side-table';
import { Identifier, identifierOf, isLocal, mentioned } from '../../text/identifiers';
import { lastByteOf } from '../../text/literals';
import { isCompact, isReliedOn, noteSpan, pieces, put, putGap, putName, startLine } from '../../text/output';
import { isCalledBySource, itemsByName, LibraryItem, libraryItems } from '../read/library';
import { globals, putFunction, putVariable } from './declarations';
import { identifierOfType, isTypeMentioned, membersOfStruct } from './declared-types';
import { builtinCalls } from './expressions';

/** By name: the functions, variables and overrides. */
const declarations = new SideTable();

/** Returns whether the text will do. If not, the functions at fault are marked, so the next attempt will. */
export function putLibrary(): bool {
  nameDeclarations();
  let isFaithful = true;
  for (let i = 0; i < libraryItems.length; i++) {
    const item = libraryItems[i];
    const node = declarations[item.name];
    item.firstMention = item.endOfMentions = 0;
    if (opOf(node) === Op.Function && !item.needsItsText) putLibraryFunction(node, item);
    else if (opOf(node) === Op.Override && declares(node, Attribute.Value)) putVariable(node);
    else quote(item);
  }
  if (pieces.length > 0 && lastByteOf(pieces.top()) === ';'.charCodeAt(0)) startLine();
  nameStructs();

  let hidesBuiltin = false;
  for (let i = 0; i < libraryItems.length; i++) if (isReliedOn(libraryItems[i].name)) hidesBuiltin = true;
  for (let i = 0; i < libraryItems.length; i++) {
    const item = libraryItems[i];
    if (item.firstMention === 0 || !(item.needsItsText || hidesBuiltin || hasOtherNeeds(item))) continue;
    item.needsItsText = true;
    isFaithful = false;
  }
  return isFaithful;
}

function nameDeclarations(): void {
  declarations.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (!is(node, Trait.Declaration)) continue;
    if (nameOf(node) !== NO_NAME) declarations[nameOf(node)] = node;
    keepName(identifierOf(node));
  }
}

function keepName(global: Identifier): void {
  global.name = global.hint;
  globals.push(global);
}

function nameStructs(): void {
  for (let type: Type = Type.FirstInTable; type < typeLimit(); type++) {
    if (isTypeMentioned(type) && itemsByName.has(identifierOfType(type).hint)) keepName(identifierOfType(type));
    if (kindOf(type) !== Kind.Struct) continue;
    const members = membersOfStruct(type);
    for (let i = 0; i < members.length; i++) members[i].name = members[i].hint;
  }
}

function putLibraryFunction(fn: Node, item: LibraryItem): void {
  if (declares(fn, Attribute.MustUse)) {
    startLine();
    put('@must_use');
    if (isCompact()) putGap();
  }
  // The first mention is of the function itself.
  item.firstMention = mentioned.length + 1;
  builtinCalls.clear();
  putFunction(fn);
  item.endOfMentions = mentioned.length;
  // The joined code may declare the name of any builtin function that the library does not use.
  for (let i = 0; i < builtinCalls.length; i++) if (!isCalledBySource[builtinCalls[i]]) item.needsItsText = true;
}

function quote(item: LibraryItem): void {
  for (let i = 0; i < item.lines.length; i += 2) {
    startLine();
    noteSpan(item.lines[i + 1]);
    putName(item.lines[i]);
  }
  if (lastByteOf(pieces.top()) === '}'.charCodeAt(0)) startLine();
}

/** By name: the declarations that a function mentions, and the bindings that it uses through them. */
const isMentioned = new SideTable();
const isUsedBinding = new SideTable();

/** A new declaration, such as a table's, could clash with the joined code. A lost binding would change its layouts. */
function hasOtherNeeds(item: LibraryItem): bool {
  isMentioned.clear();
  isUsedBinding.clear();
  let bindingCount = 0;
  for (let at = item.firstMention; at < item.endOfMentions; at++) {
    const identifier = mentioned[at];
    const name = identifier.name;
    if (name === NO_NAME && identifier.hint !== NO_NAME && !isLocal(identifier)) return true;
    if (!itemsByName.has(name) || isMentioned[name] || identifier !== identifierOf(declarations[name])) continue;
    isMentioned[name] = 1;
    const bindings = itemsByName.get(name).bindings;
    for (let i = 0; i < bindings.length; i++) {
      if (!isUsedBinding[bindings[i]]) bindingCount++;
      isUsedBinding[bindings[i]] = 1;
    }
  }
  return bindingCount !== item.bindings.length;
}

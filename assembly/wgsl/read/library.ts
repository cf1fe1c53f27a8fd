// Lists what a module with no entry point declares, for the writer, which has to keep it all: see write/library.ts.

import { AttributeName } from '../../../build/generated/wgsl-vocabulary';
import { hasAttribute } from '../../ir/attributes';
import { NONE } from '../../ir/nodes';
import { lengthNodeOf } from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { ItemField } from '../../shared/wgsl-request';
import { Syntax } from '../../shared/wgsl-syntax';
import { Token } from '../../shared/wgsl-tokens';
import { List } from '../../support/list';
import { Name, NO_NAME } from '../../support/names';
import { SideTable } from '../../support/side-table';
import { ObjectTable } from '../../text/object-table';
import { Declaration, ordered } from './check/module';
import { pointeeAt } from './check/operators';
import { items } from './parse';
import { firstLexeme } from './parse/lexer';
import { data, details, first, kinds, Node, next, nodeCount, third } from './tree';

/** A directive or a declaration of the source. */
export class LibraryItem {
  /** The bindings that it is, or statically uses. */
  readonly bindings: Name[] = [];
  /** Whether it says something that the IR does not keep. */
  needsItsText: bool = true;

  // The writer fills in the rest.
  /** Its text, as pairs of a line and the span of that. */
  readonly lines: i32[] = [];
  /** For a function that is written from the IR, the range of the mentions in its signature and body. */
  firstMention: i32 = 0;
  endOfMentions: i32 = 0;

  /** A directive or an assertion has no name. */
  constructor(readonly name: Name) {}
}

/** In the order of the source. */
export let libraryItems: LibraryItem[] = [];
/** By name. */
export const itemsByName = new ObjectTable<LibraryItem>();
/** By name: whether the source has it before a parenthesis or a template list. */
export const isCalledBySource = new SideTable();
/** By name. */
const isListed = new SideTable();

/** It reads the checker's types, so it comes before lowering. */
export function listLibrary(): void {
  libraryItems = [];
  itemsByName.clear();
  isCalledBySource.clear();
  for (let lexeme = firstLexeme(); lexeme.kind !== Token.End; lexeme = lexeme.following) {
    const opener = lexeme.following.kind;
    if (lexeme.kind === Token.Identifier && (opener === Token.OpenParen || opener === Token.TemplateStart))
      isCalledBySource[lexeme.name] = 1;
  }
  // The IR has a filter only on the calls that it covers, and would write it as a directive for all that is joined.
  let hasFilter = false;
  for (let node = 1; node < nodeCount(); node++)
    if (kinds[node] === Syntax.Attribute && third[node] === AttributeName.Diagnostic) hasFilter = true;

  for (let at = 0; at < items.length; at += ItemField.Size) {
    const node = items[at];
    const item = new LibraryItem(kinds[node] === Syntax.Directive ? NO_NAME : data[node]);
    libraryItems.push(item);
    if (item.name !== NO_NAME) itemsByName.set(item.name, item);
    item.needsItsText = kinds[node] !== Syntax.Function || hasFilter || takesOverrideSizedArray(node);
  }
  for (let i = 0; i < ordered.length; i++) if (kinds[ordered[i].node] !== Syntax.Assert) findBindings(ordered[i]);
}

/** Only the source's own spelling of such a type names the same type. */
function takesOverrideSizedArray(fn: Node): bool {
  for (let parameter = first[fn]; parameter !== NONE; parameter = next[parameter])
    if (lengthNodeOf(pointeeAt(parameter)) !== NONE) return true;
  return false;
}

function findBindings(user: Declaration): void {
  const bindings = itemsByName.get(data[user.node]).bindings;
  if (hasAttribute(details[user.node], Attribute.Binding)) bindings.push(data[user.node]);
  isListed.clear();
  for (let at = 0; at < user.uses.length; at++) {
    const inherited = itemsByName.get(data[user.uses[at].node]).bindings;
    for (let i = 0; i < inherited.length; i++) {
      if (!isListed[inherited[i]]) bindings.push(inherited[i]);
      isListed[inherited[i]] = 1;
    }
  }
}

/** Where each item is, for the host: a row of `ItemField`s. */
export function libraryExtents(): List {
  return items;
}

/** The host gives the text, since the core has only the ASCII of it. */
export function addLibraryLine(item: i32, text: Name, span: i32): void {
  libraryItems[item].lines.push(text);
  libraryItems[item].lines.push(span);
}

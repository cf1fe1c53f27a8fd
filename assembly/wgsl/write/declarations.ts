// A module's declarations. They are written from the last to the first, since each kind shows what it needs of those
// above it.

import { isPointer, pointeeOf } from '../../analysis/memory';
import { Attributes, attributeOf, attributesOf, hasAttribute, withoutAttribute } from '../../ir/attributes';
import { isZeroOrUndef } from '../../ir/constant-values';
import { nextAtModuleLevel, nextFunction } from '../../ir/control-flow';
import { alignOf, sizeOf } from '../../ir/layout';
import { NONE, Node, nameOf, next, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { countOf, elementOf, kindOf, lengthNodeOf, memberAttributes, typeLimit } from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { Setting } from '../../shared/settings';
import { EntryOperand } from '../../shared/stream';
import { Kind, Type } from '../../shared/types';
import { List } from '../../support/list';
import { isSet } from '../../support/settings';
import { SideTable } from '../../support/side-table';
import { closeScope, declareLocal, Identifier, identifierOf, openScope, ScopeKind } from '../../text/identifiers';
import {
  beginSection,
  closeBraces,
  endSection,
  isCompact,
  mention,
  noteOrigin,
  openBraces,
  put,
  putSpaced,
  raiseSections,
  startLine,
} from '../../text/output';
import { declareAbbreviations } from './abbreviations';
import { putAttributes } from './attributes';
import { hoistedConstants, putComposite, Typing } from './constants';
import { identifierOfType, isTypeMentioned, membersOfStruct } from './declared-types';
import { putDirectives } from './directives';
import { putLostBindings, putStage } from './entry-points';
import { putValue } from './expressions';
import { isBinding } from './host-names';
import { Precedence } from './operators';
import { putBody } from './statements';
import { openArrayType, openSpace, putAccess, putType } from './types';

/** Those declared at module level. */
export let globals: Identifier[] = [];
/** The entry points and overrides, which always keep their names. */
export const published = new List();
export const writtenStructs = new List();
/** By function. */
const entryPoints = new SideTable();

export function resetDeclarations(): void {
  globals = [];
  published.clear();
  writtenStructs.clear();
  entryPoints.clear();
}

/** three.js's `wgslFn` takes the function that a text starts with, so a library is written with its callers first. */
export function putModule(callersFirst: bool): void {
  let hasEntryPoint = false;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.EntryPoint) continue;
    entryPoints[operand(node, EntryOperand.Function)] = node;
    hasEntryPoint = true;
  }
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) {
    putFunction(fn);
    if (callersFirst) beginSection();
  }
  if (callersFirst) raiseSections();

  beginSection();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) === Op.Override || (opOf(node) === Op.Global && isNeeded(node, hasEntryPoint))) putVariable(node);
  }
  endSection();
  // A constant or a type may mention others, which then go above it.
  for (let done = 0; done < hoistedConstants.length; ) {
    beginSection();
    for (const count = hoistedConstants.length; done < count; done++) putHoisted(hoistedConstants[done]);
    endSection();
  }
  for (let type = typeLimit() - 1; type >= Type.FirstInTable; type--) {
    if (!isTypeMentioned(type)) continue;
    beginSection();
    if (kindOf(type) === Kind.Struct) putStruct(type);
    else putArrayAlias(type);
    endSection();
  }
  beginSection();
  declareAbbreviations(true, globals);
  declareAbbreviations(false, globals);
  beginSection();
  putDirectives();
  endSection();
}

function isNeeded(global: Node, hasEntryPoint: bool): bool {
  const mayDrop = isBinding(global) ? isSet(Setting.DropUnusedBindings) : hasEntryPoint;
  return !mayDrop || identifierOf(global).mentions > 0;
}

function declareGlobal(identifier: Identifier): void {
  mention(identifier);
  globals.push(identifier);
}

/** The host knows it by the name of this declaration. */
function publish(declaration: Node, identifier: Identifier): void {
  identifier.name = nameOf(declaration);
  published.push(declaration);
}

export function putFunction(fn: Node): void {
  const entryPoint = entryPoints[fn];
  startLine();
  if (entryPoint !== NONE) {
    publish(entryPoint, identifierOf(fn));
    putStage(entryPoint);
  }
  put('fn ');
  noteOrigin(fn);
  declareGlobal(identifierOf(fn));
  openScope(ScopeKind.Block);
  putSignature(fn);
  const opening = openBraces();
  if (entryPoint !== NONE) putLostBindings(entryPoint);
  putBody(fn, entryPoint !== NONE);
  closeBraces(opening);
  closeScope();
  startLine();
}

function putSignature(fn: Node): void {
  put('(');
  for (let parameter = next(fn); opOf(parameter) === Op.Param; parameter = next(parameter)) {
    if (parameter !== next(fn)) putSpaced(', ');
    putAttributes(attributesOf(parameter));
    noteOrigin(parameter);
    mention(identifierOf(parameter));
    declareLocal(identifierOf(parameter));
    putSpaced(': ');
    putType(typeOf(parameter));
  }
  put(')');
  if (typeOf(fn) === Type.Void) return;
  putSpaced(' -> ');
  putAttributes(attributesOf(fn));
  putType(typeOf(fn));
}

/** A global or an override. */
export function putVariable(node: Node): void {
  const isOverride = opOf(node) === Op.Override;
  startLine();
  putAttributes(attributesOf(node));
  if (isOverride) publish(node, identifierOf(node));
  if (isPointer(node)) {
    put('var');
    openSpace(typeOf(node));
    putAccess(typeOf(node));
    putSpaced('> ');
  } else {
    put(isOverride ? 'override ' : 'var ');
  }
  noteOrigin(node);
  declareGlobal(identifierOf(node));
  const initial = operandCount(node) > 0 ? operand(node, 0) : NONE;
  const hasValue = initial !== NONE && (isOverride || !isZeroOrUndef(initial));
  if (!hasValue || (isOverride && !isCompact())) {
    putSpaced(': ');
    putType(isPointer(node) ? pointeeOf(node) : typeOf(node));
  }
  if (hasValue) {
    putSpaced(' = ');
    putValue(initial);
  }
  put(';');
}

function putHoisted(constant: Node): void {
  startLine();
  put('const ');
  declareGlobal(identifierOf(constant));
  putSpaced(' = ');
  putComposite(constant, Typing.Own);
  put(';');
}

function putArrayAlias(array: Type): void {
  startLine();
  put('alias ');
  declareGlobal(identifierOfType(array));
  putSpaced(' = ');
  openArrayType(array);
  // A comparison or a shift would end the template list.
  putValue(lengthNodeOf(array), Precedence.Additive);
  put('>;');
}

function putStruct(struct: Type): void {
  startLine();
  put('struct ');
  declareGlobal(identifierOfType(struct));
  writtenStructs.push(struct);
  const opening = openBraces();
  for (let i = 0; i < countOf(struct); i++) {
    const type = elementOf(struct, i);
    const set = isCompact() ? withoutDefaults(memberAttributes(struct, i), type) : memberAttributes(struct, i);
    startLine();
    putAttributes(set);
    mention(membersOfStruct(struct)[i]);
    putSpaced(': ');
    // wgsl_reflect gives all members whose type is one alias the size and alignment of the first.
    putType(type, !hasAttribute(set, Attribute.Size) && !hasAttribute(set, Attribute.Align));
    if (!isCompact() || i < countOf(struct) - 1) put(',');
  }
  closeBraces(opening);
}

function withoutDefaults(set: Attributes, type: Type): Attributes {
  if (attributeOf(set, Attribute.Align) === alignOf(type)) set = withoutAttribute(set, Attribute.Align);
  return attributeOf(set, Attribute.Size) === sizeOf(type) ? withoutAttribute(set, Attribute.Size) : set;
}

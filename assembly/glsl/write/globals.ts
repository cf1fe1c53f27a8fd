// Declares global variables, uniform blocks, constant tables and structs.

import {
  attributesOfLooseMember,
  builtinVariableName,
  declaredTypeOf,
  hasLooseMembers,
  isEs100,
  isInputOrOutput,
  isInvariant,
  isUniformBlock,
  Need,
  needOf,
  Qualifiers,
  qualifiersOfVarying,
  spaceOfGlobal,
} from '../../analysis/glsl-interface';
import { pointeeOf } from '../../analysis/memory';
import { Precision, precisionIn } from '../../analysis/text-precision';
import { Attributes, attributeOf, attributesOf, declared, declares, hasAttribute } from '../../ir/attributes';
import { isZeroOrUndef } from '../../ir/constant-values';
import { nextAtModuleLevel } from '../../ir/control-flow';
import { refuse } from '../../ir/findings';
import { is, NONE, Node, nameOf, next, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { countOf, elementOf, memberPrecision } from '../../ir/type-table';
import { Attribute, Builtin } from '../../shared/attributes';
import { Condition } from '../../shared/glsl-request';
import { Op, Trait } from '../../shared/ops';
import { GlslProblem, Lack } from '../../shared/problems/glsl';
import { Space, Type } from '../../shared/types';
import { draft, Name, NO_NAME, nameStartsWith } from '../../support/names';
import { Identifier, identifierOf } from '../../text/identifiers';
import { literal } from '../../text/literals';
import { isCompact, mention, noteOrigin, put, putName, putSpaced, startLine } from '../../text/output';
import { factsOf } from '../../text/plan/facts';
import { stableOrder } from '../../text/stable-order';
import { hoisted, isZeroedArray, spellOut } from './constants';
import { isVertex, satisfy } from './context';
import { writeValue } from './expressions';
import { addGlobalName, publish, publishStructs, writeGlobalName } from './names';
import { Braces, beginStatements, endStatement, endStatements, Form } from './punctuation';
import { INNER_ARRAY, isArray, isRowMajor, lengthOf, structFor, withoutLength, writeHead } from './types';
import { precisionOfVariable } from './variables';

/** Declares the globals that the text or the interface needs. */
export function writeGlobals(): void {
  const globals: Node[] = [];
  const ranks: i32[] = [];
  let blocks = 0;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.Global || needOf(node, factsOf(node).uses > 0) < (isCompact() ? Need.Yes : Need.IfReadable))
      continue;
    globals.push(node);
    ranks.push(isCompact() ? rankOf(node) : 0);
    blocks += i32(isUniformBlock(node));
  }
  const sharesLayout = isCompact() && blocks > 1;
  if (sharesLayout) put('layout(std140)uniform;');
  const order = stableOrder(ranks);
  for (let i = 0; i < order.length; i++) {
    const global = globals[order[i]];
    if (declares(global, Attribute.Builtin)) writeBuiltin(global);
    else if (isUniformBlock(global)) writeBlock(global, sharesLayout);
    else if (hasLooseMembers(global)) writeLooseMembers(global);
    else writeVariable(global);
  }
}

/** Brings together what one declaration can hold. A linker may number attributes in order, so they stay in it. */
function rankOf(global: Node): i32 {
  const space = spaceOfGlobal(global);
  if (space === Space.Input && isVertex()) return 0;
  const byTypeAndSpace = withoutLength(declaredTypeOf(global)) * (Space.Output + 1) + space;
  return byTypeAndSpace * (Precision.High + 1) + precisionOfVariable(global);
}

/** A whole declaration. `value` and `origin` may be absent. */
function declareName(
  prefix: Name,
  type: Type,
  precision: Precision,
  name: Identifier,
  value: Node = NONE,
  origin: Node = NONE,
): void {
  startLine();
  const head = writeHead(prefix, type, precision);
  noteOrigin(origin);
  mention(name);
  putName(lengthOf(type));
  if (value !== NONE) {
    putSpaced(' = ');
    if (is(value, Trait.Constant)) spellOut(value);
    else writeValue(value);
  }
  // A layout belongs to one variable.
  endStatement(Form.Declaration, nameStartsWith(prefix, 'layout') ? 0 : head);
}

function writeVariable(global: Node): void {
  const identifier = identifierOf(global);
  const type = declaredTypeOf(global);
  let prefix = NO_NAME;
  if (spaceOfGlobal(global) !== Space.Private) {
    prefix = isInputOrOutput(global) ? qualifiersOfPort(global, type, attributesOf(global)) : literal('uniform ');
    publish(identifier, global);
    publishStructs(type, global);
  }
  addGlobalName(identifier);
  const initial = operandCount(global) > 0 && !isZeroOrUndef(operand(global, 0)) ? operand(global, 0) : NONE;
  declareName(prefix, type, precisionOfVariable(global), identifier, initial, global);
}

function writeLooseMembers(global: Node): void {
  const whole = pointeeOf(global);
  for (let i = 0; i < countOf(whole); i++) {
    const type = elementOf(whole, i);
    const identifier = structFor(whole).members[i];
    publish(identifier, global);
    publishStructs(type, global);
    addGlobalName(identifier);
    const prefix = qualifiersOfPort(global, type, attributesOfLooseMember(global, i));
    declareName(prefix, type, precisionIn(memberPrecision(whole, i)), identifier, NONE, global);
  }
}

/** In ES 1.00 both ends of a varying say `invariant`, and in ES 3.00 only an output may (section 4.6.1). */
function saysInvariant(global: Node, attributes: Attributes): bool {
  return isInvariant(attributes) && (isEs100() || spaceOfGlobal(global) === Space.Output);
}

/** For an input or output, or for a member of a block of them. */
function qualifiersOfPort(global: Node, type: Type, attributes: Attributes): Name {
  const isOutput = spaceOfGlobal(global) === Space.Output;
  const isVarying = isOutput === isVertex();
  const text = draft();
  if (saysInvariant(global, attributes)) text.text('invariant ');
  if (isEs100()) return text.text(isVarying ? 'varying ' : 'attribute ').intern();
  if (isVarying) {
    const qualifiers = qualifiersOfVarying(type, attributes);
    if (qualifiers & Qualifiers.Flat) text.text('flat ');
    if (qualifiers & Qualifiers.Centroid) text.text('centroid ');
  } else if (hasAttribute(attributes, Attribute.Location)) {
    // The order of qualifiers is fixed, and has no place for both this and `invariant` (section 4.7).
    text.bytes.clear();
    text
      .text(isCompact() ? 'layout(location=' : 'layout(location = ')
      .number(attributeOf(attributes, Attribute.Location));
    text.text(isCompact() ? ')' : ') ');
  }
  return text.text(isOutput ? 'out ' : 'in ').intern();
}

function writeBuiltin(global: Node): void {
  const builtin = declared(global, Attribute.Builtin);
  const name = literal(builtinVariableName(builtin, spaceOfGlobal(global) === Space.Output));
  identifierOf(global).name = name;
  satisfy(extensionFor(builtin));
  if (builtin === Builtin.DepthRange) {
    const struct = structFor(pointeeOf(global));
    struct.isPredeclared = true;
    struct.identifier.name = struct.identifier.hint;
    for (let i = 0; i < struct.members.length; i++) struct.members[i].name = struct.members[i].hint;
  }
  if (!saysInvariant(global, attributesOf(global))) return;
  startLine();
  put('invariant ');
  putName(name);
  endStatement(Form.Other);
}

function extensionFor(builtin: Builtin): Condition {
  switch (builtin) {
    case Builtin.FragDepth:
      return isEs100() ? Condition.FragDepth : Condition.Always;
    case Builtin.DrawIndex:
      return Condition.MultiDraw;
    case Builtin.ViewIndex:
      return Condition.Multiview;
    case Builtin.ClipDistances:
    case Builtin.CullDistances:
      return Condition.Distances;
  }
  return Condition.Always;
}

function writeBlock(global: Node, sharesLayout: bool): void {
  const whole = pointeeOf(global);
  const type = withoutLength(whole);
  const struct = structFor(type);
  // A block's name is no type, and only now is it known whether a value of it had to be declared.
  if (struct.isNeeded) refuse(GlslProblem.Lacks, global, Lack.BlockValues);
  publishStructs(type, global);
  startLine();
  if (!sharesLayout) putSpaced('layout(std140) ');
  put('uniform ');
  writeGlobalName(struct.identifier);
  writeMembers(type, true);
  if (nameOf(global) === NO_NAME) for (let i = 0; i < struct.members.length; i++) addGlobalName(struct.members[i]);
  else {
    putSpaced(' ');
    noteOrigin(global);
    writeGlobalName(identifierOf(global));
    putName(lengthOf(whole));
  }
  endStatement(Form.Other);
}

function writeMembers(type: Type, isBlock: bool): void {
  beginStatements(Braces.Needed);
  if (isArray(type)) {
    const inner = new Identifier(literal(INNER_ARRAY));
    inner.name = inner.hint;
    declareName(NO_NAME, type, Precision.High, inner);
  } else {
    for (let i = 0; i < countOf(type); i++) {
      const layout = isBlock && isRowMajor(type, i) ? literal('layout(row_major) ') : NO_NAME;
      declareName(layout, elementOf(type, i), precisionIn(memberPrecision(type, i)), structFor(type).members[i]);
    }
  }
  endStatements();
}

export function writeHoistedConstants(): void {
  for (let i = 0; i < hoisted.length; i++) {
    const constant = hoisted[i];
    const value = isZeroedArray(constant) ? NONE : constant;
    addGlobalName(identifierOf(constant));
    declareName(
      value !== NONE ? literal('const ') : NO_NAME,
      typeOf(constant),
      Precision.High,
      identifierOf(constant),
      value,
    );
  }
}

export function writeStruct(type: Type): void {
  const identifier = structFor(type).identifier;
  startLine();
  put('struct ');
  // Parsers take the name for the type's where a list declares it again.
  identifier.mayBeHidden = false;
  writeGlobalName(identifier);
  writeMembers(type, false);
  put(';');
}

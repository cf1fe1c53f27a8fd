// The source's names and lines, which `Setting.Debug` asks for.

import { attributeOf, attributesOf, hasAttribute, NO_ATTRIBUTES } from '../../ir/attributes';
import { is, NONE, Node, nameOf, next, spanOf } from '../../ir/nodes';
import { countOf, memberName, structNameOf } from '../../ir/type-table';
import { Attribute, Sampling } from '../../shared/attributes';
import { Trait } from '../../shared/ops';
import { Setting } from '../../shared/settings';
import { Spv } from '../../shared/spirv-grammar';
import { PLACE_WORDS, SpirvRequest } from '../../shared/spirv-request';
import { BY_NAME_NOTE, EITHER_VERTEX_NOTE } from '../../shared/spirv-tables';
import { Type } from '../../shared/types';
import { List } from '../../support/list';
import { draft, Name, NO_NAME } from '../../support/names';
import { isSet } from '../../support/settings';
import { SideTable } from '../../support/side-table';
import { debugNames, Id, NO_ID, newId, perform, sourceFiles, start } from './sections';

/** The words of shared/spirv-request.ts. */
export const request = new List();
/** By node, where its line and column are in the request. */
const places = new SideTable();
/** By a file's name, its string. */
const files = new SideTable();
let lastFile: Id = NO_ID;
let lastLine = 0;

/** Gives the host a blank request to fill in. */
export function requestSpirv(): List {
  request.clear();
  places.clear();
  files.clear();
  while (request.length < SpirvRequest.Places) request.push(0);
  if (!isSet(Setting.Debug)) return request;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (spanOf(node) === 0) continue;
    places[node] = request.length;
    request.push(spanOf(node));
    for (let i = 1; i < PLACE_WORDS; i++) request.push(0);
  }
  return request;
}

function fileNamed(name: Name): Id {
  if (files[name] === NO_ID) files[name] = start(Spv.String).addText(name).appendTo(sourceFiles, NO_ID, newId());
  return files[name];
}

/** An `OpLine` holds until the next one, or to the end of its block. */
export function noteLine(node: Node): void {
  const place = places[node];
  if (place === 0) return;
  const line = request[place];
  const file = line > 0 ? fileNamed(request[place + 2]) : NO_ID;
  if (line > 0 && (line !== lastLine || file !== lastFile)) perform(Spv.Line, file, line, request[place + 1]);
  lastLine = line;
  lastFile = file;
}

export function forgetLine(): void {
  lastLine = 0;
}

/** A name that carries a note for the reader is written even without `Setting.Debug`. */
export function nameAfter(id: Id, node: Node): void {
  let name = nameOf(node);
  if (name === NO_NAME) return;
  const attributes = is(node, Trait.Declaration) ? attributesOf(node) : NO_ATTRIBUTES;
  if (hasAttribute(attributes, Attribute.ByName)) name = draft().name(name).text(BY_NAME_NOTE).intern();
  else if (attributeOf(attributes, Attribute.Sampling) === Sampling.Either)
    name = draft().name(name).text(EITHER_VERTEX_NOTE).intern();
  else if (!isSet(Setting.Debug)) return;
  start(Spv.Name, id).addText(name).appendTo(debugNames);
}

export function nameStruct(id: Id, struct: Type): void {
  if (!isSet(Setting.Debug)) return;
  if (structNameOf(struct) !== NO_NAME) start(Spv.Name, id).addText(structNameOf(struct)).appendTo(debugNames);
  for (let i = 0; i < countOf(struct); i++) {
    const name = memberName(struct, i);
    if (name !== NO_NAME) start(Spv.MemberName, id, i).addText(name).appendTo(debugNames);
  }
}

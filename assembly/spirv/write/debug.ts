// The source's names and lines, which `Setting.Debug` asks for.

import { attributeOf, attributesOf, hasAttribute, NO_ATTRIBUTES } from '../../ir/attributes';
import { is, NONE, Node, nameOf, next, spanOf } from '../../ir/nodes';
import { countOf, memberName, structNameOf } from '../../ir/type-table';
import { Attribute, Sampling } from '../../shared/attributes';
import { Trait } from '../../shared/ops';
import { Setting } from '../../shared/settings';
import { Spv } from '../../shared/spirv-grammar';
import { SpirvRequest } from '../../shared/spirv-request';
import { BY_NAME_NOTE, EITHER_VERTEX_NOTE } from '../../shared/spirv-tables';
import { Type } from '../../shared/types';
import { List } from '../../support/list';
import { draft, NO_NAME } from '../../support/names';
import { isSet } from '../../support/settings';
import { SideTable } from '../../support/side-table';
import { debugNames, Id, NO_ID, newId, perform, sourceFiles, start } from './sections';

/** The words of shared/spirv-request.ts. */
export const request = new List();
/** By node, where its line and column are in the request. */
const places = new SideTable();
let file: Id = NO_ID;
let lastLine = 0;

/** Gives the host a blank request to fill in. */
export function requestSpirv(): List {
  request.clear();
  places.clear();
  while (request.length < SpirvRequest.Places) request.push(0);
  if (!isSet(Setting.Debug)) return request;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (spanOf(node) === 0) continue;
    places[node] = request.length;
    request.push(spanOf(node));
    request.push(0);
  }
  return request;
}

export function declareSourceFile(): void {
  if (isSet(Setting.Debug))
    file = start(Spv.String).addText(request[SpirvRequest.FileName]).appendTo(sourceFiles, NO_ID, newId());
}

/** An `OpLine` holds until the next one, or to the end of its block. */
export function noteLine(node: Node): void {
  const place = places[node];
  if (place === 0) return;
  const line = request[place];
  if (line !== lastLine && line > 0) perform(Spv.Line, file, line, request[place + 1]);
  lastLine = line;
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

// From the word stream to linked nodes. A second stream, the other half of a linked program, goes after the first.

import { has, Op, Trait } from '../shared/ops';
import { Field, Header, MemberField, Packing, TypeField } from '../shared/stream';
import { Kind, Type } from '../shared/types';
import { Bytes } from '../support/bytes';
import { List } from '../support/list';
import { internName, resetNames, useVocabulary } from '../support/names';
import { Attributes, attributeWords, NO_ATTRIBUTES, resetAttributes, SET_WORDS } from './attributes';
import { registerConstant, resetConstants } from './constants';
import { linkMarker, linkPhi, markerOfPhi } from './control-flow';
import { insertBefore } from './edit';
import { forgetMeasures } from './layout';
import {
  create,
  is,
  NONE,
  Node,
  next,
  nodeLimit,
  opOf,
  previous,
  resetNodes,
  setFlags,
  setImmediate,
  setName,
  setOperand,
  setSpan,
} from './nodes';
import { resolveJumps } from './resolve-jumps';
import { forgetScalars } from './scalar-sets';
import { internType, Member, resetTypes, structWithOffsets } from './type-table';

const openArms = new List();

// What the stream's own numbers stand for in the module.
const names = new List();
const types = new List();
const nodes = new List();
let firstSet = 0;

let loaded = 0;

/** How many streams the module was loaded from. */
export function sourceCount(): i32 {
  return loaded;
}

export function resetModule(): void {
  loaded = 0;
  resetNames();
  resetNodes();
  resetConstants();
  resetTypes();
  forgetMeasures();
  forgetScalars();
  resetAttributes();
}

export function loadModule(stream: List, text: Bytes): void {
  // Names are numbered alike whatever was compiled before.
  if (loaded++ === 0 && next(NONE) === NONE) useVocabulary('');
  loadNames(text);
  const typesAt = Header.Size + stream[Header.AttributeWords];
  const nodesAt = typesAt + stream[Header.TypeWords];
  // The stream's first set is the empty one, which the module has.
  firstSet = attributeWords.length / SET_WORDS - 1;
  attributeWords.append(stream, Header.Size + SET_WORDS, typesAt);
  loadTypes(stream, typesAt, nodesAt);
  loadNodes(stream, nodesAt);
  resolveJumps();
}

function loadNames(text: Bytes): void {
  names.clear();
  for (let start = 0, end = 0; end < text.length; end++) {
    if (text[end] !== 0) continue;
    names.push(internName(text.data + start, end - start));
    start = end + 1;
  }
}

function typeFor(type: Type): Type {
  return type < Type.FirstInTable ? type : types[type - Type.FirstInTable];
}

function setFor(set: Attributes): Attributes {
  return set === NO_ATTRIBUTES ? set : firstSet + set;
}

function loadTypes(stream: List, at: i32, end: i32): void {
  types.clear();
  while (at < end) {
    const kind: Kind = stream[at + TypeField.Kind];
    const element = stream[at + TypeField.Element];
    const count = stream[at + TypeField.Count];
    const layout = stream[at + TypeField.Layout];
    let detail = stream[at + TypeField.Detail];
    at += TypeField.Size;
    if (kind === Kind.Struct) {
      types.push(structWithOffsets(names[element], loadMembers(stream, at, count), layout, detail));
      at += count * MemberField.Size;
    } else {
      // The stream's nodes are about to get the next IDs, in order.
      if (kind === Kind.Array && detail !== NONE) detail += nodeLimit() - 1;
      types.push(internType(kind, typeFor(element), count, layout, detail));
    }
  }
}

function loadMembers(stream: List, at: i32, count: i32): Member[] {
  const members = new Array<Member>(count);
  for (let i = 0; i < count; i++, at += MemberField.Size) {
    const name = names[stream[at + MemberField.Name]];
    const attributes = setFor(stream[at + MemberField.Attributes]);
    members[i] = new Member(name, typeFor(stream[at + MemberField.Type]), attributes, stream[at + MemberField.Offset]);
  }
  return members;
}

function loadNodes(stream: List, at: i32): void {
  nodes.clear();
  nodes.push(NONE);
  openArms.clear();
  // Globals may stand inside a function in the stream; they go before it.
  let fn = NONE;
  while (at < stream.length) {
    const op: Op = stream[at + Field.Head] & Packing.OpMask;
    const count = stream[at + Field.Head] >>> Packing.OpBits;
    const node = create(op, typeFor(stream[at + Field.Type]), count);
    const immediate = stream[at + Field.Immediate];
    setFlags(node, stream[at + Field.Flags]);
    setImmediate(node, has(op, Trait.Declaration) ? setFor(immediate) : immediate);
    setName(node, names[stream[at + Field.Name]]);
    setSpan(node, stream[at + Field.Span]);
    for (let i = 0; i < count; i++) setOperand(node, i, nodes[stream[at + Field.Operands + i]]);
    at += Field.Operands + count;

    if (has(op, Trait.Constant)) nodes.push(registerConstant(node));
    else nodes.push(insertBefore(node, op === Op.Global && openArms.length > 0 ? fn : NONE));
    if (op === Op.Function) fn = node;
    if (op === Op.Phi) linkLoadedPhi(node);
    if (has(op, Trait.Marker)) linkLoadedMarker(node);
  }
}

function linkLoadedMarker(marker: Node): void {
  linkMarker(marker, is(marker, Trait.Opens) ? NONE : openArms.pop());
  if (opOf(marker) !== Op.End) openArms.push(marker);
}

/** A misplaced phi stays unlinked, for the verifier to report. */
function linkLoadedPhi(phi: Node): void {
  const before = previous(phi);
  const marker = opOf(before) === Op.Phi ? markerOfPhi(before) : before;
  if (is(marker, Trait.Marker) && opOf(marker) !== Op.Function) linkPhi(phi, marker);
}

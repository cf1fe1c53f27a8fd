// Reads attributes and directives: which may stand where, and what their arguments may be (WGSL, "Attributes").

import {
  ATTRIBUTES,
  AttributeName,
  BUILTIN_VALUES,
  DEPTH_MODES,
  EXTENSIONS,
  Extension,
  FLAT_SAMPLINGS,
  INTERPOLATIONS,
  LANGUAGE_FEATURES,
  SMOOTH_SAMPLINGS,
  Word,
} from '../../../../build/generated/wgsl-vocabulary';
import { Attributes, hasAttribute, NO_ATTRIBUTES, putAttribute, withAttribute } from '../../../ir/attributes';
import { immediateOf, NONE } from '../../../ir/nodes';
import { Attribute, Interpolation, Sampling } from '../../../shared/attributes';
import { MAX_TYPE_BYTES } from '../../../shared/limits';
import { ItemField } from '../../../shared/wgsl-request';
import { Syntax } from '../../../shared/wgsl-syntax';
import { Token } from '../../../shared/wgsl-tokens';
import { abandon } from '../../../support/reporter';
import { complain, Message, reject } from '../errors';
import { items } from '../parse';
import { attributeLists, data, first, kinds, Node, next, third, values } from '../tree';
import { addWords } from '../vocabulary';
import { checkExpression } from './expressions';
import { Phase } from './facts';
import { applyFilter, chooseWord } from './filters';
import { enable, newVisit, requireExtension } from './module';
import { argumentsOf, asInteger } from './operands';

/** A place where attributes stand. A message names each by its number. */
export const enum Site {
  Resource,
  Override,
  Member,
  Function,
  StageValue,
  PlainValue,
  Statement,
  Other,
}

const OF_STAGE_VALUES = (1 << Site.Member) | (1 << Site.StageValue);

/** By `AttributeName`, a bit for each site where it may stand. */
const SITES: i32[] = [
  1 << Site.Resource, // group
  1 << Site.Resource, // binding
  1 << Site.Override, // id
  1 << Site.Member, // align
  1 << Site.Member, // size
  1 << Site.Member, // blend_src
  OF_STAGE_VALUES, // location
  OF_STAGE_VALUES, // builtin
  OF_STAGE_VALUES, // interpolate
  OF_STAGE_VALUES, // invariant
  1 << Site.Function, // vertex
  1 << Site.Function, // fragment
  1 << Site.Function, // compute
  1 << Site.Function, // workgroup_size
  1 << Site.Function, // subgroup_size
  1 << Site.Function, // must_use
  (1 << Site.Function) | (1 << Site.Statement), // diagnostic
];

/** By `AttributeName`, for those that take one integer. */
const NUMBERS: Attribute[] = [
  Attribute.Group,
  Attribute.Binding,
  Attribute.Id,
  Attribute.Align,
  Attribute.Size,
  Attribute.BlendSource,
  Attribute.Location,
];

const MAX_ID = 65535;

export function findAttribute(owner: Node, which: AttributeName): Node {
  let node = attributeLists[owner];
  while (node !== NONE && third[node] !== which) node = next[node];
  return node;
}

export function rejectAttribute(
  owner: Node,
  which: AttributeName,
  message: Message,
  a: i32 = 0,
  b: i32 = 0,
  c: i32 = 0,
): void {
  reject(findAttribute(owner, which), message, a, b, c);
}

/** The set that is being read. */
let set = NO_ATTRIBUTES;

function note(which: Attribute, value: i32): void {
  if (set === NO_ATTRIBUTES) set = withAttribute(set, which, value);
  else putAttribute(set, which, value);
}

/** Leaves filters to `applyFilters`, and an entry point's sizes to its own check. */
export function readAttributes(head: Node, site: Site): Attributes {
  set = NO_ATTRIBUTES;
  for (let node = head, seen = 0; node !== NONE; node = next[node]) {
    const which = third[node];
    if (which < 0) {
      complain(node, Message.UnknownAttribute, data[node]);
      addWords(ATTRIBUTES);
      abandon();
    }
    if (!(SITES[which] & (1 << site))) reject(node, Message.MisplacedAttribute, node, site);
    if (seen & (1 << which)) reject(node, Message.RepeatedAttribute, node);
    if (which !== AttributeName.Diagnostic) seen |= 1 << which;
    readAttribute(node, which);
  }
  return set;
}

function readAttribute(node: Node, which: AttributeName): void {
  if (which <= AttributeName.Location) note(NUMBERS[which], integerArgument(node, which));
  else if (which === AttributeName.Builtin) readBuiltin(argumentsOf(node, 1, 2));
  else if (which === AttributeName.Interpolate) readInterpolation(argumentsOf(node, 1, 2));
  else if (which === AttributeName.Invariant) note(Attribute.Invariant, 1);
  else if (which <= AttributeName.Compute) {
    if (hasAttribute(set, Attribute.Stage)) reject(node, Message.SecondStage);
    note(Attribute.Stage, which - AttributeName.Vertex);
  }
}

function integerArgument(attribute: Node, which: AttributeName): i32 {
  if (which === AttributeName.BlendSrc) requireExtension(attribute, Extension.DualSourceBlending);
  const node = checkExpression(argumentsOf(attribute, 1, 1));
  const what = Message.GroupArgument + which;
  const value = asInteger(node, Phase.Const, what);
  const isBytes = which === AttributeName.Align || which === AttributeName.Size;
  const high = which === AttributeName.Id ? MAX_ID : i32(which === AttributeName.BlendSrc);
  if (value < i32(isBytes)) reject(node, Message.ArgumentTooLow, what, i32(isBytes));
  if (high > 0 && value > high) reject(node, Message.ArgumentTooHigh, what, high);
  const bits = immediateOf(values[node]);
  if (which === AttributeName.Align && popcnt(bits) !== 1) reject(attribute, Message.OddAlignment);
  // Any more bytes make a type too large all the same.
  return isBytes ? <i32>min<u32>(bits, MAX_TYPE_BYTES) : bits;
}

function readBuiltin(word: Node): void {
  note(Attribute.Builtin, chooseWord(word, BUILTIN_VALUES, Message.ABuiltinValue));
  const mode = next[word];
  if (mode === NONE) return;
  if (data[word] !== Word.FragDepth) reject(mode, Message.StrayMode);
  note(Attribute.DepthMode, chooseWord(mode, DEPTH_MODES, Message.ADepthMode));
}

function readInterpolation(word: Node): void {
  const type = chooseWord(word, INTERPOLATIONS, Message.AnInterpolation);
  note(Attribute.Interpolation, type);
  if (next[word] === NONE) return;
  const isFlat = type === Interpolation.Flat;
  const sampling = chooseWord(
    next[word],
    isFlat ? FLAT_SAMPLINGS : SMOOTH_SAMPLINGS,
    Message.APerspectiveSampling + type,
  );
  note(Attribute.Sampling, (isFlat ? Sampling.First : Sampling.Center) + sampling);
}

/** Checks the directives that start with one keyword. */
export function checkDirectives(keyword: Token): void {
  const group = newVisit();
  for (let at = 0; at < items.length && kinds[items[at]] === Syntax.Directive; at += ItemField.Size) {
    const directive = items[at];
    if (data[directive] !== keyword) continue;
    if (keyword === Token.Diagnostic) applyFilter(directive, group);
    else for (let word = first[directive]; word !== NONE; word = next[word]) checkRequest(word, keyword);
  }
}

function checkRequest(word: Node, keyword: Token): void {
  if (keyword === Token.Enable) {
    enable(chooseWord(word, EXTENSIONS, Message.AnExtension, Message.UnknownExtension));
    if (data[word] === Word.SubgroupSizeControl) enable(Extension.Subgroups);
  } else if (data[word] === Word.BufferView) reject(word, Message.BufferView);
  else chooseWord(word, LANGUAGE_FEATURES, Message.ALanguageFeature, Message.UnknownExtension);
}

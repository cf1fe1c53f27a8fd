// Reads the words before a type. What may stand where is for the declarations to say. GLSL 4.60, sections 4.3 to 4.11.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Item, Word } from '../../../../build/generated/glsl-words';
import { Attributes, withAttribute } from '../../../ir/attributes';
import { immediateOf } from '../../../ir/nodes';
import { Attribute, Interpolation, Sampling } from '../../../shared/attributes';
import { GlslQuery } from '../../../shared/glsl-reading';
import { Role } from '../../../shared/glsl-words';
import { byteOfName, draft, lengthOfName, Name } from '../../../support/names';
import { abandon } from '../../../support/reporter';
import { askHost, isEs, isWebGl, knowsVulkan, makeExact } from '../dialect';
import { LOWER_CASE } from '../literals';
import { nameAt, Token } from '../tokens';
import { codeOfWord, detailOfWord, roleOf } from '../words';
import {
  accept,
  advance,
  complain,
  complainOfTypo,
  expect,
  focusBetween,
  focusOn,
  here,
  hints,
  needExtension,
  peek,
  peekSecond,
  reject,
  unexpected,
} from './cursor';
import { NO_STEP, Precision, Step, stepValue } from './tape';
import { constantInteger } from './values';

// biome-ignore-start lint/style/useLiteralEnumMembers: the bits follow the order of glsl-words.table
/** Sets of qualifiers have a bit for each, from `Word.Invariant` on. */
export const enum Qualifier {
  None = 0,
  Invariant = 1,
  Const = 1 << (Word.Const - Word.Invariant),
  In = 1 << (Word.In - Word.Invariant),
  Directions = (2 << (Word.Inout - Word.Invariant)) - In,
  Interpolations = (2 << (Word.Sample - Word.Invariant)) - (1 << (Word.Smooth - Word.Invariant)),
  Coherent = 1 << (Word.Coherent - Word.Invariant),
  Volatile = 1 << (Word.Volatile - Word.Invariant),
  Restrict = 1 << (Word.Restrict - Word.Invariant),
  Memory = Const - Coherent,

  /** `precise`, `layout` and the precisions. */
  Anywhere = (3 << (Word.Precise - Word.Invariant)) | (7 << (Word.Lowp - Word.Invariant)),
}

/** Sets of layout items have a bit for each. */
export const enum Items {
  None = 0,
  Location = 1 << Item.Location,
  Binding = (1 << Item.Set) | (1 << Item.Binding),
  Matrices = 1 << Item.Order,
  Arrangement = (1 << Item.Packing) | Matrices,
  Format = 1 << Item.Format,
  Reference = (1 << Item.BufferReference) | (1 << Item.BufferReferenceAlign),
  WorkgroupSize = (2 << Item.LocalSizeZId) - (1 << Item.LocalSizeX),
}

// biome-ignore-end lint/style/useLiteralEnumMembers: as above

export class Qualifiers {
  words: Qualifier = Qualifier.None;
  /** `attribute`, `varying`, `uniform`, `buffer`, `shared`, `in`, `out`, `inout`, or else `End`. */
  storage: Word = Word.End;
  precision: Precision = Precision.None;
  mayDiverge: bool = false;
  items: Items = Items.None;
  /** For each item that is there, its value and its token. */
  itemFacts: i32[] = changetype<i32[]>(0);
  first: Token = 0;
  last: Token = 0;

  has(word: Word): bool {
    return (this.words & bitFor(word)) !== 0;
  }

  /** An item without a number has 0, or its place among its choices. */
  item(item: Item, fallback: i32 = -1): i32 {
    return this.items & (1 << item) ? this.itemFacts[2 * item] : fallback;
  }

  /** Refuses all but these words and layout items. `what` is a phrase. */
  allow(what: Message, words: Qualifier, items: Items = Items.None): void {
    const strayWords = this.words & ~words & ~Qualifier.Anywhere;
    let strayItems = this.items & ~items;
    if (!(strayWords | strayItems)) return;
    let token = this.last;
    for (; strayItems !== 0; strayItems &= strayItems - 1) token = min(token, this.itemFacts[2 * ctz(strayItems) + 1]);
    focusBetween(this.first, this.last);
    complain(Message.CannotHave, what, strayWords ? Word.Invariant + 31 - clz(strayWords) : nameAt(token));
  }

  /** Adds what they say about an input or output. */
  stageAttributes(set: Attributes): Attributes {
    if (this.items & Items.Location) set = withAttribute(set, Attribute.Location, this.item(Item.Location));
    if (this.has(Word.Flat)) set = withAttribute(set, Attribute.Interpolation, Interpolation.Flat);
    if (this.has(Word.Noperspective)) set = withAttribute(set, Attribute.Interpolation, Interpolation.Linear);
    if (this.has(Word.Centroid)) set = withAttribute(set, Attribute.Sampling, Sampling.Centroid);
    if (this.has(Word.Sample)) set = withAttribute(set, Attribute.Sampling, Sampling.Sample);
    return this.has(Word.Invariant) ? withAttribute(set, Attribute.Invariant) : set;
  }
}

export let noQualifiers = changetype<Qualifiers>(0);
/** The grammar of expressions holds that of types, and so it is handed in. */
export let parseConstant: () => Step = () => NO_STEP;

export function resetQualifiers(parseExpression: () => Step): void {
  noQualifiers = new Qualifiers();
  parseConstant = parseExpression;
}

/** `what` is a phrase, which may take a name. */
export function parseInteger(what: Message, name: Name = 0): i32 {
  return constantInteger(parseConstant(), what, name);
}

export function isQualifier(kind: Word): bool {
  return (
    (kind >= Word.Invariant && kind <= Word.Highp) || (kind === Word.NonuniformEXT && peekSecond() !== Word.LeftParen)
  );
}

function bitFor(word: Word): Qualifier {
  return 1 << (word - Word.Invariant);
}

/** Qualifiers of one kind have one rank, and GLSL ES 1.00 and 3.00 want them in order. */
function rankOf(word: Word): Word {
  if (word >= Word.Attribute) return word >= Word.Lowp ? Word.Lowp : Word.Attribute;
  return word >= Word.Smooth && word <= Word.Noperspective ? Word.Smooth : word;
}

export function parseQualifiers(): Qualifiers {
  if (!isQualifier(peek)) return noQualifiers;
  const qualifiers = new Qualifiers();
  qualifiers.first = here;
  for (let ranks = 0; isQualifier(peek); ) {
    if (accept(Word.NonuniformEXT)) {
      qualifiers.mayDiverge = true;
      continue;
    }
    const word = peek;
    const rank = bitFor(rankOf(word));
    focusOn(advance());
    if (ranks & rank && (word !== Word.Layout || isWebGl())) complain(Message.RepeatedQualifier, word);
    else if (isWebGl() && ranks > rank && !(word === Word.Layout && ranks < bitFor(Word.Centroid)))
      complain(Message.LateQualifier, word);
    ranks |= rank;
    qualifiers.words |= bitFor(word);
    if (word >= Word.Lowp) qualifiers.precision = Precision.Low + word - Word.Lowp;
    else if (word >= Word.Attribute) qualifiers.storage = word;
    else if (word === Word.Layout) parseLayout(qualifiers);
    else if (word === Word.Precise) makeExact();
  }
  qualifiers.last = here - 1;
  return qualifiers;
}

function parseLayout(qualifiers: Qualifiers): void {
  if (qualifiers.items === Items.None) qualifiers.itemFacts = new Array<i32>(2 * Item.Count);
  expect(Word.LeftParen);
  do {
    const token = expect(peek === Word.Shared ? peek : Word.Name);
    const name = isEs ? nameAt(token) : inLowerCase(nameAt(token));
    focusOn(token);
    if (roleOf(name) !== Role.Layout || (isWebGl() && (name === Word.Std430 || name === Word.Scalar)))
      rejectUnknownItem(name);
    if (name === Word.Scalar) needExtension(Word.GlExtScalarBlockLayout, Message.Quoted, name);
    if (name === Word.BufferReference && !knowsVulkan()) reject(Message.UnsupportedLayout, name);
    const item: Item = codeOfWord(name);
    qualifiers.itemFacts[2 * item] = item < Item.PushConstant ? parseItemNumber(name) : detailOfWord(name);
    qualifiers.itemFacts[2 * item + 1] = token;
    qualifiers.items |= 1 << item;
  } while (accept(Word.Comma));
  expect(Word.RightParen);
}

function inLowerCase(name: Name): Name {
  const lower = draft();
  for (let i = 0; i < lengthOfName(name); i++) {
    const code = byteOfName(name, i);
    lower.bytes.push(code === '_'.charCodeAt(0) ? code : code | LOWER_CASE);
  }
  return lower.intern();
}

function rejectUnknownItem(name: Name): void {
  if (!isWebGl() && askHost(GlslQuery.IsUnsupportedLayout, name)) reject(Message.UnsupportedLayout, name);
  for (let word = Word.Location; word < Word.PushConstant; word++) hints.push(word);
  complainOfTypo(Message.NoLayout, name);
  abandon();
}

function parseItemNumber(name: Name): i32 {
  expect(Word.Assign);
  if (isWebGl() && !(peek === Word.Number && peekSecond() >= Word.RightParen)) unexpected(Message.ANumberAlone);
  const step = parseConstant();
  const value = constantInteger(step, Message.Quoted, name);
  // The value of a larger `uint` has stopped at the largest `int`, which would be another binding or location.
  if (immediateOf(stepValue(step)) < 0) reject(Message.ItemOutOfRange, name, i32(value > 0));
  return value;
}

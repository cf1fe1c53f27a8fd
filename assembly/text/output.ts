// Text under construction, as a list of pieces. A piece is a `Name`, and may be compared and replaced until
// `finishText` joins them all as bytes. Readable text starts each line with its line break; compact text has none.

import { Node, spanOf } from '../ir/nodes';
import { Setting } from '../shared/settings';
import { wouldFuse } from '../shared/tokens';
import { Bytes } from '../support/bytes';
import { List } from '../support/list';
import { addressOfName, byteOfName, draft, lengthOfName, Name, NO_NAME } from '../support/names';
import { isSet } from '../support/settings';
import { SideTable } from '../support/side-table';
import { countMention, Identifier, mentioned } from './identifiers';
import { lastByteOf, literal, literalWithoutSpaces } from './literals';

export const pieces = new List();
/** For each of `mentioned`, the piece that stands for it. */
export const mentionPieces = new List();
/** By piece, the span of the source that starts there. Kept only for a source map. */
export const pieceSpans = new SideTable();
/** The piece at which each section starts. */
export const sectionStarts = new List();

/** By name: the language's own words that the text relies on. */
const reliedOn = new SideTable();
/** The pieces that `putGap` made. */
const gaps = new List();
/** By depth, a line break with its indentation. */
const lineStarts = new List();
let depth = 0;
/** How many of the first sections go above the others. */
let raisedSections = 0;
const finished = new Bytes();

export function resetOutput(): void {
  pieces.clear();
  mentionPieces.clear();
  pieceSpans.clear();
  sectionStarts.clear();
  sectionStarts.push(0);
  reliedOn.clear();
  gaps.clear();
  lineStarts.clear();
  depth = raisedSections = 0;
}

export function isCompact(): bool {
  return isSet(Setting.Minify);
}

/** Returns the piece, for a caller that may want to replace it. */
export function putName(text: Name): i32 {
  pieces.push(text);
  return pieces.length - 1;
}

export function put(ascii: string): i32 {
  return putName(literal(ascii));
}

/** Text whose spaces are all for the eye. */
export function putSpaced(ascii: string): i32 {
  return putName(isCompact() ? literalWithoutSpaces(ascii) : literal(ascii));
}

export function putNumber(value: u32): void {
  putName(draft().number(value).intern());
}

/** A space that compact text keeps only if the tokens on either side need it. */
export function putGap(): void {
  const gap = put(' ');
  if (isCompact()) gaps.push(gap);
}

export function putKeyword(keyword: string): void {
  put(keyword);
  putGap();
}

/** One of the language's own names, which no declaration may then hide. */
export function putPredeclared(name: Name): void {
  relyOn(name);
  putName(name);
}

export function relyOn(predeclared: Name): void {
  reliedOn[predeclared] = 1;
}

export function isReliedOn(name: Name): bool {
  return reliedOn[name] !== 0;
}

/** `unnamed` is what stands here if the identifier never gets a name. */
export function mention(identifier: Identifier, unnamed: Name = NO_NAME): void {
  countMention(identifier);
  mentionPieces.push(putName(unnamed));
}

/** What follows comes from this node. Where several begin together, the last one counts. */
export function noteOrigin(node: Node): void {
  noteSpan(spanOf(node));
}

export function noteSpan(span: i32): void {
  if (span !== 0 && isSet(Setting.SourceMap)) pieceSpans[pieces.length] = span;
}

export function startLine(): void {
  if (isCompact()) return;
  if (lineStarts.length === 0) lineStarts.push(literal('\n'));
  while (lineStarts.length <= depth) lineStarts.push(draft().name(lineStarts.top()).text('  ').intern());
  putName(lineStarts[depth]);
}

export function indent(): void {
  depth++;
}

export function outdent(): void {
  depth--;
}

/** Returns the piece, which `closeBraces` takes. */
export function openBraces(): i32 {
  indent();
  return putSpaced(' {');
}

export function closeBraces(opening: i32): void {
  outdent();
  if (pieces.length > opening + 1) startLine();
  put('}');
}

/** Starts text that goes before all that is written so far: a writer learns what to declare by writing what uses it. */
export function beginSection(): void {
  sectionStarts.push(pieces.length);
}

/** An empty line parts it from the next. */
export function endSection(): void {
  if (pieces.length > sectionStarts.top()) startLine();
}

/** Puts the sections so far above those that are still to come, but for the last. */
export function raiseSections(): void {
  raisedSections = sectionStarts.length;
}

/** The section that has so many others below it in the finished text. */
export function sectionAbove(count: i32): i32 {
  const last = sectionStarts.length - 1;
  return count === last ? last : (count + raisedSections) % last;
}

/** The piece after a section's last. */
export function endOfSection(section: i32): i32 {
  return section + 1 < sectionStarts.length ? sectionStarts[section + 1] : pieces.length;
}

/** The text, once the identifiers have their names. */
export function finishText(): Bytes {
  for (let i = 0; i < mentioned.length; i++) {
    const name = mentioned[i].name;
    if (name !== NO_NAME) pieces[mentionPieces[i]] = name;
  }
  for (let i = 0; i < gaps.length; i++) {
    const gap = gaps[i];
    if (!wouldFuse(lastByteOf(pieces[gap - 1]), byteOfName(pieces[gap + 1], 0))) pieces[gap] = NO_NAME;
  }
  finished.clear();
  for (let below = sectionStarts.length - 1; below >= 0; below--) {
    const section = sectionAbove(below);
    const start = sectionStarts[section];
    const end = endOfSection(section);
    // The first line needs no line break.
    if (finished.length === 0 && start < end && !isCompact()) pieces[start] = NO_NAME;
    for (let piece = start; piece < end; piece++) appendPiece(pieces[piece]);
  }
  return finished;
}

/** Most pieces are a few bytes, for which a loop is quicker than `memory.copy`. */
function appendPiece(text: Name): void {
  const length = lengthOfName(text);
  const from = addressOfName(text);
  const to = finished.extend(length);
  for (let i = 0; i < length; i++) store<u8>(to + i, load<u8>(from + i));
}

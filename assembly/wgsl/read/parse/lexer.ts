// Splits the source into tokens, and in the same sweep tells template brackets from comparisons (WGSL, "Template
// Lists"). It reads raw bytes, and stops at the zero after the source.

import { Word } from '../../../../build/generated/wgsl-vocabulary';
import { MAX_SOURCE_LENGTH, MAX_TOKENS } from '../../../shared/limits';
import { Unit } from '../../../shared/reading';
import { WgslQuery } from '../../../shared/wgsl-request';
import { PUNCTUATION, Token } from '../../../shared/wgsl-tokens';
import { Bytes } from '../../../support/bytes';
import { ask } from '../../../support/host';
import { List } from '../../../support/list';
import { internName, Name } from '../../../support/names';
import { giveUp } from '../../../support/reporter';
import { source } from '../../../support/source';
import { Message } from '../errors';
import { Char, LOWER_CASE } from './characters';
import { endOfNumber } from './numbers';

/** How many values a byte of the source may have. */
const CODES: i32 = Unit.ByteOrderMark + 1;

/** A token where it stands in the source. They lie in order, and the last is `Token.End`. */
@unmanaged
export class Lexeme {
  kind!: Token;
  start!: i32;
  end!: i32;
  /** Of a word. */
  name!: Name;

  @inline
  get following(): Lexeme {
    return changetype<Lexeme>(changetype<usize>(this) + offsetof<Lexeme>());
  }

  @inline
  get preceding(): Lexeme {
    return changetype<Lexeme>(changetype<usize>(this) - offsetof<Lexeme>());
  }
}

const lexemes = new Bytes();

export function firstLexeme(): Lexeme {
  return changetype<Lexeme>(lexemes.data);
}

/** By punctuation token and character, the longer token that they make. One character alone follows `Token.End`. */
const LONGER = memory.data(Token.Underscore * CODES);
/** By character. */
const IS_IN_WORD = memory.data(CODES);

function longer(token: Token, code: i32): Token {
  return load<u8>(LONGER + token * CODES + code);
}

function fillTables(): void {
  for (let code = 0; code < Unit.Other; code++) {
    const isLetter = <u32>((code | LOWER_CASE) - Char.A) < 26;
    store<bool>(IS_IN_WORD + code, isLetter || code === Char.Underscore || <u32>(code - Char.Zero) < 10);
  }
  // A token can be entered once its prefixes are, and the longest has two.
  for (let round = 0; round < 3; round++) {
    for (let at = 0, prefix = Token.End, token = Token.Star, isKnown = true; at < PUNCTUATION.length; at++) {
      const entry: usize = LONGER + prefix * CODES + PUNCTUATION.charCodeAt(at);
      if (PUNCTUATION.charCodeAt(at + 1) !== Char.Space) {
        prefix = load<u8>(entry);
        isKnown = isKnown && prefix !== Token.End;
        continue;
      }
      if (isKnown) store<u8>(entry, token);
      prefix = Token.End;
      isKnown = true;
      token++;
      at++;
    }
  }
}

/** Gives the number of tokens. */
export function tokenize(): i32 {
  const text = source.data;
  const length = source.length - 1;
  if (length > MAX_SOURCE_LENGTH) giveUp(Message.LongSource, 0, 0);
  if (longer(Token.End, Char.Star) === Token.End) fillTables();
  lexemes.clear();
  let lexeme = changetype<Lexeme>(lexemes.extend((min(length, MAX_TOKENS) + 1) * <i32>offsetof<Lexeme>()));
  let count = 0;
  let previous = Token.End;
  candidates.clear();
  let at = text + usize(load<u8>(text) === Unit.ByteOrderMark);
  while (true) {
    let code = <i32>load<u8>(at);
    while (code === Char.Space || <u32>(code - Char.Tab) <= <u32>(Char.CarriageReturn - Char.Tab))
      code = load<u8>(++at);
    const start = at;
    let kind: Token = load<u8>(LONGER + code);
    if (<u32>((code === Char.Dot ? load<u8>(at + 1) : code) - Char.Zero) < 10) {
      kind = Token.Number;
      at = endOfNumber(at);
    } else if (kind === Token.End) {
      if (code === 0) break;
      if (code === Unit.LineBreak || code === Unit.Mark) {
        at++;
        continue;
      }
      while (load<bool>(IS_IN_WORD + code)) code = load<u8>(++at);
      let name: Name;
      if (code < Unit.Other && at > start) name = internName(start, <i32>(at - start));
      else if (isDefined(EDITOR) && ask(WgslQuery.EndOfName, <i32>(start - text), 0, 0) < 0) {
        // A line for some preprocessor is passed over whole.
        at = code === '#'.charCodeAt(0) ? endOfLine(at) : start + 1;
        continue;
      } else {
        at = text + endOfWideName(<i32>(start - text));
        name = <Name>ask(WgslQuery.Name, <i32>(start - text), <i32>(at - text), 0);
      }
      lexeme.name = name;
      kind = name < Word.FirstReserved ? Token.Underscore - 1 + name : Token.Identifier;
    } else if (code === Char.Greater && closesTemplate()) {
      kind = Token.TemplateEnd;
      at++;
    } else {
      for (let more: Token = kind; more !== Token.End; more = load<u8>(LONGER + kind * CODES + code)) {
        kind = more;
        code = load<u8>(++at);
      }
      if (kind === Token.Slash && (code === Char.Slash || code === Char.Star)) {
        at = code === Char.Slash ? endOfLine(at) : endOfComment(start);
        continue;
      }
      if (kind === Token.Less && (previous === Token.Identifier || previous === Token.Var)) addCandidate(lexeme);
      else if (candidates.length > 0) pruneCandidates(kind);
    }
    lexeme.kind = previous = kind;
    lexeme.start = <i32>(start - text);
    lexeme.end = <i32>(at - text);
    if (++count > MAX_TOKENS) refuseText(Message.ManyTokens, lexeme.start, lexeme.end);
    lexeme = lexeme.following;
  }
  if (at < text + length) refuseNull();
  lexeme.kind = Token.End;
  lexeme.start = lexeme.end = length;
  return count;
}

/** WGSL allows no null, not even in a comment. */
function refuseNull(): void {
  let at = 0;
  while (source[at] !== 0) at++;
  if (at < source.length - 1) giveUp(Message.InvalidCharacter, at, at + 1, at);
}

/** A null may be what cut the text short, so it is the first to blame. */
function refuseText(message: Message, start: i32, end: i32): void {
  refuseNull();
  giveUp(message, start, end, start);
}

/** The host knows which characters beyond ASCII a name may have. */
function endOfWideName(start: i32): i32 {
  const end = <i32>ask(WgslQuery.EndOfName, start, 0, 0);
  if (end < 0) refuseText(Message.InvalidCharacter, start, -end);
  return end;
}

function endOfLine(at: usize): usize {
  for (let code = <i32>load<u8>(at); code !== 0 && code !== Unit.LineBreak; code = load<u8>(++at))
    if (<u32>(code - Char.LineFeed) <= <u32>(Char.CarriageReturn - Char.LineFeed)) break;
  return at;
}

/** Block comments nest. */
function endOfComment(start: usize): usize {
  let at = start + 2;
  for (let depth = 1; depth > 0; ) {
    const code = <i32>load<u8>(at++);
    if (isDefined(EDITOR) && code === 0) return at - 1;
    if (code === 0) refuseText(Message.UnterminatedComment, <i32>(start - source.data), <i32>(start - source.data) + 2);
    if ((code === Char.Slash && load<u8>(at) === Char.Star) || (code === Char.Star && load<u8>(at) === Char.Slash)) {
      depth += code === Char.Slash ? 1 : -1;
      at++;
    }
  }
  return at;
}

/** Each `<` that may yet open a template list, and then how many brackets are open there. */
const candidates = new List();
/** It only matters relative to a candidate's. */
let bracketDepth = 0;

function addCandidate(less: Lexeme): void {
  candidates.push(changetype<i32>(less));
  candidates.push(bracketDepth);
}

/** Whether a `>` here ends a template list. */
function closesTemplate(): bool {
  if (candidates.length === 0 || candidates.top() !== bracketDepth) return false;
  candidates.length--;
  changetype<Lexeme>(candidates.pop()).kind = Token.TemplateStart;
  return true;
}

/** Drops the candidates whose lists this token cannot be in. */
function pruneCandidates(kind: Token): void {
  const closes = kind === Token.CloseParen || kind === Token.CloseBracket;
  const assigns = kind >= Token.StarEqual && kind <= Token.Equal;
  if (assigns || kind === Token.Semicolon || kind === Token.OpenBrace || kind === Token.Colon) candidates.clear();
  if (closes || kind === Token.AndAnd || kind === Token.OrOr)
    while (candidates.length > 0 && candidates.top() >= bracketDepth) candidates.length -= 2;
  bracketDepth += i32(kind === Token.OpenParen || kind === Token.OpenBracket) - i32(closes);
}

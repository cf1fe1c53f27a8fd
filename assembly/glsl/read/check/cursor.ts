// The parser's place among the tokens, and its errors. There is one pass that parses and checks, since GLSL declares each
// name before its use, and cannot be parsed without knowing which names are types.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Stage } from '../../../shared/attributes';
import { Edition, Role } from '../../../shared/glsl-words';
import { MAX_EXPRESSION_DEPTH } from '../../../shared/limits';
import { ReportKind } from '../../../shared/reading';
import { List } from '../../../support/list';
import { Name } from '../../../support/names';
import { abandon, addArgument, attempt, report, stop } from '../../../support/reporter';
import { edition, isEnabled, stage } from '../dialect';
import { kindAt, nameAt, Token, tokenAt } from '../tokens';
import { roleOf } from '../words';
import { resumption } from './recovery';

/** The next token, and its kind. */
export let here: Token = 0;
export let peek = Word.End;
/** The first and last token of what is being checked, which errors and steps take as their place. */
export let focusFirst: Token = 0;
export let focusLast: Token = 0;
let nesting = 0;

export function resetCursor(): void {
  focusFirst = focusLast = nesting = 0;
  seek(0);
}

export function seek(token: Token): void {
  here = token;
  peek = kindAt(token);
}

/** Gives the token that it passes. */
export function advance(): Token {
  peek = kindAt(here + 1);
  return here++;
}

export function accept(kind: Word): bool {
  if (peek !== kind) return false;
  advance();
  return true;
}

export function expect(kind: Word): Token {
  // For an editor, a closing token that is missing is taken as read.
  if (isDefined(EDITOR) && peek !== kind && isCloser(kind)) return here - 1;
  if (peek !== kind) unexpected(kind === Word.Name ? Message.AName : Message.Quoted, kind);
  return advance();
}

function isCloser(kind: Word): bool {
  return kind === Word.Semicolon || kind === Word.RightParen || kind === Word.RightBracket;
}

/** The kind of the token after the next. */
export function peekSecond(): Word {
  return kindAt(here + 1);
}

/** Passes the word in `(void)`. */
export function acceptVoid(): bool {
  return nameAt(here) === Word.Void && peekSecond() === Word.RightParen && accept(Word.TypeName);
}

export function focusBetween(first: Token, last: Token): void {
  focusFirst = first;
  focusLast = last;
}

export function focusOn(token: Token): void {
  focusBetween(token, token);
}

/** From this token to the last that was read. */
export function focusSince(token: Token): void {
  focusBetween(token, max(token, here - 1));
}

export function enterNested(): void {
  if (++nesting > MAX_EXPRESSION_DEPTH) exceedDepth(MAX_EXPRESSION_DEPTH);
}

export function leaveNested(): void {
  nesting--;
}

export function exceedDepth(limit: i32): void {
  focusOn(here);
  halt(Message.TooDeep, limit);
}

export function tell(kind: ReportKind, message: Message, a: i32 = 0, b: i32 = 0, c: i32 = 0): void {
  report(kind, message, tokenAt(focusFirst).start, tokenAt(focusLast).end, a, b, c);
}

/** Reports an error, and goes on. */
export function complain(message: Message, a: i32 = 0, b: i32 = 0, c: i32 = 0): void {
  tell(ReportKind.Error, message, a, b, c);
}

/** Reports an error, and abandons the statement. */
export function reject(message: Message, a: i32 = 0, b: i32 = 0, c: i32 = 0): i32 {
  complain(message, a, b, c);
  return abandon();
}

export function rejectToken(token: Token, message: Message, a: i32 = 0, b: i32 = 0): i32 {
  focusOn(token);
  return reject(message, a, b);
}

/** Reports an error, and gives up on the source. */
export function halt(message: Message, a: i32 = 0, b: i32 = 0, c: i32 = 0): i32 {
  complain(message, a, b, c);
  return stop();
}

/** Reports that a name is declared again. The message may hold a phrase. */
export function complainOfTwin(message: Message, name: Name, first: Token, phrase: Message = 0): void {
  complain(message, name, phrase);
  report(ReportKind.Related, Message.FirstDeclared, tokenAt(first).start, tokenAt(first).end);
}

/** The names that a misspelt one may have been meant as. Whoever gathers them then calls `complainOfTypo`. */
export const hints = new List();
/** The host searches no more. */
const MOST_HINTS = 2000;

export function hintWordsWith(role: Role): void {
  for (let word = 0; word < Word.Count; word++) if (roleOf(word) === role) hints.push(word);
}

export function complainOfTypo(message: Message, name: Name, other: i32 = 0): void {
  hints.length = min(hints.length, MOST_HINTS);
  complain(message, other, name, hints.length);
  for (let i = 0; i < hints.length; i++) addArgument(hints[i]);
  hints.clear();
}

/** `wanted` is a phrase, which may take a word. */
export function unexpected(wanted: Message, word: Word = 0): i32 {
  const name = nameAt(here);
  focusOn(here);
  if (isDefined(EDITOR) || peek === Word.Invalid) reject(Message.InvalidCharacter);
  if (peek === Word.Reserved) reject(Message.ReservedWord, name);
  if (peek === Word.Unsupported) reject(Message.UnsupportedName, name);
  return halt(Message.Syntax, wanted, word, name);
}

// In these three, `what` is a phrase, which may take a name.

export function needEdition(least: Edition, what: Message, name: Name = 0): void {
  if (edition < least) complain(Message.NeedsVersion, what, name, least - Edition.Es300);
}

export function needExtension(extension: Word, what: Message, name: Name = 0): void {
  if (!isEnabled(extension)) complain(Message.NeedsExtension, what, name, extension);
}

export function needStage(needed: Stage, name: Name): void {
  if (stage !== needed) complain(Message.OnlyForStage, name, needed);
}

/** What `parse` gives. If it is abandoned, -1, and parsing goes on at the `closer` that ends the construct. */
export function parseOrRecover(parse: (state: i32) => i32, state: i32, closer: Word): i32 {
  const start = here;
  const result = attempt(parse, state);
  if (result >= 0) return result;
  nesting = 0;
  if (isDefined(EDITOR)) {
    seek(resumption(start, here, closer));
    return result;
  }
  const failure = here;
  seek(start);
  for (let depth = 0; depth !== 0 || peek !== closer || here < failure; advance()) {
    if (peek === Word.LeftBrace || peek === Word.LeftParen) depth++;
    if (peek === Word.RightBrace || peek === Word.RightParen) depth--;
    const endsBody = peek === Word.RightBrace && depth === 0 && peekSecond() !== closer;
    if (peek === Word.End || depth < 0 || endsBody) abandon();
  }
  return result;
}

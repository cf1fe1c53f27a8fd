// The parser's place among the tokens, and the steps that every rule of the grammar takes.

import { Word } from '../../../../build/generated/wgsl-vocabulary';
import { NONE } from '../../../ir/nodes';
import { MAX_BLOCK_DEPTH, MAX_EXPRESSION_DEPTH } from '../../../shared/limits';
import { Syntax } from '../../../shared/wgsl-syntax';
import { Token } from '../../../shared/wgsl-tokens';
import { attempt, fail, giveUp } from '../../../support/reporter';
import { source } from '../../../support/source';
import { Message } from '../errors';
import { addNode, attributeLists, Node, next, third } from '../tree';
import { Char } from './characters';
import { firstLexeme, Lexeme } from './lexer';
import { closeScope, scopes } from './scopes';

/** The next token, and its kind. */
export let here = changetype<Lexeme>(0);
export let token: i32 = Token.End;

let expressionDepth = 0;
let blockDepth = 0;

export function resetCursor(): void {
  resumeAt(firstLexeme());
  blockDepth = 0;
}

function resumeAt(lexeme: Lexeme): void {
  here = lexeme;
  token = lexeme.kind;
  expressionDepth = 0;
}

/** Gives the token that it passes. */
export function advance(): Lexeme {
  const passed = here;
  here = passed.following;
  token = here.kind;
  return passed;
}

export function accept(kind: Token): bool {
  if (token !== kind) return false;
  advance();
  return true;
}

/** For an editor, a token that is missing is taken as read. */
export function expect(kind: Token): void {
  if (isDefined(EDITOR)) accept(kind);
  else if (!accept(kind)) rejectToken(Message.ExpectedToken, kind);
}

/** Passes the first minus of a `--`, and leaves the second. */
export function splitDecrement(): void {
  token = Token.Minus;
  here.start++;
}

export function rejectToken(message: Message, argument: i32 = 0): Node {
  return fail(message, here.start, here.end, argument, here.start, here.end);
}

/** For an editor: an empty name after the last token, in place of one that has yet to be typed. */
function missingName(): Lexeme {
  const lexeme = changetype<Lexeme>(memory.data(offsetof<Lexeme>()));
  lexeme.start = lexeme.end = here === firstLexeme() ? 0 : here.preceding.end;
  return lexeme;
}

export function identifier(): Lexeme {
  if (isDefined(EDITOR)) return token === Token.Identifier ? advance() : missingName();
  if (token !== Token.Identifier) rejectToken(Message.ExpectedName);
  if (here.name < Word.FirstPredeclared) rejectToken(Message.ReservedWord);
  return advance();
}

/** The name that a declaration introduces. */
export function newName(): Lexeme {
  const opening = token === Token.Identifier ? <i32>load<u16>(source.data + here.start) : 0;
  if (opening === ((Char.Underscore << 8) | Char.Underscore)) rejectToken(Message.TwoUnderscores);
  return identifier();
}

/** Any name or keyword. */
export function anyWord(otherwise: Message): Lexeme {
  if (token !== Token.Identifier && token <= Token.Underscore) rejectToken(otherwise);
  return advance();
}

/** A node that spans from a token to the last one passed. A default of `NONE`, being no literal, would cost a call. */
export function add(kind: Syntax, from: Lexeme, datum: i32 = 0, firstChild: Node = 0, secondChild: Node = 0): Node {
  return addNode(kind, from.start, here.preceding.end, datum, firstChild, secondChild);
}

/** A node that has the span and name of a word. */
export function addNamed(
  kind: Syntax,
  word: Lexeme,
  firstChild: Node,
  secondChild: Node = 0,
  thirdChild: Node = 0,
): Node {
  const node = addNode(kind, word.start, word.end, word.name, firstChild, secondChild);
  third[node] = thirdChild;
  return node;
}

export function withAttributeList(attributes: Node, node: Node): Node {
  attributeLists[node] = attributes;
  return node;
}

/** Puts a node after the last of a list, if there is one. */
export function link(last: Node, node: Node): Node {
  if (last !== NONE) next[last] = node;
  return node;
}

/** One item or more between commas, up to and including `close`. Gives the head of their list. */
export function parseList(close: Token, item: () => Node): Node {
  const head = item();
  if (isDefined(EDITOR)) {
    for (let last = head; findsComma(close) && token !== close; ) last = link(last, item());
    accept(close);
    return head;
  }
  for (let last = head; accept(Token.Comma) && token !== close; ) last = link(last, item());
  if (!accept(close)) rejectToken(Message.ExpectedCommaOr, close);
  return head;
}

/** For an editor: passes what is left of an item and the comma after it, unless the list seems never to end. */
function findsComma(close: Token): bool {
  let lexeme = here;
  for (let depth = 0; depth > 0 || (lexeme.kind !== Token.Comma && lexeme.kind !== close); lexeme = lexeme.following) {
    const kind = lexeme.kind;
    const endsStatement = kind === Token.Semicolon && close !== Token.CloseBrace;
    if (kind === Token.End || endsStatement || (kind >= Token.OpenBrace && kind !== Token.True && kind !== Token.False))
      return false;
    depth += i32(kind === Token.OpenParen) - i32(kind === Token.CloseParen);
  }
  here = lexeme;
  token = lexeme.kind;
  return accept(Token.Comma);
}

/** The levels are negative on the way out. */
export function nestExpression(levels: i32): void {
  expressionDepth += levels;
  if (expressionDepth > MAX_EXPRESSION_DEPTH) giveUp(Message.DeepExpressions, here.start, here.end);
}

export function openBrace(): void {
  if (blockDepth++ === MAX_BLOCK_DEPTH) giveUp(Message.DeepBlocks, here.start, here.end);
  expect(Token.OpenBrace);
}

export function closeBrace(): void {
  expect(Token.CloseBrace);
  blockDepth--;
}

/** Parses a statement or declaration. After an error in it, passes the rest of it and gives `NONE`. */
export function parseOrSkip(parse: (state: i32) => Node, state: i32): Node {
  const from = here;
  const blocks = blockDepth;
  const openScopes = scopes.length;
  const node = attempt(parse, state);
  if (isDefined(EDITOR) && node >= 0 && here === from && token !== Token.End) advance();
  if (node >= 0) return node;
  blockDepth = blocks;
  while (scopes.length > openScopes) closeScope();
  // For an editor only a construct's first token can fail, and what follows may be whole.
  if (isDefined(EDITOR)) resumeAt(here === from && token !== Token.End ? here.following : here);
  else resumeAt(endOfFailed(from));
  return NONE;
}

function endOfFailed(from: Lexeme): Lexeme {
  let lexeme = from;
  for (let depth = 0, isPastError = false; lexeme.kind !== Token.End; lexeme = lexeme.following) {
    const kind = lexeme.kind;
    if (lexeme === here) isPastError = true;
    depth += i32(kind === Token.OpenBrace) - i32(kind === Token.CloseBrace);
    if (lexeme !== from && (kind === Token.Fn ? isPastError : kind === Token.CloseBrace && depth < 0)) break;
    const isLast =
      kind === Token.CloseBrace
        ? lexeme.following.kind !== Token.Else
        : kind === Token.Semicolon && from.kind !== Token.For;
    if (isLast && depth <= 0 && isPastError) return lexeme.following;
  }
  return lexeme;
}

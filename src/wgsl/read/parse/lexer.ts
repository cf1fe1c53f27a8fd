// Splits a source into tokens, and in the same sweep tells template brackets from comparisons.

import { MAX_SOURCE_LENGTH, MAX_TOKENS } from '../../../../assembly/shared/limits';
import { HASH_SEED, mixHash } from '../../../ir/hash';
import { CODES, codesOf, IS_WORD_CHARACTER, isDigit, NOT_ASCII, punctuationTable } from '../../../text/characters';
import type { SymbolId, Symbols } from '../../../text/symbols';
import type { WgslReporter } from '../codes';
import { FIRST_RESERVED } from './symbols';
import { PUNCTUATION, Token, Tokens } from './tokens';

const enum Char {
  Tab = 9,
  CarriageReturn = 13,
  Space = 32,
  Star = 42,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Greater = 62,
  ByteOrderMark = 0xfeff,
}

const HEX_NUMBER =
  /0[xX](?:(?:[\da-fA-F]*\.[\da-fA-F]+|[\da-fA-F]+\.)(?:[pP][+-]?\d+[fh]?)?|[\da-fA-F]+(?:[pP][+-]?\d+[fh]?|[iu])?)/y;
const DECIMAL_NUMBER = /(?:\d+\.\d*|\.\d+)(?:[eE][+-]?\d+)?[fh]?|\d+(?:[eE][+-]?\d+[fh]?|[iufh])?/y;
const UNICODE_WORD = /[_\p{XID_Start}]\p{XID_Continue}*/uy;
const UNICODE_BLANK = /[\u0085\u200e\u200f\u2028\u2029]/y;
const LINE_COMMENT = /[^\n\v\f\r\u0085\u2028\u2029]*/y;
const COMMENT_BRACKET = /\/\*|\*\//g;

const LONGER = punctuationTable(PUNCTUATION, Token.Star);

/** Where a match from `at` ends, or 0. */
function matchEnd(pattern: RegExp, source: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(source) ? pattern.lastIndex : 0;
}

export function tokenize(source: string, symbols: Symbols, reporter: WgslReporter): Tokens {
  const { length } = source;
  if (length > MAX_SOURCE_LENGTH) reporter.stop('limit', 0, 0, `the source is over ${MAX_SOURCE_LENGTH} characters`);
  if (source.includes('\0')) refuseCharacter(source, source.indexOf('\0'), reporter);

  const codes = codesOf(source);
  const templates = new TemplateFinder();
  let tokens = new Tokens(Math.min((length >> 2) + 16, MAX_TOKENS + 1));
  let count = 0;
  let previous = Token.End;
  let at = source.charCodeAt(0) === Char.ByteOrderMark ? 1 : 0;
  for (;;) {
    let code = codes[at];
    while (code === Char.Space || (code >= Char.Tab && code <= Char.CarriageReturn)) code = codes[++at];
    if (code === 0) break;
    const start = at;
    let kind: Token = LONGER[code];
    if (isDigit(code) || (code === Char.Dot && isDigit(codes[at + 1]))) {
      kind = Token.Number;
      at = endOfNumber(source, codes, at);
    } else if (kind === Token.End) {
      let hash = HASH_SEED;
      for (; IS_WORD_CHARACTER[code] !== 0; code = codes[++at]) hash = mixHash(hash, code);
      let symbol: SymbolId;
      if (code !== NOT_ASCII && at > start) symbol = symbols.intern(source, codes, start, at, hash);
      else {
        at = matchEnd(UNICODE_WORD, source, start);
        if (at === 0) {
          at = matchEnd(UNICODE_BLANK, source, start) || refuseCharacter(source, start, reporter);
          continue;
        }
        symbol = symbols.add(source.slice(start, at));
      }
      tokens.symbols[count] = symbol;
      kind = symbol < FIRST_RESERVED ? Token.Underscore + symbol : Token.Identifier;
    } else if (code === Char.Greater && templates.close(tokens)) {
      kind = Token.TemplateEnd;
      at++;
    } else {
      for (code = codes[++at]; LONGER[kind * CODES + code] !== Token.End; code = codes[++at])
        kind = LONGER[kind * CODES + code];
      if (kind === Token.Slash && (code === Char.Slash || code === Char.Star)) {
        at = code === Char.Slash ? matchEnd(LINE_COMMENT, source, at) : skipBlockComment(source, start, reporter);
        continue;
      }
      templates.see(kind, previous, count);
    }
    tokens.kinds[count] = previous = kind;
    tokens.starts[count] = start;
    tokens.ends[count] = at;
    if (++count === tokens.kinds.length) {
      if (count > MAX_TOKENS) reporter.stop('limit', start, at, `the source is over ${MAX_TOKENS} tokens`);
      tokens = tokens.grown(Math.min(2 * count, MAX_TOKENS + 1));
    }
  }
  tokens.starts[count] = tokens.ends[count] = length;
  tokens.count = count + 1;
  return tokens;
}

/** Most numbers are only digits and a point, and need no pattern. */
function endOfNumber(source: string, codes: Uint8Array, start: number): number {
  let at = start;
  while (isDigit(codes[at])) at++;
  if (codes[at] === Char.Dot) while (isDigit(codes[++at]));
  if (IS_WORD_CHARACTER[codes[at]] === 0) return at;
  return (codes[start] === Char.Zero && matchEnd(HEX_NUMBER, source, start)) || matchEnd(DECIMAL_NUMBER, source, start);
}

const FOREIGN_CHARACTERS: Record<string, string> = {
  '?': "for 'c ? a : b', write 'select(b, a, c)'",
  '#': 'WGSL has no preprocessor',
};

function refuseCharacter(source: string, at: number, reporter: WgslReporter): never {
  const code = source.codePointAt(at) as number;
  const text = String.fromCodePoint(code);
  const name = /[!-~]/.test(text) ? `'${text}'` : `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
  return reporter.stop('invalid-character', at, at + text.length, `${name} has no meaning in WGSL`, {
    help: FOREIGN_CHARACTERS[text],
  });
}

function skipBlockComment(source: string, start: number, reporter: WgslReporter): number {
  let at = start + 2;
  for (let depth = 1; depth > 0; ) {
    at = matchEnd(COMMENT_BRACKET, source, at);
    if (at === 0) reporter.stop('unterminated-comment', start, start + 2, 'this comment never ends');
    depth += source.charCodeAt(at - 1) === Char.Star ? 1 : -1;
  }
  return at;
}

/** The specification's template list discovery, fed one token at a time. */
class TemplateFinder {
  /** Each `<` that may yet open a template list, and how many brackets are open there. */
  private readonly candidates: number[] = [];
  private readonly depths: number[] = [];
  private count = 0;
  private depth = 0;

  /** Whether a `>` here ends a template list. */
  close(tokens: Tokens): boolean {
    if (this.count === 0 || this.depths[this.count - 1] !== this.depth) return false;
    tokens.kinds[this.candidates[--this.count]] = Token.TemplateStart;
    return true;
  }

  see(kind: Token, previous: Token, index: number): void {
    if (kind === Token.Less && (previous === Token.Identifier || previous === Token.Var)) {
      this.candidates[this.count] = index;
      this.depths[this.count++] = this.depth;
    } else if (this.count === 0) {
      // Depths only matter relative to a candidate.
    } else if (kind === Token.OpenParen || kind === Token.OpenBracket) {
      this.depth++;
    } else if (kind === Token.CloseParen || kind === Token.CloseBracket) {
      this.dropInnermost();
      this.depth--;
    } else if (kind === Token.AndAnd || kind === Token.OrOr) {
      this.dropInnermost();
    } else if (
      kind === Token.Semicolon ||
      kind === Token.OpenBrace ||
      kind === Token.Colon ||
      (kind >= Token.StarEqual && kind <= Token.Equal)
    ) {
      this.count = 0;
    }
  }

  private dropInnermost(): void {
    while (this.count > 0 && this.depths[this.count - 1] >= this.depth) this.count--;
  }
}

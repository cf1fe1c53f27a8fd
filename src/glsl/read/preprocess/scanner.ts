// Splits one file into the preprocessor's tokens.

import { HASH_SEED, mixHash } from '../../../ir/hash';
import { CODES, codesOf, IS_WORD_CHARACTER, isDigit, punctuationTable } from '../../../text/characters';
import type { Symbols } from '../../../text/symbols';
import type { File, Sources } from '../sources';
import { Mark, PUNCTUATION, Token } from '../tokens';

const enum Char {
  Tab = 9,
  LineFeed = 10,
  CarriageReturn = 13,
  Space = 32,
  Hash = 35,
  Star = 42,
  Plus = 43,
  Minus = 45,
  Dot = 46,
  Slash = 47,
  LowerE = 101,
  LowerX = 120,
  LowerCase = Space,
  ByteOrderMark = 0xfeff,
}

const REST_OF_LINE = /[^\n\r]*/y;
const HASH_OR_COMMENT = /#|\/[/*]/g;

const LONGER = punctuationTable(PUNCTUATION, Token.Star);

const isLineBreak = (code: number): boolean => code === Char.LineFeed || code === Char.CarriageReturn;
const isBlank = (code: number): boolean => code === Char.Space || (code >= Char.Tab && code <= Char.CarriageReturn);

export class Scanner {
  /** The offsets at which the last token starts and ends. */
  start = 0;
  at: number;
  /** Whether the last token is the first of its line. */
  startsLine = false;
  /** A directive's tokens end with its line. */
  inDirective = false;
  /** The macro of the file's include guard, once it has been looked for. */
  guard: string | undefined = undefined;
  private readonly text: string;
  private readonly codes: Uint8Array;
  private readonly first: number;

  constructor(
    readonly file: File,
    private readonly sources: Sources,
    public symbols: Symbols,
  ) {
    this.text = file.text;
    this.codes = codesOf(file.text);
    this.first = this.at = this.text.charCodeAt(0) === Char.ByteOrderMark ? 1 : 0;
  }

  next(): number {
    const { codes } = this;
    let { at } = this;
    let code = codes[at];
    this.startsLine = at === this.first;
    for (; code <= Char.Space || code === Char.Slash; code = codes[++at]) {
      if (isLineBreak(code)) {
        if (this.inDirective) break;
        this.startsLine = true;
      } else if (!isBlank(code)) {
        const end = code === Char.Slash ? this.endOfComment(at) : at;
        if (end === at) break;
        at = end - 1;
      }
    }
    this.start = this.at = at;
    if (isDigit(code) || (code === Char.Dot && isDigit(codes[at + 1]))) return this.scanNumber();
    if (IS_WORD_CHARACTER[code] === 0)
      return at === codes.length - 1 || isLineBreak(code) ? Token.End : this.scanPunctuation();

    let hash = HASH_SEED;
    for (; IS_WORD_CHARACTER[code] !== 0; code = codes[++at]) hash = mixHash(hash, code);
    this.at = at;
    return this.symbols.intern(this.text, codes, this.start, at, hash);
  }

  /** Whether a parenthesis follows the last token with no space between. */
  touchesParenthesis(): boolean {
    return this.text[this.at] === '(';
  }

  /** Passes over the rest of a directive, and gives its text. */
  restOfLine(): string {
    const from = this.at;
    let to = from;
    while (this.next() !== Token.End) to = this.at;
    return this.text.slice(from, to).trim();
  }

  /** Passes over what the pattern matches here, and gives its first group. */
  take(sticky: RegExp): string | undefined {
    sticky.lastIndex = this.at;
    const match = sticky.exec(this.text);
    if (match) this.at = sticky.lastIndex;
    return match?.[1];
  }

  /** Moves past the `#` of the next directive, making no tokens on the way. False if there is none. */
  skipToDirective(): boolean {
    const { text, codes } = this;
    // A comment that starts a line leaves the line as good as blank.
    let blankUntil = -1;
    for (HASH_OR_COMMENT.lastIndex = this.at; HASH_OR_COMMENT.test(text); ) {
      const end = HASH_OR_COMMENT.lastIndex;
      const isHash = codes[end - 1] === Char.Hash;
      const start = end - (isHash ? 1 : 2);
      let before = start;
      while (before > 0 && isBlank(codes[before - 1]) && !isLineBreak(codes[before - 1])) before--;
      const startsLine = before === blankUntil || (before > 0 && isLineBreak(codes[before - 1]));
      if (isHash && startsLine) {
        this.start = start;
        this.at = end;
        return true;
      }
      if (!isHash) HASH_OR_COMMENT.lastIndex = this.endOfComment(start);
      if (!isHash && startsLine) blankUntil = HASH_OR_COMMENT.lastIndex;
    }
    this.start = this.at = text.length;
    return false;
  }

  /** `at` itself if the slash there starts no comment. */
  private endOfComment(at: number): number {
    const second = this.codes[at + 1];
    if (second === Char.Slash) {
      REST_OF_LINE.lastIndex = at;
      REST_OF_LINE.test(this.text);
      return REST_OF_LINE.lastIndex;
    }
    if (second !== Char.Star) return at;
    const close = this.text.indexOf('*/', at + 2);
    const position = this.file.base + at;
    if (close < 0) this.sources.fail('unterminated-comment', position, position + 2, 'this comment never ends');
    return close + 2;
  }

  /** Takes all that may belong to a number. The parser finds out whether it is one. */
  private scanNumber(): number {
    let { at } = this;
    const isHex = (this.codes[at + 1] | Char.LowerCase) === Char.LowerX;
    let hash = HASH_SEED;
    for (let code = this.codes[at], goesOn = true; goesOn; ) {
      hash = mixHash(hash, code);
      const isExponent = !isHex && (code | Char.LowerCase) === Char.LowerE;
      code = this.codes[++at];
      const isSign = code === Char.Plus || code === Char.Minus;
      goesOn = code === Char.Dot || (isExponent && isSign) || IS_WORD_CHARACTER[code] !== 0;
    }
    this.at = at;
    return Mark.Number | this.symbols.intern(this.text, this.codes, this.start, at, hash);
  }

  private scanPunctuation(): Token {
    let token = Token.End;
    for (let code = this.codes[this.at]; LONGER[token * CODES + code] !== 0; ) {
      token = LONGER[token * CODES + code];
      code = this.codes[++this.at];
    }
    if (token !== Token.End) return token;
    this.at++;
    return Token.Invalid;
  }
}

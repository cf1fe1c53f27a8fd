import { words } from '../../../text/words';
import { KEYWORDS } from '../../words';

export const enum Token {
  End,
  Identifier,
  Number,
  TemplateStart,
  TemplateEnd,

  // In the order of `PUNCTUATION`. The binary operators come first, and then their assignments in the same order.
  Star,
  Slash,
  Percent,
  Plus,
  Minus,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  EqualEqual,
  NotEqual,
  AndAnd,
  OrOr,
  StarEqual,
  XorEqual = StarEqual + Xor - Star,
  Equal,
  PlusPlus,
  MinusMinus,
  Bang,
  Tilde,
  Arrow,
  At,
  Dot,
  Comma,
  Colon,
  Semicolon,
  OpenParen,
  CloseParen,
  OpenBracket,
  CloseBracket,
  OpenBrace,
  CloseBrace,

  // In the order of `KEYWORD_TOKENS`.
  Underscore,
  Alias,
  Break,
  Case,
  Const,
  ConstAssert,
  Continue,
  Continuing,
  Default,
  Diagnostic,
  Discard,
  Else,
  Enable,
  False,
  Fn,
  For,
  If,
  Let,
  Loop,
  Override,
  Requires,
  Return,
  Struct,
  Switch,
  True,
  Var,
  While,
  Count,
}

export const PUNCTUATION = words(
  '* / % + - << >> & | ^ < <= > >= == != && || *= /= %= += -= <<= >>= &= |= ^= = ++ -- ! ~ -> @ . , : ; ( ) [ ] { }',
);

export const KEYWORD_TOKENS = ['_', ...KEYWORDS];

/** For any token from `TemplateStart` on. */
export const spell = (token: Token): string =>
  ['<', '>', ...PUNCTUATION, ...KEYWORD_TOKENS][token - Token.TemplateStart];

/** A source's tokens, as parallel arrays. The last is `End`. */
export class Tokens {
  count = 0;
  kinds: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
  /** The symbol of a word. */
  symbols: Int32Array;

  constructor(capacity: number) {
    const buffer = new ArrayBuffer(13 * capacity);
    this.starts = new Int32Array(buffer, 0, capacity);
    this.ends = new Int32Array(buffer, 4 * capacity, capacity);
    this.symbols = new Int32Array(buffer, 8 * capacity, capacity);
    this.kinds = new Uint8Array(buffer, 12 * capacity, capacity);
  }

  grown(capacity: number): Tokens {
    const larger = new Tokens(capacity);
    for (const column of ['kinds', 'starts', 'ends', 'symbols'] as const) larger[column].set(this[column]);
    return larger;
  }
}

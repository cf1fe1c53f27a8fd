// A token is one integer: its symbol, with a few marks above it. The symbols of punctuation and keywords are fixed.
import { Symbols } from '../../text/symbols';
import { words } from '../../text/words';
import { expand, KEYWORDS_100, KEYWORDS_300, RESERVED_100, RESERVED_300, RESERVED_ALWAYS } from '../words';

export const enum Token {
  End,
  Invalid,

  // The binary operators. Each of the first ten has its assignment at the same distance.
  Star,
  Slash,
  Percent,
  Plus,
  Minus,
  ShiftLeft,
  ShiftRight,
  And,
  Xor,
  Or,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  EqualEqual,
  NotEqual,
  AndAnd,
  XorXor,
  OrOr,
  StarEqual,
  SlashEqual,
  PercentEqual,
  PlusEqual,
  MinusEqual,
  ShiftLeftEqual,
  ShiftRightEqual,
  AndEqual,
  XorEqual,
  OrEqual,
  Equal,
  PlusPlus,
  MinusMinus,
  Bang,
  Tilde,
  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Dot,
  Comma,
  Colon,
  Semicolon,
  Question,
  Hash,
  HashHash,

  // The qualifiers, in the order that GLSL ES demands.
  Invariant,
  Precise,
  Layout,
  Smooth,
  Flat,
  Noperspective,
  Centroid,
  Sample,
  Coherent,
  Volatile,
  Restrict,
  Readonly,
  Writeonly,
  Const,
  Attribute,
  Varying,
  Uniform,
  Buffer,
  Shared,
  In,
  Out,
  Inout,
  Lowp,
  Mediump,
  Highp,

  Precision,
  Struct,
  If,
  Else,
  Switch,
  Case,
  Default,
  For,
  While,
  Do,
  Break,
  Continue,
  Return,
  Discard,
  True,
  False,
  /** Only the preprocessor knows it. */
  Defined,

  // What the parser takes the other symbols for.
  Name,
  Number,
  TypeName,
  Reserved,
  Unsupported,
}

export const enum Mark {
  Number = 1 << 29,
  /** A macro's name inside its own expansion, which never expands again. */
  Spent = 1 << 28,
  /** In a macro's body: the rest is a parameter's position. */
  Parameter = 1 << 27,
  SymbolMask = Parameter - 1,
}

/** From `Token.Star` on. */
export const PUNCTUATION = words(`* / % + - << >> & ^ | < > <= >= == != && ^^ || *= /= %= += -= <<= >>= &= ^= |= = ++ --
! ~ ( ) [ ] { } . , : ; ? # ##`);

const KEYWORDS = words(`invariant precise layout smooth flat noperspective centroid sample coherent volatile restrict
readonly writeonly const attribute varying uniform buffer shared in out inout lowp mediump highp precision struct if else
switch case default for while do break continue return discard true false defined`);

export const SPELLINGS = ['the end', 'a stray character', ...PUNCTUATION, ...KEYWORDS];

/** How tightly each binary operator binds, from `Token.Star` on. */
const PRECEDENCES = [11, 11, 11, 10, 10, 9, 9, 6, 5, 4, 8, 8, 8, 8, 7, 7, 3, 2, 1];

/** 0 for what is no binary operator. */
export const precedenceOf = (token: number): number =>
  token >= Token.Star && token <= Token.OrOr ? PRECEDENCES[token - Token.Star] : 0;

export const isWord = (token: number): boolean => token >= Token.Invariant && (token & Mark.Number) === 0;

const VULKAN_KEYWORDS = `precise noperspective sample coherent volatile restrict readonly writeonly buffer shared
sampler{,Shadow} {,i,u}{sampler,texture,image}{1D,2D,3D,Cube,1DArray,2DArray,CubeArray,2DMS,2DMSArray}
sampler{1D,1DArray,CubeArray}Shadow`;

const VULKAN_UNSUPPORTED = `double d{vec,mat}{2,3,4} dmat{2,3,4}x{2,3,4} atomic_uint patch subroutine
{,i,u}subpassInput{,MS} {,i,u}{sampler,texture,image}{Buffer,2DRect} sampler2DRectShadow`;

/** The words of one version of the language. */
export interface Vocabulary {
  /** To be copied before use. */
  symbols: Symbols;
  /** What the parser takes each of those symbols for. */
  kinds: Token[];
}

const vocabularies: Record<number, Vocabulary> = {};

export function vocabularyOf(version: number): Vocabulary {
  const generation = version === 100 || version === 300 ? version : 450;
  vocabularies[generation] ??= createVocabulary(generation);
  return vocabularies[generation];
}

function createVocabulary(version: number): Vocabulary {
  const symbols = Symbols.of(SPELLINGS);
  const kinds = SPELLINGS.map((_, token) => (token < Token.Invariant ? token : Token.Name));
  const define = (patterns: string, kind: Token) => {
    for (const symbol of expand(patterns).map((word) => symbols.add(word)))
      kinds[symbol] = kind === Token.TypeName && symbol < Token.Defined ? symbol : kind;
  };
  define(KEYWORDS_100, Token.TypeName);
  define(version === 100 ? RESERVED_100 : version === 300 ? RESERVED_300 : RESERVED_ALWAYS, Token.Reserved);
  if (version > 100) define(KEYWORDS_300, Token.TypeName);
  if (version > 300) {
    define(VULKAN_KEYWORDS, Token.TypeName);
    define(VULKAN_UNSUPPORTED, Token.Unsupported);
  }
  return { symbols, kinds };
}

/** What the preprocessor leaves. The last token is `Token.End`. */
export class Tokens {
  count = 0;
  /** Three words for each: the token, and its start and end in `Sources`. */
  words: Int32Array;

  constructor(capacity: number) {
    this.words = new Int32Array(3 * capacity);
  }

  push(token: number, start: number, end: number): void {
    const at = 3 * this.count++;
    if (at === this.words.length) this.words = doubled(this.words);
    this.words[at] = token;
    this.words[at + 1] = start;
    this.words[at + 2] = end;
  }

  at(index: number): number {
    return this.words[3 * index];
  }

  start(index: number): number {
    return this.words[3 * index + 1];
  }

  end(index: number): number {
    return this.words[3 * index + 2];
  }
}

export function doubled(words: Int32Array): Int32Array {
  const grown = new Int32Array(2 * words.length);
  grown.set(words);
  return grown;
}

/** The characters that the reader looks for. `charCodeAt` would be a call each time. */
export const enum Char {
  Tab = 9,
  LineFeed,
  CarriageReturn = 13,
  Space = 32,
  Star = 42,
  Plus,
  Minus = 45,
  Dot,
  Slash,
  Zero,
  Greater = 62,
  Underscore = 95,
  A = 97,
  E = 101,
  F,
  H = 104,
  I,
  P = 112,
  S = 115,
  U = 117,
  W = 119,
  X,
}

/** Setting this bit makes a letter lower case. */
export const LOWER_CASE = 32;

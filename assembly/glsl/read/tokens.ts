// The tokens that the preprocessor leaves for the parser. The last is `Word.End`.
import { Word } from '../../../build/generated/glsl-words';
import { GlslQuery, Mark } from '../../shared/glsl-reading';
import { Packing } from '../../shared/stream';
import { List } from '../../support/list';
import { Name } from '../../support/names';
import { askHost } from './dialect';
import { kindOfToken } from './words';

/** An index into them. */
export type Token = i32;

@unmanaged
class TokenRow {
  name!: Name;
  kind!: Word;
  start!: i32;
  end!: i32;
}

const TOKEN_WORDS = 4;
const rows = new List();
/** A copy of their address, which saves a load on every access. */
let rowData: usize = 0;
export let tokenCount = 0;
/** Positions up to here are offsets into the user's own text. */
let plainLength = 0;

export function resetTokens(plain: i32): void {
  rows.clear();
  tokenCount = 0;
  plainLength = plain;
}

export function pushToken(token: i32, start: i32, end: i32): void {
  if (tokenCount * TOKEN_WORDS === rows.length) {
    rows.resize(2 * rows.length + TOKEN_WORDS);
    rowData = rows.data;
  }
  const row = rowAt(tokenCount++);
  row.name = token & Mark.NameMask;
  row.kind = token < Word.Invariant ? token : kindOfToken(token & ~Mark.Spent);
  row.start = start;
  row.end = end;
}

function rowAt(token: Token): TokenRow {
  return changetype<TokenRow>(rowData + token * offsetof<TokenRow>());
}

/** Past the last token, it gives the last. */
export function tokenAt(token: Token): TokenRow {
  return rowAt(min(token, tokenCount - 1));
}

export function kindAt(token: Token): Word {
  return tokenAt(token).kind;
}

export function nameAt(token: Token): Name {
  return tokenAt(token).name;
}

/** As the IR packs it. */
export function spanBetween(first: Token, last: Token): i32 {
  const start = tokenAt(first).start;
  const end = max(start, tokenAt(last).end);
  if (end >= plainLength) return askHost(GlslQuery.Span, start, tokenAt(last).end);
  return (start << Packing.SpanLengthBits) | min(end - start, Packing.SpanLengthMask);
}

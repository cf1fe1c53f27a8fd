// For an editor: where the parser goes on in a text that is half typed.

import { Word } from '../../../../build/generated/glsl-words';
import { kindAt, Token, tokenCount } from '../tokens';

/** Whether a function's definition starts here, or the text ends. Either way, the last function lacks a brace. */
export function endsFunction(token: Token): bool {
  if (kindAt(token) === Word.End) return true;
  if (!startsDeclarator(token) || kindAt(token + 2) !== Word.LeftParen) return false;
  let at = token + 3;
  while (kindAt(at) !== Word.RightParen && !isBoundary(kindAt(at))) at++;
  return kindAt(at) === Word.RightParen && kindAt(at + 1) === Word.LeftBrace;
}

function isBoundary(kind: Word): bool {
  return kind === Word.End || kind === Word.Semicolon || kind === Word.LeftBrace || kind === Word.RightBrace;
}

function startsDeclarator(token: Token): bool {
  return (kindAt(token) === Word.TypeName || kindAt(token) === Word.Name) && kindAt(token + 1) === Word.Name;
}

/** The first token to parse after a construct that began at `start`, and was to end before `closer`. */
export function resumption(start: Token, failure: Token, closer: Word): Token {
  let braces = 0;
  let parentheses = 0;
  for (let at = start; at < tokenCount - 1; at++) {
    const kind = kindAt(at);
    const isPast = at >= failure;
    if (at > start && isPast && endsFunction(at)) return at;
    if (braces === 0) {
      const isKeyword = kind >= Word.Struct && kind <= Word.Discard;
      // The type that starts the next line may have been taken for a constructor.
      const declares = startsDeclarator(at) && (at + 1 === failure || (isPast && kind === Word.TypeName));
      if ((declares || (isPast && isKeyword)) && at > start && parentheses <= 0) return at;
      if (isPast && (isBoundary(kind) || (kind === closer && parentheses === 0))) return at;
    }
    braces = max(braces + i32(kind === Word.LeftBrace) - i32(kind === Word.RightBrace), 0);
    parentheses += i32(kind === Word.LeftParen) - i32(kind === Word.RightParen);
    if (kind === Word.RightBrace && braces === 0 && isPast) return at + 1;
  }
  return tokenCount - 1;
}

/** The first token that can start a member of a struct, or end the struct. */
export function nextField(from: Token): Token {
  for (let at = from; at < tokenCount - 1; at++) {
    const kind = kindAt(at);
    if (kind === Word.RightBrace || (kind >= Word.Invariant && kind <= Word.Highp)) return at;
    const isType = kind === Word.TypeName || (kind === Word.Name && kindAt(at + 2) !== Word.Name);
    if (isType && (kindAt(at + 1) === Word.Name || kindAt(at + 1) === Word.LeftBracket)) return at;
  }
  return tokenCount - 1;
}

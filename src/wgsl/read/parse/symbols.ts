// WGSL's keywords are the first symbols, and its reserved words the next.
import { type SymbolId, Symbols } from '../../../text/symbols';
import { RESERVED_WORDS } from '../../words';
import { KEYWORD_TOKENS } from './tokens';

export const FIRST_RESERVED: SymbolId = KEYWORD_TOKENS.length;
export const FIRST_IDENTIFIER: SymbolId = FIRST_RESERVED + RESERVED_WORDS.length;

let takenWords: Symbols | undefined;

export function createSymbols(): Symbols {
  takenWords ??= Symbols.of([...KEYWORD_TOKENS, ...RESERVED_WORDS]);
  return takenWords.copy();
}

// What the lexers share. They read bytes, since a string has to find out how it is stored at each character.

/** Stands for any character beyond ASCII. */
export const NOT_ASCII = 128;

/** A byte for each UTF-16 code unit, and a 0 after the last, so that no loop has to test for the end. */
export function codesOf(text: string): Uint8Array {
  const { length } = text;
  const codes = new Uint8Array(length + 1);
  const { read, written } = new TextEncoder().encodeInto(text, codes);
  if (read === length && written === length) return codes;
  for (let i = 0; i < length; i++) codes[i] = Math.min(text.charCodeAt(i), NOT_ASCII);
  codes[length] = 0;
  return codes;
}

/** By code: 1 for a letter, a digit or `_`. */
export const IS_WORD_CHARACTER = new Uint8Array(NOT_ASCII + 1)
  .fill(1, 48, 58)
  .fill(1, 65, 91)
  .fill(1, 95, 96)
  .fill(1, 97, 123);

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** The length of a row of `punctuationTable`. */
export const CODES = NOT_ASCII + 1;

/**
 * At `token * CODES + code`, the token that a character makes of the punctuation before it, or of none (0).
 * `spellings` are those of the tokens from `first` on. Every prefix of a token has to be one.
 */
export function punctuationTable(spellings: readonly string[], first: number): Uint8Array {
  const table = new Uint8Array((first + spellings.length) * CODES);
  spellings.forEach((text, index) => {
    const prefix = text.length > 1 ? first + spellings.indexOf(text.slice(0, -1)) : 0;
    table[prefix * CODES + text.charCodeAt(text.length - 1)] = first + index;
  });
  return table;
}

// Where the tokens of WGSL and GLSL need a space between them. The writers and the strippers of white space both ask.
import { Int } from './types';

const ASCII_LIMIT: Int = 128;

export function isOneOf(code: Int, characters: string): boolean {
  for (let i = 0; i < characters.length; i++) if (characters.charCodeAt(i) === code) return true;
  return false;
}

function isBetween(code: Int, range: string): boolean {
  return code >= range.charCodeAt(0) && code <= range.charCodeAt(1);
}

export function isDigit(code: Int): boolean {
  return isBetween(code, '09');
}

/** Whether a character, or a byte of UTF-8, may be part of a name or a number. */
export function isWordCharacter(code: Int): boolean {
  return isDigit(code) || isBetween(code, 'az') || isBetween(code, 'AZ') || isOneOf(code, '_') || code >= ASCII_LIMIT;
}

/** Whether a token that ends in `left` and one that starts with `right` would read as something else if joined. */
export function wouldFuse(left: Int, right: Int): boolean {
  if (isWordCharacter(left)) return isWordCharacter(right);
  if (isOneOf(right, '=')) return isOneOf(left, '-+*/%&|^<>=!');
  if (left === right) return isOneOf(left, '-+&|/<>');
  return (isOneOf(left, '/') && isOneOf(right, '*')) || (isOneOf(left, '-') && isOneOf(right, '>'));
}

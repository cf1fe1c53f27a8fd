// Reads the text of a number. GLSL ES 3.00, sections 4.1.3 and 4.1.4.

import { Type } from '../../shared/types';
import { addressOfName, Name } from '../../support/names';
import { decimalValue } from '../../text/decimal';

/** Makes a capital letter small, and leaves digits as they are. */
export const LOWER_CASE = 0x20;

/** Of the last literal. */
export let literalBits = 0;
export let hasSuffix: bool = false;

let cursor: usize = 0;

/** Gives its type, or `Void` if the text is no number, or an integer of more than 32 bits. */
export function parseLiteral(text: Name): Type {
  const start = addressOfName(text);
  cursor = start;
  const isOctal = take('0'.charCodeAt(0));
  if (isOctal && take('x'.charCodeAt(0))) return integerIn(16);
  skipDigits();
  let isFloat = take('.'.charCodeAt(0));
  skipDigits();
  if (take('e'.charCodeAt(0))) {
    if (!take('+'.charCodeAt(0))) take('-'.charCodeAt(0));
    if (!skipDigits()) return Type.Void;
    isFloat = true;
  }
  if (!isFloat) {
    cursor = start;
    return integerIn(isOctal ? 8 : 10);
  }
  literalBits = reinterpret<i32>(<f32>decimalValue(start, <i32>(cursor - start)));
  const isDouble = take('l'.charCodeAt(0));
  hasSuffix = take('f'.charCodeAt(0));
  if (load<u8>(cursor) !== 0 || (isDouble && !hasSuffix)) return Type.Void;
  return isDouble ? Type.F64 : Type.F32;
}

function take(character: i32): bool {
  const isThere = (load<u8>(cursor) | LOWER_CASE) === character;
  if (isThere) cursor++;
  return isThere;
}

function digit(): u32 {
  const code = <i32>load<u8>(cursor) | LOWER_CASE;
  return code >= 'a'.charCodeAt(0) ? code - 'a'.charCodeAt(0) + 10 : code - '0'.charCodeAt(0);
}

function skipDigits(): bool {
  const start = cursor;
  while (digit() < 10) cursor++;
  return cursor !== start;
}

function integerIn(base: u32): Type {
  const start = cursor;
  let value: u64 = 0;
  for (; digit() < base && value >> 32 === 0; cursor++) value = value * base + digit();
  if (cursor === start || value >> 32 !== 0) return Type.Void;
  literalBits = <i32>value;
  hasSuffix = take('u'.charCodeAt(0));
  return load<u8>(cursor) !== 0 ? Type.Void : hasSuffix ? Type.U32 : Type.I32;
}

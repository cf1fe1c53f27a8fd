// Reads the text of a number. GLSL ES 3.00, sections 4.1.3 and 4.1.4.

import { scalarBytes, Type, withSign } from '../../shared/types';
import { addressOfName, Name } from '../../support/names';
import { decimalValue } from '../../text/decimal';

/** Makes a capital letter small, and leaves digits as they are. */
export const LOWER_CASE = 0x20;

/** Of the last literal. An f16 has those of an f64, and is still to be rounded. */
export let literalBits: i64 = 0;
export let hasSuffix: bool = false;

let cursor: usize = 0;

/** Gives its type, or `Void` if the text is no number, or an integer too large for its type. */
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
  const value = decimalValue(start, <i32>(cursor - start));
  const type = take('l'.charCodeAt(0)) ? Type.F64 : take('h'.charCodeAt(0)) ? Type.F16 : Type.F32;
  hasSuffix = take('f'.charCodeAt(0));
  if (load<u8>(cursor) !== 0 || (type !== Type.F32 && !hasSuffix)) return Type.Void;
  literalBits = type === Type.F32 ? reinterpret<u32>(<f32>value) : reinterpret<i64>(value);
  return type;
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
  for (; digit() < base; cursor++) {
    if (value > (u64.MAX_VALUE - digit()) / base) return Type.Void;
    value = value * base + digit();
  }
  if (cursor === start) return Type.Void;
  literalBits = value;
  hasSuffix = take('u'.charCodeAt(0));
  const type = take('l'.charCodeAt(0)) ? Type.I64 : take('s'.charCodeAt(0)) ? Type.I16 : Type.I32;
  const fits = type === Type.I64 || value >> (8 * scalarBytes(type)) === 0;
  return load<u8>(cursor) !== 0 || !fits ? Type.Void : withSign(type, !hasSuffix);
}

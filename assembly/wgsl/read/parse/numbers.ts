// The form of a number (WGSL, "Numeric Literals"). The lexer needs its end, and the checker its parts.
import { Type } from '../../../shared/types';
import { Char, LOWER_CASE } from './characters';

/** These describe the number that was last scanned. */
export let isHex: bool = false;
/** It has a point or an exponent. */
export let isFraction: bool = false;
/** The type that its suffix gives it, or `Void`. */
export let suffixType = Type.Void;

/** 16 or more for what is no hexadecimal digit. */
export function digitAt(at: usize): u32 {
  const code = <u32>load<u8>(at);
  const decimal = code - Char.Zero;
  return decimal < 10 ? decimal : min<u32>((code | LOWER_CASE) - Char.A, 6) + 10;
}

function endOfDigits(at: usize, base: u32): usize {
  while (digitAt(at) < base) at++;
  return at;
}

export function isPoint(at: usize): bool {
  return load<u8>(at) === Char.Dot;
}

export function isSign(at: usize): bool {
  return load<u8>(at) === Char.Plus || load<u8>(at) === Char.Minus;
}

export function endOfNumber(start: usize): usize {
  const hasPrefix = load<u8>(start) === Char.Zero && (load<u8>(start + 1) | LOWER_CASE) === Char.X;
  isHex = hasPrefix && digitAt(start + 2 + usize(isPoint(start + 2))) < 16;
  const base = isHex ? 16 : 10;
  let at = endOfDigits(isHex ? start + 2 : start, base);
  isFraction = isPoint(at);
  if (isFraction) at = endOfDigits(at + 1, base);

  // A hexadecimal float can have a suffix only after an exponent.
  let takesFloatSuffix = !isHex;
  if ((load<u8>(at) | LOWER_CASE) === (isHex ? Char.P : Char.E)) {
    const digits = at + 1 + usize(isSign(at + 1));
    if (digitAt(digits) < 10) {
      at = endOfDigits(digits, 10);
      isFraction = takesFloatSuffix = true;
    }
  }
  suffixType = typeOfSuffix(load<u8>(at));
  if (suffixType >= Type.F32 ? !takesFloatSuffix : isFraction) suffixType = Type.Void;
  return at + usize(suffixType !== Type.Void);
}

function typeOfSuffix(code: i32): Type {
  if (code === Char.F) return Type.F32;
  if (code === Char.U) return Type.U32;
  return code === Char.I ? Type.I32 : code === Char.H ? Type.F16 : Type.Void;
}

// The tokens that WGSL and GLSL spell alike. float.ts has the floats.

import { componentAt } from '../ir/vectors';
import { Type } from '../shared/types';
import { Draft, draft, Name } from '../support/names';
import { isCompact, put, putName } from './output';

/** Starts a draft with an integer or a bool's 0 or 1. The language adds its suffix. */
export function draftOfInteger(type: Type, bits: i32): Draft {
  const text = draft();
  if (type === Type.I32 && bits < 0) text.text('-').number(-bits);
  else if (!isCompact() && looksLikeMask(bits)) addHexadecimal(text.text('0x'), bits);
  else text.number(bits);
  return text;
}

/**
 * Masks and the bits of floats are easier to see in hexadecimal. They have five such digits or more, among them four
 * alike in a row or one pair three times.
 */
function looksLikeMask(value: u32): bool {
  for (let rest = value; value > 0xffff && rest > 0xfff; rest >>= 4) {
    if ((rest & 0xffff) === (rest & 0xf) * 0x1111) return true;
    if (rest > 0xfffff && (rest & 0xffffff) === (rest & 0xff) * 0x10101) return true;
  }
  return false;
}

function addHexadecimal(text: Draft, value: u32): void {
  if (value > 0xf) addHexadecimal(text, value >> 4);
  text.bytes.push('0123456789abcdef'.charCodeAt(value & 0xf));
}

/** `.xy`, from components as in the immediate of an `Op.Swizzle`. */
export function putSwizzle(components: i32, lanes: i32): void {
  const text = draft().text('.');
  for (let lane = 0; lane < lanes; lane++) text.bytes.push('xyzw'.charCodeAt(componentAt(components, lane)));
  putName(text.intern());
}

/** With a space on either side in readable text. */
export function putInfix(operator: Name): void {
  if (!isCompact()) put(' ');
  putName(operator);
  if (!isCompact()) put(' ');
}

/** `+=`, from `+`. */
export function putCompoundAssignment(operator: Name): void {
  putInfix(draft().name(operator).text('=').intern());
}

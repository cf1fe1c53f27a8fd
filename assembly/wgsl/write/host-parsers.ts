// Hosts read compiled text with wgsl_reflect, alone or inside webgpu-utils, and it parses less than WGSL allows.

import { isDigit } from '../../shared/tokens';
import { byteOfName, nameStartsWith } from '../../support/names';
import { lastByteOf, literal } from '../../text/literals';
import { pieces, put } from '../../text/output';

/**
 * After `]` it takes a minus for the sign of the number that follows, so the two need a space between them.
 * `minus` is a piece of compact text, which its gap follows.
 */
export function keepFromSign(minus: i32): void {
  const gap = minus + 1;
  const after = pieces[gap + 1];
  const isNumber = isDigit(byteOfName(after, i32(nameStartsWith(after, '.'))));
  if (isNumber && lastByteOf(pieces[minus - 1]) === ']'.charCodeAt(0)) pieces[minus] = literal('- ');
}

/** It takes the condition of `if (a & 1) != 0` to end at the parenthesis. One has just been written from `first` on. */
export function encloseCondition(first: i32): void {
  if (pieces[first] !== literal('(')) return;
  pieces[first] = literal('((');
  put(')');
}

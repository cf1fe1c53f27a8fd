// A module of its own, which turns the text of scripts/inline-wasm.js back into the bytes of a core.
// It runs once, before any engine would optimise it, so it takes sixteen characters a step.

const FIRST_DIGIT: i8 = 0x28;
const BACKSLASH: i8 = 0x5c;
const DIGITS: i8 = 86;
/** `#` adds `DIGITS` to the digit that follows, and `$` twice that. */
const ONE_CARRY: i8 = 0x23;
const TWO_CARRIES: i8 = 0x24;

/** Memory starts with a row of eight bytes for each mask of eight bits: the places of its set bits, in order. */
export const BYTES: usize = 8 * 256;
/** The bytes are written over the text, and stay behind what has yet to be read. */
export const TEXT: usize = BYTES + 32;

/** Gives the address at which the bytes end. Zeros follow the text. */
export function unpack(length: usize): usize {
  for (let mask = 0; mask < 256; mask++)
    for (let rest = mask, at = 8 * mask; rest; rest &= rest - 1) store<u8>(at++, ctz(rest));

  let end = BYTES;
  for (let at = TEXT; at < TEXT + length; at += 16) {
    const codes = v128.load(at);
    const before = v128.load(at - 1);
    const carries = v128.or(
      v128.and(i8x16.eq(before, i8x16.splat(ONE_CARRY)), i8x16.splat(DIGITS)),
      v128.and(i8x16.eq(before, i8x16.splat(TWO_CARRIES)), i8x16.splat(2 * DIGITS)),
    );
    // A comparison that holds gives -1.
    const digits = i8x16.add(i8x16.sub(codes, i8x16.splat(FIRST_DIGIT)), i8x16.gt_s(codes, i8x16.splat(BACKSLASH)));
    const bytes = i8x16.add(digits, carries);
    const areDigits = i8x16.bitmask(i8x16.ge_s(codes, i8x16.splat(FIRST_DIGIT)));
    const low = areDigits & 0xff;
    const high = areDigits >> 8;
    v128.store(end, i8x16.swizzle(bytes, v128.load(8 * low)));
    v128.store(end + popcnt(low), i8x16.swizzle(bytes, i8x16.add(v128.load(8 * high), i8x16.splat(8))));
    end += popcnt(areDigits);
  }
  return end;
}

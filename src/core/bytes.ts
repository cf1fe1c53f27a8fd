const FIRST_DIGIT = 40;
const BACKSLASH = 92;
const DIGITS = 86;
/** `#` adds `DIGITS` to the byte that follows, and `$` twice that. */
const BEFORE_CARRIES = 34;

/** Reads the text that scripts/inline-wasm.js makes of a wasm file. */
export function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const codes = new TextEncoder().encode(text);
  return codes.subarray(0, decodeInPlace(codes));
}

/** Gives the number of bytes. No processor could predict a branch on this text, so signs stand in for the tests. */
function decodeInPlace(codes: Uint8Array): number {
  let count = 0;
  for (let at = 0, carry = 0, end = codes.length; at < end; at++) {
    const code = codes[at];
    const minusIfCarry = (code - FIRST_DIGIT) >> 31;
    const minusIfPastBackslash = (BACKSLASH - code) >> 31;
    codes[count] = carry + code - FIRST_DIGIT + minusIfPastBackslash;
    count += 1 + minusIfCarry;
    carry = ((code - BEFORE_CARRIES) * DIGITS) & minusIfCarry;
  }
  return count;
}

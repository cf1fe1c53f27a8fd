const FIRST_DIGIT = 40;
const BACKSLASH = 92;
const DIGITS = 86;
/** `#` adds `DIGITS` to the byte that follows, and `$` twice that. */
const BEFORE_CARRIES = 34;

/** Reads the text that scripts/inline-wasm.js makes of a wasm file. */
export function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const codes = new TextEncoder().encode(text);
  let count = 0;
  for (let at = 0, end = codes.length; at < end; at++) {
    let code = codes[at];
    let carry = 0;
    if (code < FIRST_DIGIT) {
      carry = (code - BEFORE_CARRIES) * DIGITS;
      code = codes[++at];
    }
    codes[count++] = carry + code - (code > BACKSLASH ? FIRST_DIGIT + 1 : FIRST_DIGIT);
  }
  return codes.subarray(0, count);
}

// The functions that generated writers and readers call. A bundle keeps only those that it uses.

export const RUNTIME = `function viewOf(bytes, offset) {
  return ArrayBuffer.isView(bytes)
    ? new DataView(bytes.buffer, bytes.byteOffset + offset, bytes.byteLength - offset)
    : new DataView(bytes, offset);
}
function roomIn(bytes, offset, size) {
  if (offset + size <= bytes.byteLength) return viewOf(bytes, offset);
  throw new RangeError("the value takes " + size + " bytes, and there are " + (bytes.byteLength - offset));
}
function noCodec() {
  throw new TypeError("this buffer holds a kind of number that has no writer or reader");
}
function given(value, name) {
  if (value === undefined) throw new TypeError("'" + name + "' is missing");
  return value;
}
function demandLength(value, length, padded) {
  if (value.length !== length && value.length !== (padded ?? length))
    throw new RangeError("expected a length of " + length + ", not " + value.length);
}
function listOf(length, item) {
  return Array.from({ length }, (_, i) => item(i));
}
function halfBits(x) {
  const sign = x < 0 || Object.is(x, -0) ? 0x8000 : 0;
  const size = Math.abs(x);
  if (!(size < 65520)) return size >= 65520 ? sign | 0x7c00 : 0x7e00;
  let exponent = -14;
  while (size >= 2 ** (exponent + 1)) exponent++;
  const steps = size / 2 ** (exponent - 10);
  const rounded = Math.round(steps);
  return sign | (((exponent + 14) << 10) + rounded - (rounded - steps === 0.5 ? rounded & 1 : 0));
}
function halfValue(bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const size =
    exponent === 31 ? (fraction ? NaN : Infinity) : (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
  return bits & 0x8000 ? -size : size;
}
`;

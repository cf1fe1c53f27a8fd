// Whether a run made anything worth comparing, and where two runs differ.
import { FORMATS } from '../vulkan/formats.js';
import { isOutput } from './webgpu.js';

/** Of a float, relative to it or to 1, whichever is larger. */
const TOLERANCE = 1 / 1000;
/** How many components a picture needs, to count. */
const LEAST_COLOURS = 24;

function fromHalf(bits) {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const size = exponent === 31 ? Number.NaN : exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14;
  return bits >> 15 ? -size : size;
}

/** The numbers in a slot, and how far off each may be. */
function numbersOf({ format, scalars }, { buffer }) {
  const floats = new Float32Array(buffer);
  const words = new Uint32Array(buffer);
  const { kind, bits } = FORMATS[format] ?? {};
  const isFloat = (i) => (format ? kind === 'float' : scalars[i]?.[0] === 'float');
  let numbers;
  if (bits === 8) numbers = new Uint8Array(buffer);
  else if (bits === 16) numbers = Float32Array.from(new Uint16Array(buffer), fromHalf);
  else if (format) numbers = kind === 'float' ? floats : words;
  else numbers = Array.from(words, (word, i) => (isFloat(i) ? floats[i] : word));
  const slack = (i) => (isFloat(i) ? TOLERANCE * Math.max(1, Math.abs(numbers[i])) : +(kind === 'unorm'));
  return { numbers, slack };
}

/** NaN, infinity and black say nothing, and depth counts only where there is no other output. */
export function isBlank({ slots }, before, after) {
  const outputs = slots.some(({ role }) => role === 'colour') ? ['colour'] : ['depth', 'storage', 'image'];
  return !slots.some((slot, index) => {
    if (!outputs.includes(slot.role)) return false;
    const [old, now] = [before, after].map((contents) => numbersOf(slot, contents[index]).numbers);
    const isAlpha = (i) => slot.format?.startsWith('rgba') && i % 4 === 3;
    let wanted = slot.role === 'colour' ? LEAST_COLOURS : 1;
    return now.some((number, i) => number !== old[i] && Number.isFinite(number) && !isAlpha(i) && --wanted === 0);
  });
}

/**
 * Words for the first slot that differs, or undefined. WGSL promises nothing where
 * Vulkan gave NaN or infinity.
 */
export function differenceOf({ slots }, expected, actual) {
  for (const [index, slot] of slots.entries()) {
    if (!isOutput(slot) || Buffer.from(expected[index].buffer).equals(Buffer.from(actual[index].buffer))) continue;
    const { numbers, slack } = numbersOf(slot, expected[index]);
    const others = numbersOf(slot, actual[index]).numbers;
    const isWrong = (i) => Number.isFinite(numbers[i]) && !(Math.abs(numbers[i] - others[i]) <= slack(i));
    const wrong = [...numbers.keys()].filter(isWrong);
    if (wrong.length === 0) continue;
    const [first] = wrong;
    const name = `${slot.role} ${slot.binding ?? slot.attachment ?? 0}`;
    return `${name}: ${wrong.length} of ${numbers.length} numbers, such as ${others[first]} for ${numbers[first]} at ${first}`;
  }
}

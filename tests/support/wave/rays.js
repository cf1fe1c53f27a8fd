// The instruction that tests a ray against one node of an acceleration structure (RDNA 2 ISA, "Ray Tracing").
import { cross, dot, entryTo, minus } from '../rays/vectors.js';
import { fromFloat, long, pair, toFloat } from './bits.js';
import { range } from './wave.js';

export const NodeKind = { Triangle: 0, Box: 5, Instance: 6, Aabb: 7 };
export const NO_NODE = -1;

const UPPER_HALF = 0xffffn << 48n;
/** From address 0, sorted, 2^42 nodes long, and with barycentrics. */
const ALL_OF_MEMORY = [0, 1 << 31, -1, 0x810003ff | 0];
const BOX_ORDER = 3 << 21;

const vectorAt = (word, first) => range(3, (i) => toFloat(word(first + i)));

/** Whatever order the descriptor asks for, the nearest comes first. */
function testBoxes(word, { origin, inverse, reach }) {
  const met = range(4, (i) => ({
    child: word(i),
    entry: entryTo([vectorAt(word, 4 + 6 * i), vectorAt(word, 7 + 6 * i)], origin, inverse, reach),
  })).filter(({ child, entry }) => child !== NO_NODE && entry !== undefined);
  met.sort((a, b) => a.entry - b.entry);
  return range(4, (i) => met[i]?.child ?? NO_NODE);
}

/** The second number divides the others, and is positive for a front face. */
function testTriangle(word, { origin, direction }) {
  const [a, b, c] = range(3, (i) => vectorAt(word, 3 * i));
  const [toB, toC, toOrigin] = [b, c, origin].map((point) => minus(point, a));
  const [p, q] = [cross(direction, toC), cross(toOrigin, toB)];
  const [t, divisor, i, j] = [dot(toC, q), dot(toB, p), dot(toOrigin, p), dot(direction, q)];
  const isInside = i / divisor >= 0 && j / divisor >= 0 && (i + j) / divisor <= 1;
  return (isInside ? [t, divisor, i, j] : [Number.POSITIVE_INFINITY, 1, 0, 0]).map(fromFloat);
}

export function intersectRay(wave, { definitions, operands }) {
  const descriptor = wave.words(operands[0]);
  descriptor[1] &= ~BOX_ORDER;
  if (descriptor.join() !== ALL_OF_MEMORY.join()) throw new Error('the registers hold no descriptor of a tree');
  wave.setLanes(definitions[0], (lane) => {
    const [low, high, ...floats] = operands.slice(3).flatMap((operand) => wave.words(operand, lane));
    const [origin, direction, inverse] = [1, 4, 7].map((first) => vectorAt((i) => floats[i], first));
    const ray = { reach: toFloat(floats[0]), origin, direction, inverse };
    const [memory, address] = wave.world.tableAt(pair((long([low & ~7, high]) << 3n) | UPPER_HALF));
    const word = (i) => memory.peek(address + 4 * i);
    if ((low & 7) === NodeKind.Box) return testBoxes(word, ray);
    return (low & 7) === NodeKind.Triangle ? testTriangle(word, ray) : range(4, () => wave.noise());
  });
}

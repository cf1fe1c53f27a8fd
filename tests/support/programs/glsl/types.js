// GLSL's spelling of the generator's types, and which of them each version has.
import { array, BOOL, F32, I32, matrix, struct, U32, vector } from '../types.js';

const SCALARS = { bool: 'bool', i32: 'int', u32: 'uint', f32: 'float' };
const PREFIXES = { bool: 'b', i32: 'i', u32: 'u', f32: '' };

const lengthsOf = (type) => (type.isArray ? `[${type.elements.length}]${lengthsOf(type.elements[0])}` : '');

function baseOf(type) {
  const { scalar, lanes, elements } = type;
  if (type.isArray) return baseOf(elements[0]);
  if (type.isMatrix)
    return `mat${elements.length}${elements.length === elements[0].lanes ? '' : `x${elements[0].lanes}`}`;
  if (type.fields) return type.name;
  return lanes === 1 ? SCALARS[scalar] : `${PREFIXES[scalar]}vec${lanes}`;
}

export const nameOf = (type) => baseOf(type) + lengthsOf(type);

export const declarator = (type, name) => `${baseOf(type)} ${name}${lengthsOf(type)}`;

export const structDeclaration = ({ name, fields, elements }) =>
  `struct ${name} { ${fields.map((field, i) => `${declarator(elements[i], field)};`).join(' ')} };`;

/** WebGL lets `?:` and the comma operator have no other types. */
export const isBasic = (type) => !type.isArray && !type.fields;

export const constantsOf = (type) =>
  isBasic(type)
    ? [0, 1].map((value) => `${nameOf(type)}(${value})`)
    : [`${nameOf(type)}(${type.elements.map((element) => constantsOf(element)[0]).join(', ')})`];

/** The few types of one program, as `[weight, type]`. ES 1.00 has no arrays among its values. */
export function randomPalette(random, version) {
  const scalar = () => random.pick(['i32', 'i32', 'f32', 'f32', 'bool', ...(version > 100 ? ['u32', 'u32'] : [])]);
  const vectors = [0, 1].map(() => vector(scalar(), random.between(2, 4)));
  const simple = () => (random.chance(0.4) ? random.pick(vectors) : vector(scalar(), 1));
  const pair = struct('Pair', { a: simple(), b: simple() });
  const columns = random.between(2, 3);
  const grid = matrix(columns, version > 100 ? random.between(2, 3) : columns);
  const row = array(simple(), random.between(2, 4));
  const nested = random.pick([
    struct('Nest', { n: simple(), pair }),
    struct('Nest', { grid, n: I32 }),
    ...(version > 100 ? [array(pair, 2), struct('Nest', { row, n: I32 })] : []),
    ...(version > 300 ? [array(array(simple(), 2), 3)] : []),
  ]);
  const composites = [...vectors, pair, grid, nested, ...(version > 100 ? [row] : [])];
  return [
    [4, I32],
    ...(version > 100 ? [[4, U32]] : []),
    [random.between(1, 4), F32],
    [1.5, BOOL],
    ...composites.map((type) => [random.pick([0.3, 1, 2]), type]),
  ];
}

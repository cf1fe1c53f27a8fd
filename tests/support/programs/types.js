// A type has its WGSL `name` and, if it is a composite, the types of its `elements`. Equal types are one object.

const interned = new Map();

function intern(type) {
  if (!interned.has(type.name)) interned.set(type.name, type);
  return interned.get(type.name);
}

export function vector(scalar, lanes) {
  if (lanes === 1) return intern({ name: scalar, scalar, lanes, elements: [] });
  return intern({ name: `vec${lanes}<${scalar}>`, scalar, lanes, elements: new Array(lanes).fill(vector(scalar, 1)) });
}

export const matrix = (columns, rows) =>
  intern({ name: `mat${columns}x${rows}f`, isMatrix: true, elements: new Array(columns).fill(vector('f32', rows)) });

export function array(element, length) {
  const type = { name: `array<${element.name}, ${length}>`, isArray: true, elements: new Array(length).fill(element) };
  // Struct names recur from program to program, so their arrays are kept with them.
  element.arrays ??= [];
  element.arrays[length] ??= type;
  return element.arrays[length];
}

export const struct = (name, members) => ({ name, fields: Object.keys(members), elements: Object.values(members) });

export const structDeclaration = ({ name, fields, elements }) =>
  `struct ${name} { ${fields.map((field, i) => `${field}: ${elements[i].name}`).join(', ')} }`;

export const [BOOL, I32, U32, F32] = ['bool', 'i32', 'u32', 'f32'].map((scalar) => vector(scalar, 1));

export const holds = (type, part) => type === part || type.elements.some((element) => holds(element, part));

export const isInteger = (type) => type.scalar === 'i32' || type.scalar === 'u32';

/** Bools cannot be stored in a buffer, and a float's zero may change its sign. */
export const isComparableInMemory = (type) => !holds(type, BOOL) && !holds(type, F32);

/** The few types of one program, as `[weight, type]`. With few types, values meet often. */
export function randomPalette(random) {
  const scalar = () => random.pick(['i32', 'i32', 'u32', 'u32', 'f32', 'bool']);
  const vectors = [0, 1].map(() => vector(scalar(), random.between(2, 4)));
  const simple = () => (random.chance(0.4) ? random.pick(vectors) : vector(scalar(), 1));
  const row = array(simple(), random.between(2, 4));
  const pair = struct('Pair', { a: simple(), b: simple() });
  const nested = random.pick([
    array(pair, 2),
    array(array(simple(), 2), 2),
    struct('Nest', { row, n: I32 }),
    struct('Nest', { n: simple(), pair }),
    matrix(random.between(2, 3), random.between(2, 3)),
  ]);
  const composites = [...vectors, row, pair, nested].map((type) => [random.pick([0.3, 1, 3]), type]);
  return [[4, I32], [4, U32], [random.between(0, 3), F32], [1.5, BOOL], ...composites];
}

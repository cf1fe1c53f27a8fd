// A job for Vulkan's runner, with seeded contents for all that the stages read. Nothing here asks Sinter.
import { Random } from '../random.js';
import { FORMATS } from '../vulkan/formats.js';
import { keyOf, withBuiltinsAt } from '../vulkan/index.js';

/** Why a pipeline cannot be run on both sides. */
export class Obstacle extends Error {}

export const NARROW = 'the harness has only 32-bit numbers';

const TARGET = { view: '2d', size: [48, 32, 1], levels: 1 };
/** A 2D texture is as large as the target, since shaders fetch from it at their own position. */
const SIZES = {
  '2d': TARGET.size,
  '2d-array': [16, 8, 4],
  '3d': [16, 8, 4],
  cube: [8, 8, 6],
  'cube-array': [8, 8, 12],
};
const ADDRESS_MODES = ['repeat', 'mirror-repeat', 'clamp-to-edge'];
const VERTEX_BYTES = 256;
const VERTICES = 32;
/** The most that an array without a length is given. */
const [LIST_LENGTH, LIST_BYTES] = [512, 1 << 17];
const [MAX_SLOTS, MAX_PUSHED_WORDS] = [64, 32];
const [BASE_VERTEX, BASE_INSTANCE] = [4424, 4425];

/** The numbers of each run. Integers are small, since they are often modes, counts or indices. */
const RANGES = [
  { floats: [0.1, 1], integers: [0, 1] },
  { floats: [-1, 1], integers: [1, 3] },
  { floats: [0.1, 0.4], integers: [0, 3] },
  { floats: [0.5, 3], integers: [2, 7] },
  { floats: [-0.3, 0.3], integers: [0, 0] },
  { floats: [0.1, 1], integers: [1, 1] },
];

/** Calls `visit(offset, number, identity)` for each scalar. In a matrix, `identity` is what that matrix has there. */
function walk(type, offset, visit, layout) {
  if (type.members) for (const member of type.members) walk(member.type, offset + member.offset, visit, member);
  else if (type.kind === 'matrix') {
    const [across, down] = layout.rowMajor ? [4, layout.matrixStride] : [layout.matrixStride, 4];
    for (let column = 0; column < type.length; column++)
      for (let row = 0; row < type.element.count; row++)
        visit(offset + column * across + row * down, 'float', +(row === column));
  } else if (type.length <= 4 && type.element.count > 1 && type.element.number === 'float') {
    // Slang stores a matrix as such an array.
    walk({ ...type, kind: 'matrix' }, offset, visit, { matrixStride: type.stride });
  } else if (type.element) {
    const length = type.length ?? Math.min(LIST_LENGTH, Math.ceil(LIST_BYTES / type.stride));
    for (let i = 0; i < length; i++) walk(type.element, offset + i * type.stride, visit, layout);
  } else if (type.bits !== 32) throw new Obstacle(NARROW);
  else for (let i = 0; i < type.count; i++) visit(offset + 4 * i, type.number);
}

/** By word, the arguments of `walk`'s visit. Stages may see one buffer through several types. */
function scalarsOf(types) {
  const scalars = [];
  for (const type of types) walk(type, 0, (offset, ...scalar) => (scalars[offset / 4] = scalar));
  return scalars;
}

const floatIn = (random, [low, high]) => low + ((high - low) * random.between(1, 1023)) / 1024;

/** A matrix is near the identity, which keeps triangles on the screen, but no two of its parts are alike. */
function seedBuffer(scalars, random, { floats, integers }) {
  const words = new Uint32Array(4 * Math.ceil(scalars.length / 4));
  const asFloats = new Float32Array(words.buffer);
  scalars.forEach(([number, identity], i) => {
    if (number !== 'float') words[i] = random.between(...integers);
    else asFloats[i] = identity === undefined ? floatIn(random, floats) : identity + floatIn(random, [-0.2, 0.2]);
  });
  return words;
}

function seedImage({ role, format, view, size: [width, height, layers], levels }, random, { integers }) {
  const { kind, bits, bytes } = FORMATS[format];
  let texels = 0;
  for (let i = 0; i < levels; i++) texels += (width >> i) * (height >> i) * (view === '3d' ? layers >> i : layers);
  const Numbers = { 8: Uint8Array, 16: Uint16Array, 32: kind === 'float' ? Float32Array : Uint32Array }[bits];
  const numbers = new Numbers((texels * bytes * 8) / bits);
  if (role === 'colour' || role === 'depth') return numbers;
  if (kind === 'unorm') return numbers.map(() => random.word());
  if (kind !== 'float') return numbers.map(() => random.between(...integers));
  // These are the halves from 1/8 to 1.
  return numbers.map(() => (bits === 16 ? random.between(0x3000, 0x3c00) : floatIn(random, [0, 1])));
}

function seed(slot, random, range) {
  if (slot.format) return seedImage(slot, random, range);
  return seedBuffer(slot.scalars ?? [], random, slot.role === 'vertices' ? { ...range, floats: [-1, 1] } : range);
}

function imageOf({ role, type: { texel, view, format, multisampled }, compares }, unstated) {
  if (multisampled || !view || !format) throw new Obstacle('the harness has no such image');
  if (role === 'image')
    return { ...TARGET, view, size: [48, 32, SIZES[view][2]], format: format === 'unstated' ? unstated : format };
  const sampled = compares ? 'depth16unorm' : `rgba8${texel === 'float' ? 'unorm' : texel}`;
  return { format: sampled, ...(role === 'attachment' ? TARGET : { view, size: SIZES[view], levels: 3 }) };
}

/** The slots of one binding, from all that the stages declare there. Neighbouring samplers differ. */
function slotsOf(declared, unstated) {
  const { set, binding, attachment, length, compares } = declared[0];
  const roles = [...new Set(declared.map(({ role }) => role))];
  const isPair = roles.length > 1 && roles.every((role) => ['texture', 'sampler', 'combined'].includes(role));
  if (roles.length > 1 && !isPair) throw new Obstacle('two kinds of resource share a binding');
  // SwiftShader crashes on an array of input attachments.
  if (!length || !roles[0] || (roles[0] === 'attachment' && length > 1))
    throw new Obstacle('the harness has no such resource');
  const image = declared.find(({ type }) => type.texel);
  const blocks = declared.map(({ type }) => type).filter(({ members }) => members);
  return Array.from({ length }, (_, element) => ({
    role: isPair ? 'combined' : roles[0],
    ...{ set, binding, element, attachment, compares },
    ...(image ? imageOf(image, unstated) : { scalars: scalarsOf(blocks) }),
    filter: image?.type.texel.endsWith('int') ? 'nearest' : 'linear',
    addressMode: ADDRESS_MODES[(binding + element) % ADDRESS_MODES.length],
  }));
}

export const drawsPoints = (stages) => stages.some(({ builtins }) => builtins.some((name) => name.startsWith('Point')));

function drawOf(vertex, fragment) {
  const scalars = [];
  const attributes = vertex.inputs.map(({ location, number }) => {
    for (let i = 0; i < 4 * VERTICES; i++) scalars[(VERTEX_BYTES / 4) * (i >> 2) + 4 * location + (i & 3)] = [number];
    return { location, offset: 16 * location, format: `rgba32${number}`, number };
  });
  scalars.length = (VERTICES * VERTEX_BYTES) / 4;
  const colours = fragment.outputs.map(({ location, number, count }) => ({
    ...TARGET,
    role: 'colour',
    attachment: location,
    // WebGPU has no format of three, and none may have more components than the output.
    format: `${['r', 'rg', 'rg', 'rgba'][count - 1]}32${number}`,
  }));
  // A shader without attributes tends to look its three corners up by their index.
  const firstVertex = attributes.length > 0 || vertex.builtins.includes('BaseVertex') ? 5 : 0;
  return {
    extent: TARGET.size,
    topology: drawsPoints([vertex, fragment]) ? 'point-list' : 'triangle-list',
    draw: [attributes.length > 0 ? 12 : 3, 1, firstVertex, 1],
    attributes,
    stride: VERTEX_BYTES,
    slots: [{ role: 'vertices', scalars }, { ...TARGET, role: 'depth', format: 'depth32float' }, ...colours],
  };
}

/**
 * `stages` are what `interfaceOf` gives. `unstated` is the format of a storage image that states none, and `given`
 * overrules any field of the job.
 */
export function sceneOf(stages, { unstated = 'rgba32float', ...given } = {}) {
  const command = stages.length === 2 ? drawOf(...stages) : { extent: [2, 1, 1], slots: [] };
  const bindings = new Map();
  for (const resource of stages.flatMap(({ resources }) => resources)) {
    const key = keyOf(resource.set, resource.binding);
    bindings.set(key, [...(bindings.get(key) ?? []), resource]);
  }
  const slots = [...command.slots, ...[...bindings.values()].flatMap((declared) => slotsOf(declared, unstated))];
  const pushed = scalarsOf(stages.flatMap((stage) => stage.pushed));
  if (slots.length > MAX_SLOTS || pushed.length > MAX_PUSHED_WORDS)
    throw new Obstacle('it is beyond the limits of SwiftShader or Dawn');
  const runs = RANGES.map((range, i) => {
    const random = new Random(i + 1);
    return { pushed: seedBuffer(pushed, random, range), contents: slots.map((slot) => seed(slot, random, range)) };
  });
  return { stages, ...command, slots, runs, ...given };
}

/** SwiftShader does not tell a shader the bases of its draw, so there they come in the last two attributes. */
export function withBasesAsAttributes(scene) {
  const [vertex, fragment] = scene.stages;
  if (!vertex.builtins.some((name) => name.startsWith('Base'))) return scene;
  const locations = { [BASE_VERTEX]: 14, [BASE_INSTANCE]: 15 };
  const added = Object.values(locations).map((location) => ({ location, offset: 16 * location, format: 'r32sint' }));
  const fill = (word, i) =>
    scene.draw.slice(2)[added.findIndex(({ offset }) => offset === (4 * i) % VERTEX_BYTES)] ?? word;
  return {
    ...scene,
    stages: [{ module: withBuiltinsAt(vertex.module, locations) }, fragment],
    attributes: [...scene.attributes, ...added],
    runs: scene.runs.map(({ pushed, contents: [vertices, ...rest] }) => ({
      pushed,
      contents: [vertices.map(fill), ...rest],
    })),
  };
}

// Interpolation, images and exports. An image is a function of what an instruction asks of it.
import { ImageShape, Modifier } from '../../../assembly/amd/shared/opcodes';
import { fromFloat, toFloat } from './bits.js';
import { atomicOf } from './memory.js';
import { isUndefined, range } from './wave.js';

export function interpolation(name) {
  return (wave, { definitions, operands, immediate }) => {
    wave.checkPrimitiveMask();
    const [origin, alongI, alongJ] = wave.world.attribute(immediate >> 2, immediate & 3);
    wave.setLanes(definitions[0], (lane) => {
      if (name.includes('mov')) return [fromFloat(origin)];
      const [weight, sum] = operands.map((operand) => toFloat(wave.read(operand, lane)));
      return [fromFloat(name.includes('p1') ? alongI * weight + origin : alongJ * weight + sum)];
    });
  };
}

/** The first three lanes of each quad with an active one get the value at the origin, and its two changes. */
export const parameterLoad =
  () =>
  (wave, { definitions, immediate }) => {
    wave.checkPrimitiveMask();
    const values = [...wave.world.attribute((immediate >> 2) & 63, immediate & 3).map(fromFloat), wave.noise()];
    const lanes = range(wave.size).filter((lane) => wave.lanes.some((active) => active >> 2 === lane >> 2));
    wave.setLanes(definitions[0], (lane) => [values[lane & 3]], lanes);
  };

export const quadInterpolation =
  (name) =>
  (wave, { definitions, operands }) =>
    wave.setLanes(definitions[0], (lane) => {
      const quad = lane & ~3;
      const sources = name.includes('p10') ? [quad + 1, lane, quad] : [quad + 2, lane, lane];
      const [change, weight, sum] = operands.map((operand, i) => toFloat(wave.read(operand, sources[i])));
      return [fromFloat(change * weight + sum)];
    });

/** A buffer of texels is an image of one dimension. */
export const texelOperation =
  () =>
  (wave, { definitions, operands }) => {
    const image = wave.world.imageOf(wave.words(operands[0]));
    const at = (lane) => [wave.read(operands[1], lane)];
    if (definitions.length > 0) wave.setLanes(definitions[0], (lane) => image.read({ at: at(lane) }).map(fromFloat));
    else for (const lane of wave.lanes) image.store(at(lane), wave.words(operands[3], lane).map(toFloat));
  };

/** The coordinates of each shape, and how many of them have gradients. */
const SHAPES = {
  [ImageShape.D1]: [1, 1],
  [ImageShape.D2]: [2, 2],
  [ImageShape.D3]: [3, 3],
  [ImageShape.Cube]: [3, 2],
  [ImageShape.D1Array]: [2, 1],
  [ImageShape.D2Array]: [3, 2],
  [ImageShape.D2Multisampled]: [3, 2],
  [ImageShape.D2MultisampledArray]: [4, 2],
};

/** A lane's address words, by their meanings, which come in this order. */
function requestOf(name, wave, { operands, immediate }, lane) {
  const has = (part) => name.split('_').includes(part);
  const words = operands.slice(3).flatMap((operand) => wave.words(operand, lane));
  const take = (count) => {
    if (words.length < count) throw new Error('the address is too short');
    return words.splice(0, count).map(isUndefined(operands[1]) ? Number : toFloat);
  };
  const [coordinates, axes] = SHAPES[immediate >> 4];
  const request = {};
  if (has('o')) {
    const packed = words.shift();
    request.offset = range(axes, (axis) => (packed << (26 - 8 * axis)) >> 26);
  }
  if (has('b')) [request.bias] = take(1);
  if (has('c')) [request.reference] = take(1);
  if (has('d')) request.gradients = take(2 * axes);
  request.at = take(coordinates);
  if (has('l') || has('mip')) [request.level] = take(1);
  if (has('cl')) [request.leastLevel] = take(1);
  if (has('lz')) request.level = 0;
  if (words.length > 0) throw new Error('the address is too long');
  return request;
}

export function imageOperation(name) {
  return (wave, instruction) => {
    const { definitions, operands, immediate, modifiers } = instruction;
    const image = wave.world.imageOf(wave.words(operands[0]));
    const channels = range(4).filter((channel) => (immediate >> channel) & 1);
    const access = (lane) => {
      const request = requestOf(name, wave, instruction, lane);
      if (name === 'image_store') return image.store(request.at, wave.words(operands[2], lane).map(toFloat));
      if (name.includes('atomic'))
        return [image.update(request.at, (old) => atomicOf(name)(old, ...wave.words(operands[2], lane)) | 0)];
      if (!isUndefined(operands[1])) request.sampler = wave.world.samplerOf(wave.words(operands[1]));
      if (name.includes('gather')) request.gather = channels[0];
      if (request.sampler && !request.gradients && request.level === undefined) {
        // The hardware takes them from the quad's registers, whichever lanes are active.
        const [origin, ...others] = range(3, (i) => requestOf(name, wave, instruction, (lane & ~3) + i).at);
        request.gradients = others.flatMap((at) => range(SHAPES[immediate >> 4][1], (i) => at[i] - origin[i]));
      }
      const texel = name.includes('lod') ? image.levelsFor(request) : image.read(request);
      // A texel that is not in memory is undefined, and leaves the registers as they were.
      if (!texel && modifiers & Modifier.Sparse) return wave.words(operands[2], lane).with(-1, 1);
      const words = (name.includes('gather') ? texel : channels.map((channel) => texel[channel])).map(fromFloat);
      return modifiers & Modifier.Sparse ? [...words, wave.read(operands[2], lane, words.length)] : words;
    };
    if (definitions.length > 0) wave.setLanes(definitions[0], access);
    else wave.lanes.forEach(access);
  };
}

export function exportOperation() {
  return (wave, { operands, immediate, modifiers }) => {
    const channelsOf = (lane) =>
      operands.map((operand) => (isUndefined(operand) ? undefined : wave.read(operand, lane)));
    wave.exports.push({
      target: immediate,
      modifiers,
      lanes: new Map(wave.lanes.map((lane) => [lane, channelsOf(lane)])),
    });
  };
}

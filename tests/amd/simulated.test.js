// Shaders written by hand, on the wave simulator: as selected, as scheduled and as encoded, on every target.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ExportTarget } from '../../assembly/amd/shared/opcodes';
import { runInvocations } from '../support/invocations.js';
import { Random } from '../support/random.js';
import { toFloat } from '../support/wave/bits.js';
import { dispatch, inEveryForm, isCovered, PIXELS, shade, transform } from '../support/wave/index.js';
import { range } from '../support/wave/wave.js';

const shader = (name) => readFileSync(`tests/amd/shaders/${name}.wgsl`, 'utf8');
/** The fewest that leave room for an image instruction, or for a collective. */
const ROOMY = { registerLimit: { vgprs: 24, sgprs: 24 } };
const EDGES = [0, 1, 2, 7, 31, 32, 33, 254, 255, 256, -1, -2, -255, 2 ** 31 - 1, -(2 ** 31)];

describe('a compute shader', () => {
  const random = new Random(1);
  const words = Int32Array.from(range(192, () => (random.chance(0.6) ? random.pick(EDGES) : random.word())));
  const floats = Float32Array.from(range(192, () => random.between(-32, 32) / 8));

  it.each([
    ['integers', words, 0],
    ['memory', words, 0],
    ['floats', floats, 1e-3],
    ['halves', floats, 4e-2],
  ])('computes %s as the interpreter does', (name, inputs, tolerance) => {
    const blank = () => new inputs.constructor(40 * 2048);
    const [expected] = runInvocations(shader(name), range(40), [blank(), inputs]);
    inEveryForm(shader(name), ROOMY, (form) => {
      const out = blank();
      dispatch(form, { bindings: [[out, inputs]] });
      const at = out.findIndex((x, i) => !(Math.abs(x - expected[i]) <= tolerance * (1 + Math.abs(expected[i]))));
      expect(out[at], `word ${at}`).toBe(expected[at]);
    });
  });

  it('works across its subgroup', () => {
    const inputs = Int32Array.from(range(128, (i) => (i === 0 ? 43 : random.between(-99, 99))));
    inEveryForm(shader('subgroups'), ROOMY, (form) => {
      const out = new Int32Array(128 * 48);
      dispatch(form, { bindings: [[out, inputs]] });
      for (const index of range(128)) {
        const expected = subgroupResults(inputs, index, form.program.waveSize);
        expect([...out.subarray(48 * index, 48 * index + expected.length)], `invocation ${index}`).toEqual(expected);
      }
    });
  });

  it('passes values between its waves at barriers, and knows where it is', () => {
    const source = `@group(0) @binding(0) var<storage, read_write> out: array<u32>;
      var<workgroup> sums: array<u32, 160>;
      var<workgroup> count: atomic<u32>;
      @compute @workgroup_size(8, 10, 2)
      fn main(@builtin(local_invocation_index) i: u32, @builtin(global_invocation_id) id: vec3u,
          @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u) {
        let first = 160 * (group.y * groups.x + group.x);
        sums[i] = id.x + 100 * id.y + 10000 * id.z;
        atomicAdd(&count, 1);
        for (var step = 1u; step < 160; step *= 2) {
          workgroupBarrier();
          let other = select(0, sums[i - step], i >= step);
          workgroupBarrier();
          sums[i] += other;
        }
        out[first + i] = sums[i] + workgroupUniformLoad(&sums[1]) + atomicLoad(&count);
        storageBarrier();
        let mirrored = out[first + 159 - i];
        storageBarrier();
        out[first + i] = mirrored;
      }`;
    const expected = range(4).flatMap((group) => {
      const own = (i) => (group % 2) * 8 + (i % 8) + 100 * ((group >> 1) * 10 + ((i >> 3) % 10)) + 10000 * (i >= 80);
      const sumTo = (last) => range(last + 1, own).reduce((a, b) => a + b);
      return range(160, (i) => sumTo(159 - i) + sumTo(1) + 160);
    });
    inEveryForm(source, {}, (form) => {
      const out = new Uint32Array(640);
      dispatch(form, { workgroups: [2, 2, 1], bindings: [[out]] });
      expect([...out]).toEqual(expected);
    });
  });
});

/** What shaders/subgroups.wgsl writes in one row. */
function subgroupResults(inputs, index, size) {
  const lane = index % size;
  const of = (other) => inputs[index - lane + other];
  const moved = [5, (lane * 7 + 3) % size, inputs[0] % size, lane ^ 17].map(of);
  const shifted = [lane >= 3 ? of(lane - 3) : 0, lane + 3 < size ? of(lane + 3) : 0];
  const early = [...moved, ...shifted, ...[(lane & ~3) + 2, lane ^ 1, lane ^ 2, lane ^ 3].map(of)];
  if (index % 3 === 0) return early;
  const active = range(size).filter((other) => (index - lane + other) % 3 !== 0);
  const [all, upTo, below] = [size, lane + 1, lane].map((end) => active.filter((other) => other < end).map(of));
  const factor = (x) => (x > 80 ? -2 : 1);
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  const product = (values) => values.reduce((a, b) => a * factor(b), 1);
  const ballot = (half) => sum(active.filter((other) => other >> 5 === half && of(other) > 0).map((bit) => 1 << bit));
  const extremes = [Math.min(...all) + 200, Math.max(...all) - 200];
  const unsigned = all.map((x) => x >>> 0);
  return [
    early,
    [lane === active[0], all[0], ballot(0), ballot(1), all.every((x) => x > -95), all.some((x) => x > 95)],
    [sum(all), sum(upTo), sum(below), product(all), product(upTo), product(below)],
    [...extremes, Math.min(...unsigned), Math.max(...unsigned)],
    [all.reduce((a, b) => a & b) | 0x550, all.reduce((a, b) => a | b) & 0x155, all.reduce((a, b) => a ^ b)],
    [sum(all), sum(below), product(below), ...extremes, sum(upTo.map(factor)), product(all), ...extremes],
    [inputs[1] * all.length, inputs[1] * below.length],
  ].flatMap((results) => results.map((result) => result | 0));
}

describe('a fragment shader', () => {
  const colours = (pixels, target = ExportTarget.Colour0) => pixels.map((pixel) => pixel?.[target].map(toFloat));

  it('interpolates, and takes derivatives with helper lanes and after a discard', () => {
    const source = `@group(0) @binding(0) var<storage, read_write> visits: array<atomic<u32>>;
      struct Out { @location(0) slopes: vec4f, @location(1) rest: vec4f, @builtin(frag_depth) depth: f32 }
      @fragment
      fn main(@location(0) uv: vec2f, @location(1) @interpolate(flat) id: f32, @builtin(position) at: vec4f,
          @builtin(front_facing) front: bool, @builtin(sample_index) sample: u32) -> Out {
        let pixel = u32(at.x) + 8 * u32(at.y);
        atomicAdd(&visits[pixel], 1);
        if at.x > 4 && at.y > 1 {
          discard;
        }
        let before = atomicAdd(&visits[pixel], 10);
        let area = uv.x * uv.y;
        let slopes = vec4(dpdxFine(area), dpdyFine(area), dpdxCoarse(area), fwidthCoarse(area));
        return Out(slopes, vec4(id, f32(before), f32(front), f32(sample)), at.z * at.w);
      }`;
    const attribute = (index, channel) => (index === 1 ? [9, 5, 5] : [1, 2 * (1 - channel), 3 * channel]);
    const [u, v] = [(x) => 2 + 2 * x, (y) => 2.5 + 3 * y];
    const isKept = (x, y) => isCovered(x, y) && !(x >= 4 && y >= 1);
    const where = (colour) => PIXELS.map(([x, y]) => (isKept(x, y) ? colour(x, y) : undefined));
    inEveryForm(source, ROOMY, (form) => {
      const visits = new Uint32Array(32);
      const pixels = shade(form, { isCovered, attribute, bindings: [[visits]] });
      expect(colours(pixels)).toEqual(where((x, y) => [2 * v(y), 3 * u(x), 2 * v(y & 2), 2 * v(y & 2) + 3 * u(x & 6)]));
      expect(colours(pixels, ExportTarget.Colour0 + 1)).toEqual(where(() => [9, 1, 1, 2]));
      expect(pixels.map((pixel) => pixel && toFloat(pixel[ExportTarget.Depth][0]))).toEqual(where(() => 0.125));
      expect([...visits]).toEqual(range(32, (i) => isCovered(i % 8, i >> 3) + 10 * isKept(i % 8, i >> 3)));
    });
  });

  it('draws nothing if it discards every pixel', () => {
    const source = `@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
      for (var x = at.x; x < 20; x += 1) { if x > 9 { discard; } }
      return at;
    }`;
    inEveryForm(source, {}, (form) => expect(shade(form, { isCovered }).filter(Boolean)).toEqual([]));
  });

  /** What one pixel asks of the images, whose helpers are not covered. */
  function requestsOf(form, bindingsOf) {
    const requests = [];
    const image = (name) => ({
      read: (request) => requests.push({ name, ...request }) && [1, 2, 3, 4],
      store: (at, texel) => requests.push({ name, at, texel }),
    });
    shade(form, { isCovered: (x, y) => x === 2 && y === 2, bindings: bindingsOf(image) });
    return requests;
  }

  it('addresses images in the order of the hardware', () => {
    const names = 'plain layers volume cubes depth samples line written'.split(' ');
    const [at, offset, gradients] = [
      [5, 10],
      [-3, 2],
      [2, 0, 0, 4],
    ];
    const plain = { name: 'plain', sampler: 'linear', at };
    const layers = { name: 'layers', sampler: 'linear', at: [...at, 5] };
    const volume = { name: 'volume', sampler: 'linear', at: [...at, 7], offset: [...offset, 1] };
    const depth = { name: 'depth', sampler: 'shadow', at: [...at, 5], reference: 0.75 };
    const expected = [
      { ...plain, gradients },
      { ...layers, gradients, offset },
      { name: 'line', sampler: 'linear', at: [5], gradients: [2, 0] },
      { ...plain, gradients, bias: 6 },
      { ...volume, gradients: [2, 0, 0, 0, 4, 0], bias: 6 },
      { ...plain, level: 8 },
      { ...plain, level: 0 },
      { ...layers, level: 8, offset },
      { ...plain, level: 0, offset },
      { ...plain, gradients: [9, 10, 11, 12] },
      { ...volume, gradients: [9, 10, 11, 12, 13, 14] },
      { name: 'cubes', sampler: 'linear', at: [1.5 - 5 / 64, 1.5 - 10 / 64, 2 * 8 + 5], level: 8 },
      ...[{ gradients }, { level: 0 }, { level: 0, gather: 0 }].flatMap((rest) => [
        { ...depth, ...rest },
        { ...depth, ...rest, offset },
      ]),
      { ...plain, level: 0, gather: 2 },
      { ...layers, level: 0, gather: 1, offset },
      { name: 'plain', at: [2, 2] },
      { name: 'layers', at: [2, 2, 5], level: 3 },
      { name: 'samples', at: [2, 2, 3] },
      { name: 'written', at: [2, 2, 5], texel: [...at, 1, 2] },
    ];
    inEveryForm(shader('images'), ROOMY, (form) => {
      const requests = requestsOf(form, (image) => [names.map(image), [{ sampler: 'linear' }, { sampler: 'shadow' }]]);
      for (const request of expected) expect(requests).toContainEqual(request);
      expect(requests.filter(({ texel }) => texel)).toHaveLength(1);
    });
  });

  it("addresses GLSL's shadow samplers with a bias, a level or gradients", () => {
    const source = `#version 300 es
      precision highp float;
      uniform highp sampler2DShadow depth;
      out vec4 colour;
      void main() {
        vec3 at = vec3(gl_FragCoord.xy, 0.75);
        const ivec2 offset = ivec2(-3, 2);
        colour = vec4(texture(depth, at, 6.0), textureLod(depth, at, 8.0), textureGrad(depth, at, vec2(9), vec2(11)), 0);
        colour.x += textureOffset(depth, at, offset, 6.0) + textureLodOffset(depth, at, 8.0, offset);
        colour.y += textureGradOffset(depth, at, vec2(9), vec2(11), offset);
      }`;
    const common = { name: 'depth', sampler: 'shadow', at: [2.5, 2.5], reference: 0.75 };
    inEveryForm(source, { ...ROOMY, from: 'glsl', stage: 'fragment' }, (form) => {
      const requests = requestsOf(form, (image) => [[{ ...image('depth'), sampler: 'shadow' }]]);
      for (const rest of [{ bias: 6, gradients: [1, 0, 0, 1] }, { level: 8 }, { gradients: [9, 9, 11, 11] }]) {
        expect(requests).toContainEqual({ ...common, ...rest });
        expect(requests).toContainEqual({ ...common, ...rest, offset: [-3, 2] });
      }
    });
  });

  it("reads an image's size from its descriptor", () => {
    const source = `@group(0) @binding(0) var layers: texture_2d_array<f32>;
      @fragment fn main() -> @location(0) vec4f {
        return vec4f(vec4(textureDimensions(layers, 1), textureNumLayers(layers), textureNumLevels(layers)));
      }`;
    const layers = { size: [302, 70, 6], levels: 4, read() {} };
    const check = (form) => expect(colours(shade(form, { bindings: [[layers]] }))[0]).toEqual([151, 35, 6, 4]);
    inEveryForm(source, ROOMY, check, [{ waveSize: 64 }, { gpu: 'gfx1100' }]);
  });
});

it('a vertex shader fetches its attributes and exports its outputs', () => {
  const source = `@group(0) @binding(0) var<uniform> scale: vec4f;
    struct Out { @builtin(position) position: vec4f, @location(0) ids: vec2f }
    @vertex
    fn main(@location(0) at: vec3f, @location(1) weight: f32, @builtin(vertex_index) vertex: u32,
        @builtin(instance_index) instance: u32) -> Out {
      return Out(vec4(at, weight) * scale, vec2f(vec2(vertex, instance)));
    }`;
  const vertices = { data: Float32Array.from(range(8 * 30)), stride: 32 };
  inEveryForm(source, ROOMY, (form) => {
    const outputs = transform(form, { count: 30, instance: 7, vertices, bindings: [[Float32Array.of(1, 2, 3, 4)]] });
    for (const [i, output] of outputs.entries()) {
      expect(output[ExportTarget.Position0].map(toFloat)).toEqual([8 * i, 16 * i + 2, 24 * i + 6, 32 * i + 16]);
      expect(output[ExportTarget.Parameter0].slice(0, 2).map(toFloat)).toEqual([i, 7]);
    }
  });
});

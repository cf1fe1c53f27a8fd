// Descriptors that differ by lane, push constants, texel buffers and atomics on images, on the wave simulator.
import { describe, expect, it } from 'vitest';
import { ExportTarget } from '../../assembly/amd/shared/opcodes';
import { analyze } from '../../src/entries/amd';
import { toFloat } from '../support/wave/bits.js';
import { inGlsl } from '../support/wave/glsl.js';
import { dispatch, isCovered, PIXELS, shade, TARGETS } from '../support/wave/index.js';
import { range } from '../support/wave/wave.js';

const LANES = 40;

/** `resources` makes the bindings from 1 on. They are given back, as each form leaves them, to `check`. */
function expectWords({ declarations, body, resources = () => [], immediates, word, check, targets }) {
  const source = `layout(local_size_x = ${LANES}) in;
    layout(binding = 0, std430) buffer Out { int words[]; };
    ${declarations}
    void main() { int i = int(gl_LocalInvocationIndex), w = 0; ${body} words[i] = w; }`;
  inGlsl(
    'compute',
    source,
    (form) => {
      const words = new Int32Array(LANES);
      const bound = resources();
      dispatch(form, { bindings: [[words, ...bound]], immediates });
      expect([...words]).toEqual(range(LANES, word));
      check?.(...bound);
    },
    targets,
  );
}

describe('an index that differs by lane', () => {
  const blocks = {
    declarations: 'layout(binding = 1, std430) buffer Block { int first; int rest[]; } blocks[];',
    resources: () => [range(5, (b) => Int32Array.from(range(50 + b, (k) => 100 * b + k)))],
  };

  it.each([
    ['w = blocks[nonuniformEXT(i % 5)].rest[i];', (i) => 100 * (i % 5) + i + 1],
    ['w = blocks[nonuniformEXT(i % 5)].rest.length();', (i) => 49 + (i % 5)],
    ['nonuniformEXT int b = i % 3; w = blocks[b].first + blocks[b].rest[0];', (i) => 200 * (i % 3) + 1],
    ['w = blocks[nonuniformEXT(i % 2) * 2 + 1].first;', (i) => 200 * (i % 2) + 100],
    [
      'for (int k = 0; k < i % 4; k++) w += blocks[nonuniformEXT((i + k) % 5)].first;',
      (i) => range(i % 4).reduce((sum, k) => sum + 100 * ((i + k) % 5), 0),
    ],
    ['int k = 0; while (blocks[0].rest[k] <= i % 5) k++; w = blocks[nonuniformEXT(k)].first;', (i) => 100 * (i % 5)],
    [
      'w = atomicAdd(blocks[nonuniformEXT(i % 5)].rest[i], 7) + blocks[nonuniformEXT(i % 5)].rest[i];',
      (i) => 200 * (i % 5) + 2 * i + 9,
    ],
  ])('reads buffers: %s', (body, word) => expectWords({ ...blocks, body, word }));

  it('writes buffers', () =>
    expectWords({
      ...blocks,
      body: 'if (i < 9) for (int k = 0; k < 2; k++) blocks[nonuniformEXT(i % 5)].rest[2 * i + k] = -i - k;',
      word: () => 0,
      check: (all) => expect(range(9, (i) => all[i % 5][2 * i + 2])).toEqual(range(9, (i) => -i - 1)),
    }));

  it('reads uniform buffers', () =>
    expectWords({
      ...blocks,
      declarations: 'layout(binding = 1) uniform Block { ivec4 a; ivec4 b; } blocks[5];',
      body: 'int b = i % 5; w = blocks[nonuniformEXT(b)].a.y + blocks[nonuniformEXT(b)].b.w;',
      word: (i) => 200 * (i % 5) + 8,
    }));

  const textures = {
    declarations: `layout(binding = 1) uniform texture2D textures[];
      layout(binding = 2) uniform sampler samplers[];`,
    resources: () => [
      range(3, (t) => ({
        size: [10 + t, 4],
        read: ({ sampler = 0, at }) => [100 * t + 1000 * sampler + at[0], 0, 0, 0],
      })),
      range(2, (s) => ({ sampler: s + 1 })),
    ],
  };
  const sampled = (i) => 100 * (i % 3) + 1000 * (1 + (i & 1)) + i;

  it.each([
    ['textureLod(sampler2D(textures[nonuniformEXT(i % 3)], samplers[nonuniformEXT(i & 1)]), vec2(i), 0).x', sampled],
    ['textureLod(nonuniformEXT(sampler2D(textures[i % 3], samplers[i & 1])), vec2(i), 0).x', sampled],
    ['texelFetch(sampler2D(textures[nonuniformEXT(i % 3)], samplers[0]), ivec2(i), 0).x', (i) => 100 * (i % 3) + i],
  ])('chooses textures: %s', (value, word) => expectWords({ ...textures, body: `w = int(${value});`, word }));

  it('chooses the descriptor that a size is read from', () =>
    expectWords({
      ...textures,
      body: 'w = textureSize(sampler2D(textures[nonuniformEXT(i % 3)], samplers[0]), 0).x;',
      word: (i) => 10 + (i % 3),
      // The simulator's descriptors have the fields of gfx10.
      targets: TARGETS.filter(({ gpu }) => gpu !== 'raven'),
    }));

  it('leaves a sample its derivatives, where each quad agrees', () => {
    const source = `layout(binding = 0) uniform sampler2D textures[3];
      layout(location = 0) out vec4 colour;
      void main() { colour = texture(textures[nonuniformEXT(int(gl_FragCoord.x) / 2 % 3)], gl_FragCoord.xy * vec2(3, 5) + 1); }`;
    const images = range(3, (t) => ({
      sampler: 1,
      read: ({ at, gradients }) => [t, at[0], gradients[0], gradients[3]],
    }));
    inGlsl('fragment', source, (form) => {
      const pixels = shade(form, { isCovered, bindings: [[images]] }).filter((_, i) => isCovered(...PIXELS[i]));
      expect(pixels.map((pixel) => pixel[ExportTarget.Colour0].map(toFloat))).toEqual(
        PIXELS.filter((pixel) => isCovered(...pixel)).map(([x]) => [(x >> 1) % 3, 3 * x + 2.5, 3, 5]),
      );
    });
  });
});

describe('push constants', () => {
  const immediates = Int32Array.from(range(64, (k) => 3 * k + 1));
  const declarations = `layout(push_constant) uniform Push {
    int first; int16_t low, high; int64_t wide; ivec4 rows[14]; int last[4]; };`;
  const rowSum = (count) => range(4 * count).reduce((sum, k) => sum + immediates[4 + k] * ((k % 4) + 1), 0);
  const addRows = (count) =>
    `for (int k = 0; k < ${count}; k++) w += rows[k].x + 2 * rows[k].y + 3 * rows[k].z + 4 * rows[k].w;`;

  it.each([
    ['all in registers', 'w = first * i + last[3] + int(wide >> 32);', (i) => i + 190 + 10],
    ['of 16 bits', 'w = first + low * i + high;', (i) => 1 + 4 * i],
    ['more than there are registers for', `${addRows(6)} w += first;`, () => rowSum(6) + 1],
    [
      'beside an indexed load',
      `${addRows(2)} w += int(wide >> 32) + last[i & 3];`,
      (i) => rowSum(2) + 191 + 3 * (i & 3),
    ],
    ['at a uniform index', 'w = rows[first].y + rows[first + 1][i & 3];', (i) => 28 + 37 + 3 * (i & 3)],
  ])('are read %s', (_, body, word) => expectWords({ declarations, body, immediates, word }));
});

it('finds room for as many uniforms of three words as it counts on', () => {
  const members = range(48, (k) => `m${k}`);
  expectWords({
    declarations: `layout(binding = 1) uniform Block { ${members.map((name) => `ivec3 ${name}; ivec4 ${name}Gap[2];`).join(' ')} };`,
    resources: () => [Int32Array.from(range(12 * members.length))],
    body: `ivec3 v = ivec3(i); ${members.map((name) => `v = (v ^ ${name}) * 3;`).join(' ')} w = v.x + v.y + v.z;`,
    word: (i) =>
      range(3, (c) => members.reduce((v, _, k) => Math.imul(v ^ (12 * k + c), 3), i)).reduce((a, b) => (a + b) | 0),
  });
});

describe('an image', () => {
  it('in a buffer is read and written', () =>
    expectWords({
      declarations: `layout(binding = 1) uniform samplerBuffer from;
        layout(binding = 2, rgba32f) uniform imageBuffer to;`,
      resources: () => {
        const stored = [];
        const store = ([at], texel) => stored.splice(at, 0, texel);
        return [
          { isBuffer: true, read: ({ at: [x] }) => [x, 2 * x, 3 * x, 4 * x] },
          { isBuffer: true, stored, store },
        ];
      },
      body: 'vec4 t = texelFetch(from, i + 1); w = int(t.z); imageStore(to, i, t.wzyx);',
      word: (i) => 3 * i + 3,
      check: (_, { stored }) => expect(stored).toEqual(range(LANES, (i) => [4, 3, 2, 1].map((k) => k * (i + 1)))),
    }));

  it.each([
    ['Add', '5', (old) => old + 5],
    ['Min', '-3', (old) => Math.min(old, -3)],
    ['Max', '-3', (old) => Math.max(old, -3)],
    ['Xor', '6', (old) => old ^ 6],
    ['Exchange', '9', () => 9],
    ['CompSwap', '4, 77', (old) => (old === 4 ? 77 : old)],
  ])('takes imageAtomic%s', (name, operands, updated) => {
    const image = () => {
      const texels = range(LANES, (i) => i - 20);
      const update = ([x, y], change) => texels.splice(x + 8 * y, 1, change(texels[x + 8 * y]))[0];
      return { texels, update, read: () => [] };
    };
    expectWords({
      declarations: 'layout(binding = 1, r32i) uniform iimage2D image;',
      resources: () => [image()],
      body: `w = imageAtomic${name}(image, ivec2(i % 8, i / 8), ${operands});`,
      word: (i) => i - 20,
      check: ({ texels }) => expect(texels).toEqual(range(LANES, (i) => updated(i - 20))),
    });
  });

  it.each([
    ['navi21', /glc/],
    ['gfx1100', /glc/],
    ['gfx1200', /SCOPE_DEV/],
  ])('is read past the caches of %s only if it is coherent', (gpu, bypass) => {
    const loadOf = (qualifier) => {
      const source = `#version 450
        layout(binding = 0, r32f) ${qualifier} uniform image2D image;
        void main() { imageStore(image, ivec2(1), imageLoad(image, ivec2(gl_WorkGroupID))); }`;
      const [{ assembly }] = analyze(source, { from: 'glsl', stage: 'compute', gpu, assembly: true });
      return assembly.find(({ text }) => text.startsWith('image_load')).text;
    };
    expect(loadOf('coherent')).toMatch(bypass);
    expect(loadOf('')).not.toMatch(bypass);
  });
});

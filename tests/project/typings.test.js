import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { layoutFor } from '../support/layouts.js';
import { projectWith } from '../support/projects.js';
import { exportsFor } from '../support/typings.js';
import { install } from './open.js';

// webgpu-utils needs these, and Node 20 lacks them.
globalThis.GPUShaderStage ??= {};
globalThis.Float16Array ??= Uint16Array;
const { makeShaderDataDefinitions, makeStructuredView } = await import('webgpu-utils');

const SCENE = `enable f16;
struct Light { colour: vec3f, power: f16 }
struct Scene { turn: mat3x3f, lights: array<Light, 2>, count: u32, weights: array<f32, 3> }
struct Swarm { alive: atomic<i32>, places: array<vec2f> }
struct Vertex { @location(1) uv: vec2h, @location(0) place: vec3f }
@group(0) @binding(0) var<storage> scene: Scene;
@group(1) @binding(2) var<storage, read_write> the_swarm: Swarm;
@group(1) @binding(3) var map: texture_2d<f32>;
@id(7) override gain: f32;
override steps = 4;
@vertex fn draw(vertex: Vertex, @location(2) id: u32, @builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4f(); }
@compute @workgroup_size(8, 2) fn step() {}`;

const light = { colour: [1, 2, 3], power: 0.5 };
const scene = { turn: [1, 2, 3, 4, 5, 6, 7, 8, 9], lights: [light, light], count: 2, weights: [1, 2, 3] };

const exported = await exportsFor(SCENE);

it("has the shader's own names", () => {
  expect(exported.entryPoints.step).toEqual({ name: 'step', stage: 'compute', workgroupSize: [8, 2, 1] });
  expect(exported.overrides).toEqual({ gain: '7', steps: 'steps' });
  expect(exported.bindings).toEqual({
    scene: { group: 0, binding: 0 },
    the_swarm: { group: 1, binding: 2 },
    map: { group: 1, binding: 3 },
  });
});

it('lays vertex buffers out', () => {
  expect(exported.vertexLayout('draw')).toEqual({
    arrayStride: 20,
    stepMode: 'vertex',
    attributes: [
      { shaderLocation: 0, format: 'float32x3', offset: 0 },
      { shaderLocation: 1, format: 'float16x2', offset: 12 },
      { shaderLocation: 2, format: 'uint32', offset: 16 },
    ],
  });
  expect(exported.vertexLayout('draw', ['id'], 'instance')).toMatchObject({ arrayStride: 4, stepMode: 'instance' });
});

describe('a writer', () => {
  it.each(Array.from({ length: 60 }, (_, seed) => seed))('and its reader agree on layout %i', async (seed) => {
    const { source, value } = layoutFor(seed);
    const { writeData, readData } = await exportsFor(source);
    const read = readData(writeData(value));
    // The least size of a binding may have room for more elements.
    const tailOf = (whole) => (Array.isArray(whole) ? whole : Object.values(whole).at(-1));
    if (seed % 3 > 0) tailOf(read).length = tailOf(value).length;
    expect(read).toEqual(value);
  });

  it('puts each number where webgpu-utils does', () => {
    const view = makeStructuredView(makeShaderDataDefinitions(SCENE).storages.scene);
    const turn = new Float32Array([1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0]);
    const lights = scene.lights.map(({ colour }) => ({ colour, power: 0 }));
    view.set({ ...scene, turn, lights });
    expect(new Uint8Array(exported.writeScene({ ...scene, lights }))).toEqual(new Uint8Array(view.arrayBuffer));
    expect(exported.writeScene({ ...scene, turn })).toEqual(exported.writeScene(scene));
  });

  it('takes numbers of every width', async () => {
    const source = `#version 450
      #extension GL_EXT_shader_explicit_arithmetic_types : require
      layout(binding = 0) buffer Data { i8vec2 bytes; uint16_t small; int64_t big; double exact; } data;
      void main() { data.small++; }`;
    const { writeData, readData } = await exportsFor(source, { from: 'glsl', stage: 'compute' });
    const value = { bytes: [-1, 2], small: 65535, big: -(2n ** 60n), exact: 0.1 };
    expect([...new Uint8Array(writeData(value), 0, 4)]).toEqual([255, 2, 255, 255]);
    expect(readData(writeData(value))).toEqual(value);
  });

  it('rounds to the nearest f16, and to the even one in a tie', async () => {
    const { writeData, readData } = await exportsFor(
      'enable f16; @group(0) @binding(0) var<storage> data: array<f16>;',
    );
    const all = Uint16Array.from({ length: 0x7c00 }, (_, bits) => bits);
    const values = readData(all);
    expect([values[1], values[0x3c00], values[0x7bff]]).toEqual([2 ** -24, 1, 65504]);
    const bitsOf = (numbers) => [...new Uint16Array(writeData(numbers), 0, numbers.length)];
    const between = (share) => values.map((value, i) => value + share * ((values[i + 1] ?? 65536) - value));
    expect(bitsOf(between(0.49))).toEqual([...all]);
    expect(bitsOf(between(0.5))).toEqual([...all].map((bits) => bits + (bits & 1)));
    expect(bitsOf(between(0.51).map((value) => -value))).toEqual([...all].map((bits) => 0x8001 + bits));
    expect(readData(writeData([Number.NaN, -0, 1e9, -1e-9]))).toEqual([Number.NaN, -0, Number.POSITIVE_INFINITY, -0]);
  });

  it('sizes a buffer by its array, and writes into a part of another', () => {
    const swarm = {
      alive: -1,
      places: [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
    };
    expect([exported.sizeOfTheSwarm(3), exported.sizeOfTheSwarm(0), exported.sizeOfScene()]).toEqual([32, 16, 96]);
    const target = new Uint8Array(100).subarray(20, 60);
    expect(exported.writeTheSwarm(swarm, target, 8)).toBe(target);
    expect(exported.readTheSwarm(target.buffer.slice(28, 60))).toEqual(swarm);
  });

  it('updates some members and leaves the rest', () => {
    expect(exported.readScene(exported.updateScene({ count: 9 }, exported.writeScene(scene)))).toEqual({
      ...scene,
      count: 9,
    });
  });

  it('says what is wrong with a value', () => {
    expect(() => exported.writeScene({ ...scene, count: undefined })).toThrow("'count' is missing");
    expect(() => exported.writeScene({ ...scene, weights: new Float32Array(2) })).toThrow(
      'expected a length of 3, not 2',
    );
    expect(() => exported.writeScene(scene, new ArrayBuffer(8))).toThrow('takes 96 bytes, and there are 8');
  });

  it('does not take what every object inherits for a member', async () => {
    const { writeData, updateData } = await exportsFor(
      'struct S { valueOf: f32, x: f32 } @group(0) @binding(0) var<uniform> data: S;',
    );
    expect(() => writeData({ x: 1 })).toThrow("'valueOf' is missing");
    expect([...new Float32Array(updateData({ x: 3 }, writeData({ valueOf: 1, x: 2 })))]).toEqual([1, 3]);
  });

  it.each([
    ['#version 300 es\nlayout(std140) uniform B { float n; float v[1]; } blocks[2];', [1, 0, 0, 0, 2, 0, 0, 0]],
    ['#version 450\nlayout(std430, binding = 0) readonly buffer B { float n; float v[]; } blocks[2];', [1, 2]],
  ])('fills one of an array of blocks: %s', async (head, floats) => {
    const { writeBlocks } = await exportsFor(`${head}\nvoid main() {}`, { from: 'glsl', stage: 'vertex' });
    expect([...new Float32Array(writeBlocks({ n: 1, v: [2] }))]).toEqual(floats);
  });

  it('is not made for a struct that holds a sampler', async () => {
    const source = 'struct A { sampler2D t; float x; }; struct B { A a; }; uniform B b; void main() {}';
    expect(await exportsFor(source, { from: 'glsl', stage: 'vertex' })).not.toHaveProperty('writeB');
  });

  it("follows a GLSL block's own layout", async () => {
    const source =
      '#version 300 es\nlayout(std140, row_major) uniform Block { bool on; mat2x3 m; float f[2]; };\nvoid main() {}';
    const { writeBlock } = await exportsFor(source, { from: 'glsl', stage: 'vertex' });
    const floats = new Float32Array(writeBlock({ on: true, m: [1, 2, 3, 4, 5, 6], f: [7, 8] }));
    expect([...floats.subarray(4)]).toEqual([1, 4, 0, 0, 2, 5, 0, 0, 3, 6, 0, 0, 7, 0, 0, 0, 8, 0, 0, 0]);
    expect(new Uint32Array(floats.buffer)[0]).toBe(1);
  });
});

it('tsc --strict takes what is right, and refuses each mistake', () => {
  const main = `import code, * as shader from './scene.wgsl';
import { type Overrides, type Scene, type SceneInput, bindings, entryPoints, readScene, writeScene } from './scene.wgsl';
import { type Keyof, writeCamera, writeCamera_ } from './odd.wgsl';
declare const device: GPUDevice;
const scene: SceneInput = ${JSON.stringify(scene)};
const read: Scene = readScene(writeScene(scene));
device.queue.writeBuffer(device.createBuffer({ size: shader.sizeOfScene(), usage: 0 }), 0, writeScene(read));
writeScene({ ...scene, turn: new Float32Array(12), lights: read.lights.map((light) => light) });
writeCamera({ constructor: 1, größe: [1, 2] });
writeCamera_({ x: 1 } satisfies Keyof);
const constants: Overrides = { [shader.overrides.gain]: 1 };
const module = device.createShaderModule({ code });
device.createRenderPipeline({
  layout: 'auto',
  vertex: { module, entryPoint: entryPoints.draw.name, constants, buffers: [shader.vertexLayout('draw', ['uv'])] },
});
${[
  'writeScene({ ...scene, cuont: 1 })',
  'writeScene({ count: 1 })',
  'writeScene({ ...scene, turn: [1, 2, 3] })',
  'writeScene({ ...scene, weights: [1, 2] })',
  'writeScene({ ...scene, weights: [1, 2, 3, 4] })',
  'writeScene({ ...scene, lights: [read.lights[0]] })',
  'shader.writeTheSwarm({ alive: 1, places: [[1, 2, 3]] })',
  'shader.updateScene({ cuont: 1 }, new ArrayBuffer(96))',
  'read.lights[0].color',
  'bindings.scnee',
  'entryPoints.drwa',
  "shader.vertexLayout('draw', ['position'])",
  '({ steps: 1 }) satisfies Overrides',
]
  .map((mistake) => `// @ts-expect-error\n${mistake};`)
  .join('\n')}`;
  const odd = `struct Float32Array { constructor: f32, größe: vec2f }
    @group(0) @binding(0) var<uniform> camera: Float32Array;
    struct keyof { x: f32 }
    @group(0) @binding(1) var<uniform> Camera: keyof;`;
  const cwd = install(projectWith({ 'scene.wgsl': SCENE, 'odd.wgsl': odd, 'main.ts': main }), 'sinter');
  const node = (...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  expect(node(resolve('dist/cli.js'), 'types', '.')).toMatchObject({ status: 0 });
  const flags = '--strict --noEmit --noUnusedLocals --module preserve --target es2022 main.ts'.split(' ');
  expect(node(resolve('node_modules/typescript/bin/tsc'), ...flags)).toMatchObject({ status: 0, stdout: '' });
});

// Reflection of GLSL and SPIR-V. The strides and kinds here are those that `spirv-cross --reflect` gives.

import { describe, expect, test } from 'vitest';
import { compile, mergeBindGroupLayouts, reflect } from '../../src/entries';
import { fault } from '../support/faults.js';

const GLSL = { from: 'glsl', stage: 'fragment' };
const typed = (items) => items.map(({ name, type }) => `${name}: ${type.name}`);
const placed = (items) => items.map(({ binding, type }) => `${binding}: ${type.name}`);
const locations = (items) => items.map(({ location }) => location);

describe('GLSL ES', () => {
  const source = fault('reflect-glsl-empty.frag');

  test.each([
    ['source', () => reflect(source, GLSL)],
    ['minified output', () => compile(source, { ...GLSL, minify: true }).reflection],
  ])('lists the uniforms, blocks, samplers, inputs and outputs of its %s', (_, reflection) => {
    const { uniforms, textures, entry } = reflection();
    expect(typed(uniforms).sort()).toEqual(['Grade: Grade', 'tint: vec4f']);
    expect(textures).toMatchObject([{ name: 'map', group: -1, binding: -1 }]);
    expect(entry.fragment).toMatchObject([
      { inputs: [{ name: 'uv', location: -1 }], outputs: [{ name: 'colour', location: 0 }], bindGroupLayouts: [] },
    ]);
    expect(entry.fragment[0].resources).toHaveLength(3);
  });

  test('1.00 lists arrays, attributes and varyings', () => {
    const { uniforms, textures, entry } = reflect(
      `uniform vec4 bones[3]; uniform sampler2D maps[2]; attribute vec4 corner; varying vec2 uv;
      void main() { uv = corner.xy; gl_Position = bones[1] + texture2D(maps[1], uv); }`,
      { from: 'glsl', stage: 'vertex' },
    );
    expect(typed(uniforms)).toEqual(['bones: array<vec4f, 3>']);
    expect(textures).toMatchObject([{ name: 'maps', type: { count: 2 } }]);
    expect(typed(entry.vertex[0].inputs)).toEqual(['corner: vec4f']);
    expect(locations(entry.vertex[0].outputs).sort()).toEqual([-1, 'position']);
  });
});

describe.each([
  ['Vulkan GLSL', (source) => reflect(source, GLSL)],
  ['SPIR-V', (source) => reflect(compile(source, { ...GLSL, to: 'spirv', optimize: 'none' }).code, { from: 'spirv' })],
])('%s', (_, reflected) => {
  test("gives a matrix its block's stride and order", () => {
    const { members } = reflected(fault('reflect-matrix-layout.frag')).uniforms[0].type;
    expect(members.map(({ offset, size, type }) => [offset, size, type.stride, type.rowMajor])).toEqual([
      [0, 32, 16, undefined],
      [32, 48, 16, undefined],
      [80, 48, 16, true],
      [128, 4, undefined, undefined],
    ]);
  });

  test('and so does an array of them', () => {
    const { uniforms } = reflected(`#version 450
      layout(std140, binding = 0, row_major) uniform U { mat2x3 all[2]; };
      layout(location = 0) out vec3 o; void main() { o = all[1][1]; }`);
    expect(uniforms[0].type.members[0].type).toMatchObject({
      stride: 48,
      format: { size: 48, stride: 16, rowMajor: true },
    });
  });

  test('lists an array of textures as textures', () => {
    const { textures, samplers, entry } = reflected(fault('tex-array.frag'));
    expect(placed(textures)).toEqual(['0: array<texture_2d<f32>, 4>', expect.stringMatching(/^2: .*texture_2d/)]);
    expect(placed(samplers)).toEqual(['1: sampler']);
    expect(entry.fragment[0].bindGroupLayouts[0].entries[0].texture.sampleType).toBe('float');
  });

  test('gives a texture and a sampler at one binding one entry', () => {
    const { textures, samplers, entry } = reflected(fault('shared-binding.frag'));
    expect(placed([...textures, ...samplers])).toEqual(['1: texture_2d<f32>', '1: sampler']);
    expect(mergeBindGroupLayouts(entry.fragment[0], entry.fragment[0])).toMatchObject([
      { entries: [{ binding: 1, texture: { sampleType: 'float' }, sampler: { type: 'filtering' } }] },
    ]);
  });
});

test('an input, output or constant that no code names is listed', () => {
  const { entry, overrides } = reflect(fault('tex-array.frag'), GLSL);
  const [{ inputs, outputs }] = entry.fragment;
  expect(typed([...inputs, ...outputs])).toEqual(expect.arrayContaining(['unusedIn: i32', 'unusedOut: vec4f']));
  expect(overrides).toMatchObject([{ name: 'UNUSED', id: 3, value: 7 }]);
});

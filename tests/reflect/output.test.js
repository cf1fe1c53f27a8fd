// The reflection that comes with compiled code describes that code.

import { describe, expect, test } from 'vitest';
import { compile, link, reflect } from '../../src/entries';
import { fault } from '../support/faults.js';
import { SETTINGS } from '../support/shaders.js';

const names = (items) => items.map(({ name }) => name);

const WGSL = `
  struct Params { tint: vec4f }
  @group(0) @binding(0) var<uniform> params: Params;
  @group(0) @binding(1) var<uniform> idle: Params;
  @group(0) @binding(2) var map: texture_2d<f32>;
  @group(0) @binding(3) var smoothly: sampler;
  @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let unread = idle.tint * textureSample(map, smoothly, uv);
    return params.tint * uv.x;
  }`;

const GLSL = `#version 300 es
  precision highp float;
  uniform Params { vec4 tint; } params;
  uniform Idle { vec4 spare; };
  uniform sampler2D map;
  in vec2 uv;
  out vec4 colour;
  void main() { vec4 unread = spare * texture(map, uv); colour = params.tint * uv.x; }`;
const FROM_GLSL = { from: 'glsl', stage: 'fragment' };

describe.each([
  ...SETTINGS,
  ['mangled', { minify: true, mangle: true }],
  ['rid of unused bindings', { minify: true, dropUnusedBindings: true }],
])('output that is %s', (_, options) => {
  test.each([
    ['WGSL', WGSL, {}],
    ['GLSL', GLSL, FROM_GLSL],
  ])('%s', (_, source, language) => {
    const { code, reflection } = compile(source, { ...language, ...options });
    expect(reflection.uniforms).not.toEqual([]);
    expect(reflection).toEqual(reflect(code, language));
  });
});

test('mangled names are the ones in the code', () => {
  const source = fault('names.wgsl');
  const { code, reflection } = compile(source, { minify: true, mangle: true });
  const [{ name, type }] = reflection.uniforms;
  expect(code).toContain(`var<uniform>${name}:${type.name};`);
  expect(code).toContain(`struct ${type.name}{${type.members[0].name}:vec3f,`);
});

test('a GLSL name that WGSL reserves is given as the code has it', () => {
  const source = GLSL.replaceAll('params', 'target');
  const { code, reflection } = compile(source, { ...FROM_GLSL, to: 'wgsl' });
  expect(reflection.uniforms).toEqual(reflect(code).uniforms);
});

describe('a binding that is dropped is not listed', () => {
  const options = { dropUnusedBindings: true };

  test('from GLSL to WGSL', () => {
    const { uniforms, textures, glsl } = compile(GLSL, { ...FROM_GLSL, to: 'wgsl', ...options }).reflection;
    expect([names(uniforms), textures, names(glsl.blocks), glsl.samplers]).toEqual([['params'], [], ['Params'], []]);
  });

  test('from WGSL to GLSL', () => {
    const { entry, glsl } = compile(WGSL, { to: 'glsl', ...options }).reflection;
    expect(names(entry.fragment[0].resources)).toEqual(['params']);
    expect([glsl.blocks.length, glsl.samplers]).toEqual([1, []]);
  });

  test('in SPIR-V', () => {
    const { entry } = compile(WGSL, { to: 'spirv', ...options }).reflection;
    expect(names(entry.fragment[0].resources)).toEqual(['params']);
  });
});

test('a linked stage lists only the varyings that are left', () => {
  const { vertex } = link({
    vertex: 'varying float kept, lost; void main() { kept = 1.0; lost = 2.0; gl_Position = vec4(0); }',
    fragment: 'varying mediump float kept; void main() { gl_FragColor = vec4(kept); }',
  });
  const outputs = vertex.reflection.entry.vertex[0].outputs.filter(({ locationType }) => locationType === 'location');
  expect(outputs).toHaveLength(1);
  expect(vertex.code).toContain(`float ${outputs[0].name};`);
});

test('is not changed by what the caller does to its options and its words afterwards', () => {
  const source = '@group(0) @binding(0) var<uniform> c: vec4f; @fragment fn main() -> @location(0) vec4f { return c; }';
  const options = { to: 'spirv', dropUnusedBindings: true };
  const result = compile(source, options);
  structuredClone(result.code, { transfer: [result.code.buffer] });
  options.to = 'glsl';
  expect(result.reflection.entry.fragment[0].resources).toMatchObject([{ name: 'c' }]);
});

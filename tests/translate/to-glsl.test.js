import { describe, expect, it } from 'vitest';
import { check, compile } from '../../src/entries';
import { refusalOf } from '../support/refusals.js';

const colour = (declarations, value, params = '') =>
  `${declarations}\n@fragment fn main(${params}) -> @location(0) vec4f { return ${value}; }`;

function translate(source, options) {
  const result = compile(source, { to: 'glsl', verify: true, ...options });
  expect(check(result.code, { from: 'glsl', stage: options?.stage ?? 'fragment' })).toEqual([]);
  return result;
}

describe('buffers', () => {
  const buffer = (members) =>
    colour(`struct U { ${members}, last: vec4f } @group(1) @binding(2) var<uniform> u: U;`, 'u.last');

  it('keep their members where std140 puts them in the same places', () => {
    const { code, reflection } = translate(buffer('half: vec3f, b: f32'));
    expect(code).toContain('u_fragment.last');
    expect(reflection.glsl.blocks).toEqual([{ name: 'u_fragment_block', group: 1, binding: 2 }]);
  });

  it('are read by offset where it does not', () => {
    expect(translate(buffer('m: mat3x2f')).code).toMatch(/uvec4 u_fragment\[3\].*u_fragment\[2\]/s);
  });

  it('are textures if they are read-only storage', () => {
    const { code, reflection } = translate(colour('@group(0) @binding(3) var<storage> data: array<vec4f>;', 'data[5]'));
    expect(code).toContain('texelFetch(data_fragment');
    expect(reflection.glsl.dataTextures).toEqual([{ name: 'data_fragment', group: 0, binding: 3 }]);
  });
});

it('makes one sampler of each pair, through parameters too', () => {
  const declarations = `@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var a: sampler; @group(0) @binding(2) var b: sampler;
fn tap(s: sampler) -> vec4f { return textureSample(t, s, vec2f(textureDimensions(t))); }`;
  const { samplers } = translate(colour(declarations, 'tap(a) + tap(b)'), { optimize: 'none' }).reflection.glsl;
  expect(samplers.map(({ texture, sampler }) => [texture.binding, sampler.binding])).toEqual([
    [0, 1],
    [0, 2],
  ]);
});

it('picks an entry point by stage, names varyings by location, and remaps depth', () => {
  const source = `struct V { @builtin(position) at: vec4f, @location(3) tint: vec4f }
@vertex fn place(@location(1) p: vec4f) -> V { return V(p, p); } ${colour('', 'c', '@location(3) c: vec4f')}`;
  const vertex = translate(source, { stage: 'vertex' });
  expect(vertex.code).toMatch(/out vec4 varying_3;.*a_p\.z \* 2\.0 - a_p\.w/s);
  expect(vertex.reflection.glsl.inputs).toEqual([{ name: 'a_p', location: 1 }]);
  expect(translate(source, { stage: 'fragment' }).code).toContain('in vec4 varying_3;');
  expect(() => compile(source, { to: 'glsl' })).toThrow('only one entry point');
});

it('gives overrides their values', () => {
  const source = colour('override a: f32; override b = a * 2;', 'vec4f(b)');
  expect(translate(source, { overrides: { a: 3 } }).code).toContain('vec4(6.0)');
  expect(() => compile(source, { to: 'glsl' })).toThrow("'a' has no default");
});

it.each([
  ['@compute @workgroup_size(1) fn main() {}', 'compute'],
  [colour('@group(0) @binding(0) var<storage, read_write> v: vec4f;', 'v'), 'storage buffers that can be written'],
  [colour('@group(0) @binding(0) var t: texture_1d<f32>;', 'textureLoad(t, 0, 0)'), 'texture_1d'],
  [colour('', 'vec4f(f32(i))', '@builtin(sample_index) i: u32'), 'sample_index'],
])('names what GLSL ES lacks in %s', (source, construct) => {
  expect(() => compile(source, { to: 'glsl' })).toThrow(construct);
});

describe.each(['none', 'speed'])('an index that GLSL ES wants constant, at %s', (optimize) => {
  const options = { from: 'glsl', stage: 'fragment', optimize };
  const indexing = (uniform, value) => `#version 450
layout(location = 0) in vec2 v; layout(location = 0) out vec4 o; ${uniform}
void main() { o = ${value}; }`;

  it.each([
    ['uniform B { vec4 a; } b[2];', 'b[@].a', /array of uniform blocks/],
    ['struct S { sampler2D t; }; uniform S s[2];', 'texture(s[@].t, v)', /hold samplers/],
    ['struct S { sampler2D t[2]; }; uniform S s;', 'texture(s.t[@], v)', /hold samplers/],
  ])('into %s is constant or refused', (declaration, value, message) => {
    const uniform = declaration.replace('uniform', 'layout(binding = 0) uniform');
    translate(indexing(uniform, value.replace('@', '1')), options);
    const source = indexing(uniform, value.replace('@', 'int(v.x)'));
    expect(refusalOf(() => translate(source, options)).message).toMatch(message);
  });
});

describe('numbers that fill 32 bits', () => {
  it('are reflected as the group and binding of a block', () => {
    const source = `@group(2147483648u) @binding(2147483649u) var<uniform> tint: vec4f;
      @fragment fn main() -> @location(0) vec4f { return tint; }`;
    const { reflection } = compile(source, { to: 'glsl', dropUnusedBindings: true });
    expect(reflection.glsl.blocks).toMatchObject([{ group: 2 ** 31, binding: 2 ** 31 + 1 }]);
    expect(reflection.entry.fragment[0].resources).toHaveLength(1);
  });

  it('are refused as a location', () => {
    const source = '@fragment fn main() -> @location(4294967295u) vec4f { return vec4f(); }';
    expect(() => compile(source, { to: 'glsl' })).toThrow('no location as high as this');
  });
});

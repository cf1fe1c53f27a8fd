import { describe, expect, it } from 'vitest';
import { compile, mergeBindGroupLayouts, reflect, ShaderError } from '../../src/entries';
import { errorOf, nullDevice } from '../support/dawn.js';
import { createPipeline } from '../support/pipelines.js';

const names = (items) => items.map(({ name }) => name);
const bind = (binding, declaration) => `@group(0) @binding(${binding}) var${declaration};`;
const fragment = (body) => `@fragment fn main() { ${body} }`;

it('throws for a bad shader', () => {
  expect(() => reflect('fn')).toThrow(ShaderError);
});

it('counts what unreachable code names as used, and follows handles through lets and parameters', () => {
  const source = `override lod: f32; ${bind(0, ' t: texture_2d<f32>')} ${bind(1, ' s: sampler')}
    fn fetch(by: sampler, image: texture_2d<f32>) { let same = image; _ = textureSampleLevel(same, by, vec2f(), lod); }
    ${fragment('return; let other = s; fetch(other, t);')}`;
  const [main] = reflect(source).entry.fragment;
  expect(main.textureSamplerPairs).toEqual([{ texture: 't', sampler: 's' }]);
  expect(names(main.overrides)).toEqual(['lod']);
  const { code, reflection } = compile(source);
  expect(reflection).toEqual(reflect(code));
});

it('gives offsets, sizes, alignments and strides', () => {
  const { storage, structs } = reflect(`
    struct Inner { a: vec3f, b: u32, m: mat3x2f }
    alias Pair = array<vec3u, 2>;
    struct Outer { n: atomic<i32>, @align(32) @size(64) inner: Inner, pair: Pair, rest: array<vec2f> }
    @group(1) @binding(2) var<storage, read_write> data: Outer;`);
  expect(storage).toMatchObject([{ name: 'data', group: 1, binding: 2, access: 'read_write', size: 160 }]);
  expect(names(structs)).toEqual(['Inner', 'Outer']);
  expect(storage[0].type.members).toMatchObject([
    { offset: 0, size: 4, type: { name: 'atomic<i32>' } },
    { offset: 32, size: 64, align: 32, type: { size: 48, members: [{}, { offset: 12 }, { type: { stride: 8 } }] } },
    { offset: 96, type: { name: 'array<vec3u, 2>', count: 2, stride: 16, format: { size: 12, align: 16 } } },
    { offset: 128, type: { name: 'array<vec2f>', count: 0, stride: 8 } },
  ]);
});

it('lists inputs and outputs', () => {
  const { vertex, fragment } = reflect(`
    struct Out { @builtin(position) @invariant clip: vec4f, @location(3) @interpolate(flat, either) id: u32 }
    @vertex fn vs(@location(1) uv: vec2f, @builtin(vertex_index) i: u32) -> Out { return Out(); }
    @fragment fn fs(in: Out) -> @location(0) vec4f { return in.clip; }`).entry;
  expect(vertex[0].inputs).toMatchObject([
    { name: 'uv', locationType: 'location', location: 1, type: { name: 'vec2f' } },
    { name: 'i', locationType: 'builtin', location: 'vertex_index' },
  ]);
  expect(vertex[0].outputs).toMatchObject([{ invariant: true }, { interpolation: 'flat', sampling: 'either' }]);
  expect(fragment[0].inputs).toEqual(vertex[0].outputs);
  expect(fragment[0].outputs).toMatchObject([{ name: '', location: 0 }]);
});

it('lists overrides, and those that each entry point uses', () => {
  const { overrides, entry } = reflect(`
    @id(7) override width: u32;
    override on = true;
    override half = width / 2;
    override tiles = 3;
    override start = 0.5;
    var<workgroup> tile: array<f32, tiles * 2>;
    var<private> level = start;
    fn fill() { if on { tile[0] = level; } }
    @compute @workgroup_size(half, width + 1) fn a() {}
    @compute @workgroup_size(4, 2) fn b() { fill(); }`);
  expect(overrides.map(({ name, id, required, value }) => [name, id, required, value]).sort()).toEqual([
    ['half', undefined, false, undefined],
    ['on', undefined, false, true],
    ['start', undefined, false, 0.5],
    ['tiles', undefined, false, 3],
    ['width', 7, true, undefined],
  ]);
  expect(entry.compute.map(({ workgroupSize, overrides }) => [workgroupSize, names(overrides).sort()])).toEqual([
    [
      ['half', null, 1],
      ['half', 'width'],
    ],
    [
      [4, 2, 1],
      ['on', 'start', 'tiles'],
    ],
  ]);
});

it('lists what is statically used: through calls, in an index, in dead code', () => {
  const { entry, uniforms } = reflect(`
    ${['index', 'dead', 'phony', 'unused'].map((name, i) => bind(i, `<uniform> ${name}: u32`)).join('')}
    var<immediate> pushed: vec2f;
    fn f() { var a: array<f32, 2>; a[index] = pushed.x; }
    ${fragment('f(); _ = &phony; return; _ = dead;')}`);
  expect(uniforms).toHaveLength(4);
  expect(names(entry.fragment[0].resources)).toEqual(['index', 'dead', 'phony']);
  expect(entry.fragment[0].immediates).toMatchObject([{ name: 'pushed', size: 8 }]);
});

it('follows textures and samplers through parameters', () => {
  const { entry } = reflect(`
    ${bind(0, ' a: texture_2d<f32>')} ${bind(1, ' b: texture_2d<f32>')} ${bind(2, ' s: sampler')} ${bind(3, ' t: sampler')}
    fn inner(scale: f32, u: sampler, image: texture_2d<f32>) { _ = textureSample(image, u, vec2(scale)); }
    fn outer(image: texture_2d<f32>) { inner(1, t, image); }
    ${fragment('outer(a); outer(a); _ = textureGather(0, b, s, vec2f());')}`);
  expect(entry.fragment[0].textureSamplerPairs).toEqual([
    { texture: 'a', sampler: 't' },
    { texture: 'b', sampler: 's' },
  ]);
});

describe('bind group layouts', () => {
  const texture = (sampleType, viewDimension = '2d', multisampled = false) => ({
    texture: { sampleType, viewDimension, multisampled },
  });
  const sampler = (type) => ({ sampler: { type } });

  it.each([
    ['<uniform> x: mat3x3f', '_ = x', [{ buffer: { type: 'uniform', minBindingSize: 48 } }]],
    ['<storage> x: array<vec3f>', '_ = &x', [{ buffer: { type: 'read-only-storage', minBindingSize: 16 } }]],
    ['<storage, read_write> x: u32', 'x++', [{ buffer: { type: 'storage', minBindingSize: 4 } }]],
    [' x: texture_3d<f32>', '_ = x', [texture('unfilterable-float', '3d')]],
    [' x: texture_multisampled_2d<i32>', '_ = x', [texture('sint', '2d', true)]],
    [
      ' x: texture_cube_array<f32>',
      '_ = textureSample(x, s, vec3f(), 0)',
      [texture('float', 'cube-array'), sampler('filtering')],
    ],
    [' x: texture_2d<u32>', '_ = textureGather(0, x, s, vec2f())', [texture('uint'), sampler('non-filtering')]],
    [' x: texture_depth_2d', '_ = textureSample(x, s, vec2f())', [texture('depth'), sampler('non-filtering')]],
    [' x: texture_depth_2d', '_ = textureSampleCompare(x, c, vec2f(), 0)', [texture('depth'), sampler('comparison')]],
    [' x: texture_external', '_ = x', [{ externalTexture: {} }]],
    [
      ' x: texture_storage_2d_array<r32uint, read_write>',
      '_ = x',
      [{ storageTexture: { access: 'read-write', format: 'r32uint', viewDimension: '2d-array' } }],
    ],
  ])('suit var%s with %s', async (declaration, use, expected) => {
    const code =
      bind(0, declaration) + bind(1, ' s: sampler') + bind(2, ' c: sampler_comparison') + fragment(`${use};`);
    const [entry] = reflect(code).entry.fragment;
    expect(entry.bindGroupLayouts).toMatchObject([{ group: 0, entries: expected }]);
    const device = await nullDevice();
    expect(await errorOf(device, () => createPipeline(device, device.createShaderModule({ code }), entry))).toBeNull();
  });

  const [vertex] = reflect(`
    ${bind(1, '<uniform> x: vec4f')} ${bind(0, ' t: texture_2d<f32>')}
    @vertex fn main() -> @builtin(position) vec4f { _ = t; return x; }`).entry.vertex;

  it('merge across shaders', () => {
    const [second] = reflect(`
      ${bind(1, '<uniform> x: mat4x4f')} ${bind(0, ' t: texture_2d<f32>')} @group(2) @binding(0) var s: sampler;
      ${fragment('_ = textureSample(t, s, x[0].xy);')}`).entry.fragment;
    expect(mergeBindGroupLayouts(second, vertex)).toEqual([
      {
        group: 0,
        entries: [
          { binding: 0, visibility: 3, ...texture('float') },
          { binding: 1, visibility: 3, buffer: { type: 'uniform', minBindingSize: 64 } },
        ],
      },
      { group: 2, entries: [{ binding: 0, visibility: 2, ...sampler('filtering') }] },
    ]);
  });

  it.each([' x: sampler', '<storage> x: vec4f'])('do not merge a uniform with var%s', (declaration) => {
    const [second] = reflect(bind(1, declaration) + fragment('_ = x;')).entry.fragment;
    expect(() => mergeBindGroupLayouts(vertex, second)).toThrow('disagree about @group(0) @binding(1)');
  });
});

it("follows entryPoint and overrides, and keeps the source's names", () => {
  const source = `
    override width: u32;
    ${bind(0, '<uniform> unread: u32')}
    @compute @workgroup_size(width) fn a() { _ = unread; }
    @compute @workgroup_size(1) fn b() {}`;
  const options = { entryPoint: 'a', overrides: { width: 8 } };
  const { reflection } = compile(source, { ...options, minify: true });
  expect(reflection.entry.compute).toMatchObject([
    { name: 'a', workgroupSize: [8, 1, 1], resources: [{ name: 'unread' }] },
  ]);
  expect(reflection.overrides).toMatchObject([{ required: false, value: 8 }]);
  expect(reflect(source, options)).toMatchObject({ ...reflection, entry: { compute: [{ workgroupSize: [8, 1, 1] }] } });
});

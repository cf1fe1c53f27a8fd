// Buffers, textures and samplers on the routes where neither side is WGSL, and what reflection says of them.
import { describe, expect, it } from 'vitest';
import { check, compile, link } from '../../src/entries';
import { compile as compileGlsl } from '../../src/entries/glsl';
import { compileFault, fault, LEVELS } from '../support/faults.js';
import { pipelineError } from '../support/pipelines.js';
import { refusalOf } from '../support/refusals.js';

const VULKAN = '#version 450\n';
const fragment = (text) => `${VULKAN}layout(location = 0) out vec4 o;\n${text}`;
const at = (binding) => ({ group: 0, binding });
const options = { from: 'glsl', stage: 'fragment', verify: true };

function toGlsl(source, more) {
  const result = compile(source, { ...options, to: 'glsl', ...more });
  expect(check(result.code, options)).toEqual([]);
  return result;
}

const viaSpirv = (source, more) =>
  toGlsl(compile(source, { ...options, to: 'spirv', optimize: 'none', debug: true }).code, { from: 'spirv', ...more });

describe.each(LEVELS)('at %s', (optimize) => {
  it("a separate texture and sampler become one sampler2D with the texture's name", () => {
    const { code, reflection } = toGlsl(fault('separate-sampler-to-glsl.frag'), { optimize });
    expect(code.match(/uniform .*/g)).toEqual(['uniform highp sampler2D albedo;']);
    expect(code).toContain('texture(albedo, vec2(0.375))');
    expect(reflection.textures.map(({ name }) => name)).toEqual(['albedo']);
    expect(reflection.glsl.samplers).toEqual([{ name: 'albedo', texture: at(0), sampler: at(1) }]);
  });

  it('a vector with an atomic component becomes atomics at the same offsets', async () => {
    const result = compileFault('atomic-vector-component.comp', { to: 'wgsl', optimize });
    const [low] = result.reflection.storage[1].type.members;
    expect(low).toMatchObject({ offset: 0, size: 16, type: { name: 'array<atomic<i32>, 4>' } });
    expect(await pipelineError(result)).toBeNull();
  });
});

it.each([
  ['t[2]', 'o = texture(t[i], vec2(0));'],
  ['t[2]', 'for (int k = 0; k < i; o += texelFetch(t[k++], ivec2(0), 0));'],
  ['t[2][2]', 'o = second(t[i]) + textureLod(t[i][i - 1], vec2(0), 0.);'],
])('GLSL ES gets only constant indices into %s in %s', (array, body) => {
  const source = fragment(`layout(binding = 0) uniform sampler2D ${array}; layout(location = 0) flat in int i;
vec4 second(sampler2D all[2]) { return textureLod(all[1], vec2(0), 0.); } void main() { ${body} }`);
  for (const optimize of LEVELS)
    expect(toGlsl(source, { optimize, provokingVertex: 'first' }).code).toContain('switch');
});

describe('GLSL with separate samplers', () => {
  const HANDLES = `layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler a;
layout(binding = 2) uniform sampler b; vec4 tap(texture2D map, sampler s) { return textureLod(sampler2D(map, s), vec2(0), 0.); }`;
  const pairsOf = ({ reflection }) => reflection.glsl.samplers.map(({ name, sampler }) => [name, sampler.binding]);

  it('is combined by the entry for GLSL alone too', () => {
    const source = fault('separate-sampler-to-glsl.frag');
    expect(compileGlsl(source, { stage: 'fragment' }).code).toBe(toGlsl(source).code);
  });

  it("names a texture's other pairs after their samplers", () => {
    const result = toGlsl(fragment(`${HANDLES} void main() { o = tap(t, a) + tap(t, b); }`), { optimize: 'none' });
    expect(pairsOf(result)).toEqual([
      ['t', 1],
      ['t_b', 2],
    ]);
  });

  it('gives one name to one pair in linked stages', () => {
    const linked = link({
      vertex: `${VULKAN}${HANDLES} void main() { gl_Position = tap(t, a); }`,
      fragment: fragment(`${HANDLES} void main() { o = tap(t, b); }`),
    });
    expect([pairsOf(linked.vertex), pairsOf(linked.fragment)]).toEqual([[['t', 1]], [['t_b', 2]]]);
  });

  it('takes no name that the shader has', () => {
    const source = fragment(`${HANDLES} layout(binding = 3) uniform B { vec4 t_b; };
void main() { o = tap(t, a) + tap(t, b) + t_b; }`);
    expect(pairsOf(toGlsl(source))[1]).toEqual(['t_b_2', 2]);
  });

  it('says which element of an array a sampler stands for', () => {
    const source = fragment(
      `${HANDLES} layout(binding = 3) uniform texture2D all[3]; void main() { o = tap(all[2], a); }`,
    );
    expect(toGlsl(source).reflection.glsl.samplers).toEqual([
      { name: 'all_2', texture: { ...at(3), element: 2 }, sampler: at(1) },
    ]);
  });
});

describe('SPIR-V to GLSL', () => {
  it('gives both halves of a combined sampler the binding that it has', () => {
    const source = fragment('layout(binding = 3) uniform sampler2D map; void main() { o = texture(map, vec2(0)); }');
    const { reflection } = viaSpirv(source);
    expect(reflection.glsl.samplers).toEqual([{ name: 'map_fragment', texture: at(3), sampler: at(3) }]);
    expect([reflection.textures.map(({ binding }) => binding), reflection.samplers]).toEqual([[3], []]);
  });

  it('keeps the arrays and row-major matrices of a block', () => {
    const source = fragment(`layout(binding = 0, row_major) uniform B { float w[2]; mat3x2 m; } u;
void main() { o = vec4(u.m[2], u.w[1], 0); }`);
    expect(viaSpirv(source).code).toMatch(/float w\[2\];\s+mat3x2 m;.*layout\(row_major\) B u_fragment;/s);
  });

  it('passes the layer of a sample as it is', () => {
    const source = fragment(`layout(binding = 0) uniform sampler2DArray t; layout(location = 0) in vec3 p;
void main() { o = texture(t, p); }`);
    expect(viaSpirv(source).code).not.toContain('floor');
  });
});

it('states the strides of gathered uniforms in SPIR-V', () => {
  const source =
    '#version 300 es\nuniform float w[2]; uniform mat2 m; void main() { gl_Position = vec4(m[1], w[1], 1); }';
  const [block] = compile(source, { ...options, stage: 'vertex', to: 'spirv' }).reflection.uniforms;
  expect(block.type.members).toMatchObject([
    { name: 'w', offset: 0, type: { name: 'array<f32, 2>', stride: 16 } },
    { name: 'm', offset: 32, type: { name: 'mat2x2f', stride: 16 } },
  ]);
});

it('inlines a function that is handed a pointer into a buffer that is read by offset', () => {
  const source = `@group(0) @binding(0) var<storage> data: array<vec4f>;
fn second(p: ptr<storage, array<vec4f>>) -> vec4f { return p[1]; }
@fragment fn main() -> @location(0) vec4f { return second(&data); }`;
  expect(toGlsl(source, { from: 'wgsl', optimize: 'none' }).code).toContain('texelFetch(data_fragment');
});

it('points at the block that WGSL cannot lay out', () => {
  const source = fragment('\nlayout(binding = 0) uniform B { vec4 v; } all[2][2]; void main() { o = all[1][1].v; }');
  expect(refusalOf(() => compile(source, { ...options, to: 'wgsl' }))).toMatchObject({
    message: expect.stringContaining('array of blocks'),
    span: { line: 4 },
  });
});

// `pipelineError` judges every translation, so it must see what a module that merely parses can hide.
import { expect, it } from 'vitest';
import { reflect } from '../../src/entries';
import { pipelineError } from '../support/pipelines.js';

function shader(declarations, body) {
  const code = `${declarations} @compute @workgroup_size(1) fn main() { ${body} }`;
  return { code, reflection: reflect(code) };
}

it('binds every kind of resource', async () => {
  const declarations = [
    'var<uniform> r0: mat3x3f',
    'var<storage, read_write> r1: array<vec3u>',
    'var r2: texture_cube_array<f32>',
    'var r3: texture_depth_multisampled_2d',
    'var r4: texture_storage_3d<r32sint, read_write>',
    'var r5: texture_1d<u32>',
    'var r6: texture_external',
    'var r7: sampler_comparison',
  ].map((declaration, i) => `@group(${2 * (i % 2)}) @binding(${i}) ${declaration};`);
  const uses = declarations.map((_, i) => (i === 1 ? 'r1[0].x = pushed;' : `_ = r${i};`));
  expect(await pipelineError(shader(`${declarations.join('')} var<immediate> pushed: u32;`, uses.join('')))).toBeNull();
});

it('sees an override expression that fails', async () => {
  const result = shader('override n = 0; @group(0) @binding(0) var<storage, read_write> o: i32;', 'o = 8 / n;');
  expect(await pipelineError(result)).toMatch(/division by zero|cannot be represented/);
  expect(await pipelineError(result, { constants: { n: 2 } })).toBeNull();
});

it('sees an access that needs a feature', async () => {
  const result = shader('@group(0) @binding(0) var t: texture_storage_2d<rgba8unorm, read_write>;', '_ = t;');
  expect(await pipelineError(result)).toMatch(/ReadWrite/);
  expect(await pipelineError(result, { features: ['texture-formats-tier2'] })).toBeNull();
});

it('sees a buffer that is larger than its reflection says', async () => {
  const [small, large] = ['f32', 'vec4f'].map((type) =>
    shader(`@group(0) @binding(0) var<uniform> u: ${type};`, '_ = u;'),
  );
  expect(await pipelineError({ code: large.code, reflection: small.reflection })).toMatch(/more bytes/);
});

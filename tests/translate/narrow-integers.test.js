import { describe, expect, it } from 'vitest';
import { compile, reflect } from '../../src/entries';
import { glslang } from '../support/vulkan/index.js';

const moduleOf = (text) =>
  glslang(
    `#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n${text}`,
    'compute',
    'vulkan1.2',
  );

const QUANTS = moduleOf(`
struct Block { float16_t scale; uint8_t bytes[16]; };
layout(binding = 0) buffer Quants { Block blocks[]; };
layout(push_constant) uniform Push { uint8_t at; int16_t step; };
void main() { blocks[at].bytes[1] += uint8_t(step); }`);

describe.each([
  ['compile', (options) => compile(QUANTS, options).reflection],
  ['reflect', (options) => reflect(QUANTS, options)],
])('%s', (_, reflectionOf) => {
  const source = reflect(QUANTS, { from: 'spirv' });

  it.each([{}, { minify: true }, { pushConstants: 'uniform' }])("describes the source's layout with %j", (options) => {
    const { storage, uniforms, immediates, structs, glsl } = reflectionOf({ from: 'spirv', to: 'wgsl', ...options });
    expect(storage[0].type).toEqual(source.storage[0].type);
    expect(storage[0].type.members[0].type.stride).toBe(18);
    expect([...uniforms, ...immediates][0].type).toEqual(source.immediates[0].type);
    expect(structs).toEqual(expect.arrayContaining(source.structs));
    expect(glsl.wordBlocks.toSorted()).toEqual(['Push', 'Quants']);
  });
});

it('refuses integers of 64 bits', () => {
  const module = moduleOf('layout(binding = 0) buffer B { uint64_t x; }; void main() { x++; }');
  expect(() => compile(module, { from: 'spirv', to: 'wgsl' })).toThrow(/64.bit/);
});

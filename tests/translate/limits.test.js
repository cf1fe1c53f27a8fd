// Short sources that ask for much: each gives a result or a refusal, and soon.
import { expect, it } from 'vitest';
import { compile, link } from '../../src/entries';
import { chain, times } from '../support/extremes.js';
import { refusalOf } from '../support/refusals.js';

const reading = (input, value) => `#version 450\n${input}\nlayout(location = 0) out vec4 o; void main() { o = ${value}; }`;
const GLSL = { from: 'glsl', stage: 'fragment', verify: true };

it.each(['wgsl', 'spirv'])('keeps a huge location in %s', (to) => {
  const { reflection } = compile(reading('layout(location = 2000000000) in vec4 v;', 'v'), { ...GLSL, to });
  expect(reflection.entry.fragment[0].inputs[0].location).toBe(2_000_000_000);
});

it.each(['wgsl', 'spirv'])('refuses an input of millions of locations for %s', (to) => {
  const source = reading('layout(location = 0) in vec4 v[3000000];', 'v[1]');
  expect(refusalOf(() => compile(source, { ...GLSL, to })).message).toMatch(/too large/);
});

it('refuses to clear workgroup memory of millions of members', () => {
  const depth = 24;
  const structs = chain(depth, 'struct S0 { a: u32, b: u32 }', (i, j) => `struct S${j} { a: S${i}, b: S${i} }`);
  const source = `${structs} var<workgroup> w: S${depth};
@compute @workgroup_size(1) fn main() { w${'.a'.repeat(depth + 1)} = 1; }`;
  expect(refusalOf(() => compile(source, { to: 'spirv' })).message).toMatch(/too large/);
});

it('links thousands of varyings', () => {
  const count = 3000;
  const declaring = (way) => `#version 450\n${times(count, (i) => `layout(location = ${i}) ${way} float v${i};`)}`;
  const vertex = `${declaring('out')} void main() { ${times(count, (i) => `v${i} = 1.0;`)} }`;
  const fragment = `${declaring('in')} layout(location = 0) out float o; void main() { ${times(count, (i) => `o += v${i};`)} }`;
  const { reflection } = link({ vertex, fragment }, { to: 'wgsl', optimize: 'none' }).fragment;
  expect(reflection.entry.fragment[0].inputs).toHaveLength(count);
});

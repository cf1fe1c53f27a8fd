// Short sources that ask for much: each gives a result or a refusal, and soon.
import { expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { chain } from '../support/extremes.js';
import { refusalOf } from '../support/refusals.js';

const reading = (input, value) =>
  `#version 450\n${input}\nlayout(location = 0) out vec4 o; void main() { o = ${value}; }`;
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

it('refuses more inputs than a function of WGSL has parameters', () => {
  const translate = (count) =>
    compile(reading(`layout(location = 0) in vec4 v[${count}];`, 'v[1]'), { ...GLSL, to: 'wgsl' });
  expect(translate(255).reflection.entry.fragment[0].inputs).toHaveLength(255);
  expect(refusalOf(() => translate(256))).toMatchObject({
    message: expect.stringContaining('255 inputs'),
    span: { line: 2 },
  });
});

it('gives a stage thousands of outputs', () => {
  const source = '#version 450\nlayout(location = 0) out float o[17000]; void main() { o[1] = 1.0; }';
  expect(compile(source, { from: 'glsl', stage: 'fragment', to: 'wgsl', optimize: 'none' }).code).toContain(
    '@location(16999)',
  );
});

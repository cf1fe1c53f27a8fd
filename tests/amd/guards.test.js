import { expect, test } from 'vitest';
import { analyze } from '../../src/entries/amd';

const wgsl = (body) => `@group(0) @binding(0) var<storage, read_write> data: array<u32>;
var<workgroup> tile: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) { ${body} }`;

const codeOf = (source, options) =>
  analyze(source, { verify: true, assembly: true, ...options })[0]
    .assembly.map(({ text }) => text)
    .join('\n');

test.each([
  ['clamps an index', wgsl('data[data[i]] = 1;'), /_min_u32/],
  ['zeroes workgroup memory', wgsl('data[i] = tile[i];'), /ds_write/],
  ['checks a divisor', wgsl('data[i] = 7 / data[i];'), /v_cmp\w*_(eq|ne|lg)_[iu]32/],
])('only a browser %s', (_, source, guard) => {
  expect(codeOf(source)).toMatch(guard);
  expect(codeOf(source, { robust: false })).not.toMatch(guard);
});

test("only a browser clears GLSL ES's outputs", () => {
  const source = `#version 300 es
    precision highp float; in vec4 tint; out vec4 colour;
    void main() { if (tint.a > 0.5) colour = tint; }`;
  const [guarded, bare] = [true, false].map((robust) => codeOf(source, { from: 'glsl', stage: 'fragment', robust }));
  expect(bare.length).toBeLessThan(guarded.length);
});

test('a variable starts as zero all the same', () => {
  const summing = (declaration) =>
    wgsl(`${declaration}; for (var k = 0u; k < i; k++) { sum += data[k]; } data[i] = sum;`);
  const [stated, implied] = ['var sum = 0u', 'var sum: u32'].map((each) => codeOf(summing(each), { robust: false }));
  expect(implied).toBe(stated);
});

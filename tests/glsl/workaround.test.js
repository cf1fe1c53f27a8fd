import { expect, test } from 'vitest';
import { compile } from '../../src/entries';
import { vectorScalarPatterns } from '../support/glsl-output.js';

const workarounds = ['vectorize-vector-scalar'];
const write = (body, options) =>
  compile(
    `#version 300 es\nprecision highp float; uniform float a, b, c; uniform vec4 v; uniform int n; out vec4 o;
    void main() { ${body} }`,
    { from: 'glsl', stage: 'fragment', verify: true, ...options },
  ).code;

test.each([
  ['o = v + a;', 'o = v + vec4(a);'],
  ['o = v + 1.0;', 'o = v + vec4(1.0);'],
  ['if (n > 0) o = v; o += a;', 'o += vec4(a);'],
  ['o = vec4(a * b);', 'o = vec4(a) * vec4(b);'],
  ['o = v + a * b / c;', 'o = v + vec4(a) * vec4(b) / vec4(c);'],
  ['o = vec4(ivec4(a / b) ^ ivec4(v));', 'ivec4(vec4(a) / vec4(b))'],
  ['float x = a; o = vec4(x *= b); gl_FragDepth = x;', 'gl_FragDepth = v1.x;'],
])('%s', (body, text) => {
  expect(write(body, { workarounds })).toContain(text);
  for (const options of [{}, { minify: true }, { optimize: 'none' }]) {
    expect(vectorScalarPatterns(write(body, { ...options, workarounds }), 'fragment')).toEqual([]);
  }
});

test('leaves integers, differences and products alone', () => {
  const body = 'o = vec4(ivec4(v) + n) * a - b;';
  expect(write(body, { workarounds })).toBe(write(body));
});

test('refuses a workaround that it does not know, or cannot apply', () => {
  expect(() => write('', { workarounds: ['other'] })).toThrow('vectorize-vector-scalar');
  expect(() => write('', { workarounds, to: 'wgsl' })).toThrow('only where GLSL is written');
});

test('the patterns are there without it', () => {
  expect(
    vectorScalarPatterns(write('o = v + a; o *= sin(v) * vec4(a * b, v.xyz); if (n > 0) o = vec4(b / c);'), 'fragment'),
  ).toHaveLength(2);
});

// A browser gives a Worker about half of a page's stack. Each case starts cold, when frames are largest.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { chain, nested } from '../support/extremes.js';

const SCRIPT = `
  import { check, compile } from 'sinter';
  const [source, options] = JSON.parse(process.argv[1]);
  const codes = check(source, options).map(({ code }) => code);
  if (codes.length === 0) compile(source, options);
  console.log(codes.join() || 'compiled');`;

async function verdictOf(source, options, kilobytes) {
  const flags = [`--stack-size=${kilobytes}`, '--input-type=module', '--eval', SCRIPT];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, JSON.stringify([source, options])]);
  return stdout.trim();
}

const wgsl = (value) =>
  `var<private> a: bool; var<private> b: i32; fn f(x: bool) -> i32 { return b; } @fragment fn main() { _ = ${value}; }`;
const glsl = (value, macros = '') =>
  `#version 300 es\n${macros}flat in int q; out int p; void main() { int t[4]; p = ${value}; }`;
const GLSL = { from: 'glsl', stage: 'fragment' };

test.each([
  ['operators of every strength', 'a||b<b+b*f(', 'a'],
  ['products', 'b*(', 'b'],
])('WGSL with %s has one verdict on any stack', async (_, opening, inner) => {
  for (const kilobytes of [450, 984]) {
    expect(await verdictOf(wgsl(nested(511, opening, inner, ')')), {}, kilobytes)).toBe('limit');
    expect(await verdictOf(wgsl(nested(254, opening, inner, ')')), {}, kilobytes)).toBe('compiled');
  }
});

const MACROS = chain(500, '#define M0 q\n', (a, b) => `#define M${b} M${a}\n`);

test.each([
  ['WGSL calls', wgsl(nested(510, 'abs(', 'b', ')')), {}],
  ['GLSL brackets', glsl(nested(508, '(', 'q', ')')), GLSL],
  ['GLSL calls', glsl(nested(500, 'abs(', 'M500', ')'), MACROS), GLSL],
  ['GLSL constructors', glsl(nested(508, 'int(', 'q', ')')), GLSL],
  ['GLSL indices', glsl(nested(508, 't[', 'q', ']')), GLSL],
])('%s within the limits, but past the stack, get a diagnostic', async (_, source, options) => {
  expect(await verdictOf(source, options, 120)).toBe('limit');
  expect(await verdictOf(source, options, 984)).toBe('compiled');
});

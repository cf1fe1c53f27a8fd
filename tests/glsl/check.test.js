import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check, compile, ShaderError } from '../../src/entries';
import { EXCESSIVE, FLAT } from '../support/extremes-glsl.js';
import { mangle } from '../support/mutate.js';
import { GLSL_MUTATIONS } from '../support/mutate-glsl.js';
import { Random } from '../support/random.js';
import { readGlsl } from '../support/read.js';
import { es300, INVALID, stageOf, VALID } from './check-cases.js';

const optionsFor = (source) => ({ from: 'glsl', stage: stageOf(source) });
const checked = (source) => check(source, optionsFor(source));
const codesOf = (source) => checked(source).map(({ code }) => code);

test.each(VALID)('accepts %s', (source) => {
  expect(checked(source)).toEqual([]);
  for (const optimize of ['none', 'speed'])
    expect(compile(source, { ...optionsFor(source), to: 'ir', optimize, verify: true }).code).toContain('entry main');
});

describe.each(Object.entries(INVALID))('%s', (code, sources) => {
  test.each(sources)('%s', (source) => expect(codesOf(source)).toEqual([code]));
});

test('every code is tested and documented', () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
  const rows = read('../../assembly/glsl/read/messages.table').matchAll(/^\w+ +(\w[\w-]*)/gm);
  const codes = [...new Set([...rows].map(([, code]) => code)), 'left-as-written'];
  const testedElsewhere = ['limit', 'invalid-override', 'fixed-constant', 'left-as-written'];
  expect([...Object.keys(INVALID), ...testedElsewhere].sort()).toEqual(codes.toSorted());
  expect(codes.filter((code) => !read('../../docs/glsl.md').includes(`| \`${code}\``))).toEqual([]);
});

describe('a diagnostic', () => {
  test('has its place, whatever the line breaks, continuations and byte-order mark', () => {
    const source = '\ufeff#version 300 es\r\n// ☃ \\\r\nstill a comment\r\nint a\\\r\nb = c\\\r\nd;void main() {}';
    const [{ span }] = checked(source);
    expect(span).toMatchObject({ line: 5, column: 5 });
    expect(source.slice(span.start, span.end)).toBe('c\\\r\nd');
  });

  test.each([
    [es300('', 'float colour; color;'), "did you mean 'colour'?"],
    [es300('', 'normalise(1.0);'), "did you mean 'normalize'?"],
    [es300('', 'vec4 fragCoord; gl_FragCord;'), "did you mean 'gl_FragCoord'?"],
    [es300('', 'pow(2.0, 2);'), 'there is pow(float, float)'],
    [es300('uniform sampler3D t;'), "add 'precision highp sampler3D;'"],
  ])('helps with %s', (source, help) => expect(checked(source)[0].help).toContain(help));

  test('does not hide the next, or cause more', () => {
    const source = es300('int a = 1.0;', 'vec2 b = c; if (d) a = b; a += 1; b.x = 1.0;');
    expect(codesOf(source)).toEqual(['type-mismatch', 'unknown-name', 'unknown-name', 'type-mismatch']);
  });
});

describe('limits', () => {
  test.each(Object.entries(FLAT))('a long run of %s is ordinary input', (_, shader) => {
    expect(readGlsl(shader(15_000), { stage: 'fragment' }).warnings).toEqual([]);
  });

  test.each(Object.entries(EXCESSIVE))('too much in %s gets one diagnostic', (_, shader) => {
    expect(() => readGlsl(shader(), { stage: 'fragment' })).toThrow(
      expect.objectContaining({ diagnostics: [expect.objectContaining({ code: 'limit' })] }),
    );
  });
});

test('mangled input compiles or gets a diagnostic', () => {
  const faults = [];
  for (let seed = 1; seed <= 4000; seed++) {
    const random = new Random(seed);
    const original = random.pick(VALID);
    const source = mangle(original, random, GLSL_MUTATIONS);
    try {
      compile(source, { ...optionsFor(original), to: 'ir', verify: true });
    } catch (error) {
      if (!(error instanceof ShaderError)) faults.push(`${error.message}: ${source}`);
    }
  }
  expect(faults).toEqual([]);
});

test.each([
  ['2147483647', []],
  ['2147483648u', ["'binding' cannot be above 2147483647"]],
  ['-1', ["'binding' cannot be negative"]],
])('holds a binding of %s to the range of an int', (binding, messages) => {
  const source = `#version 450\nlayout(binding = ${binding}) uniform sampler2D image; void main() {}`;
  expect(check(source, { from: 'glsl', stage: 'fragment' }).map(({ message }) => message)).toEqual(messages);
});

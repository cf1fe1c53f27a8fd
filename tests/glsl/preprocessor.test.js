import { describe, expect, test } from 'vitest';
import { Core } from '../../src/core/binding';
import { check } from '../../src/entries';
import { GlslReading } from '../../src/glsl/reading';
import { Setting } from '../../src/glsl/setting';
import { engine } from '../support/passes.js';

function preprocess(source, options = {}) {
  const core = new Core(engine);
  let tokens;
  const diagnostics = new GlslReading(core, source, { fileName: 'main.frag', ...options }, new Setting()).run(() => {
    tokens = Array.from(core.wordsOf(core.call('preprocessGlsl')), (name) => core.spelling(name));
  });
  core.release();
  expect(diagnostics).toEqual([]);
  return tokens.join(' ');
}

const diagnose = (source, options) => check(source, { from: 'glsl', fileName: 'main.frag', ...options });

test.each([
  ['#define A B + 1\n#define B A\nA B', 'A + 1 B + 1'],
  ['#define F(a, b) b a\nF((1, 2), F(3, 4)) F', '4 3 ( 1 , 2 ) F'],
  ['#define F (a)\n#define G() 1\nF G ( ) G\n()', '( a ) 1 1'],
  ['#define F(a) a\n#define G F\nG(G)(1)', 'F ( 1 )'],
  ['#define F(a) a * G\n#define G(a) F(a)\nF(2)(9)', '2 * 9 * G'],
  ['#define F(a) [a]\nF(\n#if 0\n1\n#else\n2\n#endif\n)', '[ 2 ]'],
  ['#define A 1 /* \n */ 2 // 3\n#define A 1  2\nA\n#undef A\nA', '1 2 A'],
  ['#def\\\nine A 1\\\r\n2\nA', '12'],
  ['#version 450\n#define J(a, b) a##b\n#define X 1\nJ(v, X) J(, X) J(1, 2) J(+, =) J(,)', 'vX 1 12 +='],
  ['#if 0\n"?\n#bad\n/*\n#else\n*/\n#if 1\n#else\n#endif\n/**/ # elif 1\na\n#elif 1 / 0\nb\n#else\nc\n#endif', 'a'],
  ['#define A 1 // 2\n#define B(a) a/**/+\n#if A\nB(A)\n#endif\nB(/)', '1 + / +'],
  ['#line 7 3\n__LINE__ __FILE__\n\n__LINE__ __VERSION__ GL_ES', '7 3 9 100 1'],
  ['#version 450\n#if !UNDEFINED && VULKAN && !defined GL_ES\na\n#endif', 'a'],
  ['#\n#pragma anything "at all"\n1e-3 0xe-1 a+++b <<= .5.x', '1e-3 0xe - 1 a ++ + b <<= .5.x'],
])('%j gives %s', (source, tokens) => expect(preprocess(source)).toBe(tokens));

test.each([
  '1 + 2 * 3 == 7',
  '10 - 3 - 2 == 5 && -7 / 2 == -3 && 7 % 4 == 3',
  '(1 << 4 | 3 ^ 1 & 3) == 18 && ~0 == -1 && 010 == 0x8',
  'defined(A) && defined A && !defined(B) && A >= 2',
  '1 || UNDEFINED / 0',
  '!(0 && UNDEFINED)',
  '0x80000000 / -1 == 0x80000000 && 0x80000000 % -1 == 0',
])('#if %s holds', (condition) => {
  expect(preprocess(`#define A 2\n#if ${condition}\nyes\n#else\nno\n#endif`)).toBe('yes');
});

test('defines are macros, and cannot add directives', () => {
  const defines = { LIGHTS: 4, FOG: true, 'SQUARE(x)': 'x*x', TEXT: '1\n#undef FOG' };
  expect(preprocess('LIGHTS SQUARE(2) TEXT FOG', { defines })).toBe('4 2 * 2 1 # undef 1 1');
});

test('an error in an expansion points at the invocation', () => {
  const source = '#define GET(a) a.w\nvoid main() { GET(vec2(1)); }';
  const [{ span }] = diagnose(source);
  expect(source.slice(span.start, span.end)).toBe('GET(vec2(1))');
});

describe('#include', () => {
  const files = {
    once: '#pragma once\na',
    guarded: '#ifndef GUARD\n#define GUARD\n#include "guarded"\nb\n#endif',
    outer: '#include <once>\nc',
    cycle: '#include "cycle"',
    open: '#if 1',
    bad: '\nint a = b;',
  };
  const include = (name) => files[name];

  test('takes guards and #pragma once', () => {
    expect(preprocess('#include "outer"\n#include "once" // again\n#include "guarded"\nd', { include })).toBe(
      'a c b d',
    );
  });

  test('tells the resolver who asks, by the name that it gave', () => {
    const asked = [];
    const include = (name, includer) => asked.push(includer) && { name: `lib/${name}`, source: files[name] };
    preprocess('#include "outer"', { include });
    expect(asked).toEqual(['main.frag', 'lib/outer']);
  });

  test.each([
    ['cycle', "cycle:1: 'cycle' includes itself"],
    ['open', 'open:1: this has no #endif'],
    ['bad', "bad:2: 'b' is not declared"],
    ['missing', "cannot find 'missing'"],
  ])('leads from %s back to the directive', (name, message) => {
    expect(diagnose(`\n#include "${name}"\nvoid main() {}`, { include })).toMatchObject([
      { message, span: { line: 2, column: 1 } },
    ]);
  });

  test("reports the resolver's failure", () => {
    const include = () => JSON.parse('{');
    expect(diagnose('#include "a"', { include })).toMatchObject([{ code: 'invalid-include' }]);
  });

  test.each([
    ['a promise', async () => ''],
    ['bytes', () => new Uint8Array(1)],
  ])('says what a resolver should give in place of %s', (_, include) => {
    expect(diagnose('#include "a"', { include })).toMatchObject([
      { code: 'invalid-include', message: expect.stringContaining('must return a string') },
    ]);
  });

  test('asks the resolver once, though a source with errors is read twice', () => {
    const asked = [];
    const include = (name) => asked.push(name) && files[name];
    expect(diagnose('#include "bad"\n#include "bad"', { include }).length).toBeGreaterThan(1);
    expect(asked).toEqual(['bad', 'bad']);
  });

  test('lets the resolver compile', () => {
    const include = () => `const int errors = ${diagnose('int a = b, c; int d = e; void main() {}').length};`;
    expect(diagnose('#define N 2\n#include "a"\nint a[errors == N ? 1 : 0]; void main() {}', { include })).toEqual([]);
  });

  test.each([
    ['depth', (name) => `#include "${name}a"`],
    ['number', (name) => (name.length < 40 ? `#include "${name}a"\n#include "${name}b"` : '')],
  ])('has a limit on %s', (_, include) => {
    expect(diagnose('#include "a"', { include })).toMatchObject([{ code: 'limit' }]);
  });
});

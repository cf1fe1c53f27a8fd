import { expect, test } from 'vitest';
import { compile } from '../../src/entries';
import { inlineIncludes } from '../../src/glsl/includes';

const files = {
  plain: '// Doubles it.\nx *= 2.;',
  once: '#pragma once\nx += 1.;\n',
  guarded: '// Licence\n#ifndef GUARD\n#define GUARD\n#include "guarded"\nx += 10.;\n#endif\n',
  outer: '#ifndef OUTER\n#define OUTER\n#include <once>\n#include "guarded"\nx *= 3.;\n#endif',
  sometimes: '#ifdef A\n#pragma once\n#endif\nx += 100.;',
  twice: '#ifndef SECOND\n#define SECOND\n#include "twice"\n#else\nx += 7.;\n#endif',
  line: '\n\nx = x * 16. + float(__LINE__);',
};
const include = (name) => files[name];
const shaderOf = (body) =>
  `precision highp float;\nuniform float u;\nvoid main() {\nfloat x = u;\n${body}\ngl_FragColor = vec4(x);\n}`;
const compiled = (source, options) => compile(source, { from: 'glsl', stage: 'fragment', ...options }).code;

test('leaves the text as it was written', () => {
  const source = '/* a\n#include "plain" */\r\n#ifdef A  // why\n  #  include "plain" // twice\n#endif\nend';
  expect(inlineIncludes(source, { include })).toBe(
    '/* a\n#include "plain" */\r\n#ifdef A  // why\n// Doubles it.\nx *= 2.;\n#endif\nend',
  );
});

test.each([
  '#include "once"\n#include "plain"\n#include "once"',
  '#ifdef A\n#include "once"\n#endif\n#include "plain"\n#include "once"\n#include "once"',
  '#ifdef A\n#include "once"\n#elif defined B\n#include "outer"\n#endif\n#include "outer"\n#include "guarded"',
  '#ifdef A\n#define OUTER\n#endif\n#include "outer"\n#include "once"\n#include "guarded"',
  '#include "guarded"\n#ifdef B\n#undef GUARD\n#endif\n#include "guarded"',
  '#include "sometimes"\n#include "sometimes"',
  '#include "twice"',
  '#ifdef C\n#include "missing"\n#endif',
  '#include "line"\nx += float(__LINE__);\n#ifdef A\n#include "line"\n#endif\nx *= /*\n*/ float(__LINE__);',
  '#line 40\n#include "line"\n#define HERE float(__LINE__)\n\nx += HERE;',
])('%j means the same under each macro, stripped or not', (body) => {
  const source = shaderOf(body);
  const inlined = inlineIncludes(source, { include, defines: { UNUSED: 1 } });
  for (const defines of [{}, { A: 1 }, { B: 1 }, { A: 1, B: 1 }]) {
    const expected = compiled(source, { include, defines });
    expect(compiled(inlined, { defines })).toBe(expected);
    expect(compiled(compiled(inlined, { minify: 'whitespace' }), { defines })).toBe(expected);
  }
});

test('gives each guarded file once, however many ways lead to it', () => {
  const include = (name) => {
    const others = Array.from({ length: +name }, (_, i) => `#include "${name - 1 - i}"\n`);
    return `#ifndef F${name}\n#define F${name}\n${others.join('')}body\n#endif`;
  };
  expect(inlineIncludes('#include "30"', { include }).match(/body/g)).toHaveLength(31);
});

test('writes defines after the version', () => {
  const defines = { N: 4, FOG: true, 'SQUARE(x)': 'x*x', TEXT: '1\n#error', GONE: null };
  expect(inlineIncludes('// Sky\n#version 100\nN', { defines })).toBe(
    '// Sky\n#version 100\n#define N 4\n#define FOG 1\n#define SQUARE(x) x*x\n#define TEXT 1 #error\n#undef GONE\nN',
  );
  expect(inlineIncludes('N', { defines: { N: 4 } })).toBe('#define N 4\nN');
});

test('settles a macro of the device under another name, since GLSL reserves its own', () => {
  const source = '#extension GL_EXT_frag_depth : enable\n#if defined GL_EXT_frag_depth && GL_ES\n#endif';
  expect(inlineIncludes(source, { defines: { GL_EXT_frag_depth: null } })).toBe(
    '#undef SETTLED_GL_EXT_frag_depth\n#extension GL_EXT_frag_depth : enable\n#if defined SETTLED_GL_EXT_frag_depth && GL_ES\n#endif',
  );
});

test.each([
  ['limit', (name) => `#include "${name}a"`],
  ['invalid-include', () => JSON.parse('{')],
  ['invalid-include', async () => ''],
])('reports %s at the outermost #include', (code, include) => {
  const diagnostics = [expect.objectContaining({ code, span: { start: 1, end: 13, line: 2, column: 1 } })];
  expect(() => inlineIncludes('\n#include "a"\n', { include })).toThrow(expect.objectContaining({ diagnostics }));
});

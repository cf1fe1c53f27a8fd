// An engine puts its own `#define` lines before a shader, after the build.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { BUNDLERS, bundle, exporting } from './bundlers.js';

const RED_OR_BLUE = readFileSync('tests/faults/runtime-ifdef.frag', 'utf8');
const NEEDS_A_MACRO = RED_OR_BLUE.replace(/#else.*#endif/s, '#else\n#error RED is not defined\n#endif');

/** What is left of a shader once its host has set its macros. */
const settled = (source, defines) => compile(source, { from: 'glsl', stage: 'fragment', defines, minify: true }).code;

const build = (bundler, source, options) =>
  bundle(bundler, { 'a.frag': source, 'main.js': exporting('./a.frag') }, { options });

describe.each(Object.keys(BUNDLERS))('%s', (bundler) => {
  it.each([true, false, 'whitespace'])('keeps both arms with minify: %s', async (minify) => {
    const { exports, warnings } = await build(bundler, RED_OR_BLUE, { minify });
    for (const defines of [{}, { RED: 1 }]) expect(settled(exports.code, defines)).toBe(settled(RED_OR_BLUE, defines));
    expect(warnings).toEqual([]);
  });
});

it.each([
  [{ defines: { RED: 1 } }, { RED: 1 }],
  [{ defines: { RED: null } }, {}],
  [{ runtimeMacros: false }, {}],
])('lets an arm go with %j', async (compile, defines) => {
  const { code } = (await build('esbuild', RED_OR_BLUE, { compile })).exports;
  expect(code).not.toContain('#if');
  expect(settled(code)).toBe(settled(RED_OR_BLUE, defines));
});

it.each([true, false])("takes a shader that needs its host's macro, with minify: %s", async (minify) => {
  const { exports, warnings } = await build('esbuild', NEEDS_A_MACRO, { minify });
  expect(settled(exports.code, { RED: 1 })).toBe(settled(RED_OR_BLUE, { RED: 1 }));
  if (!minify) expect([exports.code, warnings]).toEqual([NEEDS_A_MACRO, []]);
});

it.each([true, false])('warns of an error in one arm, with minify: %s', async (minify) => {
  const { warnings } = await build('esbuild', RED_OR_BLUE.replace(/#else.*#endif/s, '#else\nmisspelt;\n#endif'), {
    minify,
  });
  expect(warnings.join()).toContain('misspelt');
});

// Shaders that state their result in a comment: the traps, and those in shaders/.
import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { statedShaders } from '../support/corpus.js';
import { runCompute } from '../support/dawn.js';
import { SETTINGS, stated } from '../support/shaders.js';
import { runSpirv } from '../support/vulkan/index.js';

// Stripping keeps every token, and so keeps Dawn's own fault with a variable that a loop declares.
const COMPILED = SETTINGS.filter(([, { minify }]) => minify !== 'whitespace');

describe.each(statedShaders())('%s', (_, source) => {
  const expected = stated(source, 'Right result');
  const uniforms = stated(source, 'Uniform buffer');

  it.each(COMPILED)('gives its result at %s', async (_, options) => {
    const { code } = compile(source, { ...options, verify: true });
    const out = new expected.constructor(expected.length);
    const result = await runCompute(code, uniforms ? [out, uniforms] : [out]);
    expect(new expected.constructor(result)).toEqual(expected);
  });

  it.each(['none', 'speed', 'size'])('gives its result as SPIR-V at %s', (optimize) => {
    const out = new expected.constructor(expected.length);
    const [result] = runSpirv(compile(source, { to: 'spirv', optimize, verify: true }), [
      uniforms ? [out, uniforms] : [out],
    ]);
    expect(new expected.constructor(result)).toEqual(expected);
  });
});

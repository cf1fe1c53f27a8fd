import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { compile, reflect } from '../../src/entries';
import sinter from '../../src/plugin';
import { BUNDLERS, bundle, exporting } from './bundlers.js';

const BLUR = readFileSync('examples/blur.wgsl', 'utf8');
const TINT = '// The colour.\nvec4 tint() { return vec4(LEVEL); }\n';
const SKY = '#version 100\nprecision highp float;\n#include "tint.glsl"\nvoid main() { gl_FragColor = tint(); }\n';
const FILES = { 'blur.wgsl': BLUR, 'sky.frag': SKY, 'tint.glsl': TINT };
const AS_GLSL = { from: 'glsl', stage: 'fragment' };

const stripped = (source, options) => compile(source, { ...options, minify: 'whitespace' }).code;

describe.each(Object.keys(BUNDLERS))('%s', (bundler) => {
  const exportsOf = async (id, options, files) =>
    (await bundle(bundler, { ...FILES, ...files, 'main.js': exporting(id) }, { options })).exports;

  it.each([
    ['its own option', { minify: 'whitespace' }],
    ['compile', { compile: { minify: 'whitespace' } }],
    ['a function', { minify: true, compile: () => ({ minify: 'whitespace' }) }],
  ])('only strips whitespace where %s says so', async (_, options) => {
    expect({ ...(await exportsOf('./blur.wgsl', options)) }).toEqual({
      code: stripped(BLUR),
      reflection: reflect(BLUR),
    });
  });

  it('strips GLSL with its includes and defines in place', async () => {
    const { code } = await exportsOf('./sky.frag', { minify: 'whitespace', compile: { defines: { LEVEL: 0.5 } } });
    const whole = SKY.replace('#include "tint.glsl"\n', TINT).replace('precision', '#define LEVEL 0.5\nprecision');
    expect(code).toBe(stripped(whole, AS_GLSL));
  });

  it.each([
    ['tint.glsl', TINT, AS_GLSL],
    ['piece.wgsl', 'fn twice() -> f32 {\n  return 2 * elsewhere;\n}\n', {}],
  ])('strips %s, which is not a whole shader', async (name, source, language) => {
    const exports = await exportsOf(`./${name}`, { minify: 'whitespace' }, { [name]: source });
    expect({ ...exports }).toEqual({ code: stripped(source, language), reflection: undefined });
  });

  it('strips a translation', async () => {
    const options = { defines: { LEVEL: 0.5 } };
    const { code } = await exportsOf('./sky.frag?to=wgsl', { minify: 'whitespace', compile: options });
    const translated = compile(SKY, { ...AS_GLSL, ...options, to: 'wgsl', optimize: 'none', include: () => TINT });
    expect(code).toBe(stripped(translated.code));
  });

  it('keeps the names that a pattern matches', async () => {
    const codeWith = async (keepNames) =>
      (await exportsOf('./blur.wgsl', { compile: { keepNames, mangle: true } })).code;
    expect(await codeWith([])).not.toContain('image');
    expect(await codeWith([/^ima/])).toContain('image');
  });

  it.each([
    [null, 'options must be of type object'],
    [{ minify: 'false' }, "minify must be true, false or 'whitespace'"],
    [{ minify: 1 }, 'minify must be of type'],
    [{ includeDirs: 'lib' }, 'includeDirs must be of type array'],
    [{ includeDirs: [/lib/] }, 'includeDirs[0] must be of type string'],
    [{ exclude: 5 }, 'exclude must be of type array'],
    [{ exclude: [() => true] }, 'exclude[0] must be of type string or regexp'],
    [{ compile: 'fast' }, 'compile must be of type object or function'],
    [{ compile: { keepNames: /a/ } }, 'keepNames must be of type array'],
    [{ compile: { fastMath: 'no' } }, 'fastMath must be of type boolean'],
    [{ compile: { fastmath: true } }, "did you mean 'fastMath'?"],
    [{ keepNames: ['a'] }, "no option 'keepNames'; it goes in compile"],
    [{ includeDir: ['lib'] }, "did you mean 'includeDirs'?"],
  ])('refuses %o with a TypeError', (options, message) => {
    expect(() => sinter[bundler](options)).toThrow(
      expect.objectContaining({ name: 'TypeError', message: expect.stringContaining(message) }),
    );
  });

  it.each([
    [() => ({ mangle: 'no' }), 'blur.wgsl: mangle must be of type boolean'],
    [async () => ({}), 'compile must be of type object, not promise'],
    [() => ({ to: 'glsl' }), 'compile cannot set to'],
  ])('fails for what %s gives', async (compile, message) => {
    await expect(exportsOf('./blur.wgsl', { compile })).rejects.toThrow(message);
  });
});

it('applies the options for all shaders only where they can apply', async () => {
  const options = { compile: { flipY: 'canvas', workarounds: ['vectorize-vector-scalar'] } };
  const plain = 'void main() { gl_FragColor = vec4(1); }';
  const main = `${exporting('./blur.wgsl')} export { default as glsl } from './plain.frag';`;
  const { exports } = await bundle('esbuild', { ...FILES, 'plain.frag': plain, 'main.js': main }, { options });
  expect(exports.code).toBe(compile(BLUR, { minify: true }).code);
  expect(exports.glsl).toBe(compile(plain, { ...AS_GLSL, minify: true }).code);
});

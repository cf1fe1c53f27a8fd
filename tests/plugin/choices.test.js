// What only the host knows, and how an import says it.
import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { FOR_EITHER_API, PICKS_SHADOW_LEVEL, READS_FLAT, READS_Y } from '../support/unsettled.js';
import { BUNDLERS, bundle, exporting } from './bundlers.js';

const TO_WGSL = { from: 'glsl', stage: 'fragment', to: 'wgsl', minify: true };

describe.each(Object.keys(BUNDLERS))('%s', (bundler) => {
  const build = (source, query, options) =>
    bundle(bundler, { 'a.frag': source, 'main.js': exporting(`./a.frag?${query}`) }, { options });

  it.each([
    ['flipY=canvas', READS_Y, { flipY: 'canvas' }],
    ['flipY=none', READS_Y, { flipY: 'none' }],
    ['provokingVertex=first', READS_FLAT, { provokingVertex: 'first' }],
    ['singleLevel', PICKS_SHADOW_LEVEL, { singleLevel: true }],
  ])('a refusal names ?%s, which settles it', async (query, source, options) => {
    await expect(build(source, 'to=wgsl')).rejects.toThrow(`?${query} `);
    expect((await build(source, `${query}&to=wgsl`)).exports.code).toBe(
      compile(source, { ...TO_WGSL, ...options }).code,
    );
  });
});

const codeOf = async (files, id, options) =>
  (await bundle('esbuild', { ...files, 'main.js': exporting(id) }, { options })).exports.code;

it('settles only the textures that the query lists', async () => {
  const files = { 'a.frag': PICKS_SHADOW_LEVEL };
  expect(await codeOf(files, './a.frag?singleLevel=lamp,sun&to=wgsl')).toContain('textureSampleCompareLevel');
  await expect(codeOf(files, './a.frag?singleLevel=lamp&to=wgsl')).rejects.toThrow('?singleLevel');
});

it("takes a choice from the plugin's options, unless the query has one", async () => {
  const options = { compile: { flipY: 'canvas' } };
  for (const [query, flipY] of Object.entries({ '': 'canvas', 'flipY=none&': 'none' })) {
    const code = await codeOf({ 'a.frag': READS_Y }, `./a.frag?${query}to=wgsl`, options);
    expect(code).toBe(compile(READS_Y, { ...TO_WGSL, flipY }).code);
  }
});

it("flips Y where Vulkan's GLSL becomes WebGL's, in development too", async () => {
  const source =
    '#version 450\nlayout(set = 0, binding = 0) uniform U { vec4 k; };\nlayout(location = 0) out vec4 c;\nvoid main() { c = k * gl_FragCoord; }';
  await expect(codeOf({ 'a.frag': source }, './a.frag', { minify: false })).rejects.toThrow('?flipY=canvas');
  const code = await codeOf({ 'a.frag': source }, './a.frag', { minify: false, compile: { flipY: 'canvas' } });
  expect(code).toContain('sinterTargetHeight');
});

it('warns of an unclear API until the query settles the depth', async () => {
  const build = (query) => bundle('esbuild', { 'a.vert': FOR_EITHER_API, 'main.js': exporting(`./a.vert?${query}`) });
  expect((await build('to=wgsl')).warnings).toEqual([expect.stringContaining('?remapDepth=false')]);
  const { warnings, exports } = await build('remapDepth=false&to=wgsl');
  expect(warnings).toEqual([]);
  expect(exports.code).toBe(compile(FOR_EITHER_API, { ...TO_WGSL, stage: 'vertex', remapDepth: false }).code);
});

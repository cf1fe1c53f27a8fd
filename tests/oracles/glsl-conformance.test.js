// The GLSL reader's verdicts against Chromium's and glslang's.
import { basename } from 'node:path';
import { expect, it } from 'vitest';
import { compile, ShaderError } from '../../src/entries';
import { INVALID, stageOf, VALID } from '../glsl/check-cases.js';
import { openPage } from '../support/browser.js';
import { added, GLSL, moduleOf, OWN } from '../support/corpus.js';

/** The error that a shader gets, if any. What is read must pass the verifier throughout. */
function errorOf(source, options) {
  try {
    compile(source, { from: 'glsl', to: 'ir', verify: true, ...options });
    return undefined;
  } catch (error) {
    if (!(error instanceof ShaderError)) throw new Error(options.fileName, { cause: error });
    return error.diagnostics.find(({ severity }) => severity === 'error');
  }
}

/** Whether WebGL compiles each `[source, stage]`, with every extension on. */
async function verdictsOfChromium(staged) {
  const { page, close } = await openPage({});
  return page
    .evaluate((staged) => {
      const contexts = ['webgl', 'webgl2'].map((kind) => document.createElement('canvas').getContext(kind));
      for (const gl of contexts) for (const name of gl.getSupportedExtensions()) gl.getExtension(name);
      return staged.map(([source, stage]) => {
        const gl = contexts[+source.includes('#version 300')];
        const shader = gl.createShader(stage === 'vertex' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        return gl.getShaderParameter(shader, gl.COMPILE_STATUS);
      });
    }, staged)
    .finally(close);
}

it("gives Chromium's verdict on each file for WebGL", async () => {
  const shaders = [...OWN.webGl, ...added('real/glsl', GLSL), ...added('conformance/glsl', GLSL)];
  const accepted = await verdictsOfChromium(
    shaders.map(([path, source]) => [source, path.endsWith('.vert') ? 'vertex' : 'fragment']),
  );
  const verdicts = shaders.map(([fileName, source]) => ({ fileName, error: errorOf(source, { fileName }) }));
  expect(verdicts.filter(({ error }, i) => accepted[i] !== !error)).toEqual([]);
});

it("gives Chromium's verdict on the unit tests' WebGL shaders", async () => {
  const shaders = [...VALID, ...Object.values(INVALID).flat()].filter((source) => !source.startsWith('#version 450'));
  const accepted = await verdictsOfChromium(shaders.map((source) => [source, stageOf(source)]));
  expect(shaders.filter((source, i) => accepted[i] !== VALID.includes(source))).toEqual([]);
});

/** glslang takes these, though they are wrong. */
const LET_THROUGH = [
  // It counts on `##` joining three tokens, which C's does not.
  'cppMerge.frag',
  // It indexes past the end of `gl_SampleMask`.
  'index_outside_sample_mask_range.frag',
];

it('reads nine tenths of the Vulkan shaders, and names what it lacks for the rest', () => {
  for (const shader of OWN.vulkan) expect(() => moduleOf(shader), shader[0]).not.toThrow();
  const shaders = [...OWN.vulkan, ...added('conformance/vulkan-glsl/valid', GLSL)];
  const refused = shaders
    .map(([fileName, source]) => ({ fileName, error: errorOf(source, { fileName }) }))
    .filter(({ error }) => error);
  expect(refused.length).toBeLessThan(shaders.length / 10);
  expect(
    refused.filter(
      ({ fileName, error }) =>
        !['unsupported', 'unknown-extension'].includes(error.code) && !LET_THROUGH.includes(basename(fileName)),
    ),
  ).toEqual([]);
});

// The GLSL reader's verdicts against Chromium's and glslang's.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { compile, ShaderError } from '../../src/index';
import { INVALID, stageOf, VALID } from '../glsl/check-cases.js';
import { openPage } from '../support/browser.js';
import { corpusPath } from '../support/shaders.js';

const manifest = JSON.parse(readFileSync(corpusPath('manifest.json'), 'utf8'));

/** Each file under a folder, with the error that it gets, if any. What is read must pass the verifier throughout. */
function verdictsIn(folder) {
  return manifest
    .filter(({ path }) => path.startsWith(folder))
    .map(({ path, valid }) => {
      try {
        compile(readFileSync(corpusPath(path), 'utf8'), { from: 'glsl', fileName: path, to: 'ir', verify: true });
        return { path, valid };
      } catch (error) {
        if (!(error instanceof ShaderError)) throw new Error(path, { cause: error });
        return { path, valid, error: error.diagnostics.find(({ severity }) => severity === 'error') };
      }
    });
}

it.each([
  ['real/glsl/', 290],
  ['conformance/glsl/', 545],
])("gives Chromium's verdict on each file of %s", (folder, count) => {
  const verdicts = verdictsIn(folder);
  expect(verdicts).toHaveLength(count);
  expect(verdicts.filter(({ valid, error }) => valid !== !error)).toEqual([]);
});

it('reads nine tenths of the Vulkan shaders, and names what it lacks for the rest', () => {
  const verdicts = verdictsIn('conformance/vulkan-glsl/valid/');
  const refused = verdicts.filter(({ error }) => error);
  expect(refused.length).toBeLessThan(verdicts.length / 10);
  expect(refused.filter(({ error }) => error.code !== 'unsupported').map(({ path }) => path.split('/').pop())).toEqual([
    // It counts on `##` joining three tokens, which C's does not.
    'cppMerge.frag',
    // It indexes past the end of `gl_SampleMask`.
    'index_outside_sample_mask_range.frag',
  ]);
});

it("gives Chromium's verdict on the unit tests' WebGL shaders", async () => {
  const shaders = [...VALID, ...Object.values(INVALID).flat()].filter((source) => !source.startsWith('#version 450'));
  const { page, close } = await openPage({});
  const accepted = await page
    .evaluate(
      (staged) => {
        const contexts = ['webgl', 'webgl2'].map((kind) => document.createElement('canvas').getContext(kind));
        for (const gl of contexts) for (const name of gl.getSupportedExtensions()) gl.getExtension(name);
        return staged.map(([source, stage]) => {
          const gl = contexts[+source.includes('#version 300')];
          const shader = gl.createShader(stage === 'vertex' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
          gl.shaderSource(shader, source);
          gl.compileShader(shader);
          return gl.getShaderParameter(shader, gl.COMPILE_STATUS);
        });
      },
      shaders.map((source) => [source, stageOf(source)]),
    )
    .finally(close);
  expect(shaders.filter((source, i) => accepted[i] !== VALID.includes(source))).toEqual([]);
});

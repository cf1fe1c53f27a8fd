// The GLSL reader against the corpus, whose verdicts are Chromium's and glslang's.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { compile, ShaderError } from '../../src/index';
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

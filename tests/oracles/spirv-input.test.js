import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { attempt, isFault, moduleOf, SETTLED, sampleOf, spirvModules, vulkanShaders } from '../support/corpus.js';
import { runComputeEach } from '../support/dawn.js';
import { pipelineError } from '../support/pipelines.js';
import { generateProgram, OVERRIDES, RUNS } from '../support/programs/generate.js';
import { render } from '../support/programs/tree.js';
import { demandsOf, runSpirv, spirvError, spirvOpt } from '../support/vulkan/index.js';

const read = (source, options) => compile(source, { from: 'spirv', verify: true, ...options });

function expectValidAndNoGreedier(input, output, name) {
  expect.soft(spirvError(output), name).toBeNull();
  expect
    .soft(
      demandsOf(output).filter((demand) => !demandsOf(input).includes(demand)),
      name,
    )
    .toEqual([]);
}

describe("other tools' modules", () => {
  const modules = sampleOf(spirvModules(), 5);

  it.each(modules)('%s becomes valid SPIR-V that asks no more of a device', (_, words) =>
    expectValidAndNoGreedier(words, read(words, { optimize: 'size' }).code),
  );

  it('become WGSL that makes a pipeline, but for a few that use what WGSL lacks', async () => {
    const refused = [];
    for (const [name, words] of modules) {
      const result = attempt(() => read(words, { to: 'wgsl', ...SETTLED }));
      if (result.refusal) refused.push(name);
      else expect.soft(await pipelineError(result), name).toBeNull();
    }
    expect(refused.filter((name) => !isFault(name))).toEqual([]);
    expect(refused.length, `${refused}`).toBeLessThanOrEqual(modules.filter(([name]) => isFault(name)).length / 3);
  });
});

/** glslang no longer takes a few shaders of the corpus, and writes invalid modules for a few more. */
function validModuleOf(shader) {
  try {
    const module = moduleOf(shader);
    return spirvError(module) ? undefined : module;
  } catch (error) {
    if (!error.message.startsWith('glslang: ')) throw error;
    return undefined;
  }
}

it("reads nine in ten of glslang's modules, before and after spirv-opt, and refuses the rest", () => {
  const shaders = vulkanShaders();
  const modules = shaders.map((shader) => [shader[0], validModuleOf(shader)]).filter(([, module]) => module);
  expect(modules.length).toBeGreaterThanOrEqual(0.9 * shaders.length);
  const refused = modules.filter(([name, module]) =>
    [module, spirvOpt(module)].some((input) => {
      const { code, refusal } = attempt(() => read(input));
      if (code) expectValidAndNoGreedier(input, code, name);
      return refusal;
    }),
  );
  expect(refused.length, `${refused.map(([name]) => name)}`).toBeLessThanOrEqual(modules.length / 10);
});

describe('generated programs compute the same after spirv-opt and the reader', () => {
  const wordsOf = (buffers) => buffers.map((buffer) => new Uint32Array(buffer));

  it.each(Array.from({ length: process.env.SINTER_ALL ? 200 : 12 }, (_, i) => i + 1))('seed %i', async (seed) => {
    const original = compile(render(generateProgram(seed)), { to: 'spirv', optimize: 'none', overrides: OVERRIDES });
    const expected = wordsOf(runSpirv(original, RUNS));
    expect(wordsOf(runSpirv(read(spirvOpt(original.code)), RUNS))).toEqual(expected);
    expect(wordsOf(await runComputeEach(read(original.code, { to: 'wgsl' }).code, RUNS))).toEqual(expected);
  });
});

import { describe, expect, it } from 'vitest';
import { compile } from '../../src';
import { attempt, isFault, moduleOf, SETTLED, sampleOf, spirvModules, vulkanShaders } from '../support/corpus.js';
import { runComputeEach } from '../support/dawn.js';
import { pipelineError } from '../support/pipelines.js';
import { generateProgram, OVERRIDES, RUNS } from '../support/programs/generate.js';
import { render } from '../support/programs/tree.js';
import { demandsOf, runSpirv, spirvError, spirvOpt } from '../support/vulkan/index.js';

const read = (source, options) => compile(source, { from: 'spirv', verify: true, ...options });

function expectValidAndNoGreedier(input, output, name) {
  expect(spirvError(output), name).toBeNull();
  expect(
    demandsOf(output).filter((demand) => !demandsOf(input).includes(demand)),
    name,
  ).toEqual([]);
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

it("reads nine in ten of glslang's modules, before and after spirv-opt, and refuses the rest", () => {
  const shaders = vulkanShaders();
  const refused = shaders.filter(([name, source]) => {
    const module = moduleOf([name, source]);
    // glslang writes a few modules that are invalid. They count as refused, so that they stay few.
    if (spirvError(module)) return true;
    return [module, spirvOpt(module)].some((input) => {
      const { code, refusal } = attempt(() => read(input));
      if (code) expectValidAndNoGreedier(input, code, name);
      return refusal;
    });
  });
  expect(refused.length).toBeLessThanOrEqual(shaders.length / 10);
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

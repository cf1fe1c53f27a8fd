import { describe, expect, it } from 'vitest';
import { compile, ShaderError } from '../../src';
import { dawnError, runComputeEach } from '../support/dawn.js';
import { generateProgram, OVERRIDES, RUNS } from '../support/programs/generate.js';
import { render } from '../support/programs/tree.js';
import { corpusShaders, sampleOf } from '../support/shaders.js';
import { glslang, runSpirv, spirvError, spirvOpt } from '../support/vulkan/index.js';

const read = (source, options) => compile(source, { from: 'spirv', verify: true, ...options });

describe("naga's modules become valid SPIR-V and WGSL", () => {
  it.each(sampleOf(corpusShaders('real/spirv', /\.spv$/), 5))('%s', async (_, words) => {
    expect(spirvError(read(words, { optimize: 'size' }).code)).toBeNull();
    expect(await dawnError(read(words, { to: 'wgsl' }).code)).toBeNull();
  });
});

it("reads nine in ten of glslang's modules, before and after spirv-opt, and refuses the rest", () => {
  const shaders = corpusShaders('conformance/vulkan-glsl/valid', /\.(vert|frag|comp)$/);
  const refused = shaders.filter(([name, source]) => {
    const module = glslang(source, name.slice(-4));
    try {
      const outputs = [read(module).code];
      // glslang writes one module that is invalid, which spirv-opt will not take.
      if (spirvError(module) === null) outputs.push(read(spirvOpt(module)).code);
      for (const words of outputs) expect(spirvError(words), name).toBeNull();
      return false;
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      return true;
    }
  });
  expect(refused.length).toBeLessThanOrEqual(shaders.length / 10);
}, 600_000);

describe('generated programs compute the same after spirv-opt and the reader', () => {
  const wordsOf = (buffers) => buffers.map((buffer) => new Uint32Array(buffer));

  it.each(Array.from({ length: process.env.SINTER_ALL ? 200 : 12 }, (_, i) => i + 1))('seed %i', async (seed) => {
    const original = compile(render(generateProgram(seed)), { to: 'spirv', optimize: 'none', overrides: OVERRIDES });
    const expected = wordsOf(runSpirv(original, RUNS));
    expect(wordsOf(runSpirv(read(spirvOpt(original.code)), RUNS))).toEqual(expected);
    expect(wordsOf(await runComputeEach(read(original.code, { to: 'wgsl' }).code, RUNS))).toEqual(expected);
  });
});

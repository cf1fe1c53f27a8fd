// Compute shaders whose invocations work together, as glslang compiles them. Vulkan runs that module beside Sinter's,
// and Dawn runs Sinter's WGSL.
import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { runCompute } from '../support/dawn.js';
import { Random } from '../support/random.js';
import { shadersIn } from '../support/shaders.js';
import { demandsOf, glslang, runModule, spirvError, spirvOpt } from '../support/vulkan/index.js';

const WORDS = 2048;
const CONSTANTS = { 0: 64, 1: 3 };
const workgroups = [3, 1, 1];
const random = new Random(1);
const buffers = [new Uint32Array(WORDS), Uint32Array.from({ length: WORDS }, () => random.between(0, 999))];

const onVulkan = (module) => runModule(module, buffers, { constants: CONSTANTS, workgroups })[0];

async function inDawn({ code, reflection }) {
  const constants = Object.fromEntries(
    reflection.overrides.flatMap(({ id }) => (id in CONSTANTS ? [[id, CONSTANTS[id]]] : [])),
  );
  return new Uint32Array(await runCompute(code, buffers, { constants, workgroups }));
}

describe.each(shadersIn('tests/oracles/kernels', /\.comp$/))('%s', (_, source) => {
  const expected = onVulkan(glslang(source, 'compute'));

  it('gives another result without its barriers, so the driver would show their loss', () => {
    expect(onVulkan(glslang(source.replaceAll('barrier();', ''), 'compute'))).not.toEqual(expected);
  });

  const inputs = [
    ...['vulkan1.0', 'vulkan1.1', 'vulkan1.3'].map((target) => [
      `glslang for ${target}`,
      glslang(source, 'compute', target),
    ]),
    ['glslang and spirv-opt', spirvOpt(glslang(source, 'compute'))],
    ['its source', source],
  ];

  describe.each(inputs)('from %s', (_, input) => {
    const from = input === source ? 'glsl' : 'spirv';
    const compiled = (options) => compile(input, { from, stage: 'compute', verify: true, ...options });

    it.each(['none', 'speed', 'size'])('gives the same as SPIR-V at %s', (optimize) => {
      const { code } = compiled({ to: 'spirv', optimize });
      expect(spirvError(code)).toBeNull();
      if (from === 'spirv') expect(demandsOf(input)).toEqual(expect.arrayContaining(demandsOf(code)));
      expect(onVulkan(code)).toEqual(expected);
    });

    it.each([{ optimize: 'none' }, { minify: true }])('gives the same as WGSL with %j', async (options) => {
      expect(await inDawn(compiled({ to: 'wgsl', ...options }))).toEqual(expected);
    });
  });
});

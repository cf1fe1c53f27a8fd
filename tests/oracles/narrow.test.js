// Kernels with integers of 8 and 16 bits, as glslang compiles them. Dawn runs Sinter's WGSL, and Vulkan runs glslang's module.
import '../support/lavapipe.js';
import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { runCompute } from '../support/dawn.js';
import { Random } from '../support/random.js';
import { shadersIn } from '../support/shaders.js';
import { glslang, runModule } from '../support/vulkan/index.js';

const workgroups = [3, 1, 1];
const random = new Random(1);
const seeded = (length) =>
  Uint32Array.from({ length }, () => random.between(0, 0xffff) * 0x10000 + random.between(0, 0xffff));
const buffers = [seeded(20_000), seeded(1001), seeded(16)];

describe.each(shadersIn('tests/oracles/narrow', /\.comp$/))('%s', (_, source) => {
  const module = glslang(source, 'compute', 'vulkan1.2');

  it.each([{ optimize: 'none' }, { optimize: 'speed' }, { minify: true }])(
    'gives the same as WGSL with %j',
    async (options) => {
      const { code, reflection } = compile(module, { from: 'spirv', to: 'wgsl', verify: true, ...options });
      const bound = buffers.slice(0, 2 + reflection.uniforms.length);
      const result = new Uint32Array(await runCompute(code, bound, { workgroups }));
      expect(result).toEqual(runModule(module, buffers, { workgroups })[0]);
    },
  );
});

// Kernels with integers of 8 and 16 bits, as glslang compiles them. Dawn runs Sinter's WGSL, and Vulkan runs glslang's module.
// SwiftShader has no such integers, so there the WGSL is held to a digest of what Mesa's lavapipe gave for the module.
import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { runCompute, swiftShaderDevice } from '../support/dawn.js';
import { Random } from '../support/random.js';
import { shadersIn } from '../support/shaders.js';
import { glslang, runModule } from '../support/vulkan/index.js';

const DIGESTS = { arithmetic: 'baaac8c68b5d6427', neighbours: 'cdefa738b09ee097', variables: 'b9447775792df46c' };

const workgroups = [3, 1, 1];
const random = new Random(1);
const seeded = (length) =>
  Uint32Array.from({ length }, () => random.between(0, 0xffff) * 0x10000 + random.between(0, 0xffff));
const buffers = [seeded(20_000), seeded(1001), seeded(16)];

const digestOf = (words) => createHash('sha256').update(words).digest('hex').slice(0, 16);
/** A driver that has `f16` has the narrow integers too. */
const hasNarrowTypes = (await swiftShaderDevice()).features.has('shader-f16');

describe.each(shadersIn('tests/oracles/narrow', /\.comp$/))('%s', (path, source) => {
  const digest = DIGESTS[/(\w+)\.comp$/.exec(path)[1]];
  const module = glslang(source, 'compute', 'vulkan1.2');
  const onVulkan = () => runModule(module, buffers, { workgroups })[0];

  it.runIf(hasNarrowTypes && digest)('has the digest of what Vulkan gives', () => {
    expect(digestOf(onVulkan())).toBe(digest);
  });

  it.runIf(hasNarrowTypes || digest).each([{ optimize: 'none' }, { optimize: 'speed' }, { minify: true }])(
    'gives the same as WGSL with %j',
    async (options) => {
      const { code, reflection } = compile(module, { from: 'spirv', to: 'wgsl', verify: true, ...options });
      const bound = buffers.slice(0, 2 + reflection.uniforms.length);
      const result = new Uint32Array(await runCompute(code, bound, { workgroups }));
      if (hasNarrowTypes) expect(result).toEqual(onVulkan());
      else expect(digestOf(result)).toBe(digest);
    },
  );
});

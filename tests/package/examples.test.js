import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { dawnError, errorOf, nullDevice } from '../support/dawn.js';
import { createPipeline, entryPointsOf } from '../support/pipelines.js';
import { SETTINGS, shadersIn } from '../support/shaders.js';

describe.each(shadersIn('examples'))('%s', (_, source) => {
  it.each(SETTINGS)('is accepted by Dawn at %s', async (_, options) => {
    const { code, warnings } = compile(source, { ...options, verify: true });
    expect(warnings).toEqual([]);
    expect(await dawnError(code)).toBeNull();
  });

  it('makes pipelines from the layouts that compiling reflects', async () => {
    const { code, reflection } = compile(source, { minify: true });
    const device = await nullDevice();
    const entryPoints = entryPointsOf(reflection);
    expect(entryPoints).not.toEqual([]);
    for (const entry of entryPoints) {
      expect(
        await errorOf(device, () => createPipeline(device, device.createShaderModule({ code }), entry)),
      ).toBeNull();
    }
  });
});

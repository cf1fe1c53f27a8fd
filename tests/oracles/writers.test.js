// A shader in Dawn reads back what the generated writers wrote.
import { expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { runCompute, swiftShaderDevice } from '../support/dawn.js';
import { layoutFor } from '../support/layouts.js';
import { exportsFor } from '../support/typings.js';

const SEEDS = Array.from({ length: process.env.SINTER_ALL ? 1000 : 60 }, (_, seed) => seed);

/** The layouts hold `f16` where the driver has it, as Mesa's lavapipe does. */
it.each(SEEDS)('in layout %i', async (seed) => {
  const hasF16 = (await swiftShaderDevice()).features.has('shader-f16');
  const { source, value, expected } = layoutFor(seed, hasF16);
  const bytes = new Uint8Array((await exportsFor(source)).writeData(value));
  for (const code of [source, compile(source, { minify: true, mangle: true }).code]) {
    const result = await runCompute(code, [new Float32Array(expected.length), bytes]);
    expect([...new Float32Array(result.buffer ?? result)]).toEqual(expected);
  }
});

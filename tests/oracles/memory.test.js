import { expect, it, vi } from 'vitest';
import { Engine } from '../../src/core/engine';
import { compile } from '../../src/entries';
import { wgslShaders } from '../support/corpus.js';

it('compiles the largest shader within 32 MB of wasm memory', () => {
  const [[, largest]] = wgslShaders().sort(([, a], [, b]) => b.length - a.length);
  const keep = vi.spyOn(Engine.prototype, 'keep');
  for (const to of ['wgsl', 'spirv']) compile(largest, { to });
  const { memory } = keep.mock.lastCall[0].exports;
  expect(memory.buffer.byteLength).toBeLessThanOrEqual(32e6);
});

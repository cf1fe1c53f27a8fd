import { defineConfig } from 'vitest/config';
import { checkedBuildOf } from './scripts/checked-core.js';
import { inlineWasm } from './scripts/inline-wasm.js';

export default defineConfig({
  test: {
    // Vitest leaves one core free, which on a machine with two is half of it.
    maxWorkers: '100%',
    projects: [
      {
        plugins: [inlineWasm(checkedBuildOf)],
        test: { name: 'unit', include: ['tests/**/*.test.js'], exclude: ['tests/oracles/**'], testTimeout: 60_000 },
      },
      {
        plugins: [inlineWasm()],
        test: { name: 'oracles', include: ['tests/oracles/**/*.test.js'], testTimeout: 600_000, hookTimeout: 120_000 },
      },
    ],
  },
});

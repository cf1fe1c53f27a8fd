import { defineConfig } from 'vitest/config';
import { checkedBuildOf } from './scripts/checked-core.js';
import { inlineWasm } from './scripts/inline-wasm.js';

const project = (name, test) => ({ plugins: [inlineWasm(checkedBuildOf)], test: { name, ...test } });

export default defineConfig({
  test: {
    projects: [
      project('unit', { include: ['tests/**/*.test.js'], exclude: ['tests/oracles/**'], testTimeout: 60_000 }),
      project('oracles', { include: ['tests/oracles/**/*.test.js'], testTimeout: 600_000, hookTimeout: 120_000 }),
    ],
  },
});

import { defineConfig } from 'vite';
import { inlineWasm } from '../../scripts/inline-wasm.js';

export default defineConfig({
  base: './',
  resolve: { alias: { 'node:path': 'pathe' } },
  worker: { format: 'es', plugins: () => [inlineWasm()] },
  build: { outDir: '../../build/playground', emptyOutDir: true, chunkSizeWarningLimit: 2000 },
});

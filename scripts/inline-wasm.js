import { readFileSync } from 'node:fs';

const VIRTUAL_ID = '\0core.wasm';

/** A Rollup and Vite plugin: `import core from 'core.wasm'` gives the built core in base64. */
export const inlineWasm = {
  name: 'inline-wasm',
  enforce: 'pre',
  resolveId: (id) => (id === 'core.wasm' ? VIRTUAL_ID : null),
  load: (id) => (id === VIRTUAL_ID ? `export default '${readFileSync('build/core.wasm', 'base64')}';` : null),
};

import { chmodSync } from 'node:fs';
import { resolve } from 'node:path';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { dts } from 'rollup-plugin-dts';
import { inlineWasm } from './scripts/inline-wasm.js';

const LIBRARY = 'build/js/src/index.js';

/** The command imports the built library, and so holds no copy of it. */
const command = {
  name: 'command',
  resolveId: (id, importer) =>
    importer && `${resolve(importer, '..', id)}.js` === resolve(LIBRARY) ? { id: './index.js', external: true } : null,
  writeBundle: ({ file }) => chmodSync(file, 0o755),
};

/** An import that is left out would otherwise fail only on a user's machine. */
function onwarn(warning) {
  if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message);
}

export default [
  {
    input: LIBRARY,
    plugins: [inlineWasm, nodeResolve()],
    onwarn,
    // The banner is how Deno finds the types.
    output: { file: 'dist/index.js', banner: '// @ts-self-types="./index.d.ts"' },
  },
  { input: 'build/js/src/index.d.ts', plugins: [dts()], onwarn, output: { file: 'dist/index.d.ts' } },
  {
    input: 'build/js/src/cli/main.js',
    plugins: [command, nodeResolve()],
    makeAbsoluteExternalsRelative: false,
    onwarn,
    output: { file: 'dist/cli.js', banner: '#!/usr/bin/env node' },
  },
];

import { nodeResolve } from '@rollup/plugin-node-resolve';
import { dts } from 'rollup-plugin-dts';
import { inlineWasm } from './scripts/inline-wasm.js';

const LIBRARY = 'build/js/src/index.js';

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
];

import { dts } from 'rollup-plugin-dts';
import { inlineWasm } from './scripts/inline-wasm.js';

export default [
  {
    input: 'build/js/src/index.js',
    plugins: [inlineWasm],
    // The banner is how Deno finds the types.
    output: { file: 'dist/index.js', banner: '// @ts-self-types="./index.d.ts"' },
  },
  { input: 'build/js/src/index.d.ts', plugins: [dts()], output: { file: 'dist/index.d.ts' } },
];

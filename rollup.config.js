import { nodeResolve } from '@rollup/plugin-node-resolve';
import { dts } from 'rollup-plugin-dts';
import { inlineWasm } from './scripts/inline-wasm.js';
import { dropUnusedEnums, dropVulkanMessages, minify, precompute, shortenProperties } from './scripts/shrink.js';

/** An import that is left out would otherwise fail only on a user's machine. */
function onwarn(warning) {
  if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message);
}

const ENTRIES = ['index', 'amd', 'wgsl', 'glsl', 'spirv', 'check'];

const shortProperties = shortenProperties(ENTRIES.map((name) => `src/entries/${name}.ts`));

/** An entry of the library is one file with no imports, and its types. */
const entry = (name) => [
  { input: `build/js/src/entries/${name}.d.ts`, plugins: [dts()], onwarn, output: { file: `dist/${name}.d.ts` } },
  {
    input: `build/js/src/entries/${name}.js`,
    plugins: [
      inlineWasm(),
      precompute('ir/enum-names.js'),
      shortProperties,
      dropUnusedEnums,
      name === 'glsl' && dropVulkanMessages,
      nodeResolve(),
      minify,
    ],
    onwarn,
    // The banner is how Deno finds the types.
    output: { file: `dist/${name}.js`, banner: `// @ts-self-types="./${name}.d.ts"` },
  },
];

export default ENTRIES.flatMap(entry);

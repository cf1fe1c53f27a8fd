import { nodeResolve } from '@rollup/plugin-node-resolve';
import { dts } from 'rollup-plugin-dts';
import { inlineWasm } from './scripts/inline-wasm.js';
import { dropUnusedEnums, minify, precompute, shortenProperties } from './scripts/shrink.js';

/** An import that is left out would otherwise fail only on a user's machine. */
function onwarn(warning) {
  if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message);
}

/** The source of each entry, by its name. */
const ENTRIES = { index: 'index', amd: 'amd/index', wgsl: 'wgsl/index', glsl: 'glsl/index', spirv: 'spirv/index' };

const shortProperties = shortenProperties(Object.values(ENTRIES).map((source) => `src/${source}.ts`));

/** An entry of the library is one file with no imports, and its types. */
const entry = (name, source) => [
  { input: `build/js/src/${source}.d.ts`, plugins: [dts()], onwarn, output: { file: `dist/${name}.d.ts` } },
  {
    input: `build/js/src/${source}.js`,
    plugins: [inlineWasm(), precompute('ir/enum-names.js'), shortProperties, dropUnusedEnums, nodeResolve(), minify],
    onwarn,
    // The banner is how Deno finds the types.
    output: { file: `dist/${name}.js`, banner: `// @ts-self-types="./${name}.d.ts"` },
  },
];

export default Object.entries(ENTRIES).flatMap(([name, source]) => entry(name, source));

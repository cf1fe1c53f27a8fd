// The tools that run in Node, and the small entries. They import the built library and their dependencies, and so hold
// no copy of either.
import { chmodSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { dts } from 'rollup-plugin-dts';
import { inlineWasm } from './scripts/inline-wasm.js';
import { dropUnusedEnums, precompute } from './scripts/shrink.js';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const installed = { ...dependencies, ...peerDependencies };

const BUILT_ENTRIES = new Map([
  [resolve('build/js/src/entries'), './index.js'],
  [resolve('build/js/src/entries/index'), './index.js'],
  [resolve('build/js/src/entries/amd'), './amd.js'],
]);

const builtLibrary = {
  name: 'built-library',
  resolveId(id, importer) {
    const built = importer && BUILT_ENTRIES.get(resolve(importer, '..', id));
    return built ? { id: built, external: true } : null;
  },
};

const executable = {
  name: 'executable',
  banner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : ''),
  writeBundle: () => chmodSync('dist/cli.js', 0o755),
};

const importTypes = {
  name: 'import-types',
  buildStart() {
    this.emitFile({ type: 'asset', fileName: 'client.d.ts', source: readFileSync('src/plugin/client.d.ts') });
  },
};

const tool = (input, output, plugins) => ({
  input,
  output,
  plugins: [builtLibrary, ...plugins],
  external: (id) => id.startsWith('node:') || id.split('/', id.startsWith('@') ? 2 : 1).join('/') in installed,
  makeAbsoluteExternalsRelative: false,
  // An import that is left out would otherwise fail only on a user's machine.
  onwarn(warning) {
    if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message);
  },
});

const scripts = [precompute('ir/enum-names.js'), dropUnusedEnums, nodeResolve()];

/** The banner is how Deno finds the types. */
const smallEntry = (folder, name) => [
  tool(
    `build/js/src/${folder}/${name}.js`,
    { file: `dist/${name}.js`, banner: `// @ts-self-types="./${name}.d.ts"` },
    scripts,
  ),
  tool(`build/js/src/${folder}/${name}.d.ts`, { file: `dist/${name}.d.ts` }, [dts()]),
];

export default [
  ...['babylon', 'playcanvas'].flatMap((name) => smallEntry('engines', name)),
  ...['shadertoy', 'three'].flatMap((name) => smallEntry('entries', name)),
  tool('build/js/src/plugin/index.js', { file: 'dist/plugin.js' }, scripts),
  tool('build/js/src/plugin/index.d.ts', { file: 'dist/plugin.d.ts' }, [dts(), importTypes]),
  // In chunks, so that a command loads only the libraries that it needs.
  tool(
    {
      cli: 'build/js/src/cli/main.js',
      'cli-worker': 'build/js/src/cli/worker.js',
      'lsp-worker': 'build/js/src/lsp/node/worker.js',
    },
    { dir: 'dist', chunkFileNames: 'cli-[name].js' },
    [inlineWasm(), ...scripts, executable],
  ),
];

// Bundles the language server with all that it imports, for an editor's extension: see docs/editors.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { spellBytes } from './inline-wasm.js';

const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** The builds of the core, as `inlineWasm` gives them to Rollup. */
const wasm = (pathOf) => ({
  name: 'wasm',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\w+\.wasm$/ }, ({ path }) => ({ path, namespace: 'wasm' }));
    onLoad({ filter: /./, namespace: 'wasm' }, async ({ path }) => ({
      contents: `export default '${spellBytes(readFileSync(await pathOf(path.replace('.wasm', ''))))}';`,
    }));
  },
});

const absent = inRepository('src/lsp/browser/absent.ts');
const STAND_INS = {
  fs: inRepository('src/lsp/browser/disk.ts'),
  path: 'pathe',
  url: absent,
  module: absent,
  os: absent,
};

const PLATFORMS = {
  node: {
    format: 'esm',
    // Some of the packages are CommonJS.
    banner: {
      js: "import { createRequire as newRequire } from 'node:module'; const require = newRequire(import.meta.url);",
    },
    alias: {},
  },
  browser: {
    format: 'iife',
    define: { 'import.meta.url': '""' },
    alias: {
      ...Object.fromEntries(
        Object.entries(STAND_INS).flatMap(([name, to]) => [name, `node:${name}`].map((from) => [from, to])),
      ),
      'import-meta-resolve': absent,
    },
  },
};

/**
 * Writes `lsp-server.js` and `lsp-worker.js` into a folder, for `node` or `browser`. Node's are ES modules, so a
 * package.json there says so. `wasmAt` gives the path of a build of the core.
 */
export async function bundleServer(
  platform,
  outdir,
  { wasmAt = (name) => inRepository(`build/${name}.wasm`), minify = true } = {},
) {
  const { alias, ...own } = PLATFORMS[platform];
  await build({
    ...own,
    absWorkingDir: inRepository(''),
    entryPoints: { 'lsp-server': `src/lsp/${platform}/main.ts`, 'lsp-worker': `src/lsp/${platform}/worker.ts` },
    alias: { ...alias, 'oxc-parser': inRepository('src/lsp/bundled/oxc-parser.ts') },
    outdir: resolve(outdir),
    platform,
    minify,
    bundle: true,
    target: 'es2023',
    logLevel: 'error',
    plugins: [wasm(wasmAt)],
  });
  if (platform === 'node') writeFileSync(resolve(outdir, 'package.json'), '{ "type": "module" }\n');
}

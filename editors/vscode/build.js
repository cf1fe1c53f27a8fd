// Writes the extension to FOLDER/vscode, and packs it as FOLDER/sinter.vsix. It needs the builds of the core.
// usage: node editors/vscode/build.js [FOLDER]   (`build` by default)
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { runnerImport } from 'vite';
import { bundleServer } from '../../scripts/bundle-lsp.js';
import { vsixOf } from './vsix.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const output = resolve(process.argv[2] ?? here('../../build'));
const folder = join(output, 'vscode');

// It imports TypeScript.
const { GRAMMARS, MANIFEST, pathOf } = (await runnerImport(here('contents.js'))).module;

rmSync(folder, { recursive: true, force: true });
mkdirSync(join(folder, 'grammars'), { recursive: true });
writeFileSync(join(folder, 'package.json'), JSON.stringify(MANIFEST, null, 2));
for (const grammar of GRAMMARS) writeFileSync(join(folder, pathOf(grammar)), JSON.stringify(grammar));
for (const name of ['README.md', 'language-configuration.json']) copyFileSync(here(name), join(folder, name));
copyFileSync(here('../../LICENSE'), join(folder, 'LICENSE.txt'));

for (const [platform, main] of Object.entries({ node: MANIFEST.main, browser: MANIFEST.browser })) {
  await bundleServer(platform, join(folder, platform));
  await build({
    entryPoints: [here(`src/${platform}.ts`)],
    outfile: join(folder, main),
    external: ['vscode'],
    platform,
    format: 'cjs',
    target: 'es2022',
    bundle: true,
    minify: true,
    logLevel: 'error',
  });
}

const vsix = join(output, 'sinter.vsix');
writeFileSync(vsix, vsixOf(folder, MANIFEST));
console.log(vsix);

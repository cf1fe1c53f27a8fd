// What a page downloads: an entry of the built package, bundled, minified and compressed with brotli.
import { fileURLToPath } from 'node:url';
import { brotliCompressSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { printTable } from './measure.js';

/** `budget` is in bytes. A test fails when one is outgrown. */
export const DOWNLOADS = [
  { name: '`sinter/check`', entry: 'sinter/check', budget: 42_000 },
  { name: '`sinter/wgsl`', entry: 'sinter/wgsl', budget: 105_000 },
  { name: '`sinter/glsl`', entry: 'sinter/glsl', budget: 126_000 },
  { name: '`sinter/spirv`', entry: 'sinter/spirv', budget: 110_000 },
  { name: '`sinter`', entry: 'sinter', budget: 235_000 },
  { name: '`sinter/amd`', entry: 'sinter/amd', budget: 330_000 },
];

function bundle({ entry }) {
  const stdin = {
    contents: `export * from '${entry}';`,
    resolveDir: fileURLToPath(new URL('..', import.meta.url)),
  };
  return buildSync({ stdin, bundle: true, minify: true, format: 'esm', write: false }).outputFiles[0].text;
}

export const downloadSize = (download) => brotliCompressSync(bundle(download)).length;

export default function downloads() {
  printTable(
    'Minified and with brotli, wasm included',
    DOWNLOADS.map((download) => ({
      Download: download.name,
      kB: (downloadSize(download) / 1000).toFixed(1),
      Budget: download.budget / 1000,
    })),
  );
}

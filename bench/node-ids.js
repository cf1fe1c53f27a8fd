// What dense node IDs buy. Builds `sinter/check` twice: as it is, and with each of the checker's columns in a `Map`.
import { deepStrictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { compileEntry } from '../scripts/asc.js';
import { spellBytes } from '../scripts/inline-wasm.js';
import { alternate, median, millisecondsOf, printTable, saving, warmUp } from './measure.js';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export default async function nodeIds(shaders) {
  const sources = shaders.map(([, source]) => source);
  const rewritten = pathOf('../build/bench/map-columns.wasm');
  await compileEntry('check', 'release', rewritten, ['--transform', pathOf('map-columns.js')]);
  const readers = [await entryWith(rewritten), await entryWith(pathOf('../build/check.wasm'))];
  const [withMap, withArray] = readers.map(({ check }) => sources.map((source) => check(source)));
  deepStrictEqual(withMap, withArray);

  const sides = readers.map(
    ({ check }) =>
      () =>
        millisecondsOf(() => sources.map((source) => check(source))),
  );
  await warmUp(sides);
  const [maps, arrays] = await alternate(sides);
  printTable(`Checking ${sources.length} files; the median round`, [
    {
      'Maps, ms': median(maps).toFixed(1),
      'Arrays, ms': median(arrays).toFixed(1),
      'Saved (95% interval)': saving(maps, arrays),
    },
  ]);
}

async function entryWith(wasm) {
  function setup({ onResolve, onLoad }) {
    onResolve({ filter: /^check\.wasm$/ }, ({ path }) => ({ path, namespace: 'wasm' }));
    onLoad({ filter: /./, namespace: 'wasm' }, () => ({ contents: spellBytes(readFileSync(wasm)), loader: 'text' }));
  }
  const options = { entryPoints: [pathOf('../src/entries/check.ts')], bundle: true, format: 'esm', write: false };
  const { outputFiles } = await build({ ...options, plugins: [{ name: 'wasm', setup }] });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

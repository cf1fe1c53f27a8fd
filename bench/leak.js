import { compile } from '../dist/index.js';
import { printTable } from './measure.js';

const COMPILES = 10_000;

export default function leak(shaders) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const rows = [];
  for (let count = 1; count <= COMPILES; count++) {
    compile(shaders[count % shaders.length][1], { minify: count % 7 === 0 });
    if (count % (COMPILES / 10) !== 0) continue;
    globalThis.gc();
    const { heapUsed, external, rss } = process.memoryUsage();
    rows.push({
      Compiles: count,
      Heap: megabytes(heapUsed),
      'Buffers and wasm': megabytes(external),
      Resident: megabytes(rss),
    });
  }
  printTable('Megabytes after a collection', rows);
}

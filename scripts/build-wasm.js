// Builds the wasm of each entry of the package, or of those that are named, into build/.
import { availableParallelism } from 'node:os';
import './generate/index.js';
import { compileEntry } from './asc.js';

/** The largest first, so that the cores finish together. */
const ALL = ['amd', 'core', 'glsl', 'wgsl', 'spirv', 'language', 'check'];

const waiting = process.argv.length > 2 ? process.argv.slice(2) : ALL;

async function work() {
  for (let name = waiting.shift(); name; name = waiting.shift())
    await compileEntry(name, 'release', `build/${name}.wasm`);
}

await Promise.all(Array.from({ length: availableParallelism() }, work)).catch((error) => {
  console.error(error.stderr);
  process.exit(1);
});

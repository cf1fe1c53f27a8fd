// The builds of the core that unit tests import: with assertions and bounds checks, and with names for a trap's stack.
import { renameSync } from 'node:fs';
import { compileEntry, node } from './asc.js';
import { areFresh, tree } from './freshness.js';

async function build(name) {
  const path = `build/checked/${name}.wasm`;
  if (areFresh([path], ['asconfig.json', ...tree('scripts'), ...tree('assembly')])) return path;
  // Another run of the tests may be reading the last one.
  const draft = `build/checked/${name}.${process.pid}.wasm`;
  await node('scripts/generate/index.js');
  await compileEntry(name, 'checked', draft);
  renameSync(draft, path);
  return path;
}

let last = Promise.resolve();

/** The path of a build, which is made first if it is stale. `core` stands in for the builds that are parts of it. */
export function checkedBuildOf(name) {
  const next = () => build(['amd', 'language'].includes(name) ? name : 'core');
  last = last.then(next, next);
  return last;
}

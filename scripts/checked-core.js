// The builds of the core that unit tests import: with assertions and bounds checks, and with names for a trap's stack.
import { execFile } from 'node:child_process';
import { renameSync } from 'node:fs';
import { promisify } from 'node:util';
import { areFresh, tree } from './freshness.js';

const ENTRIES = { core: 'assembly/index.ts', amd: 'assembly/amd/index.ts' };

const node = (...args) => promisify(execFile)(process.execPath, args);

async function build(name) {
  const path = `build/checked/${name}.wasm`;
  if (areFresh([path], ['asconfig.json', 'scripts/generate-matcher.js', 'scripts/rules.js', ...tree('assembly')]))
    return path;
  // Another run of the tests may be reading the last one.
  const draft = `build/checked/${name}.${process.pid}.wasm`;
  await node('scripts/generate-matcher.js');
  await node('node_modules/assemblyscript/bin/asc.js', ENTRIES[name], '--target', 'checked', '--outFile', draft);
  renameSync(draft, path);
  return path;
}

let last = Promise.resolve();

/** The path of `core` or `amd`, which is built first if it is stale. Builds take turns, as both write the matchers. */
export function checkedBuildOf(name) {
  const next = () => build(name);
  last = last.then(next, next);
  return last;
}

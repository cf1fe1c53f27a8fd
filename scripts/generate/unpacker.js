// The wasm that unpacks a core, which is small enough to be a list of numbers.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { areFresh } from '../freshness.js';

const pathOf = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

const SOURCE = pathOf('assembly/entries/unpack.ts');
const WASM = pathOf('build/unpack.wasm');
const FLAGS = ['--target', 'unpack', '--config', pathOf('asconfig.json'), '--outFile', WASM];

export function unpackerFiles() {
  if (!areFresh([WASM], [SOURCE, pathOf('asconfig.json')]))
    execFileSync(process.execPath, [pathOf('node_modules/assemblyscript/bin/asc.js'), SOURCE, ...FLAGS]);
  return { 'unpacker.ts': `export const UNPACKER = [${readFileSync(WASM).join()}];\n` };
}

// Succeeds if no input of the build is newer than its outputs, so that `prepare` can be skipped.
// npm runs `prepare` twice for an install from git, and inside a checkout on every `npx sinter`.
import { readdirSync } from 'node:fs';
import { areFresh, tree } from './freshness.js';

const OUTPUTS = ['build/core.wasm', 'dist/index.js', 'dist/cli.js'];

const settings = readdirSync('.').filter((name) => /\.(js|json)$/.test(name));
process.exitCode = areFresh(OUTPUTS, [...settings, ...['assembly', 'src', 'scripts'].flatMap(tree)]) ? 0 : 1;

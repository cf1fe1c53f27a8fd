// Succeeds if no input of the build is newer than its outputs, so that `prepare` can be skipped.
// npm runs `prepare` twice for an install from git, and inside a checkout on every `npx sinter`.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const OUTPUTS = ['build/core.wasm', 'build/amd.wasm', 'dist/index.js', 'dist/cli.js'];

// The folders count too, since deleting a file changes nothing else.
const tree = (folder) => [folder, ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name))];
const settings = readdirSync('.').filter((name) => /\.(js|json)$/.test(name));
const inputs = [...settings, ...['assembly', 'src', 'scripts'].flatMap(tree)];

const changedAt = (path) => statSync(path).mtimeMs;
const builtAt = OUTPUTS.every(existsSync) ? Math.min(...OUTPUTS.map(changedAt)) : 0;
process.exitCode = builtAt > 0 && inputs.every((path) => changedAt(path) < builtAt) ? 0 : 1;

// Gives each test of the importing file an empty folder, and the built command to run in it.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterEach, beforeEach } from 'vitest';

export const CLI = resolve('dist/cli.js');

export let cwd;
beforeEach(() => {
  cwd = mkdtempSync(join(tmpdir(), 'sinter-'));
});
afterEach(() => rmSync(cwd, { recursive: true }));

export function save(files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
}

export const read = (name) => readFileSync(join(cwd, name), 'utf8');
export const list = (folder) => readdirSync(join(cwd, folder), { recursive: true }).sort();
export const sinter = (args, input) =>
  spawnSync(process.execPath, [CLI, ...args.split(' ').filter(Boolean)], { cwd, input, encoding: 'utf8' });

/** Runs a line of Bash, in which `sinter` is the command. */
export const shell = (line) =>
  spawnSync('bash', ['-o', 'pipefail', '-c', `sinter() { "$NODE" "$CLI" "$@"; }; ${line}`], {
    cwd,
    env: { ...process.env, NODE: process.execPath, CLI },
    encoding: 'utf8',
  });

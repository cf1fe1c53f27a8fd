import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';

/** As a user's shell has it, without the settings and the tools that a script of this package is given. */
export const USER_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(reg|cache))|NODE_ENV)/.test(name)),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => basename(folder) !== '.bin')
    .join(delimiter),
  DENO_NO_UPDATE_CHECK: '1',
};

/** Packs what is built into an empty folder, and gives the tarball's path. A new build would disturb other tests. */
export function pack(folder) {
  execFileSync('npm', ['pack', '--ignore-scripts', '--silent', resolve('.')], { cwd: folder, env: USER_ENV });
  return join(folder, readdirSync(folder)[0]);
}

import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Packs what is built into an empty folder, and gives the tarball's path. A new build would disturb other tests. */
export function pack(folder) {
  execFileSync('npm', ['pack', '--ignore-scripts', '--silent', resolve('.')], { cwd: folder });
  return join(folder, readdirSync(folder)[0]);
}

import { readFileSync } from 'node:fs';

let version: string | undefined;

/** The address is that of the built command. */
export function sinterVersion(): string {
  version ??= JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version as string;
  return version;
}

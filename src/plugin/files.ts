import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { IncludeResolver } from '../entries';

/** A path as messages give it. */
export const shortPath = (path: string): string => relative('', path);

/** Reads the files that make up one import, and remembers them for the bundler to watch. */
export class ShaderFiles {
  readonly read = new Set<string>();
  /** Where an include was looked for in vain. A file that appears there mends or changes the shader. */
  readonly missing = new Set<string>();

  constructor(private readonly includeDirs: readonly string[] = []) {}

  bytes(path: string): Uint8Array {
    (existsSync(path) ? this.read : this.missing).add(path);
    return readFileSync(path);
  }

  text(path: string): string {
    return new TextDecoder().decode(this.bytes(path));
  }

  readonly include: IncludeResolver = (name, includer) => {
    const candidates = [dirname(includer), ...this.includeDirs].map((folder) => resolve(folder, name));
    const path = candidates.find((candidate) => existsSync(candidate) && statSync(candidate).isFile());
    for (const missed of path ? candidates.slice(0, candidates.indexOf(path)) : candidates) this.missing.add(missed);
    return path && { name: shortPath(path), source: this.text(path) };
  };
}

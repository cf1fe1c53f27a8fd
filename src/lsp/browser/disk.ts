// The files of a workspace in memory. In the browser's bundle this stands in for `node:fs`: see scripts/bundle-lsp.js.
import { dirname, resolve } from 'node:path';

const texts = new Map<string, string>();
const folders = new Set<string>();

export function setFile(path: string, text: string | null): void {
  if (text === null) texts.delete(path);
  else texts.set(path, text);
  for (let folder = dirname(path); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
}

export function statSync(given: string) {
  const path = resolve(given);
  return { isFile: () => texts.has(path), isDirectory: () => folders.has(path), mtimeMs: 0 };
}

export function accessSync(path: string): void {
  if (!texts.has(resolve(path))) throw new Error(`there is no file ${path}`);
}

export function readFileSync(path: string): Uint8Array {
  accessSync(path);
  return new TextEncoder().encode(texts.get(resolve(path)));
}

export const realpathSync = (path: string): string => resolve(path);

/** lilconfig looks at it when it is loaded. */
export const promises = {};

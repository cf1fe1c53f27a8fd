import { readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { SourceFile } from './traced';

/** A fault in a project's settings, or in a tool that they name. */
export class ProjectError extends Error {}

/** A path as messages give it. */
export const shortPath = (path: string): string => relative('', path);

/** A folder and those above it, as absolute paths. */
export function* foldersFrom(start: string): Generator<string> {
  for (let folder = resolve(start), last = ''; folder !== last; [last, folder] = [folder, dirname(folder)])
    yield folder;
}

function statOf(path: string) {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statOf(path)?.isFile() === true;

export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() === true;

/** The nearest folder that holds a file of this name. */
export const folderWith = (name: string, start: string): string | undefined =>
  [...foldersFrom(start)].find((folder) => isFile(join(folder, name)));

/** Reads the files that make up one shader, and remembers their absolute paths for whoever watches them. */
export class Files {
  readonly read = new Set<string>();
  /** Where a file was looked for in vain. One that appears there mends or changes the shader. */
  readonly missing = new Set<string>();
  private readonly texts = new Map<string, SourceFile>();

  /** `unsaved` gives the text that an editor has for an absolute path. */
  constructor(private readonly unsaved?: (path: string) => string | undefined) {}

  bytes(path: string): Uint8Array {
    this.first([path]);
    return readFileSync(path);
  }

  text(name: string): SourceFile {
    const file = this.texts.get(name) ?? { name, text: this.current(name) };
    this.texts.set(name, file);
    return file;
  }

  private current(name: string): string {
    const text = this.unsaved?.(resolve(name));
    if (text === undefined) return new TextDecoder().decode(this.bytes(name));
    this.read.add(resolve(name));
    return text;
  }

  /** The first of these that is a file. */
  first(paths: Iterable<string>): string | undefined {
    for (const path of paths) {
      const exists = isFile(path);
      (exists ? this.read : this.missing).add(resolve(path));
      if (exists) return path;
    }
    return undefined;
  }
}

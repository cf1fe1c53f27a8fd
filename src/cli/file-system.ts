// Paths as the operating system sees them, with their links followed.
import { lstatSync, mkdirSync, readlinkSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { threadId } from 'node:worker_threads';
import { CallError } from './status';

/** Undefined where the path leads nowhere; whoever then opens it reports why. */
export function statOf(path: string) {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

export const isWithin = (folder: string, path: string): boolean => relative(folder, path).split(sep)[0] !== '..';

/** Where a path leads, also if that file or its folder is yet to be made. */
export function destinationOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error;
  }
  const folder = destinationOf(dirname(path));
  const entry = join(folder, basename(path));
  if (!lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink()) return entry;
  const target = readlinkSync(entry);
  // Not `join`, which would take a `..` out before the link in front of it is followed.
  return destinationOf(isAbsolute(target) ? target : folder + sep + target);
}

/** The same for any two paths to one file. */
export function identityOf(path: string): string {
  const stats = statOf(path);
  if (stats) return `${stats.dev}:${stats.ino}`;
  try {
    return process.platform === 'linux' ? destinationOf(path) : destinationOf(path).toLowerCase();
  } catch {
    return path;
  }
}

/** Writes a file whole or not at all, by renaming a finished one into its place. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  accessing(path, 'write', () => {
    const existing = statOf(path);
    // A device or a pipe must not be replaced.
    if (existing && !existing.isFile()) return writeFileSync(path, content);
    const target = destinationOf(path);
    const draft = join(dirname(target), `.sinter-${process.pid}-${threadId}.tmp`);
    mkdirSync(dirname(target), { recursive: true });
    try {
      writeFileSync(draft, content, { mode: existing && Number(existing.mode) });
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

export function accessing<T>(path: string, verb: string, action: (path: string) => T): T {
  try {
    return action(path);
  } catch (error) {
    throw refusal(path, verb, error);
  }
}

/** The system's refusal as a short message. */
export function refusal(path: string, verb: string, error: unknown): CallError {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return new CallError(`cannot ${verb} ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
}

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Source } from '../index';
import type { Call } from './arguments';
import { isShaderFile, languageOf } from './languages';
import { CallError } from './status';

export const STANDARD_STREAM = '-';

export interface Input {
  path: string;
  /** For messages. */
  name: string;
  /** Its path from the folder that was given, or else its base name. */
  relative: string;
}

/** The files that the paths stand for. A walk passes over `outDir`, so that a second run does not read the first. */
export function findInputs(call: Call): Input[] {
  const { paths, flags } = call;
  const outDir = flags['out-dir'];
  const skipped = outDir === undefined ? undefined : resolve(outDir);
  return [...new Set(paths)].flatMap((path) => {
    if (path === STANDARD_STREAM) return { path, name: '<stdin>', relative: `stdin.${call.options.from ?? 'wgsl'}` };
    if (!statOf(path)?.isDirectory()) return { path, name: path, relative: basename(path) };
    const found = filesIn(path, '', skipped).filter((name) => isShaderFile(name, call));
    if (found.length === 0) throw new CallError(`${path} holds no shaders`);
    return found.sort().map((relative) => ({ path: join(path, relative), name: join(path, relative), relative }));
  });
}

/** Links to folders are not followed, since they may form a cycle. */
function filesIn(root: string, folder: string, skipped: string | undefined): string[] {
  const entries = accessing(join(root, folder), 'read', (path) => readdirSync(path, { withFileTypes: true }));
  return entries.flatMap((entry) => {
    const relative = join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    if (entry.isDirectory()) return resolve(root, relative) === skipped ? [] : filesIn(root, relative, skipped);
    return relative;
  });
}

const readBytes = async ({ path }: Input): Promise<Uint8Array> =>
  path === STANDARD_STREAM ? buffer(process.stdin) : accessing(path, 'read', (file) => readFileSync(file));

export const readText = async (input: Input): Promise<string> => new TextDecoder().decode(await readBytes(input));

export const readInput = (input: Input, call: Call): Promise<Source> =>
  languageOf(input, call) === 'spirv' ? readBytes(input) : readText(input);

/** Undefined where the path leads nowhere; whoever then opens it reports why. */
export function statOf(path: string) {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Turns the file system's refusal into a short message. */
export function accessing<T>(path: string, verb: string, action: (path: string) => T): T {
  try {
    return action(path);
  } catch (error) {
    const { message } = error as Error;
    throw new CallError(`cannot ${verb} ${path}: ${/^\w+: ([^,]+)/.exec(message)?.[1] ?? message}`);
  }
}

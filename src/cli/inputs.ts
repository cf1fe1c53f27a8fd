import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Source } from '../entries';
import type { Call } from './arguments';
import { accessing, destinationOf, isWithin, refusal, statOf } from './file-system';
import { languageOf, mayHoldLiterals, Shaders } from './shaders';
import { CallError } from './status';

export const STANDARD_STREAM = '-';

export interface Input {
  path: string;
  /** For messages. */
  name: string;
  /** Its path from the folder that was given, or else its base name. For `stats`, from the root. */
  relative: string;
}

export const fileInput = (path: string): Input =>
  path === STANDARD_STREAM
    ? { path, name: '<stdin>', relative: 'stdin' }
    : { path, name: path, relative: basename(path) };

/** What one argument stands for. */
interface Expansion {
  /** The folder that was given, the one where a glob starts, or the one that holds the file. */
  base: string;
  /** What to watch for changes. */
  watched: string;
  inputs: Input[];
}

export const expandPaths = (call: Call): Promise<Expansion[]> => {
  const shaders = new Shaders(call);
  return Promise.all([...new Set(call.paths)].map((path) => expand(path, call, shaders)));
};

/** A file that two arguments stand for, such as two globs, is read once. */
export async function findInputs(call: Call): Promise<Input[]> {
  const expansions = await expandPaths(call);
  const inputs = expansions.flatMap(({ inputs }) => inputs);
  if (call.command !== 'stats') return distinct(inputs, ({ path, relative }) => `${path}\0${relative}`);
  const root = call.flags.root ?? commonFolder(expansions.map(({ base }) => resolve(base)));
  for (const input of inputs) {
    if (input.path !== STANDARD_STREAM) input.relative = relative(root, input.path).replaceAll(sep, '/');
  }
  return distinct(inputs, (input) => input.relative);
}

const distinct = (inputs: Input[], keyOf: (input: Input) => string): Input[] => [
  ...new Map(inputs.map((input) => [keyOf(input), input])).values(),
];

const commonFolder = (folders: string[]): string =>
  folders.reduce((common, folder) => {
    let parent = common;
    while (!isWithin(parent, folder)) parent = dirname(parent);
    return parent;
  });

/** Passes over the output folder, so that a second run does not read the first. */
async function expand(path: string, call: Call, shaders: Shaders): Promise<Expansion> {
  const outDir = call.flags['out-dir'];
  const skipped = outDir === undefined ? undefined : accessing(outDir, 'write', destinationOf);
  const under = async (base: string, all: string[], takes: (path: string) => Promise<boolean>): Promise<Expansion> => {
    const names: string[] = [];
    for (const name of all) if (await takes(join(base, name))) names.push(name);
    if (names.length === 0) throw new CallError(`${path} ${base === path ? 'holds' : 'matches'} no shaders`);
    const inputs = names.sort().map((relative) => ({ ...fileInput(join(base, relative)), relative }));
    return { base, watched: base, inputs };
  };
  if (path === STANDARD_STREAM)
    return {
      base: '.',
      watched: path,
      inputs: [{ ...fileInput(path), relative: `stdin.${call.options.from ?? 'wgsl'}` }],
    };
  const stats = statOf(path);
  if (stats?.isDirectory()) return under(path, filesIn(path, '', skipped), (file) => shaders.takes(file));
  const match = stats ? undefined : await (await import('./glob')).matchGlob(path);
  if (!match) {
    // As for a folder or a glob, a wrong config ends the run before it starts.
    await shaders.settingsFor(path);
    return { base: dirname(path), watched: path, inputs: [fileInput(path)] };
  }
  const { base, names } = match;
  const isSkipped = (path: string) => skipped && isWithin(skipped, accessing(path, 'read', destinationOf));
  const isOutput = (name: string) => isSkipped(dirname(join(base, name))) && !isSkipped(base);
  // A glob that names no extension stands for the shaders among its matches.
  const takes = async (file: string) =>
    path.endsWith('*') || mayHoldLiterals(file, call)
      ? shaders.takes(file)
      : !(await shaders.settingsFor(file)).isExcluded;
  return under(
    base,
    names.filter((name) => !isOutput(name)),
    takes,
  );
}

export const isPassedOver = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

/** Links to folders are not followed, since they may form a cycle. */
function filesIn(root: string, folder: string, skipped: string | undefined): string[] {
  const entries = accessing(join(root, folder), 'read', (path) => readdirSync(path, { withFileTypes: true }));
  return entries.flatMap((entry) => {
    const relative = join(folder, entry.name);
    if (isPassedOver(entry.name)) return [];
    if (entry.isDirectory())
      return destinationOf(join(root, relative)) === skipped ? [] : filesIn(root, relative, skipped);
    return relative;
  });
}

/** What came from standard input or a named pipe, which can be read only once. */
const streamed = new Map<string, Uint8Array>();

export const isStream = ({ path }: Input): boolean => path === STANDARD_STREAM || streamed.has(path);

async function readBytes({ path, name }: Input): Promise<Uint8Array> {
  try {
    if (path !== STANDARD_STREAM && statOf(path)?.isFile()) return readFileSync(path);
    const bytes = streamed.get(path) ?? (path === STANDARD_STREAM ? await buffer(process.stdin) : readFileSync(path));
    streamed.set(path, bytes);
    return bytes;
  } catch (error) {
    throw refusal(name, 'read', error);
  }
}

export const readText = async (input: Input): Promise<string> => new TextDecoder().decode(await readBytes(input));

export const readInput = (input: Input, call: Call): Promise<Source> =>
  languageOf(input, call) === 'spirv' ? readBytes(input) : readText(input);

import { mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { threadId } from 'node:worker_threads';
import type { CompileResult } from '../index';
import type { Call } from './arguments';
import { accessing, type Input, STANDARD_STREAM, statOf } from './inputs';
import { languageOf } from './languages';
import { CallError } from './status';

export interface Job extends Input {
  /** Where compiled code goes, if not to standard output. */
  output?: string;
}

/** Gives each input its output, and refuses the whole call if any write would destroy something. */
export function planOutputs(inputs: readonly Input[], call: Call): Job[] {
  const { flags, options } = call;
  const { output = STANDARD_STREAM, 'out-dir': outDir } = flags;
  if (outDir === undefined && inputs.length > 1) throw new CallError(`${inputs.length} inputs need --out-dir`);
  const extensionOf = (input: Input) =>
    options.to && options.to !== languageOf(input, call) ? `.${options.to === 'spirv' ? 'spv' : options.to}` : '';
  const jobs = inputs.map((input) => ({
    ...input,
    output: outDir === undefined ? output : join(outDir, input.relative + extensionOf(input)),
  }));
  if (jobs[0].output === STANDARD_STREAM) {
    if (options.sourceMap) throw new CallError('--source-map needs -o or --out-dir');
    return jobs;
  }

  const read = new Set(inputs.map(({ path }) => identityOf(path)));
  const writers = new Map<string, Input>();
  for (const job of jobs) {
    for (const path of options.sourceMap ? [job.output, mapPathOf(job.output)] : [job.output]) {
      const identity = identityOf(path);
      const rival = writers.get(identity);
      if (rival) throw new CallError(`${rival.name} and ${job.name} would both be written to ${path}`);
      writers.set(identity, job);
      if (!read.has(identity)) continue;
      if (identity !== identityOf(job.path))
        throw new CallError(`the output of ${job.name} would replace ${path}, another input`);
      if (!flags.overwrite) throw new CallError(`${path} is an input; pass --overwrite to replace it`);
    }
  }
  return jobs;
}

/** As a source map beside the output names it. */
export const sourceNameOf = ({ path, name, output = STANDARD_STREAM }: Job): string =>
  path === STANDARD_STREAM ? name : relative(dirname(output), path).replaceAll(sep, '/');

export function writeResult(
  { output = STANDARD_STREAM }: Job,
  { code, map }: CompileResult<string | Uint32Array>,
): void {
  writeOutput(output, code);
  if (map) writeOutput(mapPathOf(output), JSON.stringify(map));
}

export const prettyJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

const mapPathOf = (output: string): string => `${output}.map`;

/** The same for any two paths to one file, links included. */
function identityOf(path: string): string {
  const stats = statOf(path);
  if (stats) return `${stats.dev}:${stats.ino}`;
  return process.platform === 'linux' ? resolve(path) : resolve(path).toLowerCase();
}

/** Writes a file whole or not at all, by renaming a finished one into its place. */
function writeOutput(path: string, code: string | Uint32Array): void {
  const text = typeof code === 'string' ? code : new Uint8Array(code.buffer);
  if (path === STANDARD_STREAM) {
    if (process.stdout.isTTY && typeof code !== 'string')
      throw new CallError('SPIR-V is binary: give -o, or redirect the output');
    process.stdout.write(text);
    if (process.stdout.isTTY && text.at(-1) !== '\n') process.stdout.write('\n');
    return;
  }
  accessing(path, 'write', () => {
    const existing = statOf(path);
    // A device or a pipe must not be replaced.
    if (existing && !existing.isFile()) return writeFileSync(path, text);
    const target = existing ? realpathSync(path) : path;
    const draft = join(dirname(target), `.sinter-${process.pid}-${threadId}.tmp`);
    mkdirSync(dirname(target), { recursive: true });
    try {
      writeFileSync(draft, text, { mode: existing && Number(existing.mode) });
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

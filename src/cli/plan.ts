// Which output each input gets, and whether writing them all is safe.
import { join } from 'node:path';
import type { Call } from './arguments';
import { depfileOf } from './build-outputs';
import { identityOf, statOf } from './file-system';
import { findInputs, type Input, readText, STANDARD_STREAM } from './inputs';
import { type Job, mapPathOf } from './outputs';
import { languageOf, mayHoldLiterals, Shaders } from './shaders';
import { CallError } from './status';

/** By the identity of the file that is written. */
type Writes = Map<string, { path: string; job: Job }>;

/** Gives each input its output, and refuses the whole call if any write would destroy something. */
export const planOutputs = (inputs: readonly Input[], call: Call): Promise<Job[]> => vetted(jobsOf(inputs, call), call);

/** The parts run in any order, so none may write what another reads or writes. */
export async function planParts(parts: readonly Call[], call: Call): Promise<Job[]> {
  const jobs: Job[] = [];
  for (const part of parts) for (const job of jobsOf(await findInputs(part), part)) jobs.push({ ...job, call: part });
  return vetted(jobs, call);
}

async function vetted(jobs: Job[], call: Call): Promise<Job[]> {
  const writes = writesOf(jobs, call);
  protectInputs(jobs, writes, call);
  if ([...writes.values()].some(({ path }) => statOf(path))) await protectIncludes(jobs, writes, call);
  return jobs;
}

function jobsOf(inputs: readonly Input[], call: Call): Job[] {
  const { flags, options } = call;
  const { output = STANDARD_STREAM, 'out-dir': outDir } = flags;
  if (outDir === undefined && inputs.length > 1) throw new CallError(`${inputs.length} inputs need --out-dir`);
  const jobs = inputs.map((input) => ({
    ...input,
    output: outDir === undefined ? output : join(outDir, input.relative + addedExtension(input, call)),
  }));
  if (jobs[0].output === STANDARD_STREAM && options.sourceMap)
    throw new CallError('--source-map needs -o or --out-dir');
  return jobs;
}

/** That of the output's language, if it is not the input's. WESL that is only stripped stays WESL. */
function addedExtension(input: Input, call: Call): string {
  const { to, minify } = call.options;
  if (to && to !== languageOf(input, call)) return `.${to === 'spirv' ? 'spv' : to}`;
  return /\.wesl$/i.test(input.path) && minify !== 'whitespace' ? '.wgsl' : '';
}

function pathsWrittenBy(job: Job, call: Call): string[] {
  const { output = STANDARD_STREAM } = job;
  const paths = [
    output !== STANDARD_STREAM && output,
    call.options.sourceMap && mapPathOf(output),
    depfileOf(job, call),
  ];
  return paths.filter((path) => typeof path === 'string');
}

function writesOf(jobs: Job[], call: Call): Writes {
  const writes: Writes = new Map();
  for (const job of jobs) {
    for (const path of pathsWrittenBy(job, job.call ?? call)) {
      const identity = identityOf(path);
      const rival = writes.get(identity)?.job;
      if (rival) throw new CallError(`${rival.name} and ${job.name} would both be written to ${path}`);
      writes.set(identity, { path, job });
    }
  }
  return writes;
}

function protectInputs(inputs: readonly Input[], writes: Writes, { flags }: Call): void {
  for (const input of inputs) {
    const identity = identityOf(input.path);
    const write = writes.get(identity);
    if (!write) continue;
    if (identity !== identityOf(write.job.path))
      throw new CallError(`the output of ${write.job.name} would replace ${write.path}, another input`);
    if (!flags.overwrite) throw new CallError(`${write.path} is an input; pass --overwrite to replace it`);
  }
}

/** For each input, the identities of the files that it includes. */
async function includesOf(inputs: readonly Job[], call: Call): Promise<[Input, string[]][]> {
  const shaders = new Shaders(call);
  const found: [Input, string[]][] = [];
  const searches = new Set<string>();
  for (const input of inputs.filter((input) => languageOf(input, input.call ?? call) !== 'spirv')) {
    if (input.call) {
      // A batch may hold a thousand variants of one file.
      const { flags, settings } = input.call;
      const search = JSON.stringify([input.path, settings, flags.config, flags['no-config']]);
      if (searches.has(search)) continue;
      searches.add(search);
    }
    // Its own job reports an input that cannot be read.
    const source = await readText(input).catch(() => '');
    const included = await (input.call ? new Shaders(input.call) : shaders).includedBy(input.path, source);
    found.push([input, included.map(identityOf)]);
  }
  return found;
}

/** The identities of the files that some other input includes, and that do not include that one in turn. */
export async function partsAmong(inputs: readonly Input[], call: Call): Promise<Set<string>> {
  const shaders = inputs.filter(({ path }) => !mayHoldLiterals(path, call));
  const includes = await includesOf(shaders, call);
  return new Set(includes.flatMap(([{ path }, all]) => (all.includes(identityOf(path)) ? [] : all)));
}

async function protectIncludes(inputs: readonly Job[], writes: Writes, call: Call): Promise<void> {
  for (const [input, included] of await includesOf(inputs, call)) {
    for (const identity of included) {
      const write = writes.get(identity);
      if (!write) continue;
      if (!call.flags.overwrite)
        throw new CallError(`${input.name} includes ${write.path}; pass --overwrite to replace it`);
      write.job.includers ??= [];
      write.job.includers.push(input.path);
    }
  }
}

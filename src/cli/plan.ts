// Which output each input gets, and whether writing them all is safe.
import { join } from 'node:path';
import type { Call } from './arguments';
import { identityOf, statOf } from './file-system';
import { type Input, readText, STANDARD_STREAM } from './inputs';
import { type Job, mapPathOf } from './outputs';
import { languageOf, mayHoldLiterals, Shaders } from './shaders';
import { CallError } from './status';

/** By the identity of the file that is written. */
type Writes = Map<string, { path: string; job: Job }>;

/** Gives each input its output, and refuses the whole call if any write would destroy something. */
export async function planOutputs(inputs: readonly Input[], call: Call): Promise<Job[]> {
  const { flags, options } = call;
  const { output = STANDARD_STREAM, 'out-dir': outDir } = flags;
  if (outDir === undefined && inputs.length > 1) throw new CallError(`${inputs.length} inputs need --out-dir`);
  const jobs = inputs.map((input) => ({
    ...input,
    output: outDir === undefined ? output : join(outDir, input.relative + addedExtension(input, call)),
  }));
  if (jobs[0].output === STANDARD_STREAM) {
    if (options.sourceMap) throw new CallError('--source-map needs -o or --out-dir');
    return jobs;
  }
  const writes = writesOf(jobs, call);
  protectInputs(inputs, writes, call);
  if ([...writes.values()].some(({ path }) => statOf(path))) await protectIncludes(inputs, writes, call);
  return jobs;
}

/** That of the output's language, if it is not the input's. WESL that is only stripped stays WESL. */
function addedExtension(input: Input, call: Call): string {
  const { to, minify } = call.options;
  if (to && to !== languageOf(input, call)) return `.${to === 'spirv' ? 'spv' : to}`;
  return /\.wesl$/i.test(input.path) && minify !== 'whitespace' ? '.wgsl' : '';
}

function writesOf(jobs: (Job & { output: string })[], { options }: Call): Writes {
  const writes: Writes = new Map();
  for (const job of jobs) {
    for (const path of options.sourceMap ? [job.output, mapPathOf(job.output)] : [job.output]) {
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
async function includesOf(inputs: readonly Input[], call: Call): Promise<[Input, string[]][]> {
  const shaders = new Shaders(call);
  const found: [Input, string[]][] = [];
  for (const input of inputs.filter((input) => languageOf(input, call) !== 'spirv')) {
    // Its own job reports an input that cannot be read.
    const source = await readText(input).catch(() => '');
    found.push([input, (await shaders.includedBy(input.path, source)).map(identityOf)]);
  }
  return found;
}

/** The identities of the files that some other input includes, and that do not include that one in turn. */
export async function partsAmong(inputs: readonly Input[], call: Call): Promise<Set<string>> {
  const shaders = inputs.filter(({ path }) => !mayHoldLiterals(path, call));
  const includes = await includesOf(shaders, call);
  return new Set(includes.flatMap(([{ path }, all]) => (all.includes(identityOf(path)) ? [] : all)));
}

async function protectIncludes(inputs: readonly Input[], writes: Writes, call: Call): Promise<void> {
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

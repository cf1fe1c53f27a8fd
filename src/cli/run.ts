// Runs a command over its files, and prints the outcomes in the order of the files.
import { availableParallelism } from 'node:os';
import type { Call } from './arguments';
import { complaint } from './failure';
import { identityOf } from './file-system';
import { isFlagOf } from './flags';
import { findInputs, isStream } from './inputs';
import { type Job, prettyJson } from './outputs';
import { partsAmong, planOutputs, planParts } from './plan';
import { writeIncludedLast } from './replacements';
import { CallError, Status } from './status';
import { print, tell } from './streams';
import { Summary } from './summary';
import { performerOf } from './tasks';
import { Timings } from './timings';
import type { Outcome } from './work';

/** A thread has to load and warm up its own compiler, which pays only for this many files. */
const FILES_PER_THREAD = 250;

export async function planJobs(call: Call): Promise<Job[]> {
  const { command, parts } = call;
  if (parts) return planParts(parts, call);
  const inputs = await findInputs(call);
  if (command === 'compile') return planOutputs(inputs, call);
  if (!isFlagOf(command, 'jobs') && inputs.length > 1)
    throw new CallError(`${command} takes one file, not ${inputs.length}`);
  return inputs;
}

/** One bad file does not stop the rest. */
export async function runJobs(jobs: Job[], call: Call, onOutcome?: (outcome: Outcome) => void): Promise<Status> {
  const { stdout, stderr } = process;
  const isSet = jobs.length > 1;
  const summary = new Summary();
  const timings = new Timings();
  const diagnostics: NonNullable<Outcome['diagnostics']> = [];
  const progress = isSet && stderr.isTTY ? new (await import('./progress')).Progress(stderr, jobs.length) : undefined;
  const footnotes = new Set<string>();
  let heading: string | undefined;
  let unknownOverrides: string[] | undefined;

  for await (const outcomes of writeIncludedLast(excusingParts(perform(jobs, call), call))) {
    for (const outcome of outcomes) {
      summary.add(outcome);
      for (const time of outcome.times ?? []) timings.add(...time);
      diagnostics.push(...(outcome.diagnostics ?? []));
      if (outcome.footnote) footnotes.add(outcome.footnote);
      const { lackedOverrides = [] } = outcome;
      unknownOverrides = (unknownOverrides ?? lackedOverrides).filter((key) => lackedOverrides.includes(key));
      onOutcome?.(outcome);
      if (heading === undefined && outcome.heading) {
        heading = outcome.heading;
        outcome.output = heading + outcome.output;
      }
      if (outcome.messages || (outcome.output && stdout.isTTY)) progress?.clear();
      if (outcome.messages) await tell(outcome.messages);
      if (outcome.output) await print(outcome.output);
    }
    progress?.update(summary.files);
  }

  progress?.clear();
  if (call.command === 'check' && call.flags.json) await print(prettyJson(diagnostics));
  for (const footnote of footnotes) await tell(complaint(footnote));
  if (isSet || call.flags.watch || summary.uncheckedLiterals > 0) await tell(summary.line(stderr.isTTY));
  if (call.flags['time-passes']) await tell(timings.table());
  // A round of a watch sees only some of the files.
  if (unknownOverrides?.length && !call.flags.watch)
    throw new CallError(`no input has the override '${unknownOverrides[0]}'`);
  return summary.status;
}

/** A file with no entry point need not be valid alone if other inputs include it, since it is checked in each of those. */
async function* excusingParts(batches: AsyncIterable<Outcome[]>, call: Call): AsyncGenerator<Outcome[]> {
  let parts: Set<string> | undefined;
  for await (const outcomes of batches) {
    if (outcomes.some(({ mayBePart }) => mayBePart)) parts ??= await partsAmong(await findInputs(call), call);
    yield outcomes.map((outcome) =>
      outcome.mayBePart && parts?.has(identityOf(outcome.path))
        ? { ...outcome, status: Status.Success, messages: '', diagnostics: [] }
        : outcome,
    );
  }
}

async function* perform(jobs: Job[], call: Call): AsyncGenerator<Outcome[]> {
  const wanted = call.threads ?? Math.min(availableParallelism(), Math.floor(jobs.length / FILES_PER_THREAD));
  const threads = Math.min(wanted, jobs.length);
  // Only the main thread has what comes from a stream.
  if (threads > 1 && !jobs.some(isStream)) {
    yield* (await import('./pool')).performInPool(jobs, call, threads);
  } else {
    const performJob = await performerOf(call);
    for (const job of jobs) yield [await performJob(job)];
  }
}

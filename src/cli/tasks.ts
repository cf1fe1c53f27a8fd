// What each command does with one file. It runs on any thread, so it returns what there is to print.
import { check, compile, type Diagnostic, reflect, type Source } from '../entries';
import { jsonOf } from '../report/format';
import type { Call } from './arguments';
import { colorsOf } from './colors';
import { framed } from './diagnostics';
import { describeFailure } from './failure';
import { readInput, STANDARD_STREAM } from './inputs';
import { readOptionsOf } from './languages';
import { type Job, prettyJson, printedForm, sourceNameOf, writeResult } from './outputs';
import { Status } from './status';
import type { Outcome, Task, Work } from './work';

export const formatPass = (pass: string, text: string): string => `; after ${pass}\n${text}\n`;

const messagesOf = (diagnostics: Diagnostic[], { job, source, call }: Work): string =>
  framed(diagnostics, job.name, source, colorsOf(call.hasColors.stderr));

const compileFile: Task = (work, outcome) => {
  const { job, source, options, call } = work;
  const times: Outcome['times'] = call.flags['time-passes'] ? [] : undefined;
  outcome.times = times;
  const result = compile(source, {
    ...call.options,
    ...options,
    onPrint: (pass, text) => {
      outcome.messages += formatPass(pass, text);
    },
    onTime: times && ((phase, milliseconds) => times.push([phase, milliseconds])),
  });
  outcome.messages += messagesOf(result.warnings, work);
  const { output = STANDARD_STREAM, includers } = job;
  if (output === STANDARD_STREAM) outcome.output = printedForm(result.code);
  else if (includers) outcome.held = { code: result.code, map: result.map, output, includers };
  else writeResult(output, result);
  outcome.bytes = { read: sizeOf(source), written: sizeOf(result.code) };
};

const sizeOf = (code: Source): number => (typeof code === 'string' ? Buffer.byteLength(code) : code.byteLength);

const checkFile: Task = (work, outcome) => {
  const diagnostics = check(work.source, work.options);
  if (work.call.flags.json) outcome.diagnostics = diagnostics.map((found) => ({ file: work.job.name, ...found }));
  else outcome.messages = messagesOf(diagnostics, work);
  if (diagnostics.some(({ severity }) => severity === 'error')) outcome.status = Status.BadShader;
};

const reflectFile: Task = ({ source, options, call }, outcome) => {
  outcome.output = prettyJson(reflect(source, { ...call.options, ...options }));
};

async function taskOf({ command }: Call): Promise<Task> {
  if (command === 'stats' || command === 'pressure' || command === 'asm') return (await import('./amd/tasks'))[command];
  return command === 'check' ? checkFile : command === 'reflect' ? reflectFile : compileFile;
}

/** Gives the function that does one file, and for a bad one says why in its outcome. */
export async function performerOf(call: Call): Promise<(job: Job) => Promise<Outcome>> {
  const task = await taskOf(call);
  const { command, flags, target } = call;
  return async (job) => {
    const outcome: Outcome = { path: job.path, status: Status.Success, output: '', messages: '' };
    if (flags.watch) outcome.sought = [];
    let source: Source = '';
    try {
      source = await readInput(job, call);
      const options = readOptionsOf(job, call, command === 'compile' ? sourceNameOf(job) : job.path, outcome.sought);
      task({ job, source, options, call }, outcome);
    } catch (error) {
      const { status, messages } = describeFailure(error, job.name, source, colorsOf(call.hasColors.stderr));
      outcome.status = status;
      outcome.messages += messages;
      // Without this line, a report could not tell a shader that broke from one that was deleted.
      if (command === 'stats' && flags.json) {
        const { message } = error as Error;
        outcome.output = jsonOf({ file: job.relative, gpu: target.gpu, wave_size: target.waveSize, error: message });
      }
    }
    return outcome;
  };
}

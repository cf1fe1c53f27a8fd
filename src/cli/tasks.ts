// What each command does with one file. It runs on any thread, so it returns what there is to print.
import { join } from 'node:path';
import { type CompileOptions, compile, reflect, type Source } from '../entries';
import { compileShader, optionsOfWhole, working } from '../project/compile';
import { demandNoError, isError } from '../project/diagnostics';
import { Files } from '../project/files';
import { hasEntryPoint } from '../project/kinds';
import { reviewLiterals } from '../project/literals/review';
import { overruled, type Variant } from '../project/settings';
import { declarationOf, declarationPathOf, exportsOfShader, writeDeclaration } from '../project/typings/declaration';
import type { FileDiagnostic, InFile } from '../text/frame';
import { failureLineOf } from './amd/lines';
import type { Call } from './arguments';
import { finishBuild, probeAnswersTo } from './build-outputs';
import { colorsOf } from './colors';
import { framed } from './diagnostics';
import { complaint, describeFailure } from './failure';
import { writeWhole } from './file-system';
import { isStream, readInput, readText, STANDARD_STREAM } from './inputs';
import { type Job, nameInMap, prettyJson, printedForm, writeResult } from './outputs';
import { mayHoldLiterals, Shaders } from './shaders';
import { CallError, Status } from './status';
import type { Outcome, Task, Work } from './work';

export const formatPass = (pass: string, text: string): string => `; after ${pass}\n${text}\n`;

type Subject = Pick<Work, 'job' | 'source' | 'call'>;

const messagesOf = (diagnostics: FileDiagnostic[], { job, source, call }: Subject): string =>
  framed(diagnostics, job.name, source, colorsOf(call.hasColors.stderr));

const compileFile: Task = (work, outcome) => {
  const { job, source, shader, call } = work;
  const times: Outcome['times'] = call.flags['time-passes'] ? [] : undefined;
  outcome.times = times;
  const options: CompileOptions = {
    ...work.options,
    onPrint: (pass, text) => {
      outcome.messages += formatPass(pass, text);
    },
    onTime: times && ((phase, milliseconds) => times.push([phase, milliseconds])),
  };
  // Stripping reads nothing, so it follows no include.
  const isStripped = options.minify === 'whitespace' && !shader.piece;
  const compiled = isStripped
    ? compile(source, options)
    : compileShader(shader, options, (name) => nameInMap(name, job));
  const result = call.build ? finishBuild(compiled, work, call.build) : compiled;
  outcome.messages += messagesOf(result.warnings, work);
  const { output = STANDARD_STREAM, includers } = job;
  if (output === STANDARD_STREAM) outcome.output = printedForm(result.code);
  else if (includers) outcome.held = { code: result.code, map: result.map, output, includers };
  else writeResult(output, result);
  outcome.bytes = { read: sizeOf(source), written: sizeOf(result.code) };
};

const sizeOf = (code: Source): number => (typeof code === 'string' ? Buffer.byteLength(code) : code.byteLength);

function report(diagnostics: FileDiagnostic[], subject: Subject, outcome: Outcome): void {
  const { job, call } = subject;
  if (diagnostics.some(isError)) outcome.status = Status.BadShader;
  if (!call.flags.json) {
    outcome.messages = messagesOf(diagnostics, subject);
    return;
  }
  outcome.diagnostics = diagnostics.map(({ file: own, related, ...rest }) => {
    const noteOf = ({ file, ...note }: InFile) =>
      file && file.name !== own?.name ? { file: file.name, ...note } : note;
    return { file: own?.name ?? job.name, ...rest, related: related?.map(noteOf) };
  });
}

function diagnose({ source, shader, options }: Work, outcome: Outcome): FileDiagnostic[] {
  const diagnostics = shader.check();
  outcome.mayBePart =
    diagnostics.some(isError) && typeof source === 'string' && !hasEntryPoint(source, options.from ?? 'wgsl');
  return diagnostics;
}

const checkFile: Task = (work, outcome) => report(diagnose(work, outcome), work, outcome);

async function checkLiterals(subject: Subject, shaders: Shaders, files: Files, outcome: Outcome): Promise<void> {
  const { job, source, call } = subject;
  const settings = overruled(await shaders.settingsFor(job.path, files), { defines: call.options.defines });
  const { diagnostics, unchecked } = await reviewLiterals(
    { name: job.name, text: source as string },
    { path: job.path, settings, files },
  );
  outcome.uncheckedLiterals = unchecked.length;
  report(call.flags['list-unchecked'] ? [...diagnostics, ...unchecked] : diagnostics, subject, outcome);
}

const reflectFile: Task = ({ shader, options }, outcome) => {
  const whole = shader.whole();
  outcome.output = prettyJson(working(whole, () => reflect(whole.source, optionsOfWhole(whole, options))));
};

const declareFile: Task = (work, outcome) => {
  const { job, shader, options, call } = work;
  if (isStream(job)) throw new CallError('types needs a file, to put its declaration beside');
  demandNoError(diagnose(work, outcome));
  const outDir = call.flags['out-dir'];
  const text = declarationOf(exportsOfShader(shader, options), options.from === 'spirv');
  writeDeclaration(declarationPathOf(outDir === undefined ? job.path : join(outDir, job.relative)), text, writeWhole);
};

async function taskOf({ command }: Call): Promise<Task> {
  if (command === 'stats' || command === 'pressure' || command === 'asm') return (await import('./amd/tasks'))[command];
  return { check: checkFile, reflect: reflectFile, types: declareFile }[command as string] ?? compileFile;
}

type Performer = (job: Job) => Promise<Outcome>;

/** Gives the function that does one file, and for a bad one says why in its outcome. */
export async function performerOf(call: Call): Promise<Performer> {
  const perform = await plainPerformerOf(call);
  return async (job) => {
    if (!job.call) return perform(job);
    const outcome = await (await plainPerformerOf(job.call))(job);
    // Only its output tells a variant from the others of its file.
    if (outcome.status !== Status.Success && job.output !== STANDARD_STREAM)
      outcome.messages += complaint(`${job.output} was not written`);
    return outcome;
  };
}

async function plainPerformerOf(call: Call): Promise<Performer> {
  const task = await taskOf(call);
  const { command, flags } = call;
  const shaders = new Shaders(call);
  return async (job) => {
    const outcome: Outcome = { path: job.path, status: Status.Success, output: '', messages: '' };
    const files = new Files();
    let source: Source = '';
    try {
      if (mayHoldLiterals(job.path, call)) {
        source = await readText(job);
        await checkLiterals({ job, source, call }, shaders, files, outcome);
      } else {
        source = await readInput(job, call);
        const fileName = command === 'compile' ? nameInMap(job.name, job) : job.path;
        const open = (variant?: Variant) => shaders.open(job, source, fileName, files, variant);
        await task({ job, source, call, files, open, ...(await open()) }, outcome);
      }
    } catch (error) {
      const { status, messages } = describeFailure(error, job.name, source, colorsOf(call.hasColors.stderr));
      outcome.status = status;
      outcome.messages += messages;
      if (call.build) outcome.messages += probeAnswersTo(error).map(complaint).join('');
      if (command === 'stats') outcome.output = failureLineOf({ file: job.relative }, call, error);
    }
    if (flags.watch) outcome.sought = [...files.read, ...files.missing];
    return outcome;
  };
}

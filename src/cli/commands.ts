import { dirname, relative, sep } from 'node:path';
import {
  type CompileOptions,
  type CompileResult,
  check,
  compile,
  type Diagnostic,
  InternalError,
  reflect,
  ShaderError,
  type Source,
} from '../index';
import type { Call } from './arguments';
import { formatDiagnostics } from './frame';
import { findInputs, type Input, readInput, STANDARD_STREAM } from './inputs';
import { readOptionsOf } from './languages';
import { type Job, mapPathOf, planOutputs, writeOutput } from './outputs';
import { CallError, Status } from './status';
import { Timings } from './timings';

export async function runCompile(call: Call): Promise<Status> {
  const jobs = planOutputs(findInputs(call), call);
  const timings = call.flags['time-passes'] ? new Timings() : undefined;
  const status = await forEachInput(jobs, call, (job, source) => {
    const options = { ...call.options, ...readOptionsOf(job, call, sourceNameOf(job)), ...tracing(timings) };
    writeResult(job, source, compile(source, options));
    return Status.Success;
  });
  if (timings) process.stderr.write(timings.table());
  return status;
}

/** As a source map beside the output names it. */
export const sourceNameOf = ({ path, name, output }: Job): string =>
  path === STANDARD_STREAM ? name : relative(dirname(output), path).replaceAll(sep, '/');

export const tracing = (timings?: Timings): CompileOptions => ({
  onPrint: (pass, text) => process.stderr.write(`; after ${pass}\n${text}\n`),
  onTime: timings?.add,
});

export function writeResult(
  { name, output }: Job,
  source: Source,
  { code, map, warnings }: CompileResult<string | Uint32Array>,
): void {
  process.stderr.write(formatDiagnostics(warnings, name, source));
  writeOutput(output, code);
  if (map) writeOutput(mapPathOf(output), JSON.stringify(map));
}

export async function runCheck(call: Call): Promise<Status> {
  const { flags } = call;
  const found: (Diagnostic & { file: string })[] = [];
  const status = await forEachInput(findInputs(call), call, (input, source) => {
    const { name } = input;
    const diagnostics = check(source, readOptionsOf(input, call));
    if (flags.json) found.push(...diagnostics.map((diagnostic) => ({ file: name, ...diagnostic })));
    else process.stderr.write(formatDiagnostics(diagnostics, name, source));
    return diagnostics.some(({ severity }) => severity === 'error') ? Status.BadShader : Status.Success;
  });
  if (flags.json) printJson(found);
  return status;
}

export function runReflect(call: Call): Promise<Status> {
  const inputs = findInputs(call);
  if (inputs.length > 1) throw new CallError(`reflect takes one file, not ${inputs.length}`);
  return forEachInput(inputs, call, (input, source) => {
    printJson(reflect(source, { ...call.options, ...readOptionsOf(input, call) }));
    return Status.Success;
  });
}

export const printJson = (value: unknown): unknown => process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);

/** One bad file does not stop the rest. */
async function forEachInput<T extends Input>(
  inputs: T[],
  call: Call,
  action: (input: T, source: Source) => Status,
): Promise<Status> {
  const statuses: Status[] = [];
  for (const input of inputs) {
    let source: Source = '';
    try {
      source = await readInput(input, call);
      statuses.push(action(input, source));
    } catch (error) {
      statuses.push(report(error, input, source));
    }
  }
  const failures = statuses.filter((status) => status !== Status.Success);
  if (failures.length > 0 && inputs.length > 1) {
    process.stderr.write(`sinter: ${failures.length} of ${inputs.length} files failed\n`);
  }
  return failures.reduce((worst, status) => Math.max(worst, status), Status.Success);
}

export function report(error: unknown, { name }: Input, source: Source): Status {
  if (error instanceof ShaderError) {
    process.stderr.write(formatDiagnostics(error.diagnostics, name, source));
    return Status.BadShader;
  }
  // The library refuses options with the last two, such as an entry point that this file lacks.
  const isExpected = [CallError, InternalError, TypeError, RangeError].some((kind) => error instanceof kind);
  if (!isExpected) throw error;
  process.stderr.write(`sinter: ${error instanceof CallError ? '' : `${name}: `}${(error as Error).message}\n`);
  return error instanceof InternalError ? Status.BadShader : Status.WrongCall;
}

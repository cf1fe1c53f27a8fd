// Many calls in one process, which then starts and warms up only once.
import type { Call } from './arguments';
import { ONLY_JOBS, parseCommandLine } from './glslc';
import { fileInput, readText, STANDARD_STREAM } from './inputs';
import { CallError } from './status';

const OF_THE_WHOLE_RUN = ['batch', 'jobs', 'watch', 'overwrite', 'time-passes'];

/** The call, with a part for each line of its file. */
export async function withBatch(call: Call, path: string): Promise<Call> {
  if (call.paths.length > 0 || Object.keys(call.flags).some((name) => name !== 'batch' && name !== 'jobs'))
    throw new CallError(ONLY_JOBS);
  const file = fileInput(path);
  const parts = (await readText(file)).split('\n').flatMap((line, i) => {
    try {
      return /^\s*(#|$)/.test(line) ? [] : callsOn(line);
    } catch (error) {
      throw error instanceof CallError ? new CallError(`${file.name}:${i + 1}: ${error.message}`) : error;
    }
  });
  return { ...call, parts };
}

function callsOn(line: string): Call[] {
  const call = parseCommandLine(argumentsOn(line));
  if (typeof call === 'string' || call.command !== 'compile') throw new CallError('a batch only compiles');
  const stray = OF_THE_WHOLE_RUN.find((name) => name in call.flags);
  if (stray) throw new CallError(`--${stray} does not apply to a line of a batch`);
  if (call.paths.includes(STANDARD_STREAM)) throw new CallError('a line of a batch cannot read standard input');
  return call.parts ?? [call];
}

/** Quotes group as in a shell. A backslash is an ordinary character, as it is in the paths of Windows. */
function argumentsOn(line: string): string[] {
  const quoted = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(line.replace(quoted, ''))) throw new CallError('a quote is not closed');
  return (line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(quoted, '$1$2'));
}

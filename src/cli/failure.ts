import { ShaderError, type Source } from '../entries';
import { ProjectError } from '../project/files';
import { printable } from '../text/printable';
import type { Colors } from './colors';
import { framed, withFlags } from './diagnostics';
import { CallError, Status } from './status';

/** What to say about a file that failed. An error that is nobody's but ours is thrown on, with its stack. */
export function describeFailure(error: unknown, name: string, source: Source, colors: Colors) {
  if (error instanceof ShaderError)
    return { status: Status.BadShader, messages: framed(error.diagnostics, name, source, colors) };
  // By name, since `sinter/amd` has its own copy of the class.
  const isInternal = error instanceof Error && error.name === 'InternalError';
  // The library refuses options with the last two, such as an entry point that this file lacks.
  const isExpected =
    isInternal || [CallError, ProjectError, TypeError, RangeError].some((kind) => error instanceof kind);
  if (!isExpected) throw error;
  const { message } = error as Error;
  return {
    status: isInternal ? Status.BadShader : Status.WrongCall,
    messages: complaint(error instanceof CallError ? message : `${name}: ${isInternal ? message : withFlags(message)}`),
  };
}

export const complaint = (message: string): string => `sinter: ${message.split('\n').map(printable).join('\n')}\n`;

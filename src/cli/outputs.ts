import { dirname, relative, sep } from 'node:path';
import type { CompileResult } from '../entries';
import type { Call } from './arguments';
import { writeWhole } from './file-system';
import { type Input, STANDARD_STREAM } from './inputs';
import { CallError } from './status';

export interface Job extends Input {
  /** Where compiled code goes, if not to standard output. */
  output?: string;
  /** The paths of the inputs that include a file which this job replaces. They have to be compiled first. */
  includers?: string[];
  /** The part of the run's call that it comes from, if that has parts. */
  call?: Call;
}

export type Code = Pick<CompileResult<string | Uint32Array>, 'code' | 'map'>;

/** As a source map beside the output names it. */
export const nameInMap = (name: string, { output = STANDARD_STREAM }: Job): string =>
  name.startsWith('<') ? name : relative(dirname(output), name).replaceAll(sep, '/');

export const mapPathOf = (output: string): string => `${output}.map`;

const contentOf = (code: Code['code']) => (typeof code === 'string' ? code : new Uint8Array(code.buffer));

export function writeResult(output: string, { code, map }: Code): void {
  writeWhole(output, contentOf(code));
  if (map) writeWhole(mapPathOf(output), JSON.stringify(map));
}

/** The code as it goes to standard output. */
export function printedForm(code: Code['code']): string | Uint8Array {
  if (!process.stdout.isTTY) return contentOf(code);
  if (typeof code !== 'string') throw new CallError('SPIR-V is binary: give -o, or redirect the output');
  return code.endsWith('\n') ? code : `${code}\n`;
}

export const prettyJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

// How each input is to be read: its language, and for GLSL its stage, macros and includes.

import type { CheckOptions } from '../entries';
import { stageOfFile } from '../glsl/stage';
import type { Language } from '../options';
import type { Call } from './arguments';
import { resolverFor } from './includes';
import type { Input } from './inputs';

/** The language that a file's extension stands for. */
function languageOfFile(path: string): Language | undefined {
  if (/\.wgsl$/i.test(path)) return 'wgsl';
  if (/\.spv$/i.test(path)) return 'spirv';
  return /\.glsl$/i.test(path) || stageOfFile(path) ? 'glsl' : undefined;
}

export const languageOf = ({ path }: Input, { options }: Call): Language =>
  options.from ?? languageOfFile(path) ?? (options.stage ? 'glsl' : 'wgsl');

export const targetOfFile = (path = ''): Language | 'ir' | undefined =>
  /\.ir$/i.test(path) ? 'ir' : languageOfFile(path);

/** Whether a folder stands for this file. A `.glsl` file of no stage is there to be included. */
export function isShaderFile(name: string, { options: { from, stage } }: Call): boolean {
  const language = languageOfFile(name);
  if (!language || (from ?? language) !== language) return false;
  return language !== 'glsl' || (stage ?? stageOfFile(name)) !== undefined;
}

export function readOptionsOf(input: Input, call: Call, fileName: string, sought?: string[]): CheckOptions {
  const { to, defines, overrides, entryPoint } = call.options;
  // `-o a.vert` asks for a vertex shader.
  const isToGlsl = to === 'glsl' && !stageOfFile(fileName);
  const stage = call.options.stage ?? (isToGlsl ? stageOfFile(call.flags.output) : undefined);
  const include = resolverFor(input.path, fileName, call, sought);
  return { from: languageOf(input, call), stage, defines, overrides, entryPoint, include, fileName };
}

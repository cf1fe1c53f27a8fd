// How each input is to be read: its language, and for GLSL its stage, macros and includes.

import type { Language } from '../driver/options';
import type { CheckOptions } from '../entries';
import { stageOfFile } from '../glsl/stage';
import type { Call } from './arguments';
import { languageOfFile } from './extensions';
import { resolverFor } from './includes';

export const languageOf = ({ path }: { path: string }, { options }: Call): Language =>
  options.from ?? languageOfFile(path) ?? (options.stage ? 'glsl' : 'wgsl');

/** Whether a folder stands for this file. A `.glsl` file of no stage is there to be included. */
export function isShaderFile(name: string, { options: { from, stage } }: Call): boolean {
  const language = languageOfFile(name);
  if (!language || (from ?? language) !== language) return false;
  return language !== 'glsl' || (stage ?? stageOfFile(name)) !== undefined;
}

export function readOptionsOf(input: { path: string }, call: Call, fileName: string, sought?: string[]): CheckOptions {
  const { to, defines, overrides, entryPoint } = call.options;
  // `-o a.vert` asks for a vertex shader.
  const isToGlsl = to === 'glsl' && !stageOfFile(fileName);
  const stage = call.options.stage ?? (isToGlsl ? stageOfFile(call.flags.output) : undefined);
  const include = resolverFor(input.path, fileName, call, sought);
  return { from: languageOf(input, call), stage, defines, overrides, entryPoint, include, fileName };
}

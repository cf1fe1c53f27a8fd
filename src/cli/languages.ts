// How each input is to be read: its language, and for GLSL its stage, macros and includes.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stageOfFile } from '../glsl/stage';
import type { CheckOptions, IncludeResolver } from '../index';
import type { Call } from './arguments';
import { type Input, statOf } from './inputs';

const isGlsl = (path: string): boolean => /\.glsl$/i.test(path) || stageOfFile(path) !== undefined;

const isSpirv = (path: string): boolean => /\.spv$/i.test(path);

export const languageOf = ({ path }: Input, { options }: Call): NonNullable<CheckOptions['from']> =>
  options.from ??
  (isSpirv(path) ? 'spirv' : isGlsl(path) || (options.stage && !/\.wgsl$/i.test(path)) ? 'glsl' : 'wgsl');

/** Whether a folder stands for this file. A `.glsl` file of no stage is there to be included. */
export function isShaderFile(name: string, { options: { from, stage } }: Call): boolean {
  if (/\.wgsl$/i.test(name)) return (from ?? 'wgsl') === 'wgsl';
  if (isSpirv(name)) return (from ?? 'spirv') === 'spirv';
  return (from ?? 'glsl') === 'glsl' && isGlsl(name) && (stage ?? stageOfFile(name)) !== undefined;
}

/** `sought` collects each path where an `#include` looked, since a change there may change the result. */
export function readOptionsOf(input: Input, call: Call, fileName: string, sought: string[] = []): CheckOptions {
  const { stage, defines, overrides, entryPoint } = call.options;
  const include: IncludeResolver = (name, includer) => {
    const folders = [dirname(includer === fileName ? input.path : includer), ...(call.flags['include-dir'] ?? [])];
    const candidates = folders.map((folder) => join(folder, name));
    sought.push(...candidates);
    const path = candidates.find((candidate) => statOf(candidate)?.isFile());
    return path && { name: path, source: readFileSync(path, 'utf8') };
  };
  return { from: languageOf(input, call), stage, defines, overrides, entryPoint, include, fileName };
}

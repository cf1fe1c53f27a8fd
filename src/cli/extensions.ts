// What the extension of a file's name stands for.
import type { Language } from '../driver/options';
import { stageOfFile } from '../glsl/stage';

/** The language that a file's extension stands for. */
export function languageOfFile(path: string): Language | undefined {
  if (/\.wgsl$/i.test(path)) return 'wgsl';
  if (/\.spv$/i.test(path)) return 'spirv';
  return /\.glsl$/i.test(path) || stageOfFile(path) ? 'glsl' : undefined;
}

export const targetOfFile = (path = ''): Language | 'ir' | undefined =>
  /\.ir$/i.test(path) ? 'ir' : languageOfFile(path);

// A shader as the worker takes it: one text, and options with no function in them.

import type { CompileOptions } from '../../entries';
import { optionsOfWhole } from '../../project/compile';
import { isError } from '../../project/diagnostics';
import type { Shader } from '../../project/model';
import { optionsIn } from '../../project/settings';
import type { Traced } from '../../project/traced';
import type { EditorSettings } from '../protocol';
import type { Root } from '../root';

export const hasErrors = ({ diagnostics }: Root): boolean => diagnostics.some(isError);

export const lacksChunk = ({ diagnostics }: Root): boolean =>
  diagnostics.some(({ code, message }) => code === 'unchecked' && message.includes('no chunk'));

export const targetOf = ({ gpu, waveSize }: EditorSettings) =>
  ({ gpu, waveSize: gpu === 'raven' ? 64 : waveSize }) as const;

/** With `to`, the options are also those that the config has for compiling. Throws `ShaderError`. */
export function subjectOf(shader: Shader, { settings }: Root, to?: 'wgsl' | 'glsl') {
  const whole = shader.whole();
  const { from = 'wgsl', include } = whole.options;
  const traced = (include ? shader.draft?.().text : whole.traced) as Traced;
  const given = to
    ? optionsOfWhole(whole, { ...optionsIn(settings, from, to), to, minify: false, mangle: false })
    : whole.options;
  const options: CompileOptions = Object.fromEntries(
    Object.entries(given).filter(([, value]) => typeof value !== 'function'),
  );
  return { traced, source: traced.text, options };
}

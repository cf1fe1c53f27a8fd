// The reader of every language.
import { checkGlsl, readGlsl } from '../glsl/read';
import { checkSpirv, readSpirv } from '../spirv/read';
import type { Diagnostic } from '../text/diagnostic';
import type { CheckOptions } from '../text/source-options';
import { checkWgsl, readWgsl } from '../wgsl/read';
import type { Reader, Source } from './unit';

export function checkAny(source: Source, options: CheckOptions): Diagnostic[] {
  if (typeof source !== 'string') return checkSpirv(source, options);
  return options.from === 'glsl' ? checkGlsl(source, options) : checkWgsl(source, options);
}

export const ANY_READER: Reader = {
  read(source, options) {
    if (typeof source !== 'string') return readSpirv(source, options);
    return options.from === 'glsl' ? readGlsl(source, options) : readWgsl(source, options);
  },
};

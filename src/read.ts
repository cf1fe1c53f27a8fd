// The reader of every language.
import { checkGlsl, readGlsl } from './glsl/read';
import { checkSpirv, readSpirv } from './spirv/read';
import type { Reader } from './unit';
import { checkWgsl, readWgsl } from './wgsl/read';

export const ANY_READER: Reader = {
  check(source, options) {
    if (typeof source !== 'string') return checkSpirv(source, options);
    return options.from === 'glsl' ? checkGlsl(source, options) : checkWgsl(source, options);
  },
  read(source, options) {
    if (typeof source !== 'string') return readSpirv(source, options);
    return options.from === 'glsl' ? readGlsl(source, options) : readWgsl(source, options);
  },
};

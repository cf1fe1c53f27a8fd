import type { Dialect } from '../glsl/dialect';
import { stripGlsl, writeGlsl } from '../glsl/write';
import type { Target } from '.';
import { refuseDeepNesting, writeOptionsOf } from './text';

export const GLSL_TARGET: Target = {
  write(optimized, unit, options) {
    refuseDeepNesting(optimized);
    return writeGlsl(optimized, unit.dialect as Dialect, writeOptionsOf(unit, options));
  },
  strip: stripGlsl,
};

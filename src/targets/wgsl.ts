import { passesBarredBy, stripWgsl, writeWgsl } from '../wgsl/write';
import type { Target } from '.';
import { refuseDeepNesting, writeOptionsOf } from './text';

export const WGSL_TARGET: Target = {
  write(optimized, unit, options) {
    refuseDeepNesting(optimized);
    return writeWgsl(optimized, { ...writeOptionsOf(unit, options), library: unit.library });
  },
  passesLeftOut: passesBarredBy,
  strip: stripWgsl,
};

import { writeSpirv } from '../spirv/write';
import { locatorOf } from '../unit';
import { fileNameOf, levelOf, type Target } from '.';

export const SPIRV_TARGET: Target = {
  write: (optimized, unit, options) => ({
    code: writeSpirv(optimized, options, { fileName: fileNameOf(options), lines: locatorOf(unit) }),
  }),
  // A driver flattens branches by its own costs. Doing it first leads RADV to unroll loops that it would have kept.
  passesLeftOut: (_, options) => (levelOf(options) === 'size' ? [] : ['if-to-select']),
};

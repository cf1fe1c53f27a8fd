import { decodeModule } from '../ir/stream';
import { WGSL } from '../pipeline/capabilities';
import { passesBarredBy, stripWgsl, writeWgsl } from '../wgsl/write';
import type { Target } from '.';
import { refuseDeepNesting, writeOptionsOf } from './text';

export const WGSL_TARGET: Target = {
  capabilities: () => WGSL,
  write(core, unit, options) {
    const optimized = decodeModule(core.save());
    refuseDeepNesting(optimized);
    return writeWgsl(optimized, { ...writeOptionsOf(unit, options), library: unit.library });
  },
  passesLeftOut: passesBarredBy,
  strip: stripWgsl,
};

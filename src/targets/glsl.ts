import { explainBreach } from '../diagnostics/faults';
import type { Dialect } from '../glsl/dialect';
import { stripGlsl, writeGlsl } from '../glsl/write';
import { decodeModule, encodeModule } from '../ir/stream';
import { GLSL_ES_100, GLSL_ES_300 } from '../pipeline/capabilities';
import type { Target } from '.';
import { refuseDeepNesting, writeOptionsOf } from './text';

export const GLSL_TARGET: Target = {
  capabilities: ({ dialect }) => (dialect?.version === 100 ? GLSL_ES_100 : GLSL_ES_300),
  write(core, unit, options) {
    const optimized = decodeModule(core.save());
    refuseDeepNesting(optimized);
    return writeGlsl(optimized, unit.dialect as Dialect, {
      ...writeOptionsOf(unit, options),
      verifyIr(module) {
        core.restart();
        core.load(encodeModule(module));
        const breach = core.verify();
        if (breach) throw new Error(explainBreach(breach));
      },
    });
  },
  strip: stripGlsl,
};

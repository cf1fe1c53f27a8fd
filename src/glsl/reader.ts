import type { Core } from '../core/binding';
import { encodeModule } from '../ir/stream';
import type { CheckOptions } from '../text/source-options';
import { checkGlsl, readGlsl } from './read';
import type { Setting } from './read/preprocess/setting';

/** `setting` says how the macros that only the device or the host knows are taken. With `'any'`, one is searched for. */
export const glslReader = (setting?: Setting | 'any') => ({
  check: (_: Core, source: string, options: CheckOptions) => checkGlsl(source, options),
  read(core: Core, source: string, options: CheckOptions) {
    const { module, ...shader } = readGlsl(source, options, setting);
    core.restart();
    core.load(encodeModule(module));
    return shader;
  },
});

export const GLSL_READER = /* @__PURE__ */ glslReader();

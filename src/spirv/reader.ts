import type { Core } from '../core/binding';
import { encodeModule } from '../ir/stream';
import type { CheckOptions } from '../text/source-options';
import { checkSpirv, readSpirv, type SpirvSource } from './read';

export const SPIRV_READER = {
  check: (_: Core, source: SpirvSource, options: CheckOptions) => checkSpirv(source, options),
  read(core: Core, source: SpirvSource, options: CheckOptions) {
    const { module, ...shader } = readSpirv(source, options);
    core.restart();
    core.load(encodeModule(module));
    return shader;
  },
};

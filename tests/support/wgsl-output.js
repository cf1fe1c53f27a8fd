import { WGSL_TARGET } from '../../src/driver/targets/wgsl';
import { inCore } from './passes.js';

/** The WGSL writer alone, with no pass before it but the one that makes parameters. `options` are those of `compile`, and the `source` for a map. */
export function writeWgsl(module, { source = '', ...options } = {}) {
  let written;
  inCore([module], options, ({ core, passes }) => {
    passes.legalize('make-parameters');
    written = WGSL_TARGET.write(core, { module, source }, options);
  });
  return written;
}

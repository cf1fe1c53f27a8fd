import { loadCore } from '../../src/pipeline';
import { PASSES } from '../../src/pipeline/passes';
import { PassRunner } from '../../src/pipeline/runner';

/** Runs passes on a module with the verifier on. `options` are those of `compile`, with `level`. */
export function runPasses(module, names, options = {}) {
  const settings = { verify: true, ...options };
  const core = loadCore(module, options.level ?? 'speed', settings);
  const changed = new PassRunner(core, PASSES, settings).runAll(names);
  const result = { module: core.save(), changed };
  core.release();
  return result;
}

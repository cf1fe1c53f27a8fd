import spelled from 'core.wasm';
import { Core } from '../../src/core/binding';
import { Engine } from '../../src/core/engine';
import { WORDINGS } from '../../src/diagnostics/problems';
import { Session } from '../../src/driver/session';
import { decodeModule } from '../../src/ir/stream';
import { GLSL_ES_100, WGSL } from '../../src/pipeline/capabilities';
import { PASSES } from '../../src/pipeline/passes';
import { encodeModule } from './ir/encode';

export const engine = new Engine(() => spelled);

/**
 * Loads modules into the core with the verifier on, and gives the session to `work`. `job` has the options of
 * `compile`, a `level` and a `target`. Gives the module that is left, what `work` returned, and the warnings.
 */
export function inCore(modules, job, work) {
  const settled = { target: job.restricted ? GLSL_ES_100 : WGSL, level: 'speed', ...job };
  const units = modules.map(() => ({ source: '' }));
  const core = new Core(engine);
  for (const module of modules) core.load(encodeModule(module));
  const session = new Session(core, PASSES, WORDINGS, units, { verify: true, ...job });
  session.start(settled);
  const changed = session.explaining(() => work(session, settled));
  const result = { module: decodeModule(session.core.save()), changed, warnings: session.warnings(0) };
  session.core.release();
  return result;
}

export const runPasses = (module, names, job = {}) => inCore([module], job, ({ passes }) => passes.runAll(names));

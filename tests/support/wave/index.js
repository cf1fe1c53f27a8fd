// Compiles shaders for the simulator, and runs generated programs on it.
import { deepStrictEqual } from 'node:assert';
import { Phase } from '../../../assembly/amd/shared/phases';
import { mapEntryPoints } from '../../../src/amd/entry-points';
import { runPhases } from '../../../src/amd/pipeline';
import { runInvocations } from '../invocations.js';
import { buffersFor, INVOCATIONS, isFragment } from '../programs/lanes.js';
import { stated } from '../shaders.js';
import { finalRunner } from './final.js';
import { dispatch, PIXELS, shade } from './launch.js';
import { selectedRunner } from './selected.js';
import { range } from './wave.js';

export { dispatch, PIXELS, shade, transform } from './launch.js';
export { globalAddress } from './world.js';

/** Leaves helper lanes in every quad. */
export const isCovered = (x, y) => (x + 2 * y) % 3 !== 1;

const FEW_REGISTERS = { vgprs: 10, sgprs: 12 };

/** The options that each shader is simulated with. */
export const TARGETS = [
  { waveSize: 64 },
  { waveSize: 32 },
  { waveSize: 64, registerLimit: FEW_REGISTERS },
  { waveSize: 32, registerLimit: FEW_REGISTERS },
  { gpu: 'raven', registerLimit: FEW_REGISTERS },
  { gpu: 'gfx1100', waveSize: 32 },
  { gpu: 'gfx1100', waveSize: 64, registerLimit: FEW_REGISTERS },
  { gpu: 'gfx1200', waveSize: 64 },
  { gpu: 'gfx1200', waveSize: 32, registerLimit: FEW_REGISTERS },
];

/** A shader's only entry point as it is selected, and as it ends up: encoded or, for raven, scheduled. */
export function formsOf(source, options) {
  const verified = { verify: true, ...options };
  return mapEntryPoints(source, verified, (backend) => {
    const after = (first, last) => {
      runPhases(backend, first, last, verified);
      return { ...backend.program(), gpu: options.gpu };
    };
    const inSsa = (program) => ({ program, run: selectedRunner(program) });
    const selected = inSsa(after(Phase.Select, Phase.Select));
    const program = after(Phase.Spill, Phase.Schedule);
    if (options.gpu === 'raven') return { selected, scheduled: inSsa(program) };
    runPhases(backend, Phase.Allocate, Phase.Encode, verified);
    const views = backend.code();
    const code = { ...views, words: views.words.slice(), spans: views.spans.slice() };
    return { selected, final: { program, ...code, run: finalRunner(program, code) } };
  })[0];
}

/**
 * Calls `work` with each form of a shader on each target, and names the one that fails. A `registerLimit` among the
 * options is for the targets with few registers.
 */
export function inEveryForm(source, options, work, targets = TARGETS) {
  for (const target of targets) {
    const registerLimit = target.registerLimit && (options.registerLimit ?? target.registerLimit);
    for (const [name, form] of Object.entries(formsOf(source, { ...target, ...options, registerLimit }))) {
      try {
        work(form);
      } catch (error) {
        error.message = `${name}, ${JSON.stringify(target)}: ${error.message}`;
        throw error;
      }
    }
  }
}

/** Throws if a form of a generated program differs from its source. Gives the statistics of the final ones. */
export function checkGenerated(source, seed, targets) {
  const inputs = buffersFor(seed);
  const positions = PIXELS.filter((pixel) => isCovered(...pixel)).map(([x, y]) => [x + 0.5, y + 0.5, 0, 1]);
  const [expected] = runInvocations(source, isFragment(seed) ? positions : range(INVOCATIONS), structuredClone(inputs));
  const statistics = [];
  const check = (form) => {
    const buffers = structuredClone(inputs);
    (isFragment(seed) ? shade : dispatch)(form, { bindings: [buffers], isCovered });
    const at = buffers[0].findIndex((word, i) => word !== expected[i]);
    if (at >= 0) throw new Error(`word ${at} is ${buffers[0][at]}, not ${expected[at]}`);
    if (form.statistics) statistics.push(form.statistics);
  };
  inEveryForm(source, {}, check, targets);
  return statistics;
}

/** Throws if a form of a compute shader does not give the result that its comments state. */
export function checkStated(source) {
  const expected = stated(source, 'Right result');
  inEveryForm(source, {}, (form) => {
    const out = new expected.constructor(expected.length);
    dispatch(form, { bindings: [[out, stated(source, 'Uniform buffer')]] });
    deepStrictEqual(out, expected);
  });
}

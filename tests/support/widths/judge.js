// Runs glslang's module for a shader beside Sinter's, from the source and from that module.
import { glslang, runJobs, spirvError } from '../vulkan/index.js';
import { BATCH, batchOf, jobOf, REGION_BYTES, shaderOf } from './generate.js';

/** What Sinter is given, and the level at which it optimises. */
export const ROUTES = ['glsl', 'spirv'].flatMap((from) => ['none', 'speed', 'size'].map((level) => `${from}-${level}`));

/** Does a step, and says in any error which it was. */
function during(step, action) {
  try {
    return action();
  } catch (error) {
    throw new Error(`${step}: ${error.message}`, { cause: error });
  }
}

function validated(module) {
  const error = spirvError(module, 'vulkan1.2', ['--scalar-block-layout']);
  if (error) throw new Error(error);
  return module;
}

/** By seed, the first difference in each program's regions, for a shader that starts with the batch's prelude. */
export function differencesOf(compile, source, batch, routes = ROUTES) {
  const reference = during('glslang', () => validated(glslang(source, 'compute', 'vulkan1.2')));
  const modules = new Map([['', { route: 'glslang', module: reference }]]);
  for (const route of routes) {
    const [from, optimize] = route.split('-');
    const options = { from, optimize, to: 'spirv', stage: 'compute', spirvVersion: '1.5', verify: true };
    during(route, () => {
      const { code } = compile(from === 'glsl' ? source : reference, options);
      if (!modules.has(code.join())) modules.set(code.join(), { route, module: validated(code) });
    });
  }
  const job = jobOf(batch);
  const distinct = [...modules.values()];
  const jobs = distinct.map(({ module }) => ({ ...job, stages: [{ module }] }));
  const [expected, ...others] = during('the driver', () => runJobs(jobs));
  const differences = new Map();
  for (const [index, runs] of others.entries())
    for (const [run, slots] of runs.entries())
      for (const [slot, words] of slots.entries())
        words.forEach((word, at) => {
          const wanted = expected[run][slot][at];
          if (word === wanted) return;
          const seed = batch * BATCH + Math.floor((4 * at) / REGION_BYTES);
          const where = `${distinct[index + 1].route}: run ${run}, binding ${slot}, byte ${4 * at}`;
          if (!differences.has(seed))
            differences.set(seed, `${where}: expected ${wanted.toString(16)}, got ${word.toString(16)}`);
        });
  return differences;
}

/** The `{ seed, fault }` of each program that fails, among some seeds of one batch. */
export function faultsAmong(compile, seeds, routes) {
  try {
    return [...differencesOf(compile, shaderOf(seeds), batchOf(seeds[0]), routes)].map(([seed, fault]) => ({
      seed,
      fault,
    }));
  } catch (error) {
    if (seeds.length === 1) return [{ seed: seeds[0], fault: error.message }];
    const half = seeds.length >> 1;
    return [seeds.slice(0, half), seeds.slice(half)].flatMap((part) => faultsAmong(compile, part, routes));
  }
}

export const seedsOf = (batch) => Array.from({ length: BATCH }, (_, i) => batch * BATCH + i);

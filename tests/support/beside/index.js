// Runs SPIR-V on Vulkan beside Sinter's WGSL for it on Dawn, with the same seeded inputs.
import { runJobs, spirvClamped, zeroed } from '../vulkan/index.js';
import { differenceOf, isBlank } from './compare.js';
import { NARROW, Obstacle, sceneOf, withBasesAsAttributes } from './scene.js';
import { runOnDawn } from './webgpu.js';

export { drawsPoints } from './scene.js';
export { withStandIn } from './stand-ins.js';

const TIMEOUT = 20_000;

/** The name of each route, and Sinter's result for each stage. Routes that give the same code count once. */
function translationsOf({ compile, link, ShaderError }, stages, options) {
  const [vertex, fragment] = stages.map(({ module }) => module);
  const routes = [];
  for (const optimize of ['none', 'speed']) {
    const settings = { to: 'wgsl', optimize, ...options };
    try {
      if (options.points !== 'quads')
        routes.push([optimize, stages.map(({ module }) => compile(module, { from: 'spirv', ...settings }))]);
      if (!fragment) continue;
      const linked = link({ vertex, fragment }, settings);
      routes.push([`${optimize}, linked`, [linked.vertex, linked.fragment]]);
    } catch (error) {
      throw error instanceof ShaderError ? new Obstacle(`refused: ${error.diagnostics[0].message}`) : error;
    }
  }
  return new Map(routes.toReversed().map((route) => [route[1].map(({ code }) => code).join(), route])).values();
}

function runOnVulkan(scene, change = (module) => module) {
  const job = withBasesAsAttributes({
    ...scene,
    stages: scene.stages.map((stage) => ({ ...stage, module: zeroed(change(stage.module)) })),
  });
  try {
    return runJobs([job], TIMEOUT)[0];
  } catch (error) {
    throw error.job === undefined ? error : new Obstacle(error.message.trim());
  }
}

/** An index beyond an array of textures crashes SwiftShader. That run then has no result, and the others go on. */
function survivorsOf(scene) {
  try {
    return runOnVulkan(scene);
  } catch (error) {
    if (!error.message.endsWith('SIGSEGV')) throw error;
    if (scene.runs.length === 1) return [undefined];
    const results = scene.runs.flatMap((run) => survivorsOf({ ...scene, runs: [run] }));
    if (results.some(Boolean)) return results;
    throw error;
  }
}

function narrowed(scene, keeps, otherwise) {
  const runs = scene.runs.filter(keeps);
  if (runs.length === 0) throw new Obstacle(otherwise);
  return { ...scene, runs };
}

/** A scene with the runs that show something, and what is `expected` of each. */
function referenceFor(stages, given) {
  const scene = sceneOf(stages, given);
  const runs = survivorsOf(scene).map((expected, i) => ({ ...scene.runs[i], expected }));
  const shows = ({ contents, expected }) => expected && !isBlank(scene, contents, expected);
  return narrowed({ ...scene, runs }, shows, 'every run is blank');
}

/** Without the runs whose results change when indices are clamped, since the two APIs promise different things there. */
function inRange(scene) {
  const clamped = runOnVulkan(scene, spirvClamped);
  return narrowed(
    scene,
    ({ expected }, i) => !differenceOf(scene, expected, clamped[i]),
    'every run indexes out of range',
  );
}

function differencesOf(scene, outputs) {
  return scene.runs.flatMap(({ expected }, i) => differenceOf(scene, expected, outputs[i]) ?? []);
}

/**
 * `stages` are what `interfaceOf` gives, for one compute module or for a pair. `options` are Sinter's, and `scene` is for
 * `sceneOf`. Gives a `verdict` of 'agreed', 'differed' or 'not compared', with `why`.
 */
export async function runBeside(sinter, stages, { options = {}, scene: given } = {}) {
  async function differenceOn(scene, results) {
    const { error, outputs } = await runOnDawn(scene, results, sinter.mergeBindGroupLayouts);
    if (error) throw new Obstacle(`Dawn: ${error.split('\n')[0]}`);
    return differencesOf(scene, outputs)[0];
  }
  try {
    const located = stages.flatMap(({ inputs, outputs }) => [...inputs, ...outputs]);
    if (located.some(({ bits }) => bits !== 32)) throw new Obstacle(NARROW);
    const routes = translationsOf(sinter, stages, options);
    const scene = referenceFor(stages, given);
    for (const [route, results] of routes) {
      const why = (await differenceOn(scene, results)) && (await differenceOn(inRange(scene), results));
      if (why) return { verdict: 'differed', why: `at ${route}, ${why}` };
    }
    return { verdict: 'agreed' };
  } catch (error) {
    if (error instanceof Obstacle) return { verdict: 'not compared', why: error.message };
    throw error;
  }
}

/** How a rewritten module differs from its source, both on Vulkan. */
export function differencesOnVulkan(stages, rewrite, given) {
  const scene = referenceFor(stages, given);
  return differencesOf(scene, runOnVulkan(scene, rewrite));
}

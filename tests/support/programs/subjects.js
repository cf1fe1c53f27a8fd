// How a program of each kind is run. A subject has:
//   inputOf(route)   what Sinter is given, as `[source, options]`; no source if glslang gives none for that route
//   expected()       the results of the source, which Sinter has no part in
//   run(compiled, route)   those of Sinter's output
// Results are a typed array for each run.
import { drawEach, runComputeEach } from '../dawn.js';
import { openWebGl } from '../gles.js';
import { floatBits, glslang, runModules, runSpirv, spirvError } from '../vulkan/index.js';
import { OVERRIDES, RUNS } from './generate.js';
import { CONSTANTS, FLOAT_CONSTANT, OUTPUT_WORDS } from './glsl/compute.js';
import { endingInWebGl, SIZE } from './glsl/fragment.js';
import { INPUTS } from './glsl/shader.js';

const VULKAN_PATIENCE_MS = 20_000;

const asWords = (buffers) => buffers.map((buffer) => new Uint32Array(buffer));
const onVulkan = (job) => runModules([job], VULKAN_PATIENCE_MS)[0];

/** glslang writes an invalid module now and then, as for `&&` on specialisation constants. That one proves nothing. */
const ifValid = (module) => (spirvError(module) ? undefined : module);

/** The buffers that an entry point uses, with holes for the others. */
function usedOf(buffers, { resources }) {
  const used = [];
  for (const { binding } of resources) used[binding] = buffers[binding];
  return used;
}

/** Dawn does not zero a variable again on a loop's next trip, so the reference spells each zero out. */
const withExplicitZeros = (source) => source.replace(/\bvar (\w+): ([^=;]+);/g, 'var $1 = $2();');

const wgsl = (source) => ({
  inputOf: (route) => [source, route],
  expected: async () => asWords(await runComputeEach(withExplicitZeros(source), RUNS, { constants: OVERRIDES })),
  async run(compiled, { to, overrides }) {
    const constants = overrides ? undefined : OVERRIDES;
    if (to === 'spirv') return asWords(runSpirv(compiled, RUNS, constants));
    return asWords(await runComputeEach(compiled.code, RUNS, { constants }));
  },
});

let webGl;

function frag(source) {
  webGl ??= openWebGl();
  const draw = async (code) => (await webGl).picturesOf(code, INPUTS, SIZE);
  // Vulkan takes neither ES 1.00 nor loose uniforms.
  const suitsVulkan = source.includes('uniform Given');
  const modules = new Map();
  return {
    inputOf(route) {
      const { from = 'glsl', to = from } = route;
      const text = to === 'glsl' ? endingInWebGl(source) : source;
      if (from === 'glsl') return [text, { from, stage: 'fragment', ...route }];
      if (!suitsVulkan) return [];
      if (!modules.has(text))
        modules.set(text, ifValid(glslang(text.replace('#version 300', '#version 310'), 'fragment')));
      return [modules.get(text), route];
    },
    expected: () => draw(endingInWebGl(source)),
    run({ code, reflection }, { from = 'glsl', to = from }) {
      const runs = INPUTS.map((input) => [input]);
      if (to === 'glsl') return draw(code);
      if (to === 'spirv') return onVulkan({ module: code, runs, size: [SIZE, SIZE] }).map(({ pixels }) => pixels);
      return drawEach(
        code,
        runs.map((buffers) => usedOf(buffers, reflection.entry.fragment[0])),
        SIZE,
      );
    },
  };
}

const COMPUTE_RUNS = INPUTS.map((input, run) => [
  Uint32Array.from({ length: OUTPUT_WORDS }, (_, i) => (i * (3 + run)) % 11),
  input,
]);

const withConstantsFixed = (source) =>
  source
    .replace('local_size_x_id = 0', `local_size_x = ${CONSTANTS[0]}`)
    .replace(
      /layout\(constant_id = (\d+)\) const (\w+) (\w+) = (.*);/g,
      (_, id, type, name, value) => `const ${type} ${name} = ${type}(${CONSTANTS[id] ?? value});`,
    );

function comp(source) {
  const module = ifValid(glslang(source, 'compute', /^\/\/ Target: (.*)/m.exec(source)?.[1]));
  const bits = { ...CONSTANTS, [FLOAT_CONSTANT]: floatBits(CONSTANTS[FLOAT_CONSTANT]) };
  const dispatch = (code, constants) => onVulkan({ module: code, runs: COMPUTE_RUNS, constants }).map((run) => run[0]);
  /** Those of `CONSTANTS` that the source declares, by name where it gives one. */
  const overrides = () => {
    const declared = [...source.matchAll(/_id = (\d+)\) (?:const \w+ (\w+))?/g)].filter(([, id]) => id in CONSTANTS);
    const keys = new Map(declared.map(([, id, name]) => [id, name ?? id]));
    return Object.fromEntries([...keys].map(([id, key]) => [key, CONSTANTS[id]]));
  };
  return {
    inputOf({ isSpecialised, ...route }) {
      const options = { from: 'glsl', stage: 'compute', ...route, ...(isSpecialised && { overrides: overrides() }) };
      return [route.from === 'spirv' ? module : source, options];
    },
    expected() {
      if (module) return dispatch(module, bits);
      const fixed = glslang(withConstantsFixed(source), 'compute', 'vulkan1.3');
      if (!ifValid(fixed)) throw new Error(`glslang gives no valid module: ${spirvError(fixed)}`);
      return dispatch(fixed, {});
    },
    async run({ code, reflection }, { isSpecialised }) {
      if (typeof code !== 'string') return dispatch(code, isSpecialised ? {} : bits);
      const ids = isSpecialised ? [] : reflection.overrides.map(({ id }) => id).filter((id) => id in CONSTANTS);
      const constants = Object.fromEntries(ids.map((id) => [id, Number(CONSTANTS[id])]));
      const runs = COMPUTE_RUNS.map((buffers) => usedOf(buffers, reflection.entry.compute[0]));
      return asWords(await runComputeEach(code, runs, { constants }));
    },
  };
}

export const SUBJECTS = { wgsl, frag, comp };

// Numbers of every width, layouts and addresses: glslang's module on lavapipe, beside its machine code on the simulator.
import '../support/lavapipe.js';
import { expect, it } from 'vitest';
import { glslang, runJobs } from '../support/vulkan/index.js';
import { dispatch, globalAddress, inEveryForm, TARGETS } from '../support/wave/index.js';
import { CASES, shaderOfCase } from '../support/widths/cases.js';
import { batchOf, jobOf, shaderOf } from '../support/widths/generate.js';

const isAll = Boolean(process.env.SINTER_ALL);
const ROOMY = { vgprs: 32, sgprs: 40 };

function expectAgreement(source, batch, targets) {
  const module = glslang(source, 'compute', 'vulkan1.2');
  const { constants, runs, ...job } = jobOf(batch);
  // The workgroup's size and the length of arrays.
  const overrides = { 0: constants[0], 1: constants[1] };
  const [[expected]] = runJobs([{ ...job, constants: overrides, runs: runs.slice(0, 1), stages: [{ module }] }]);
  const immediates = Uint32Array.from([0, 1].flatMap(globalAddress));
  const check = (form) => {
    const buffers = runs[0].contents.map(({ buffer }) => new Uint32Array(buffer.slice()));
    dispatch(form, { bindings: [buffers], globals: buffers.slice(2), immediates });
    for (const [binding, words] of buffers.entries()) {
      const at = words.findIndex((word, i) => word !== expected[binding][i] >>> 0);
      if (at >= 0) expect(words[at], `binding ${binding}, byte ${4 * at}`).toBe(expected[binding][at] >>> 0);
    }
  };
  inEveryForm(module, { from: 'spirv', overrides, registerLimit: ROOMY }, check, targets);
}

const targetsFor = (turn) => (isAll ? TARGETS : [TARGETS[turn % TARGETS.length]]);
const seeds = Array.from({ length: isAll ? 500 : 18 }, (_, i) => (isAll ? i : 5 * i));

it.each(seeds)('program %i agrees', (seed) => expectAgreement(shaderOf([seed]), batchOf(seed), targetsFor(seed / 5)));

const REFUSED = { atomics: /atomic operations on numbers of 16 or 64 bits/, 'packs and rounding that fold': /64 bits/ };
/** Their results depend on the size of a subgroup, which is not the same on lavapipe. */
const BY_SUBGROUP = ['cooperative matrices', 'subgroups'];
const titles = Object.keys(CASES).filter((title) => !BY_SUBGROUP.includes(title));

/** Only RDNA 3 and later can add to a float in a buffer. */
const refusalOf = (title, { gpu = 'navi21' }) =>
  title === 'float atomics' && !gpu.startsWith('gfx') ? /this atomic operation on floats/ : REFUSED[title];

it.each(titles)('%s agrees, or is refused by name', (title) => {
  for (const target of targetsFor(titles.indexOf(title))) {
    const compare = () => expectAgreement(shaderOfCase(title), 0, [target]);
    if (refusalOf(title, target)) expect(compare).toThrow(refusalOf(title, target));
    else compare();
  }
});

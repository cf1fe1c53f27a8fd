// Runs real kernels on lavapipe, on seeded buffers: glslang's module beside Sinter's, from the source and from that module.
import '../tests/support/lavapipe.js';
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { kernelJobOf } from '../tests/support/kernels.js';
import { operandsOf, runJobs, versionOf } from '../tests/support/vulkan/index.js';
import { uncontracted, wordsOf } from '../tests/support/vulkan/module.js';

const USAGE = `usage: node scripts/kernels.js [--only PATTERN] [--sinter FILE] FOLDER...

  FOLDER      has sample.json, a list of { name, file, defines }, and glslang's module for each as spv/NAME.spv
  --only      a regular expression for the names
  --sinter    the entry of the build to judge (dist/index.js)`;

const OP_CAPABILITY = 17;
/** What lavapipe or the runner lacks, by the number of the capability. */
const LACKING = {
  4212: '8-bit floats',
  5116: 'bfloat16',
  5357: "NVIDIA's cooperative matrices",
  5433: "NVIDIA's cooperative matrices",
  6912: 'mixed float dot products',
};
const TIMEOUT_MS = 60_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    sinter: { type: 'string', default: 'dist/index.js' },
    help: { type: 'boolean' },
  },
});
if (values.help || positionals.length === 0) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}
// Workgroups that the guessed parameters have made overlap still run in one order.
process.env.LP_NUM_THREADS = '1';
const { compile } = await import(pathToFileURL(values.sinter));

function include(wanted, from) {
  const name = join(dirname(from), wanted);
  return { name, source: readFileSync(name, 'utf8') };
}

const countOf = (buffers, others) =>
  buffers.reduce((sum, words, slot) => sum + words.filter((word, at) => word !== others[slot][at]).length, 0);

/** An outcome, and any details of it. */
function judge(reference, { file, defines }) {
  const lacking = operandsOf(reference, OP_CAPABILITY).find(([capability]) => capability in LACKING);
  if (lacking) return [`needs ${LACKING[lacking[0]]}`];
  const job = kernelJobOf(reference, 1);
  if (!job) return ['needs images'];
  const run = (module) => runJobs([{ ...job, stages: [{ module: uncontracted(module) }] }], TIMEOUT_MS)[0][0];
  let expected;
  try {
    expected = run(reference);
  } catch (error) {
    return ['does not run on the guessed parameters', error.message];
  }
  const written = countOf(expected, job.runs[0].contents.map(wordsOf));
  if (written === 0) return ['writes nothing'];
  const options = { to: 'spirv', spirvVersion: versionOf(reference), stage: 'compute' };
  const routes = {
    glsl: () => compile(readFileSync(file, 'utf8'), { ...options, from: 'glsl', fileName: file, defines, include }),
    spirv: () => compile(reference, { ...options, from: 'spirv' }),
  };
  for (const [route, compiled] of Object.entries(routes)) {
    try {
      const different = countOf(expected, run(compiled().code));
      if (different > 0) return ['FAILS', `from ${route}, ${different} of ${written} words differ`];
    } catch (error) {
      return ['FAILS', `from ${route}, ${error.message}`];
    }
  }
  return ['agrees', `${written} words`];
}

const outcomes = {};
for (const folder of positionals) {
  for (const { name, file, defines } of JSON.parse(readFileSync(join(folder, 'sample.json')))) {
    if (!name.match(values.only)) continue;
    const reference = wordsOf(readFileSync(join(folder, 'spv', `${name}.spv`)));
    const [outcome, details = ''] = judge(reference, { file: resolve(folder, file), defines });
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    console.log(`${name}: ${outcome}${details && ` (${details.trim()})`}`);
  }
}
console.table(outcomes);
process.exitCode = outcomes.FAILS ? 1 : 0;

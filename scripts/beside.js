// Runs each SPIR-V module of a folder on Vulkan, beside its translation on Dawn, and counts the verdicts by producer.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { drawsPoints, runBeside, withStandIn } from '../tests/support/beside/index.js';
import { interfaceOf, spirvError } from '../tests/support/vulkan/index.js';
import { wordsOf } from '../tests/support/vulkan/module.js';

const USAGE = `usage: node scripts/beside.js [--only PATTERN] [--sinter FILE] FOLDER

  FOLDER    holds NAME.vert.spv, NAME.frag.spv and NAME.comp.spv at any depth; a pair shares its name
  --only    a regular expression for the paths to take
  --sinter  the entry of the build to judge (dist/index.js)`;

/** By the generator's number in a module's header. */
const PRODUCERS = { 8: 'glslang', 13: 'glslang', 14: 'DXC', 40: 'Slang' };
const WORST_FIRST = ['differed', 'agreed', 'not compared'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' }, sinter: { type: 'string', default: 'dist/index.js' } },
});
if (positionals.length !== 1) {
  console.error(USAGE);
  process.exit(2);
}
const [folder] = positionals;
const sinter = await import(pathToFileURL(resolve(values.sinter)));

const stages = new Map();
for (const path of readdirSync(folder, { recursive: true }).sort()) {
  if (!/\.(vert|frag|comp)\.spv$/.test(path) || !new RegExp(values.only).test(path)) continue;
  const bytes = readFileSync(join(folder, path));
  const isValid = bytes.length % 4 === 0 && !spirvError(wordsOf(bytes), 'vulkan1.4');
  if (isValid) stages.set(path, interfaceOf(wordsOf(bytes)));
  else console.log(`invalid: ${path}`);
}

/** Says what only a host knows: whether points are drawn, and the format of an image that states none. */
async function run(pipeline) {
  const options = { imageFormats: 'rgba32float', ...(drawsPoints(pipeline) && { points: 'quads' }) };
  const outcome = await runBeside(sinter, pipeline, { options });
  // A single small instance may be off the screen.
  if (!outcome.why?.endsWith('blank') || pipeline.length === 1) return outcome;
  return runBeside(sinter, pipeline, { options, scene: { draw: [3, 40, 0, 0] } });
}

/** A stage runs with a stand-in, which shows or feeds all of it, and also with its own partner. */
const outcomes = new Map([...stages.keys()].map((path) => [path, []]));
for (const [path, stage] of stages) {
  const partner = path.replace(/vert\.spv$/, 'frag.spv');
  const pipelines = [[[path], stage.stage === 'compute' ? [stage] : withStandIn(stage)]];
  if (partner !== path && stages.has(partner))
    pipelines.push([
      [path, partner],
      [stage, stages.get(partner)],
    ]);
  for (const [paths, pipeline] of pipelines) {
    const outcome = await run(pipeline);
    for (const each of paths) outcomes.get(each).push({ ...outcome, isPair: paths.length === 2 });
    const { verdict, why } = outcome;
    if (why) console.log(`${verdict}: ${paths.join(' + ')}: ${why}`);
  }
}

const [counts, reasons] = [{}, {}];
function tally(table, row, path) {
  const producer = PRODUCERS[stages.get(path).module[2] >>> 16] ?? 'others';
  table[row] = { ...table[row], [producer]: (table[row]?.[producer] ?? 0) + 1 };
}
for (const [path, all] of outcomes) {
  const verdict = WORST_FIRST.find((wanted) => all.some((outcome) => outcome.verdict === wanted));
  tally(counts, `modules: ${verdict}`, path);
  if (verdict === 'not compared') tally(reasons, all.find(({ isPair }) => !isPair).why.slice(0, 100), path);
  const pair = stages.get(path).stage === 'vertex' && all.find(({ isPair }) => isPair);
  if (pair) tally(counts, `pairs: ${pair.verdict}`, path);
}
console.table(counts);
console.table(reasons);
process.exit(counts['modules: differed'] ? 1 : 0);

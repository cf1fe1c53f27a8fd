// Runs generated programs before and after compiling, and shrinks those that disagree.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { gistOf, hasTimedOut, Judge, signatureOf } from '../tests/support/programs/judge.js';
import { KINDS } from '../tests/support/programs/kinds.js';
import { reduce } from '../tests/support/programs/reduce.js';
import { render } from '../tests/support/programs/tree.js';

const USAGE = `usage: npm run differential -- [--kind KIND]... [--first SEED] [--count N] [--jobs N] [--route NAME]...
                               [--out DIR] [--reduce N] [--arbiter ICD] [--sinter FILE] [FILE...]

  --kind      wgsl, frag (GLSL ES) or comp (Vulkan GLSL); all by default
  --count     how many programs of each kind (100)
  --route     all by default, of:
${Object.entries(KINDS)
  .map(([kind, { routes }]) => `              ${kind}: ${Object.keys(routes).join(', ')}`)
  .join('\n')}
  --out       where failing programs are written (build/faults)
  --reduce    how many programs that fail in the same way are shrunk (3)
  --arbiter   the ICD file of a second Vulkan driver, such as lavapipe. SwiftShader has faults of its own, so a
              program that disagrees there and agrees here is counted apart. WebGL stays on SwiftShader
  --sinter    the entry of the build to judge (dist/index.js)
  FILE        runs a saved program in place of the seeds; its extension is its kind`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    kind: { type: 'string', multiple: true, default: Object.keys(KINDS) },
    first: { type: 'string', default: '1' },
    count: { type: 'string', default: '100' },
    jobs: { type: 'string', default: `${availableParallelism()}` },
    reduce: { type: 'string', default: '3' },
    route: { type: 'string', multiple: true },
    out: { type: 'string', default: 'build/faults' },
    arbiter: { type: 'string' },
    sinter: { type: 'string' },
    help: { type: 'boolean' },
  },
});
const [first, count, jobs, reductions] = [values.first, values.count, values.jobs, values.reduce].map(Number);
const kindOf = (file) => extname(file).slice(1);
const kinds = positionals.length > 0 ? positionals.map(kindOf) : values.kind;
const areNamesKnown =
  kinds.every((kind) => kind in KINDS) &&
  (values.route ?? []).every((route) => kinds.some((kind) => route in KINDS[kind].routes));
if (values.help || !areNamesKnown || !(first >= 0 && count >= 1 && jobs >= 1 && reductions >= 0)) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

const sinter = values.sinter && resolve(values.sinter);
const routesOf = (kind) => Object.keys(KINDS[kind].routes).filter((route) => values.route?.includes(route) ?? true);
const seedsOf = (kind) => Array.from({ length: count }, (_, i) => ({ name: `${first + i}.${kind}`, seed: first + i }));
const tasks =
  positionals.length > 0
    ? positionals.map((name) => ({ name }))
    : kinds.filter((kind) => routesOf(kind).length > 0).flatMap(seedsOf);

/** The names of the programs that met each outcome. */
const [agreements, refusals, faults] = [new Map(), new Map(), new Map()];
let started = 0;
let excused = 0;

function tally(outcomes, outcome, name) {
  if (!outcomes.has(outcome)) outcomes.set(outcome, []);
  return outcomes.get(outcome).push(name);
}

async function verdictOn(judge, name, source) {
  const kind = kindOf(name);
  const verdict = await judge.verdictOn(kind, source, routesOf(kind));
  if (!verdict.fault || !values.arbiter) return verdict;
  const arbiter = new Judge({ driver: values.arbiter, sinter });
  const second = await arbiter.verdictOn(kind, source, routesOf(kind));
  arbiter.close();
  if (second.fault) return verdict;
  console.log(`${name}: ${verdict.fault.kind} at ${verdict.fault.route ?? 'source'} on SwiftShader alone`);
  excused++;
  return second;
}

async function save(judge, name, program, fault, isReduced) {
  const failsAlike = async (smaller) => {
    const again = await judge.verdictOn(kindOf(name), smaller, [fault.route]);
    return again.fault !== null && signatureOf(again.fault) === signatureOf(fault);
  };
  const source = isReduced ? await reduce(program, failsAlike) : render(program);
  mkdirSync(values.out, { recursive: true });
  const file = join(values.out, isReduced ? name.replace('.', '.reduced.') : name);
  writeFileSync(file, `${source}// ${signatureOf(fault)} (${fault.route ?? 'source'})\n`);
}

async function attempt(judge, { name, seed }) {
  const kind = kindOf(name);
  const program = seed === undefined ? undefined : KINDS[kind].generate(seed);
  const { fault, ...verdict } = await verdictOn(judge, name, program ? render(program) : readFileSync(name, 'utf8'));
  for (const route of verdict.agreeing) tally(agreements, `${kind} ${route}`, name);
  for (const { route, message } of verdict.refusals) tally(refusals, `${kind} ${route}: ${gistOf(message)}`, name);
  if (!fault) return;
  console.log(`${name}: ${fault.kind} at ${fault.route ?? 'source'}: ${fault.detail.split('\n')[0]}`);
  const isAmongFirst = tally(faults, `${kind} ${signatureOf(fault)}`, name) <= reductions;
  if (program) await save(judge, name, program, fault, isAmongFirst && fault.kind !== 'invalid' && !hasTimedOut(fault));
}

async function work() {
  const judge = new Judge({ sinter });
  while (started < tasks.length) {
    const index = started++;
    if (index > 0 && index % 100 === 0) console.log(`${index} of ${tasks.length}`);
    await attempt(judge, tasks[index]);
  }
  judge.close();
}

function print(heading, outcomes, withExample) {
  if (outcomes.size > 0) console.log(`\n${heading}`);
  for (const [outcome, names] of [...outcomes].sort(([a], [b]) => a.localeCompare(b)))
    console.log(`${`${names.length}`.padStart(6)} × ${outcome}${withExample ? ` (${names[0]})` : ''}`);
}

await Promise.all(Array.from({ length: jobs }, work));
print('Routes that agree', agreements, false);
print('Refusals', refusals, true);
print('Faults', faults, true);
const failed = [...faults.values()].flat().length;
const refused = new Set([...refusals.values()].flat()).size;
console.log(
  `\n${tasks.length - failed - excused} of ${tasks.length} programs agree by each route that they can take` +
    `${excused ? `, and ${excused} more on the arbiter` : ''}; ${refused} are refused by some route`,
);
process.exitCode = failed === 0 ? 0 : 1;

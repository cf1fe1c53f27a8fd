// Runs generated programs before and after compiling, and shrinks those that disagree.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { generateProgram } from '../tests/support/programs/generate.js';
import { Judge, signatureOf, TIMED_OUT, VARIANTS } from '../tests/support/programs/judge.js';
import { reduce } from '../tests/support/programs/reduce.js';
import { render } from '../tests/support/programs/tree.js';

const USAGE = `usage: npm run differential -- [--first SEED] [--count N] [--jobs N] [--variant NAME]... [--out DIR]
                               [--reduce N] [--arbiter ICD] [FILE...]

  --variant   one of ${Object.keys(VARIANTS).join(', ')}; all by default
  --out       where failing programs are written (build/faults)
  --reduce    how many failing programs of each kind are shrunk (3)
  --arbiter   the ICD file of a second Vulkan driver, such as lavapipe. SwiftShader has faults of its own, so a
              program that disagrees there and agrees here is counted apart
  FILE        runs a saved program in place of the seeds`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    first: { type: 'string', default: '1' },
    count: { type: 'string', default: '100' },
    jobs: { type: 'string', default: `${availableParallelism()}` },
    reduce: { type: 'string', default: '3' },
    variant: { type: 'string', multiple: true, default: Object.keys(VARIANTS) },
    out: { type: 'string', default: 'build/faults' },
    arbiter: { type: 'string' },
    help: { type: 'boolean' },
  },
});
const [first, count, jobs, reductions] = [values.first, values.count, values.jobs, values.reduce].map(Number);
const areValid = first >= 0 && count >= 1 && jobs >= 1 && reductions >= 0 && values.variant.every((v) => v in VARIANTS);
if (values.help || !areValid) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

const total = positionals.length || count;
const faultCounts = new Map();
let started = 0;
let excused = 0;

async function faultOf(judge, name, source) {
  const fault = await judge.faultOf(source, values.variant);
  if (!fault || !values.arbiter) return fault;
  const arbiter = new Judge(values.arbiter);
  const confirmed = await arbiter.faultOf(source, values.variant);
  arbiter.close();
  if (confirmed) return fault;
  console.log(`${name}: ${fault.kind} at ${fault.variant ?? 'source'} on SwiftShader alone`);
  excused++;
  return null;
}

function report(name, fault) {
  const signature = signatureOf(fault);
  faultCounts.set(signature, (faultCounts.get(signature) ?? 0) + 1);
  console.log(`${name}: ${fault.kind} at ${fault.variant ?? 'source'}: ${fault.detail.split('\n')[0]}`);
  return faultCounts.get(signature);
}

async function trySeed(judge, seed) {
  const program = generateProgram(seed);
  let source = render(program);
  const fault = await faultOf(judge, `seed ${seed}`, source);
  if (!fault) return;
  const isReduced = report(`seed ${seed}`, fault) <= reductions && fault.variant && fault.detail !== TIMED_OUT;
  if (isReduced) {
    source = await reduce(program, async (smaller) => {
      const again = await judge.faultOf(smaller, [fault.variant]);
      return again !== null && signatureOf(again) === signatureOf(fault);
    });
  }
  mkdirSync(values.out, { recursive: true });
  const file = join(values.out, `${seed}${isReduced ? '.reduced' : ''}.wgsl`);
  writeFileSync(file, `// ${signatureOf(fault)} (${fault.variant ?? 'source'})\n${source}`);
}

async function tryFile(judge, file) {
  const fault = await faultOf(judge, file, readFileSync(file, 'utf8'));
  if (fault) report(file, fault);
}

async function work() {
  const judge = new Judge();
  while (started < total) {
    const index = started++;
    if (index > 0 && index % 100 === 0) console.log(`${index} of ${total}`);
    await (positionals.length > 0 ? tryFile(judge, positionals[index]) : trySeed(judge, first + index));
  }
  judge.close();
}

await Promise.all(Array.from({ length: jobs }, work));
const failed = [...faultCounts.values()].reduce((sum, faults) => sum + faults, 0);
for (const [signature, faults] of faultCounts) console.log(`${faults} × ${signature}`);
console.log(
  `${total - failed - excused} of ${total} programs agree${excused ? `, and ${excused} more on the arbiter` : ''}`,
);
process.exitCode = failed === 0 ? 0 : 1;

// Compares the verdict of `check` with Dawn's, on mutants of the valid shaders in some folders or on generated probes.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { check } from '../dist/index.js';
import { dawnError } from '../tests/support/dawn.js';
import { mutate } from '../tests/support/mutate.js';
import { PROBES } from '../tests/support/probes.js';
import { Random } from '../tests/support/random.js';
import { shadersIn } from '../tests/support/shaders.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    first: { type: 'string', default: '1' },
    count: { type: 'string', default: '20000' },
    probe: { type: 'string' },
    out: { type: 'string', default: 'build/verdicts' },
  },
});

const errorIn = (source) => check(source).find(({ severity }) => severity === 'error');
const originals = positionals.flatMap((folder) => shadersIn(folder)).filter(([, source]) => !errorIn(source));
const generate =
  PROBES[values.probe] ?? (originals.length > 0 && ((random) => mutate(random.pick(originals)[1], random)));
if (!generate) {
  console.error(
    `usage: npm run verdicts -- [--first SEED] [--count N] [--out DIR] (FOLDER... | --probe ${Object.keys(PROBES).join('|')})`,
  );
  process.exit(2);
}

const count = Number(values.count);
const tally = { valid: 0, 'syntax errors': 0, 'other errors': 0, disagreements: 0 };
mkdirSync(values.out, { recursive: true });
for (let seed = Number(values.first), end = seed + count; seed < end; seed++) {
  const source = generate(new Random(seed));
  const ours = errorIn(source);
  const dawns = await dawnError(source);
  if (!ours === !dawns) {
    tally[ours ? (ours.code === 'syntax' ? 'syntax errors' : 'other errors') : 'valid']++;
    continue;
  }
  tally.disagreements++;
  const path = join(values.out, `${seed}.wgsl`);
  writeFileSync(path, source);
  const verdict = ours
    ? `Sinter: ${ours.span.line}:${ours.span.column} ${ours.message}`
    : `Dawn: ${dawns.match(/:\d+:\d+ error.*|$/)[0] || dawns}`;
  console.log(`${path}: only ${verdict}`);
}
console.log(tally, `${(100 * (1 - tally.disagreements / count)).toFixed(3)}% agree`);
process.exit(tally.disagreements > count * 0.005 ? 1 : 0);

// `npm run simulate` runs 2,000 programs on every target. Otherwise a few run, each on one.
import { expect, it } from 'vitest';
import { generateLanesProgram, spread } from '../support/programs/lanes.js';
import { render } from '../support/programs/tree.js';
import { checkGenerated, TARGETS } from '../support/wave/index.js';

const isAll = Boolean(process.env.SINTER_ALL);
const seeds = Array.from({ length: isAll ? 2000 : 96 }, (_, i) => i + 1);
const statistics = [];

it.each(seeds)('program %i computes on the wave simulator what its source does', (seed) => {
  const source = spread(render(generateLanesProgram(seed)), seed);
  statistics.push(...checkGenerated(source, seed, isAll ? TARGETS : [TARGETS[(seed >> 3) % TARGETS.length]]));
});

it('has run programs that spill each kind of register', () => {
  expect(statistics.filter(({ spilled_vgprs }) => spilled_vgprs > 0).length).toBeGreaterThan(seeds.length / 20);
  expect(statistics.filter(({ spilled_sgprs }) => spilled_sgprs > 0).length).toBeGreaterThan(seeds.length / 20);
});

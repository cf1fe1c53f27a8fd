// A sample of what `npm run differential` runs. With `--kind KIND --first SEED --count 1` it shrinks one that fails.
import { afterAll, describe, expect, it } from 'vitest';
import { check } from '../../src/entries';
import { dawnError } from '../support/dawn.js';
import { Judge } from '../support/programs/judge.js';
import { KINDS } from '../support/programs/kinds.js';
import { reduce } from '../support/programs/reduce.js';
import { render } from '../support/programs/tree.js';

const judge = new Judge();
afterAll(() => judge.close());

/** What a target lacks, and the generators write now and then. Any other refusal fails. */
const LACKING = [/^WGSL cannot order /, /gives an array's length/];

/** Of 100 programs, how many a route must take. Only ES 3.00 with a uniform block suits glslang. */
function leastTaken(kind, route) {
  if (kind === 'comp') return KINDS.comp.routes[route].to === 'wgsl' ? 70 : 90;
  return kind === 'frag' && route.startsWith('glslang') ? 25 : 100;
}

describe.each(Object.entries({ wgsl: 150, frag: 100, comp: 100 }))('%s', (kind, count) => {
  const seeds = Array.from({ length: count }, (_, i) => i + 1);
  const taken = Object.fromEntries(Object.keys(KINDS[kind].routes).map((route) => [route, 0]));

  it.each(seeds)('program %i computes the same by every route', async (seed) => {
    const { fault, agreeing, refusals } = await judge.verdictOn(kind, render(KINDS[kind].generate(seed)));
    expect(fault).toBeNull();
    expect(refusals.filter(({ message }) => !LACKING.some((lack) => lack.test(message)))).toEqual([]);
    for (const route of agreeing) taken[route]++;
  });

  it('takes each route with most of the programs that suit it', () => {
    for (const [route, agreed] of Object.entries(taken))
      expect((100 * agreed) / count, route).toBeGreaterThanOrEqual(leastTaken(kind, route));
  });
});

it.each([
  ['wgsl', async (source) => (await dawnError(source)) === null],
  ['frag', (source) => check(source, { from: 'glsl', stage: 'fragment' }).length === 0],
])('shrinks a %s program to the part that matters', async (kind, isValid) => {
  const { generate } = KINDS[kind];
  const hasSwitch = async (source) => source.includes('switch') && (await isValid(source));
  let seed = 1;
  while (!(await hasSwitch(render(generate(seed))))) seed++;
  const reduced = await reduce(generate(seed), hasSwitch);
  expect(await hasSwitch(reduced)).toBe(true);
  expect(reduced.length).toBeLessThan(render(generate(seed)).length / 2);
});

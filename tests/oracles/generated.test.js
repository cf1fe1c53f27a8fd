import { afterAll, expect, it } from 'vitest';
import { dawnError } from '../support/dawn.js';
import { generateProgram } from '../support/programs/generate.js';
import { Judge } from '../support/programs/judge.js';
import { reduce } from '../support/programs/reduce.js';
import { render } from '../support/programs/tree.js';

const judge = new Judge();
afterAll(() => judge.close());

// `npm run differential -- --first SEED --count 1` shrinks a program that fails.
it.each(Array.from({ length: 150 }, (_, i) => i + 1))('program %i computes the same at every level', async (seed) => {
  expect(await judge.faultOf(render(generateProgram(seed)))).toBeNull();
});

it('shrinks a program to the part that matters', async () => {
  const hasSwitch = async (source) => source.includes('switch') && (await dawnError(source)) === null;
  let seed = 1;
  while (!(await hasSwitch(render(generateProgram(seed))))) seed++;
  const reduced = await reduce(generateProgram(seed), hasSwitch);
  expect(await hasSwitch(reduced)).toBe(true);
  expect(reduced.length).toBeLessThan(render(generateProgram(seed)).length / 2);
});

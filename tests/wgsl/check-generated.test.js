import { expect, test } from 'vitest';
import { compile, ShaderError } from '../../src/entries';
import { dawnError } from '../support/dawn.js';
import { mangle, mutate } from '../support/mutate.js';
import { PROBES } from '../support/probes.js';
import { Random } from '../support/random.js';
import { checkWgsl } from '../support/read.js';
import { VALID } from './check-cases.js';

const seeds = (count) => Array.from({ length: count }, (_, seed) => new Random(seed + 1));
const GENERATORS = { ...PROBES, mutant: (random) => mutate(random.pick(VALID), random) };

test.each(Object.entries(GENERATORS))('each %s gets the verdict that Dawn gives', async (_, generate) => {
  const disagreements = [];
  let accepted = 0;
  for (const source of seeds(600).map(generate)) {
    const isValid = !checkWgsl(source).some(({ severity }) => severity === 'error');
    if (isValid !== ((await dawnError(source)) === null)) disagreements.push(source);
    accepted += isValid;
  }
  expect(disagreements).toEqual([]);
  expect(accepted).toBeGreaterThan(25);
  expect(accepted).toBeLessThan(575);
});

test('mangled input compiles or gets a diagnostic', () => {
  const faults = [];
  for (const random of seeds(3000)) {
    const source = mangle(random.chance(0.9) ? random.pick(VALID) : PROBES.flow(random), random);
    try {
      compile(source, { verify: true });
    } catch (error) {
      if (!(error instanceof ShaderError)) faults.push(`${error.message}: ${source}`);
    }
  }
  expect(faults).toEqual([]);
});

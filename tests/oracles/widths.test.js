// Generated programs with numbers of every width: glslang's module on lavapipe, beside Sinter's by each route.
import '../support/lavapipe.js';
import { expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { CASES, shaderOfCase } from '../support/widths/cases.js';
import { differencesOf, faultsAmong, seedsOf } from '../support/widths/judge.js';

/** Those on which the reference is wrong: see docs/testing.md. */
const EXCUSED = [1400, 1664, 4712];

const batches = Array.from({ length: process.env.SINTER_ALL ? 250 : 8 }, (_, batch) => batch);

it.each(batches)('agrees with glslang on batch %i', (batch) => {
  const seeds = seedsOf(batch).filter((seed) => !EXCUSED.includes(seed));
  expect(faultsAmong(compile, seeds)).toEqual([]);
});

it.each(Object.keys(CASES))('agrees with glslang on %s', (title) => {
  expect([...differencesOf(compile, shaderOfCase(title), 0).values()]).toEqual([]);
});

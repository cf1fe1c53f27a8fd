// Generated programs with numbers of every width: glslang's module on lavapipe, beside Sinter's by each route.
import '../support/lavapipe.js';
import { expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { CASES, shaderOfCase } from '../support/widths/cases.js';
import { differencesOf, faultsAmong, seedsOf } from '../support/widths/judge.js';

const batches = Array.from({ length: process.env.SINTER_ALL ? 250 : 8 }, (_, batch) => batch);

it.each(batches)('agrees with glslang on batch %i', (batch) => {
  expect(faultsAmong(compile, seedsOf(batch))).toEqual([]);
});

it.each(Object.keys(CASES))('agrees with glslang on %s', (title) => {
  expect([...differencesOf(compile, shaderOfCase(title), 0).values()]).toEqual([]);
});

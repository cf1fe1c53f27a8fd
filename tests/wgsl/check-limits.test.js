import { expect, test } from 'vitest';
import { EXCESSIVE, FLAT, UTMOST } from '../support/extremes.js';
import { checkWgsl, readWgsl } from '../support/read.js';

test.each(Object.entries(FLAT))('a long run of %s is ordinary input', (_, shader) => {
  expect(readWgsl(shader(15_000)).warnings).toEqual([]);
});

test.each(Object.entries(UTMOST))('%s may reach the limit', (_, shader) => {
  expect(readWgsl(shader()).warnings).toEqual([]);
});

test.each(Object.entries(EXCESSIVE))('%s past the limit gets one diagnostic', (_, shader) => {
  expect(checkWgsl(shader()).map(({ code }) => code)).toEqual(['limit']);
});

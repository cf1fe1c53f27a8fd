import { expect, it } from 'vitest';
import { check } from '../../src/index';
import { dawnError } from '../support/dawn.js';
import { mutate } from '../support/mutate.js';
import { Random } from '../support/random.js';
import { corpusShaders } from '../support/shaders.js';

const errorIn = (source) => check(source).find(({ severity }) => severity === 'error');
const valid = ['real/wgsl', 'conformance/wgsl/valid', 'conformance/wgsl/valid-optional'].flatMap((folder) =>
  corpusShaders(folder),
);

it('refuses each invalid shader', () => {
  expect(corpusShaders('conformance/wgsl/invalid').filter(([, source]) => !errorIn(source))).toEqual([]);
});

it('accepts each valid shader that does without buffer_view', () => {
  const refused = valid.filter(([, source]) => errorIn(source) && !errorIn(source).message.includes('buffer_view'));
  expect(refused.map(([name]) => name)).toEqual([]);
});

it('agrees with Dawn on mutants', async () => {
  const originals = valid.filter(([, source]) => !errorIn(source));
  const disagreements = [];
  for (let seed = 1; seed <= 1000; seed++) {
    const random = new Random(seed);
    const source = mutate(random.pick(originals)[1], random);
    if (!errorIn(source) !== !(await dawnError(source))) disagreements.push(seed);
  }
  expect(disagreements).toEqual([]);
});

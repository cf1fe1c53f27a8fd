import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { added, errorIn, isOwn, OWN, wgslConformance, wgslShaders } from '../support/corpus.js';
import { dawnError } from '../support/dawn.js';
import { mutate } from '../support/mutate.js';
import { Random } from '../support/random.js';

const valid = [...wgslShaders(), ...wgslConformance()];

it("gives Dawn's verdict on each of the project's shaders, and on each invalid one of the corpus", async () => {
  for (const shader of [...OWN.wgsl, ...added('conformance/wgsl/invalid')])
    expect(!errorIn(shader), shader[0]).toBe(!(await dawnError(shader[1])));
  expect(added('conformance/wgsl/invalid').filter((shader) => !errorIn(shader))).toEqual([]);
});

it('accepts each valid shader that does without buffer_view', () => {
  const refused = valid.filter((shader) => errorIn(shader)?.message.includes('buffer_view') === false);
  expect(refused.map(([name]) => name)).toEqual([]);
});

/** Dawn's own limits, which docs/wgsl.md lists. */
const LIMITS = /workgroup grid size|array count \(\d+\) must be less than/;

/** Seeded by its text, so that a new shader changes no other's mutants. */
function mutantsOf([path, source]) {
  const random = new Random(createHash('sha256').update(source).digest().readInt32LE());
  return Array.from({ length: isOwn(path) ? 20 : 1 }, () => mutate(source, random));
}

it('agrees with Dawn on mutants', async () => {
  const disagreements = [];
  for (const source of valid.filter((shader) => !errorIn(shader)).flatMap(mutantsOf)) {
    const [ours, theirs] = [errorIn(['mutant.wgsl', source])?.message, await dawnError(source)];
    if (!ours !== !theirs && !LIMITS.test(theirs)) disagreements.push({ source, ours, theirs });
  }
  expect(disagreements).toEqual([]);
});

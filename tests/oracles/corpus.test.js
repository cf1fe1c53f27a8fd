import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { sampleOf, wgslConformance, wgslShaders } from '../support/corpus.js';
import { dawnError } from '../support/dawn.js';
import { expectIdempotentPasses } from '../support/idempotence.js';
import { SETTINGS } from '../support/shaders.js';

const real = wgslShaders();
const conformance = wgslConformance();

const usesBufferView = ([, source]) => /: buffer<\d+>/.test(source);
const supported = conformance.filter((shader) => !usesBufferView(shader));

describe('Dawn accepts the output at every level', () => {
  it.each([...sampleOf(real, 3), ...supported])('%s', async (_, source) => {
    for (const [setting, options] of SETTINGS) {
      const { code } = compile(source, { ...options, verify: true });
      expect(await dawnError(code), setting).toBeNull();
    }
  });
});

it.each([['a module', '@group(0) @binding(0) var<storage> bytes: buffer<16>;'], ...conformance.filter(usesBufferView)])(
  'names buffer_view as what it lacks for %s',
  (_, source) => expect(() => compile(source)).toThrow('buffer_view'),
);

it.each(['quick', 'speed', 'size'])('the skip set changes no byte at %s', (optimize) => {
  const differing = [...real, ...supported].filter(
    ([, source]) => compile(source, { optimize }).code !== compile(source, { optimize, skipSet: false }).code,
  );
  expect(differing.map(([name]) => name)).toEqual([]);
});

it.each(['speed', 'size'])('idempotent passes keep their word at %s', (optimize) => {
  expectIdempotentPasses(() => {
    for (const [, source] of [...real, ...supported]) compile(source, { optimize });
  });
});

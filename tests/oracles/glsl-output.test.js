import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { isOwn, SETTLED, statedShaders, webGlShaders } from '../support/corpus.js';
import { runCompute } from '../support/dawn.js';
import { openWebGl } from '../support/gles.js';
import { precisionsBeforeAndAfter, vectorScalarPatterns } from '../support/glsl-output.js';
import { pairsOf } from '../support/pixels/scene.js';
import { asFragmentAndCompute } from '../support/programs/fragment.js';
import { generateProgram, RUNS } from '../support/programs/generate.js';
import { render } from '../support/programs/tree.js';
import { SETTINGS } from '../support/shaders.js';

const workarounds = ['vectorize-vector-scalar'];
const shaders = webGlShaders();
const real = shaders.map(([name, source]) => [name, source, name.endsWith('.vert') ? 'vertex' : 'fragment']);

const toGlsl = (source, stage, options) => compile(source, { from: 'glsl', stage, verify: true, ...options }).code;

let webGl;
beforeAll(async () => {
  webGl = await openWebGl();
});
afterAll(() => webGl?.close());

describe.each(statedShaders(/\.frag$/))('%s', (_, source) => {
  const expected = /^\/\/ Right result \(vec4\): (.*)$/m.exec(source)[1].split(',').map(Number);

  it.each([...SETTINGS, ['speed with the workaround', { workarounds }]])(
    'gives its result at %s',
    async (_, options) => {
      expect(await webGl.colourOf(toGlsl(source, 'fragment', options))).toEqual(expected);
    },
  );
});

it.each(pairsOf(shaders))('%s links with its partner, compiled apart', async (_, { vertex, fragment }) => {
  for (const [first, second] of [
    [{ minify: true }, { minify: true }],
    [{}, {}],
  ]) {
    await expect(
      webGl.link(toGlsl(vertex, 'vertex', first), toGlsl(fragment, 'fragment', second)),
    ).resolves.toBeUndefined();
  }
});

it('leaves none of the vector-scalar patterns in the corpus, which has them', () => {
  const patternsWith = (options) =>
    real.flatMap(([, source, stage]) => vectorScalarPatterns(toGlsl(source, stage, options), stage));
  expect(patternsWith({}).length).toBeGreaterThan(real.filter(([name]) => !isOwn(name)).length / 3);
  for (const options of [{}, { minify: true }, { optimize: 'none' }]) {
    expect(patternsWith({ ...options, workarounds })).toEqual([]);
  }
});

/** ES 1.00 cannot copy an array whole or count as these do, so the output has more loops, with counters of their own. */
const GAINS_COUNTERS = /\/es100-(arrays|loops)\.frag$/;

it.each(real)('%s keeps the precision of its arithmetic', (name, source, stage) => {
  for (const level of ['speed', 'size']) {
    const [before, after] = precisionsBeforeAndAfter(source, stage, level, level === 'size');
    const counters = GAINS_COUNTERS.test(name) && { 'add int mediump': 0, 'compare int mediump': 0 };
    expect({ ...after, ...counters }, level).toEqual({ ...before, ...counters });
  }
});

it.each(Array.from({ length: 40 }, (_, i) => i + 1))(
  'program %i computes in WebGL what it does in WebGPU',
  async (seed) => {
    const { fragment, compute } = asFragmentAndCompute(render(generateProgram(seed)));
    const [, input] = RUNS[seed % RUNS.length];
    const expected = [...new Float32Array(await runCompute(compute, [new Float32Array(4), input]))];
    const translated = [{ optimize: 'none' }, {}, { minify: true }].map(
      (options) => compile(fragment, { to: 'glsl', verify: true, ...SETTLED, ...options }).code,
    );
    for (const code of [...translated, toGlsl(translated[0], 'fragment', { minify: true, workarounds })]) {
      expect(await webGl.colourOf(code, [...input]), code).toEqual(expected);
    }
  },
);

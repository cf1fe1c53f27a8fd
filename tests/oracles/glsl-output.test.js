import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { compile } from '../../src/index';
import { runCompute } from '../support/dawn.js';
import { openWebGl } from '../support/gles.js';
import { precisionsBeforeAndAfter, vectorScalarPatterns } from '../support/glsl-output.js';
import { asFragmentAndCompute } from '../support/programs/fragment.js';
import { generateProgram, RUNS } from '../support/programs/generate.js';
import { render } from '../support/programs/tree.js';
import { corpusShaders, SETTINGS, shadersIn } from '../support/shaders.js';

const workarounds = ['vectorize-vector-scalar'];
const fragments = corpusShaders('real/glsl', /\.frag$/);
const vertices = corpusShaders('real/glsl', /\.vert$/);
const real = [
  ...vertices.map(([name, source]) => [name, source, 'vertex']),
  ...fragments.map(([name, source]) => [name, source, 'fragment']),
];

const toGlsl = (source, stage, options) => compile(source, { from: 'glsl', stage, verify: true, ...options }).code;

let webGl;
beforeAll(async () => {
  webGl = await openWebGl();
});
afterAll(() => webGl?.close());

describe.each([...corpusShaders('../traps', /\.frag$/), ...shadersIn('tests/oracles/shaders', /\.frag$/)])(
  '%s',
  (_, source) => {
    const expected = /^\/\/ Right result \(vec4\): (.*)$/m.exec(source)[1].split(',').map(Number);

    it.each([...SETTINGS, ['speed with the workaround', { workarounds }]])(
      'gives its result at %s',
      async (_, options) => {
        expect(await webGl.colourOf(toGlsl(source, 'fragment', options))).toEqual(expected);
      },
    );
  },
);

it.each(vertices.map(([name, source], i) => [name, source, fragments[i][1]]))(
  '%s links with its partner, compiled apart',
  async (_, vertex, fragment) => {
    for (const [first, second] of [
      [{ minify: true }, { minify: true }],
      [{}, {}],
    ]) {
      await expect(
        webGl.link(toGlsl(vertex, 'vertex', first), toGlsl(fragment, 'fragment', second)),
      ).resolves.toBeUndefined();
    }
  },
);

it('leaves none of the vector-scalar patterns in the corpus, which has them', () => {
  const patternsWith = (options) =>
    real.flatMap(([, source, stage]) => vectorScalarPatterns(toGlsl(source, stage, options), stage));
  expect(patternsWith({}).length).toBeGreaterThan(100);
  for (const options of [{}, { minify: true }, { optimize: 'none' }]) {
    expect(patternsWith({ ...options, workarounds })).toEqual([]);
  }
});

it.each(real)('%s keeps the precision of its arithmetic', (_, source, stage) => {
  for (const level of ['speed', 'size']) {
    const [before, after] = precisionsBeforeAndAfter(source, stage, level, level === 'size');
    expect(after, level).toEqual(before);
  }
});

it.each(Array.from({ length: 40 }, (_, i) => i + 1))(
  'program %i computes in WebGL what it does in WebGPU',
  async (seed) => {
    const { fragment, compute } = asFragmentAndCompute(render(generateProgram(seed)));
    const [, input] = RUNS[seed % RUNS.length];
    const expected = [...new Float32Array(await runCompute(compute, [new Float32Array(4), input]))];
    const translated = [{ optimize: 'none' }, {}, { minify: true }].map(
      (options) => compile(fragment, { to: 'glsl', verify: true, ...options }).code,
    );
    for (const code of [...translated, toGlsl(translated[0], 'fragment', { minify: true, workarounds })]) {
      expect(await webGl.colourOf(code, [...input]), code).toEqual(expected);
    }
  },
);

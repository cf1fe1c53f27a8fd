// GLSL to WGSL and back, judged by Dawn and by Chromium's two APIs drawing the same pixels.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { compile, link, reflect } from '../../src/entries';
import { openPage } from '../support/browser.js';
import { attempt, isFault, isOwn, SETTLED, sampleOf, webGlShaders, wgslShaders } from '../support/corpus.js';
import { pipelineError } from '../support/pipelines.js';
import { pairsOf, sceneFromGlsl, sceneFromWgsl, wgslFeeder } from '../support/pixels/scene.js';

const pairs = pairsOf(webGlShaders());
const wgsl = wgslShaders();
const own = (name) => readFileSync(new URL(`translated/${name}`, import.meta.url), 'utf8');

/** `[origin, shaders]` for the project, and for each folder of the corpus. */
function byOrigin(shaders) {
  const originOf = ([path]) => (isOwn(path) ? 'the project' : dirname(path));
  return [...new Set(shaders.map(originOf))].map((origin) => [origin, shaders.filter((it) => originOf(it) === origin)]);
}

/** Chromium never finishes some of the faults as they are written, and run-time errors have no right colour. */
const hasPicture = ([path]) => !isFault(path) && !path.endsWith('/run-time-errors.frag');

/** Of 64 pixels. FXAA compares two distances that are equal but for rounding, so a pixel can fall either way. */
const TIES = 2;

let page;
let drawers;

beforeAll(async () => {
  const scripts = ['webgl', 'webgpu'].map((api) => [`/${api}.js`, readFileSync(`tests/support/pixels/${api}.js`)]);
  const opened = await openPage(Object.fromEntries(scripts));
  page = opened.page;
  // A string, since Vitest rewrites `import()` in a function.
  drawers = await page.evaluateHandle("Promise.all([import('/webgl.js'), import('/webgpu.js')])");
  return opened.close;
});

/** Returns whether the picture says anything: more than a few finite values. */
async function expectSamePixels(scene, ties = 0, name = '') {
  const [gl, gpu] = await drawers.evaluate(
    async ([{ drawWithWebGl }, { drawWithWebGpu }], scene) => [drawWithWebGl(scene), await drawWithWebGpu(scene)],
    scene,
  );
  const differing = gl.flatMap((value, i) =>
    Math.abs(value - gpu[i]) > 2e-3 * Math.max(1, Math.abs(value)) ? `${i}: ${value}, ${gpu[i]}` : [],
  );
  expect(
    new Set(differing.map((text) => Number.parseInt(text, 10) >> 2)).size,
    `${name} ${differing.join('; ')}`,
  ).toBeLessThanOrEqual(ties);
  return new Set(gl.filter(Number.isFinite)).size > 8;
}

describe('GLSL to WGSL', () => {
  it('links all but a few pairs to WGSL that makes a pipeline and draws, and says what stops those', async () => {
    const refusals = [];
    for (const [name, pair] of pairs) {
      const linked = attempt(() => link(pair, { to: 'wgsl', verify: true, ...SETTLED }));
      const obstacle = linked.refusal ?? linked.fragment.warnings.find(({ message }) => message.includes('by default'));
      if (obstacle) refusals.push(`${name}: ${obstacle.message}`);
      else expect.soft(await pipelineError(linked), name).toBeNull();
    }
    expect(refusals.length, `${refusals}`).toBeLessThanOrEqual(Math.ceil(0.03 * pairs.length));
    for (const message of refusals) expect(message).toMatch(/gl_\w+|32 samplers/);
  });

  it.each([{}, { optimize: 'none' }, { uniformLayout: 'wgsl', minify: true }])(
    'keeps every layout with %j',
    async (options) => {
      expect(await expectSamePixels(sceneFromGlsl(own('layouts.frag'), options))).toBe(true);
    },
  );

  it.each(byOrigin(pairs.filter(hasPicture)))('draws what WebGL draws, for %s', async (_, chosen) => {
    let telling = 0;
    for (const [name, { fragment }] of sampleOf(chosen, 3))
      telling += await expectSamePixels(sceneFromGlsl(fragment), TIES, name);
    expect(telling).toBeGreaterThan(0);
  });
});

describe('WGSL to GLSL', () => {
  const toGlsl = (source, entryPoint) => compile(source, { to: 'glsl', entryPoint, verify: true, ...SETTLED }).code;

  /** An entry point in GLSL, with a partner of the other stage. */
  function programOf(source, { name, stage, inputs }) {
    const partner = stage === 'vertex' ? '#version 300 es\nvoid main() {}' : toGlsl(wgslFeeder(inputs));
    return { vertex: partner, fragment: partner, [stage]: toGlsl(source, name) };
  }

  it('translates nine in ten vertex and fragment shaders to GLSL that WebGL links', async () => {
    const results = wgsl.flatMap(([name, source]) => {
      const { vertex, fragment } = reflect(source).entry;
      return [...vertex, ...fragment].map((entry) => ({ name, ...attempt(() => programOf(source, entry)) }));
    });
    const translated = results.filter(({ refusal }) => !refusal);
    expect(translated.length / results.length).toBeGreaterThanOrEqual(0.9);
    expect(await drawers.evaluate(([{ linkErrors }], programs) => linkErrors(programs), translated)).toEqual([]);
  });

  it.each([{}, { optimize: 'none' }, { minify: true }])(
    'keeps every layout and integer rule with %j',
    async (options) => {
      expect(await expectSamePixels(sceneFromWgsl(own('layouts.wgsl'), options))).toBe(true);
    },
  );

  const drawable = wgsl.filter(hasPicture).filter(([, source]) => {
    const [entry, another] = reflect(source).entry.fragment;
    const isPlainColour = entry?.outputs.length === 1 && entry.outputs[0].type.name === 'vec4f';
    // WGSL leaves open what a load out of bounds gives, and the two APIs differ on it.
    return isPlainColour && !another && !/texture_external|textureGather|textureLoad|texture_storage/.test(source);
  });

  it.each(byOrigin(drawable))('draws what WebGPU draws, for %s', async (_, chosen) => {
    let telling = 0;
    for (const [name, source] of sampleOf(chosen, 4))
      telling += await expectSamePixels(sceneFromWgsl(source), TIES, name);
    expect(telling).toBeGreaterThan(0);
  });
});

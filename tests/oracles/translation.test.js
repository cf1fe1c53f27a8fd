// GLSL to WGSL and back, judged by Dawn and by Chromium's two APIs drawing the same pixels.
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { compile, link, reflect, ShaderError } from '../../src';
import { openPage } from '../support/browser.js';
import { errorOf, nullDevice } from '../support/dawn.js';
import { createLinkedPipeline } from '../support/pipelines.js';
import { sceneFromGlsl, sceneFromWgsl } from '../support/pixels/scene.js';
import { corpusShaders, sampleOf } from '../support/shaders.js';

const glsl = new Map(corpusShaders('real/glsl', /\.(vert|frag)$/));
const pairs = [...glsl.keys()].filter((name) => name.endsWith('.vert')).map((name) => name.slice(0, -'.vert'.length));
const wgsl = corpusShaders('real/wgsl');
const own = (name) => readFileSync(new URL(`translated/${name}`, import.meta.url), 'utf8');

/** The result, or the diagnostic of a shader that the target cannot express. */
function attempt(translate) {
  try {
    return translate();
  } catch (error) {
    if (error instanceof ShaderError && error.diagnostics[0].code === 'inexpressible')
      return { refusal: error.diagnostics[0] };
    throw error;
  }
}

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
async function expectSamePixels(scene, ties = 0) {
  const [gl, gpu] = await drawers.evaluate(
    async ([{ drawWithWebGl }, { drawWithWebGpu }], scene) => [drawWithWebGl(scene), await drawWithWebGpu(scene)],
    scene,
  );
  const differing = gl.flatMap((value, i) =>
    Math.abs(value - gpu[i]) > 2e-3 * Math.max(1, Math.abs(value)) ? `${i}: ${value}, ${gpu[i]}` : [],
  );
  expect(
    new Set(differing.map((text) => Number.parseInt(text, 10) >> 2)).size,
    differing.join('; '),
  ).toBeLessThanOrEqual(ties);
  return new Set(gl.filter(Number.isFinite)).size > 8;
}

describe('GLSL to WGSL', () => {
  it('links all but a few pairs to WGSL that makes a render pipeline, and says what stops those', async () => {
    const device = await nullDevice();
    const refusals = [];
    for (const name of pairs) {
      const linked = attempt(() =>
        link({ vertex: glsl.get(`${name}.vert`), fragment: glsl.get(`${name}.frag`) }, { to: 'wgsl', verify: true }),
      );
      const obstacle = linked.refusal ?? linked.fragment.warnings.find(({ message }) => message.includes('by default'));
      if (obstacle) refusals.push(obstacle.message);
      else expect(await errorOf(device, () => createLinkedPipeline(device, linked)), name).toBeNull();
    }
    expect(pairs.length - refusals.length).toBeGreaterThanOrEqual(140);
    for (const message of refusals) expect(message).toMatch(/gl_\w+|32 samplers/);
  });

  it.each([{}, { optimize: 'none' }, { uniformLayout: 'wgsl', minify: true }])(
    'keeps every layout with %j',
    async (options) => {
      expect(await expectSamePixels(sceneFromGlsl(own('layouts.frag'), options))).toBe(true);
    },
  );

  it.each([...new Set(pairs.map((name) => name.split('/')[0]))])('draws what WebGL draws, for %s', async (engine) => {
    let telling = 0;
    for (const name of sampleOf(
      pairs.filter((pair) => pair.startsWith(engine)),
      3,
    )) {
      const scene = sceneFromGlsl(glsl.get(`${name}.frag`));
      telling += await expectSamePixels(scene, TIES);
    }
    expect(telling).toBeGreaterThan(0);
  });
});

describe('WGSL to GLSL', () => {
  it('translates nine in ten vertex and fragment shaders to GLSL that WebGL compiles', async () => {
    const results = wgsl.flatMap(([name, source]) => {
      const { vertex, fragment } = reflect(source).entry;
      return [...vertex, ...fragment].map(({ name: entryPoint, stage }) => ({
        name,
        stage,
        ...attempt(() => compile(source, { to: 'glsl', entryPoint, verify: true })),
      }));
    });
    const translated = results
      .filter(({ refusal }) => !refusal)
      .map(({ name, stage, code }) => ({ name, stage, code }));
    expect(translated.length / results.length).toBeGreaterThanOrEqual(0.9);
    expect(await drawers.evaluate(([{ compileErrors }], shaders) => compileErrors(shaders), translated)).toEqual([]);
  });

  it.each([{}, { optimize: 'none' }, { minify: true }])(
    'keeps every layout and integer rule with %j',
    async (options) => {
      expect(await expectSamePixels(sceneFromWgsl(own('layouts.wgsl'), options))).toBe(true);
    },
  );

  it.each(['babylon', 'pixi', 'playcanvas', 'three'])('draws what WebGPU draws, for %s', async (engine) => {
    const drawable = wgsl.filter(([name, source]) => {
      const [entry, another] = name.startsWith(engine) ? reflect(source).entry.fragment : [];
      const isPlainColour = entry?.outputs.length === 1 && entry.outputs[0].type.name === 'vec4f';
      // WGSL leaves open what a load out of bounds gives, and the two APIs differ on it.
      return isPlainColour && !another && !/texture_external|textureGather|textureLoad|texture_storage/.test(source);
    });
    let telling = 0;
    for (const [, source] of sampleOf(drawable, 4)) {
      telling += await expectSamePixels(sceneFromWgsl(source), TIES);
    }
    expect(telling).toBeGreaterThan(0);
  });
});

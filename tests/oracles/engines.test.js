// Babylon.js and PlayCanvas draw their GLSL on WebGPU, through Sinter, as they draw it on WebGL 2.
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { compilersFor } from '../../src/engines/compilers';
import { launchBrowser, ONE_DRIVER } from '../support/browser.js';
import { agreement, ENGINES, SCENES, serveEngine } from '../support/engines.js';

/** The scenes that have more than one material or effect. */
const MATERIALS = { lit: 2, textured: 2, postProcess: 2 };

const { glslang } = compilersFor();

let browser;

beforeAll(async () => {
  browser = await launchBrowser(ONE_DRIVER);
  return () => browser.close();
});

const coloursIn = (pixels) => new Set(new Uint32Array(Uint8Array.from(pixels).buffer)).size;

describe.each(Object.entries(ENGINES))('%s', (_, engine) => {
  let site;
  let webgl;
  let sinter;

  beforeAll(async () => {
    site = await serveEngine(browser, engine);
    [webgl, sinter] = await Promise.all([site.open('webgl'), site.open('sinter', { verify: true })]);
    return async () => {
      await Promise.all([webgl.close(), sinter.close()]);
      site.close();
    };
  });

  it.each([...SCENES, 'awkward'])('draws the scene %s as WebGL 2 does', async (name) => {
    const [expected, drawn] = await Promise.all([webgl.draw(name), sinter.draw(name)]);
    expect([...expected.errors, ...drawn.errors]).toEqual([]);
    expect(coloursIn(drawn.pixels)).toBeGreaterThan(200);
    expect(agreement(drawn.pixels, expected.pixels, 4)).toBeGreaterThanOrEqual(0.999);

    // The GLSL of each material went through Sinter, and the device was given the result.
    expect(drawn.shaders.length).toBeGreaterThanOrEqual(2 * (MATERIALS[name] ?? 1));
    for (const { glsl, stage } of drawn.shaders)
      expect(drawn.modules).toContainEqual(expect.stringContaining(glslang.compileGLSL(glsl, stage)));
  });

  it.runIf(process.env.SINTER_ALL)('draws its other features as it does with its own compilers', async () => {
    const [own, other] = await Promise.all([site.open('own'), site.open('sinter', { verify: true })]);
    onTestFinished(() => Promise.all([own.close(), other.close()]));
    for (const name of own.features) {
      const [expected, drawn] = await Promise.all([own.draw(name), other.draw(name)]);
      expect.soft(drawn.errors, name).toEqual([]);
      expect.soft(drawn.shaders.length, name).toBeGreaterThan(0);
      expect.soft(coloursIn(drawn.pixels), name).toBeGreaterThan(200);
      expect.soft(agreement(drawn.pixels, expected.pixels, 4), name).toBeGreaterThanOrEqual(0.999);
    }
  });

  it('logs the line of a mistake', async () => {
    const { errors } = await sinter.draw('broken');
    expect(errors.join('\n')).toMatch(
      /fragment shader:\d+:\d+: error: 'tpyo' is not declared.*\n.*vec4\(tpyo\).*\n.*\^{4}/,
    );
  });

  it('fetches Sinter, and neither glslang nor twgsl', () => {
    expect(sinter.requests.filter((url) => !/^(data|blob):/.test(url))).toEqual([
      '/',
      '/app.js',
      '/compilers/sinter.js',
    ]);
  });
});

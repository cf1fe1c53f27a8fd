// Whole apps draw the same with Sinter as without it, and follow an edit.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import sinter from 'sinter/plugin';
import glsl from 'vite-plugin-glsl';
import { describe, expect, it } from 'vitest';
import { install } from '../project/open.js';
import { develop, open, pictureOf, produce } from '../support/pages.js';
import { projectWith } from '../support/projects.js';

const SIDE = 256;

async function drawn(page) {
  const caption = await page.getByText('Drawn by').textContent();
  const picture = await pictureOf(page.locator('canvas'));
  const pixels = Array.from({ length: SIDE * SIDE }, (_, i) => picture(i % SIDE, Math.floor(i / SIDE)).join());
  return { pixels, characters: Number(/\d+/.exec(caption)) };
}

const differences = (a, b) => a.pixels.filter((pixel, i) => pixel !== b.pixels[i]).length;

const webgpuWith = (plugin, writers) => ({
  configFile: false,
  plugins: [plugin],
  resolve: { alias: { '#writers': resolve('tests/apps/webgpu', writers) } },
});

const APPS = {
  'three.js': ['examples/three-app', () => ({}), (options) => ({ configFile: false, plugins: [glsl(options)] })],
  WebGPU: [
    'tests/apps/webgpu',
    () => webgpuWith(sinter.vite({ types: false, compile: { mangle: true } }), 'with-sinter.js'),
    (options) => webgpuWith(glsl(options), 'without-sinter.js'),
  ],
};

describe.each(Object.entries(APPS))('the %s app', (_, [root, withSinter, without]) => {
  async function bothWays(server) {
    const page = await open(server);
    const plain = await drawn(page);
    await page.goto(`${page.url()}?striped`);
    return [plain, await drawn(page)];
  }

  it('draws the same in development, in production and without Sinter, and is the smallest', async () => {
    const expected = await bothWays(await produce(root, without({ minify: false })));
    expect(differences(...expected)).toBeGreaterThan(SIDE * 10);
    const built = await bothWays(await produce(root, withSinter()));
    for (const pictures of [built, await bothWays(await develop(root, withSinter()))])
      expect(pictures.map((picture, i) => differences(picture, expected[i]))).toEqual([0, 0]);
    const rival = await drawn(await open(await produce(root, without({ minify: true }))));
    expect(built[0].characters).toBeLessThan(0.8 * rival.characters);
  });
});

it('an edit to a shader, to its include or to the config reaches the page', async () => {
  const root = install(projectWith({ 'package.json': '{ "type": "module" }' }), 'three', 'sinter');
  cpSync('examples/three-app', root, { recursive: true });
  const page = await open(await develop(root));
  let last = await drawn(page);
  const edit = (name, from, to) =>
    writeFileSync(join(root, name), readFileSync(join(root, name), 'utf8').replace(from, to));
  const redrawn = async (change) => {
    await Promise.all([page.waitForEvent('load'), change()]);
    const picture = await drawn(page);
    expect(differences(picture, last)).toBeGreaterThan(100);
    last = picture;
  };
  await redrawn(() => edit('shaders/ground/fragment.glsl', '0.20, 0.50', '0.90, 0.10'));
  await redrawn(() => edit('shaders/lib/waves.glsl', 'waves.x * waves.y', 'waves.x'));
  await redrawn(() => edit('sinter.config.json', '{', '{ "defines": { "HILLY": 1 },'));

  edit('shaders/lib/waves.glsl', 'waves.x', 'wavse.x');
  await page.locator('vite-error-overlay').getByText('waves.glsl:5:10').first().waitFor();
  await redrawn(() => edit('shaders/lib/waves.glsl', 'wavse.x', 'waves.y'));
});

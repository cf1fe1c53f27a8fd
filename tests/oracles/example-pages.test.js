import { preview } from 'vite';
import { expect, it } from 'vitest';
import { develop, LOOPBACK, open, pictureOf, produce } from '../support/pages.js';

const distance = (a, b) => Math.max(...a.map((channel, i) => Math.abs(channel - b[i])));

/** Serves the checkout's files as they are, as any web server would. */
const serveStatically = () =>
  preview({ configFile: false, appType: 'mpa', logLevel: 'error', build: { outDir: '.' }, preview: LOOPBACK });

it.each([
  ['as static files', serveStatically, 'examples/webgl-to-webgpu/'],
  ['through Vite', () => develop('examples'), 'webgl-to-webgpu/'],
])('the translated shader draws what WebGL draws, %s', async (_, serve, path) => {
  const page = await open(await serve(), path);
  await page.getByText(/@fragment|Error/).waitFor();
  expect(await page.locator('pre').textContent()).toContain('@fragment');
  expect(await page.getByText('no WebGPU').isVisible()).toBe(false);
  const webgl = await pictureOf(page.locator('#webgl'));
  const webgpu = await pictureOf(page.locator('#webgpu'));

  // The sky is above, and the ball in the middle is red.
  expect(distance(webgpu(10, 10), [153, 191, 230])).toBeLessThan(2);
  const [red, , blue] = webgpu(160, 120);
  expect(red).toBeGreaterThan(2 * blue);

  const places = Array.from({ length: 320 * 240 }, (_, i) => [i % 320, Math.floor(i / 320)]);
  const differing = places.filter((place) => distance(webgl(...place), webgpu(...place)) > 2);
  // Rounding can put a pixel on the other side of an edge.
  expect(differing.length).toBeLessThan(places.length / 500);
});

it.each([
  ['uniform', (y) => y],
  ['texture', (y) => 239 - y],
  ['none', (y) => 239 - y],
])('the page orders its rows as flipY: %s says', async (flipY, rowOf) => {
  const page = await open(await serveStatically(), `examples/webgl-to-webgpu/?flipY=${flipY}`);
  await page.getByText(/@fragment|Error/).waitFor();
  const webgl = await pictureOf(page.locator('#webgl'));
  const webgpu = await pictureOf(page.locator('#webgpu'));
  expect(distance(webgl(10, 10), webgl(10, 229))).toBeGreaterThan(20);
  for (const y of [10, 100, 229]) expect(distance(webgpu(10, rowOf(y)), webgl(10, y))).toBeLessThan(3);
});

it.each([
  ['the API', () => delete Navigator.prototype.gpu],
  ['an adapter', () => Object.assign(GPU.prototype, { requestAdapter: async () => null })],
])('without %s, the page says so where the picture would be, and draws the WebGL side', async (_, takeAway) => {
  const page = await open(await serveStatically(), 'examples/webgl-to-webgpu/');
  await page.getByText('@fragment').waitFor();
  const place = await page.locator('#webgpu').boundingBox();
  await page.addInitScript(takeAway);
  await page.reload();
  await page.getByText('@fragment').waitFor();

  const notice = page.getByRole('alert');
  expect(await notice.textContent()).toContain('This browser has no WebGPU');
  expect(await notice.boundingBox()).toEqual(place);
  const webgl = await pictureOf(page.locator('#webgl'));
  expect(distance(webgl(10, 10), [153, 191, 230])).toBeLessThan(2);
});

it('the page shows the refusal where flipY is not set', async () => {
  const page = await open(await serveStatically(), 'examples/webgl-to-webgpu/');
  await page.getByRole('link', { name: 'not set' }).click();
  await page.getByText(/direction of Y.*flipY: 'none'/s).waitFor();
});

it.each([
  ['in development', develop],
  ['as built', produce],
])('the Vite app draws its disc %s', async (_, serve) => {
  const page = await open(await serve('examples/vite-app'));
  await page.getByText('Drawn by').waitFor();
  const picture = await pictureOf(page.locator('canvas'));
  expect([picture(128, 128), picture(4, 4)]).toEqual([
    [255, 102, 0],
    [0, 0, 0],
  ]);
});

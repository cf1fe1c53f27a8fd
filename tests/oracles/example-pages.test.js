import { build, createServer, preview } from 'vite';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { projectWith } from '../support/projects.js';

const LOOPBACK = { host: '127.0.0.1', port: 0 };

let browser;

beforeAll(async () => {
  // A WebGPU canvas reaches the screen only if the compositor is on the same driver.
  browser = await launchBrowser(['--enable-features=Vulkan', '--use-vulkan=swiftshader', '--use-angle=swiftshader']);
  return () => browser.close();
});

async function open(server, path = '') {
  onTestFinished(() => server.close());
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  onTestFinished(() => page.close());
  await page.goto(server.resolvedUrls.local[0] + path);
  return page;
}

const develop = async (root) =>
  (await createServer({ root, cacheDir: projectWith({}), logLevel: 'error', server: LOOPBACK })).listen();

/** What the user sees of a canvas, as a function from a place to red, green and blue. */
async function pictureOf(canvas) {
  const png = (await canvas.screenshot()).toString('base64');
  const { width, data } = await canvas.evaluate(async (_, png) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return { width: image.width, data: context.getImageData(0, 0, image.width, image.height).data };
  }, png);
  return (x, y) => [...data.slice(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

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

it('the page shows the refusal where flipY is not set', async () => {
  const page = await open(await serveStatically(), 'examples/webgl-to-webgpu/');
  await page.getByRole('link', { name: 'not set' }).click();
  await page.getByText(/direction of Y.*flipY: 'none'/s).waitFor();
});

async function produce(root) {
  const config = { root, logLevel: 'error', build: { outDir: projectWith({}), emptyOutDir: true }, preview: LOOPBACK };
  await build(config);
  return preview(config);
}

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

// Serves apps with Vite, and opens them in one Chromium for the importing file.
import { build, createServer, preview } from 'vite';
import { beforeAll, onTestFinished, vi } from 'vitest';
import { launchBrowser, ONE_DRIVER } from './browser.js';
import { projectWith } from './projects.js';

export const LOOPBACK = { host: '127.0.0.1', port: 0 };

let browser;

beforeAll(async () => {
  browser = await launchBrowser(ONE_DRIVER);
  return () => browser.close();
});

export async function open(server, path = '') {
  onTestFinished(() => server.close());
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  onTestFinished(() => page.close());
  await page.goto(server.resolvedUrls.local[0] + path);
  return page;
}

export const develop = async (root, more) =>
  (await createServer({ root, cacheDir: projectWith({}), logLevel: 'error', server: LOOPBACK, ...more })).listen();

/** What the user sees of a canvas, as a function from a place to red, green and blue. */
export async function pictureOf(canvas) {
  const png = (await canvas.screenshot()).toString('base64');
  const { width, data } = await canvas.evaluate(async (_, png) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return { width: image.width, data: context.getImageData(0, 0, image.width, image.height).data };
  }, png);
  return (x, y) => [...data.slice(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

export async function produce(root, more) {
  const config = {
    root,
    logLevel: 'error',
    build: { outDir: projectWith({}), emptyOutDir: true },
    preview: LOOPBACK,
    ...more,
  };
  // Vite goes by this, and Vitest has set it to `test`.
  vi.stubEnv('NODE_ENV', 'production');
  await build(config).finally(vi.unstubAllEnvs);
  return preview(config);
}

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import * as sinter from '../../src/index';
import { digest } from '../package/digest.js';
import { SETTINGS, shadersIn } from '../support/shaders.js';

const FILES = {
  '/': '<!doctype html>',
  '/sinter.js': readFileSync('dist/index.js'),
  '/digest.js': readFileSync('tests/package/digest.js'),
  '/run.js': `
    import * as sinter from './sinter.js';
    import { digest } from './digest.js';
    export const run = (input) => digest(sinter, ...input);`,
  '/worker.js': `
    import { run } from './run.js';
    onmessage = ({ data }) => postMessage(run(data));`,
};

const input = [shadersIn('examples').map(([, source]) => source), SETTINGS];
const expected = digest(sinter, ...input);

const server = createServer(({ url }, response) => {
  const type = url === '/' ? 'text/html' : 'text/javascript';
  response.writeHead(url in FILES ? 200 : 404, { 'content-type': `${type}; charset=utf-8` }).end(FILES[url]);
});
let browser;
let page;

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  browser = await chromium.launch({
    executablePath: process.env.SINTER_CHROMIUM ?? '/usr/bin/chromium',
    args: ['--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update'],
  });
  page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
});

afterAll(async () => {
  await browser?.close();
  server.close();
});

it('gives the same bytes in a page', async () => {
  // A string, since Vitest rewrites `import()` in a function.
  const module = await page.evaluateHandle("import('/run.js')");
  expect(await module.evaluate(({ run }, input) => run(input), input)).toBe(expected);
});

it('gives the same bytes in a Worker', async () => {
  const inWorker = (input) =>
    new Promise((resolve, reject) => {
      const worker = new Worker('/worker.js', { type: 'module' });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.postMessage(input);
    });
  expect(await page.evaluate(inWorker, input)).toBe(expected);
});

import { readFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import * as sinter from '../../src/entries';
import { digest } from '../package/digest.js';
import { openPage } from '../support/browser.js';
import { SETTINGS, shadersIn } from '../support/shaders.js';

const FILES = {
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

let page;

beforeAll(async () => {
  const opened = await openPage(FILES);
  page = opened.page;
  return opened.close;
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

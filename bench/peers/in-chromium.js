// Times the first pass of one side of a job in a new page. A page has no clock for CPU time, so this is wall time.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { launchBrowser } from '../../tests/support/browser.js';

const ROOT = new URL('../../', import.meta.url);
const TYPES = { '': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.wasm': 'application/wasm' };

async function firstPass({ job, side, shaders }) {
  const { JOBS } = await import('/bench/peers/jobs.js');
  const start = performance.now();
  const call = await JOBS[job].sides[side].load();
  for (const { source, stage } of shaders) call(source, stage);
  return performance.now() - start;
}

export async function openChromium() {
  const server = createServer(async ({ url }, response) => {
    const body = await readFile(new URL(`.${new URL(url, 'http://host').pathname}`, ROOT)).catch(() => '');
    response.writeHead(200, { 'content-type': TYPES[extname(url)] ?? 'text/plain' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await launchBrowser();
  return {
    /** Each page has a context of its own, so it finds no compiled code in a cache. */
    async probe(request) {
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      const batch = await page.evaluate(firstPass, request);
      await page.close();
      return { batch };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

// Babylon.js and PlayCanvas in Chromium, with Sinter and with glslang and twgsl. A page has no clock for CPU time, so this
// is wall time.
import { brotliCompressSync } from 'node:zlib';
import { launchBrowser, ONE_DRIVER } from '../tests/support/browser.js';
import { agreement, ENGINES, SCENES, serveEngine } from '../tests/support/engines.js';
import { median, percent, printTable } from './measure.js';

const RUNS = 5;

/** One visit to a new page, which draws each scene once. */
async function visit(site, route) {
  const page = await site.open(route);
  const scenes = [];
  for (const name of SCENES) scenes.push(await page.draw(name));
  await page.close();
  const [error] = scenes.flatMap(({ errors }) => errors);
  if (error) throw new Error(error);
  return { scenes, fetched: page.requests.filter((path) => path.startsWith('/compilers/')) };
}

function figuresOf(site, visits) {
  const typical = (figure) => median(visits.map(({ scenes }) => figure(scenes)));
  const bytes = visits[0].fetched.reduce((total, path) => total + brotliCompressSync(site.files[path]).length, 0);
  return {
    'Compilers downloaded, kB': bytes / 1000,
    'Compiling the first scene, ms': typical(([first]) => first.compileTime),
    'Compiling all six, ms': typical((scenes) => scenes.at(-1).compileTime),
    'Time to the first frame, ms': typical(([first]) => first.sinceStart),
  };
}

async function compare(browser, title, engine) {
  const site = await serveEngine(browser, engine);
  const visits = { sinter: [], own: [] };
  try {
    for (let run = 0; run < RUNS; run++)
      for (const route of run % 2 ? ['own', 'sinter'] : ['sinter', 'own']) visits[route].push(await visit(site, route));
  } finally {
    site.close();
  }
  const [{ scenes }] = visits.sinter;
  for (const [i, name] of SCENES.entries())
    if (agreement(scenes[i].pixels, visits.own[0].scenes[i].pixels, 4) < 0.999)
      throw new Error(`the compilers give different pictures of ${name} in ${title}`);

  const [sinter, own] = [figuresOf(site, visits.sinter), figuresOf(site, visits.own)];
  printTable(
    `${title}: ${scenes.flatMap(({ shaders }) => shaders).length} shaders, and the median of ${RUNS} new pages`,
    Object.keys(sinter).map((figure) => ({
      Figure: figure,
      Sinter: sinter[figure].toFixed(0),
      'glslang and twgsl': own[figure].toFixed(0),
      Share: percent(sinter[figure] / own[figure]),
    })),
  );
}

export default async function engines() {
  const browser = await launchBrowser(ONE_DRIVER);
  try {
    for (const [title, engine] of Object.entries(ENGINES)) await compare(browser, title, engine);
  } finally {
    await browser.close();
  }
  console.log(`
Downloads are with brotli. They come over loopback, so the first frame leaves out the time that a network would take.
It runs from before the compilers are fetched until the first scene's pixels are read back from SwiftShader.
Sinter's time to compile includes starting its wasm, which glslang and twgsl have done by then.
PlayCanvas's package has no glslang or twgsl, so the builds in Babylon.js's stand in.`);
}

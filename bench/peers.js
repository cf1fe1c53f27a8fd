// Sinter beside other compilers: on the first pass over some shaders, which is what a page or a build pays, and warm.
import { execFileSync, execSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { serialize } from 'node:v8';
import { median, printTable } from './measure.js';
import { openChromium } from './peers/in-chromium.js';
import { JOBS } from './peers/jobs.js';

export const pattern = /\.(wgsl|vert|frag|comp|spv)$/;

const FOLDER = new URL('peers/', import.meta.url);
const MOST_FILES = 40;
const RUNS = 3;
const STAGES = { vert: 'vertex', frag: 'fragment', comp: 'compute' };

export default async function peers(files) {
  execSync('npm install --ignore-scripts --no-package-lock --loglevel=error', { cwd: FOLDER, stdio: 'ignore' });
  const all = files.map(describe);
  const chromium = await openChromium().catch(({ message }) => console.log(`No figures from Chromium: ${message}`));
  const rows = [];
  for (const [job, { title, sides }] of JOBS.entries()) {
    const [{ language }, peer] = sides;
    const sample = evenlySpaced(all.filter((shader) => shader.language === language));
    const [ours, theirs] = [0, 1].map((side) => probe({ job, side, shaders: sample, isTrial: true }));
    const shaders = sample.filter((_, i) => ours[i] && theirs[i]);
    if (shaders.length === 0) {
      console.log(`${title}: no shader that both Sinter and ${peer.name} take`);
      continue;
    }
    const inNode = await runsOf(probe, { job, shaders });
    const inPage = chromium && !peer.needsNode && (await runsOf(chromium.probe, { job, shaders }));
    const own = (key) => median(inNode.map(([times]) => times[key]));
    rows.push({
      Job: title,
      Files: shaders.length,
      'First pass, ms': own('batch').toFixed(0),
      'Warm, ms a shader': (own('warm') / shaders.length).toFixed(2),
      Peer: peer.name,
      'First pass': speedIn(inNode, 'batch'),
      Warm: speedIn(inNode, 'warm'),
      'First pass in Chromium': inPage ? speedIn(inPage, 'batch') : '',
    });
  }
  await chromium?.close();
  const title = `Sinter's CPU time, and its speed as a multiple of the peer's; the median of ${RUNS} runs`;
  if (rows.length > 0) printTable(title, rows);
}

/** Each run has Sinter's times and the peer's. */
async function runsOf(measure, request) {
  const runs = [];
  while (runs.length < RUNS)
    runs.push([await measure({ ...request, side: 0 }), await measure({ ...request, side: 1 })]);
  return runs;
}

const speedIn = (runs, key) => `${median(runs.map(([own, other]) => other[key] / own[key])).toFixed(1)}×`;

function probe(request) {
  const script = fileURLToPath(new URL('probe.js', FOLDER));
  const output = execFileSync(process.execPath, [script], { input: serialize(request), stdio: 'pipe' });
  return JSON.parse(output.toString().trimEnd().split('\n').at(-1));
}

function describe([name, source]) {
  const extension = name.slice(name.lastIndexOf('.') + 1);
  const stage = STAGES[extension];
  if (!stage) return { source, language: extension === 'spv' ? 'spirv' : 'wgsl' };
  return { source, stage, language: /^\s*#\s*version\s+(?!100|300)\d/m.test(source) ? 'vulkan' : 'gles' };
}

function evenlySpaced(items) {
  const length = Math.min(items.length, MOST_FILES);
  return Array.from({ length }, (_, i) => items[Math.floor((i * items.length) / length)]);
}

// Sinter beside naga-wasm, spglsl and glslang, once the engine has compiled both sides.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { alternate, median, printTable, ratio, warmUp } from './measure.js';

export const pattern = /\.(wgsl|vert|frag|comp|spv)$/;

const FOLDER = new URL('peers/', import.meta.url);
const MOST_FILES = 40;
const STAGES = { vert: 'vertex', frag: 'fragment', comp: 'compute' };

export default async function peers(files) {
  if (!existsSync(new URL('node_modules', FOLDER)))
    execSync('npm install --ignore-scripts --no-package-lock --loglevel=error', { cwd: FOLDER, stdio: 'inherit' });
  const { JOBS } = await import('./peers/jobs.js');
  const shaders = files.map(describe);
  const rows = [];
  for (const [job, kind, ours, peer, theirs] of JOBS) {
    const sample = evenlySpaced(shaders.filter((shader) => shader.kind === kind));
    const common = await acceptedBy(theirs, await acceptedBy(ours, sample));
    if (common.length === 0) {
      console.log(`${job}: no shader that both take`);
      continue;
    }
    const sides = [ours, theirs].map((call) => () => millisecondsEach(call, common));
    await warmUp(sides);
    const [ourTimes, theirTimes] = await alternate(sides);
    rows.push({
      Job: job,
      Files: `${common.length} of ${sample.length}`,
      'Sinter, ms': median(ourTimes).toFixed(2),
      Peer: peer,
      'Its ms': median(theirTimes).toFixed(2),
      "Sinter's speed": ratio(theirTimes, ourTimes),
    });
  }
  if (rows.length > 0) printTable('Time for a shader in the median round; the ratio has its 95% interval', rows);
}

function describe([name, source]) {
  const extension = name.slice(name.lastIndexOf('.') + 1);
  const stage = STAGES[extension];
  if (!stage) return { source, kind: extension === 'spv' ? 'spirv' : 'wgsl' };
  return { source, stage, kind: /^\s*#\s*version\s+(?!100|300)\d/m.test(source) ? 'vulkan' : 'es' };
}

function evenlySpaced(items) {
  const length = Math.min(items.length, MOST_FILES);
  return Array.from({ length }, (_, i) => items[Math.floor((i * items.length) / length)]);
}

async function acceptedBy(call, shaders) {
  const accepted = [];
  for (const shader of shaders) {
    try {
      await call(shader);
      accepted.push(shader);
    } catch {
      // The table counts the files that are left.
    }
  }
  return accepted;
}

async function millisecondsEach(call, shaders) {
  const start = performance.now();
  for (const shader of shaders) await call(shader);
  return (performance.now() - start) / shaders.length;
}

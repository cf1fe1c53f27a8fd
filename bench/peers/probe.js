// Runs one side of one job in a process of its own. The request comes on standard input.
import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { JOBS } from './jobs.js';

const WARM_ROUNDS = 7;

const { job, side, shaders, isTrial } = deserialize(readFileSync(0));
const { load, isNative } = JOBS[job].sides[side];

/** The CPU time of every thread, since an engine compiles in the background. A child's time shows only on the clock. */
function now() {
  const { user, system } = process.cpuUsage();
  return isNative ? performance.now() : (user + system) / 1000;
}

async function accepted() {
  const call = await load();
  const verdicts = [];
  for (const { source, stage } of shaders) {
    try {
      await call(source, stage);
      verdicts.push(true);
    } catch {
      verdicts.push(false);
    }
  }
  return verdicts;
}

async function times() {
  const start = now();
  const call = await load();
  const passes = [];
  for (let round = 0, last = start; round <= (isNative ? 1 : WARM_ROUNDS); round++, last = now()) {
    for (const { source, stage } of shaders) await call(source, stage);
    passes.push(now() - last);
  }
  return { batch: passes[0], warm: Math.min(...passes.slice(1)) };
}

// Some tools print as they work, so the answer has the last line.
console.log(`\n${JSON.stringify(await (isTrial ? accepted() : times()))}`);

// Runs one side of one job in a process of its own. The request comes on standard input.
import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { JOBS } from './jobs.js';

/** Warm rounds go on for this much CPU time, by when the engine has compiled what is hot. */
const WARM_MILLISECONDS = 1000;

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
  for (let last = start; passes.length < 2 || last - start - passes[0] < WARM_MILLISECONDS; last = now()) {
    for (const { source, stage } of shaders) await call(source, stage);
    passes.push(now() - last);
  }
  return { batch: passes[0], warm: Math.min(...passes.slice(1)) };
}

// Some tools print as they work, so the answer has the last line.
console.log(`\n${JSON.stringify(await (isTrial ? accepted() : times()))}`);

// Prints the time and peak memory of each extreme shader, each in a new process with a heap of 512 MB.
// usage: npm run extremes -- [check|reflect|compile]
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { check, compile, reflect } from '../dist/index.js';
import { EXCESSIVE, FLAT, UTMOST } from '../tests/support/extremes.js';
import * as glsl from '../tests/support/extremes-glsl.js';

const GLSL = { from: 'glsl', stage: 'fragment', to: 'wgsl' };
const named = (prefix, shaders, size, options) =>
  Object.entries(shaders).map(([name, shader]) => [`${prefix} ${name}`, () => shader(size), options]);
const cases = [
  ...named('too many:', EXCESSIVE),
  ...named('the most:', UTMOST),
  ...named('3,000', FLAT, 3000),
  ...named('30,000', FLAT, 30_000),
  ...named('GLSL, too many:', glsl.EXCESSIVE, 0, GLSL),
  ...named('GLSL, 30,000', glsl.FLAT, 30_000, GLSL),
];
const [action = 'check', index] = process.argv.slice(2);

function outcomeOf(source, options) {
  try {
    return { check, compile, reflect }[action](source, options)[0]?.code ?? 'ok';
  } catch (error) {
    return error.diagnostics?.[0].code ?? error.message.slice(0, 100);
  }
}

if (index === undefined) {
  for (const [i, [name]] of cases.entries()) {
    const args = ['--max-old-space-size=512', fileURLToPath(import.meta.url), action, i];
    const { stdout, signal } = spawnSync(process.execPath, args, { encoding: 'utf8', timeout: 10_000 });
    console.log(name.padEnd(40), stdout.trim() || `stopped by ${signal}`);
  }
} else {
  const source = cases[index][1]();
  const start = performance.now();
  const outcome = outcomeOf(source, cases[index][2]);
  console.log(`${Math.round(performance.now() - start)} ms, ${process.resourceUsage().maxRSS >> 10} MB: ${outcome}`);
}

// Prints the time and peak memory of each extreme shader, each in a new process with a heap of 512 MB.
// usage: npm run extremes -- [check|reflect|compile]
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { check, compile, reflect } from '../dist/index.js';
import { EXCESSIVE, FLAT, UTMOST } from '../tests/support/extremes.js';

const named = (prefix, shaders, size) =>
  Object.entries(shaders).map(([name, shader]) => [`${prefix} ${name}`, () => shader(size)]);
const cases = [
  ...named('too many:', EXCESSIVE),
  ...named('the most:', UTMOST),
  ...named('3,000', FLAT, 3000),
  ...named('30,000', FLAT, 30_000),
];
const [action = 'check', index] = process.argv.slice(2);

function outcomeOf(source) {
  try {
    return { check, compile, reflect }[action](source)[0]?.code ?? 'ok';
  } catch (error) {
    return error.diagnostics?.[0].code ?? error.message.slice(0, 100);
  }
}

if (index === undefined) {
  for (const [i, [name]] of cases.entries()) {
    const args = ['--max-old-space-size=512', fileURLToPath(import.meta.url), action, i];
    const { stdout, signal } = spawnSync(process.execPath, args, { encoding: 'utf8', timeout: 10_000 });
    console.log(name.padEnd(32), stdout.trim() || `stopped by ${signal}`);
  }
} else {
  const source = cases[index][1]();
  const start = performance.now();
  const outcome = outcomeOf(source);
  console.log(`${Math.round(performance.now() - start)} ms, ${process.resourceUsage().maxRSS >> 10} MB: ${outcome}`);
}

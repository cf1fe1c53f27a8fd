// The command line on a folder repeated to many files: time, peak memory, and whether --jobs changes the output.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { printTable } from './measure.js';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const REPORT_PEAK = `data:text/javascript,
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

const { values, positionals } = parseArgs({
  options: { files: { type: 'string', default: '20000' }, command: { type: 'string', default: 'stats' } },
  allowPositionals: true,
});
if (positionals.length !== 1 || !(values.files >= 4)) {
  console.error('usage: node bench/large-set.js DIR [--files N] [--command stats|check]');
  process.exit(2);
}

function repeat(folder, count, into) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.(wgsl|spv|vert|frag|comp)$/i.test(name));
  if (names.length === 0) throw new Error(`${folder} holds no shaders`);
  for (let index = 0; index < count; index++) {
    const name = names[index % names.length];
    const link = join(into, `${Math.floor(index / names.length)}`, name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve(folder, name), link);
  }
}

async function digestOf(stream) {
  const hash = createHash('sha256');
  for await (const chunk of stream) hash.update(chunk);
  return hash.digest('hex');
}

async function measure(folder, files, jobs) {
  const start = performance.now();
  const args = ['--import', REPORT_PEAK, CLI, values.command, folder, '--json', '--jobs', `${jobs}`];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
  const [stdout, stderr, peakKilobytes, [status]] = await Promise.all([
    digestOf(child.stdout),
    digestOf(child.stderr),
    text(child.stdio[3]),
    once(child, 'close'),
  ]);
  return { files, jobs, seconds: (performance.now() - start) / 1000, peakKilobytes, status, digest: stdout + stderr };
}

const scratch = mkdtempSync(join(tmpdir(), 'sinter-bench-'));
try {
  const rows = [];
  // Memory is flat if a quarter of the files needs about as much.
  for (const files of [Math.floor(values.files / 4), Number(values.files)]) {
    const folder = join(scratch, `${files}`);
    repeat(positionals[0], files, folder);
    const runs = [await measure(folder, files, 1), await measure(folder, files, 2)];
    for (const { jobs, seconds, peakKilobytes, status, digest } of runs) {
      const isSame = digest === runs[0].digest;
      if (!isSame) process.exitCode = 1;
      rows.push({
        Files: files,
        Jobs: jobs,
        Seconds: seconds.toFixed(2),
        Speed: `${(runs[0].seconds / seconds).toFixed(2)}x`,
        'Peak MiB': Math.round(peakKilobytes / 1024),
        'Exit status': status,
        Output: isSame ? 'same' : 'DIFFERENT',
      });
    }
  }
  printTable(
    `sinter ${values.command}: Node ${process.version}, ${availableParallelism()} of ${cpus()[0]?.model}`,
    rows,
  );
} finally {
  rmSync(scratch, { recursive: true });
}

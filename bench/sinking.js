// What sinking buys on an AMD GPU, as `sinter report` tells it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { analyze } from '../dist/amd.js';

export const pattern = /\.(wgsl|vert|frag|comp|spv)$/;

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

const languageOf = (file) => (file.endsWith('.wgsl') ? 'wgsl' : file.endsWith('.spv') ? 'spirv' : 'glsl');

function statsLines(shaders, sink) {
  return shaders.flatMap(([file, source]) =>
    analyze(source, { from: languageOf(file), fileName: file, sink }).map(
      ({ entry, stage, gpu, waveSize, statistics }) =>
        `${JSON.stringify({ file, entry, stage, gpu, wave_size: waveSize, ...statistics })}\n`,
    ),
  );
}

export default function sinking(shaders) {
  const cwd = mkdtempSync(join(tmpdir(), 'sinter-'));
  for (const sink of ['off', 'on', 'into-loops']) writeFileSync(join(cwd, sink), statsLines(shaders, sink).join(''));
  for (const sides of [
    ['off', 'on'],
    ['on', 'into-loops'],
  ]) {
    console.log(`\nsinter report ${sides.join(' ')}\n`);
    execFileSync(process.execPath, [CLI, 'report', ...sides], { cwd, stdio: 'inherit' });
  }
  rmSync(cwd, { recursive: true });
}

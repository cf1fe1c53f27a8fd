// Records what the RADV driver reports of the shaders in tests/amd/pairs.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from '../dist/index.js';
import { GPUS, moduleOf, RECORD, SHADERS, WAVE_SIZE } from '../tests/amd/pairs/index.js';
import { FAMILIES, parseLines, withTrueWaves } from '../tests/support/driver-agreement.js';

function recordOn(gpu, command, files) {
  const options = ['--gpu', FAMILIES[gpu], '--wave', String(WAVE_SIZE)];
  const rows = parseLines(execFileSync(command, [...options, ...files], { encoding: 'utf8' }));
  return SHADERS.map(({ name }, i) => {
    const row = rows.find(({ file }) => file === files[i]);
    const { driver, pre_sched_vgprs, vgprs, waves_per_simd } = withTrueWaves(row);
    return `${JSON.stringify({ name, gpu, driver, pre_sched_vgprs, vgprs, waves_per_simd })}\n`;
  });
}

const command = process.env.SINTER_RADV_STATS;
if (!command) {
  console.error('set SINTER_RADV_STATS to a command that prints what RADV reports: see docs/amd.md');
  process.exit(2);
}
const folder = mkdtempSync(join(tmpdir(), 'sinter-pairs-'));
try {
  const files = SHADERS.map((shader, i) => {
    const file = join(folder, `${i}.spv`);
    writeFileSync(file, moduleOf(compile, shader));
    return file;
  });
  writeFileSync(RECORD, GPUS.flatMap((gpu) => recordOn(gpu, command, files)).join(''));
} finally {
  rmSync(folder, { recursive: true });
}

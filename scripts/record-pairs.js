// Records what the RADV driver reports of the shaders in tests/amd/pairs.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from '../dist/index.js';
import { GPUS, moduleOf, RECORD, SHADERS, WAVE_SIZE } from '../tests/amd/pairs/index.js';
import { parseLines } from '../tests/support/driver-agreement.js';

const DRIVER_NAMES = { gfx1100: 'navi31' };

/** Without a GPU, Mesa 25.0 reports gfx1200's waves as if a SIMD had 512 VGPRs. Its compiler and the chip have 768. */
function wavesOnGfx1200({ vgprs, lds_size, workgroup_size = WAVE_SIZE }) {
  const ldsOfWave = (Math.ceil(lds_size / 1024) * 1024) / Math.ceil(workgroup_size / WAVE_SIZE);
  return Math.min(16, Math.floor(768 / vgprs), Math.ceil((32 * 1024) / ldsOfWave));
}

function recordOn(gpu, command, files) {
  const options = ['--gpu', DRIVER_NAMES[gpu] ?? gpu, '--wave', String(WAVE_SIZE)];
  const rows = parseLines(execFileSync(command, [...options, ...files], { encoding: 'utf8' }));
  return SHADERS.map(({ name }, i) => {
    const row = rows.find(({ file }) => file === files[i]);
    const { driver, pre_sched_vgprs, vgprs } = row;
    const waves_per_simd = gpu === 'gfx1200' ? wavesOnGfx1200(row) : row.waves_per_simd;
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

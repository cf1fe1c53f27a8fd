// Records what the RADV driver reports of the shaders in tests/oracles/rays.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RAY_SHADERS, RECORD } from '../tests/oracles/rays/shaders.js';
import { FAMILIES, parseLines, withTrueWaves } from '../tests/support/driver-agreement.js';
import { glslang } from '../tests/support/vulkan/khronos.js';

const FIELDS = ['name', 'gpu', 'driver', 'wave_size', 'pre_sched_vgprs', 'waves_per_simd', 'instructions', 'lds_size'];

const command = process.env.SINTER_RADV_STATS;
if (!command) {
  console.error('set SINTER_RADV_STATS to a command that prints what RADV reports: see docs/amd.md');
  process.exit(2);
}
const folder = mkdtempSync(join(tmpdir(), 'sinter-rays-'));
try {
  const file = join(folder, 'shader.spv');
  const lines = Object.entries(RAY_SHADERS).flatMap(([name, { source, stage }]) => {
    writeFileSync(file, glslang(source, stage, 'vulkan1.2'));
    return Object.entries(FAMILIES).map(([gpu, family]) => {
      const [row] = parseLines(execFileSync(command, ['--gpu', family, file], { encoding: 'utf8' }));
      return `${JSON.stringify({ ...withTrueWaves(row), name, gpu }, FIELDS)}\n`;
    });
  });
  writeFileSync(RECORD, lines.join(''));
} finally {
  rmSync(folder, { recursive: true });
}

// What RADV makes of SPIR-V modules before and after they are optimised.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from '../dist/index.js';
import { parseLines } from '../tests/support/driver-agreement.js';
import { printTable, sum } from './measure.js';

export const pattern = /\.spv$/;

const HARMS = {
  'over 5% more instructions': (before, after) => after.instructions > 1.05 * before.instructions,
  'fewer waves': (before, after) => after.waves_per_simd < before.waves_per_simd,
  'more scratch': (before, after) => after.scratch_size > before.scratch_size,
  'no longer compiles': (_, after) => after.error !== undefined,
};

export default function harm(modules) {
  const pairs = modules.flatMap(([, words]) => {
    const inputs = statsOf(words).filter(({ error }) => !error);
    const outputs = inputs.length > 0 ? statsOf(compile(words, { from: 'spirv' }).code) : [];
    return inputs.map((before) => [before, outputs.find(({ entry }) => entry === before.entry)]);
  });
  const total = (side, measure) => sum(pairs.map((pair) => pair[side][measure] ?? 0));
  printTable(
    `Totals over the ${pairs.length} entry points that the driver compiles`,
    ['instructions', 'vgprs'].map((measure) => ({ measure, input: total(0, measure), speed: total(1, measure) })),
  );
  printTable(
    'Entry points that got worse',
    Object.entries(HARMS).map(([how, isHarmed]) => ({ how, count: pairs.filter((pair) => isHarmed(...pair)).length })),
  );
}

function statsOf(words) {
  const command = process.env.SINTER_RADV_STATS;
  if (!command) throw new Error('set SINTER_RADV_STATS to a command that prints what RADV reports: see docs/amd.md');
  const folder = mkdtempSync(join(tmpdir(), 'sinter-'));
  writeFileSync(join(folder, 'module.spv'), words);
  const { stdout } = spawnSync(command, ['--gpu', 'navi31', join(folder, 'module.spv')], { encoding: 'utf8' });
  rmSync(folder, { recursive: true });
  return stdout ? parseLines(stdout) : [];
}

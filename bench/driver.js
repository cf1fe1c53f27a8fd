// Sets `analyze` beside the RADV driver, in one run: how well the statistics agree, and how long each takes.
import { execFileSync } from 'node:child_process';
import { analyze, GPUS } from '../dist/amd.js';
import { agreementOf, pairWithDriver, parseLines } from '../tests/support/driver-agreement.js';
import { median, millisecondsOf, percent, printTable, ROUNDS, sum } from './measure.js';

export const pattern = /\.spv$/;

const MEASURES = {
  liveVgprs: '`pre_sched_vgprs` within 10% or 2',
  liveVgprRanks: '`pre_sched_vgprs`, rank correlation',
  liveSgprs: '`pre_sched_sgprs` within 20% or 4',
  waves: '`waves_per_simd` exact',
  wavesBelowMost: 'The same, where it is below the maximum',
  instructions: '`instructions` within 15%',
  vgprs: '`vgprs` within one granule',
  codeSize: '`code_size` within 15%',
  throughputRanks: '`inverse_throughput`, rank correlation',
};

export default function driver(modules, folder) {
  const command = process.env.SINTER_RADV_STATS;
  if (!command) throw new Error('set SINTER_RADV_STATS to a command that prints what RADV reports: see docs/amd.md');
  const results = GPUS.map((gpu) => {
    const files = modules.map(([file]) => file);
    const lines = parseLines(
      execFileSync(command, ['--gpu', gpu, ...files], { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 30 }),
    );
    const agreement = agreementOf(pairWithDriver(analyze, modules, lines, { gpu }));
    const analyzeAll = () => modules.map(([, words]) => analyze(words, { from: 'spirv', gpu }));
    const ours = median(Array.from({ length: ROUNDS }, () => millisecondsOf(analyzeAll)));
    return { gpu, agreement, ours, theirs: sum(lines.map(({ compile_ms }) => compile_ms ?? 0)) };
  });
  const cell = (measure, value) =>
    value === undefined ? '' : measure.endsWith('Ranks') ? value.toFixed(3) : percent(value);
  printTable(
    `Agreement on the entry points of ${modules.length} modules`,
    Object.entries(MEASURES).map(([measure, title]) => ({
      Measure: title,
      ...Object.fromEntries(results.map(({ gpu, agreement }) => [gpu, cell(measure, agreement[measure])])),
    })),
  );
  printTable(
    'Time for all of them',
    results.map(({ gpu, ours, theirs }) => ({
      GPU: gpu,
      'Sinter, ms': ours.toFixed(0),
      'RADV, ms': theirs.toFixed(0),
      Ratio: `${(theirs / ours).toFixed(1)}×`,
    })),
  );
}

// Sets `analyze` beside the RADV driver, in one run: how well the statistics agree, and how long each takes.
import { spawnSync } from 'node:child_process';
import { analyze, ShaderError } from '../dist/amd.js';
import { agreementOf, FAMILIES, pairWithDriver, parseLines } from '../tests/support/driver-agreement.js';
import { median, millisecondsOf, percent, printTable, sum } from './measure.js';

export const pattern = /\.spv$/;

const MEASURES = {
  liveVgprs: 'Live VGPRs',
  instructions: 'Instructions',
  wavesBelowMost: 'Waves, below the most',
  waves: 'Waves',
  liveSgprs: 'Live SGPRs',
  codeSize: 'Code size',
};
/** The driver's time is the least of as many. */
const REPEATS = 2;

function analysesOf(words, gpu) {
  try {
    return analyze(words, { from: 'spirv', gpu });
  } catch (error) {
    if (error instanceof ShaderError) return [];
    throw error;
  }
}

function measure(modules, gpu, lines) {
  const analyses = new Map(modules.map(([file, words]) => [file, analysesOf(words, gpu)]));
  const pairs = pairWithDriver(analyses, lines);
  const agreement = agreementOf(pairs);
  const times = modules.flatMap(([file, words]) => {
    const theirs = sum(lines.map((line) => (line.file === file && line.compile_ms) || 0));
    if (theirs === 0 || analyses.get(file).length === 0) return [];
    const rounds = Array.from({ length: REPEATS }, () => millisecondsOf(() => analysesOf(words, gpu)));
    return [{ theirs, ours: Math.min(...rounds) }];
  });
  const total = (side) => sum(times.map((time) => time[side]));
  return {
    GPU: gpu,
    'Entry points': pairs.length,
    ...Object.fromEntries(Object.entries(MEASURES).map(([name, title]) => [title, percent(agreement[name])])),
    'Throughput, by rank': agreement.throughputRanks.toFixed(3),
    'Speed, median': `${median(times.map(({ ours, theirs }) => theirs / ours)).toFixed(1)}×`,
    'Speed, in all': `${(total('theirs') / total('ours')).toFixed(1)}×`,
  };
}

export default function driver(modules, folder) {
  const command = process.env.SINTER_RADV_STATS;
  if (!command) throw new Error('set SINTER_RADV_STATS to a command that prints what RADV reports: see docs/amd.md');
  const files = modules.map(([file]) => file);
  const rows = Object.entries(FAMILIES).map(([gpu, family]) => {
    // It fails if any one module does, and that module's line says so.
    const { stdout, error } = spawnSync(command, ['--gpu', family, '--repeat', REPEATS, ...files], {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    });
    if (error) throw error;
    return measure(modules, gpu, parseLines(stdout));
  });
  printTable(`Agreement with the driver on ${modules.length} modules`, rows);
}

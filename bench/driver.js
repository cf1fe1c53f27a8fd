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
/** Each side's time for a module is the least of as many in a row. */
const REPEATS = 3;
/** The two sides take turns of so many modules, so that both meet the same changes in the machine's speed. */
const TURN = 16;
/** Passes over the modules before any is timed, in which V8 optimises the compiler. */
const WARM_UPS = 3;

function analysesOf(words, gpu) {
  try {
    return analyze(words, { from: 'spirv', gpu });
  } catch (error) {
    if (error instanceof ShaderError) return [];
    throw error;
  }
}

function driversLines(command, family, files, cwd) {
  // It fails if any one module does, and that module's line says so.
  const args = ['--gpu', family, '--repeat', REPEATS, ...files];
  const { stdout, error } = spawnSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (error) throw error;
  return parseLines(stdout);
}

function measure(modules, gpu, runDriver) {
  const analyseAll = () => new Map(modules.map(([file, words]) => [file, analysesOf(words, gpu)]));
  const analyses = Array.from({ length: WARM_UPS }, analyseAll).at(-1);
  const [lines, times] = [[], []];
  for (let first = 0; first < modules.length; first += TURN) {
    const turn = modules.slice(first, first + TURN);
    lines.push(...runDriver(turn.map(([file]) => file)));
    for (const [file, words] of turn) {
      const theirs = sum(lines.map((line) => (line.file === file && line.compile_ms) || 0));
      if (theirs === 0 || analyses.get(file).length === 0) continue;
      const rounds = Array.from({ length: REPEATS }, () => millisecondsOf(() => analysesOf(words, gpu)));
      times.push({ theirs, ours: Math.min(...rounds) });
    }
  }
  const pairs = pairWithDriver(analyses, lines);
  const agreement = agreementOf(pairs);
  const total = (side) => sum(times.map((time) => time[side]));
  return {
    GPU: gpu,
    'Entry points': pairs.length,
    ...Object.fromEntries(Object.entries(MEASURES).map(([name, title]) => [title, percent(agreement[name])])),
    'Throughput, by rank': agreement.throughputRanks.toFixed(3),
    'Speed, median': `${median(times.map(({ ours, theirs }) => theirs / ours)).toFixed(2)}×`,
    'Speed, in all': `${(total('theirs') / total('ours')).toFixed(1)}×`,
  };
}

export default function driver(modules, folder) {
  const command = process.env.SINTER_RADV_STATS;
  if (!command) throw new Error('set SINTER_RADV_STATS to a command that prints what RADV reports: see docs/amd.md');
  const rows = Object.entries(FAMILIES).map(([gpu, family]) =>
    measure(modules, gpu, (files) => driversLines(command, family, files, folder)),
  );
  printTable(`Agreement with the driver on ${modules.length} modules`, rows);
}

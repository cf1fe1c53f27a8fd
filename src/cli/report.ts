import { breaksBudget, type Tolerances } from '../report/budget';
import { compare } from '../report/compare';
import { STATISTICS } from '../report/format';
import { formatMarkdown } from '../report/markdown';
import { outlineOf } from '../report/outline';
import { readStats, type StatsFile } from '../report/read';
import { formatText } from '../report/text';
import { printable } from '../text/printable';
import { counted } from '../text/words';
import { type Call, oneOf } from './arguments';
import { fileInput, readText, STANDARD_STREAM } from './inputs';
import { demandCheckable } from './limits';
import { CallError, Status } from './status';
import { print, tell } from './streams';

const FAULTS_SHOWN = 10;

export async function runReport({ paths, flags, limits }: Call): Promise<Status> {
  if (paths.length !== 2) throw new CallError('report takes two stats files: BEFORE and AFTER');
  if (paths.every((path) => path === STANDARD_STREAM)) throw new CallError('only one file can be standard input');
  if (flags.tolerance && !flags.budget) throw new CallError('--tolerance needs --budget');
  const budget = { tolerances: flags.budget ? parseTolerances(flags.tolerance ?? []) : undefined, limits };
  const comparisons = compare(await load(paths[0]), await load(paths[1]));
  const format = flags.markdown ? formatMarkdown : formatText;
  await print(comparisons.map((comparison) => format(outlineOf(comparison, budget))).join('\n'));
  if (!flags.budget && limits.length === 0) return Status.Success;
  if (comparisons.some((comparison) => breaksBudget(comparison, budget))) {
    await tell('sinter: the budget is broken\n');
    return Status.BadShader;
  }
  for (const { lines } of comparisons) for (const line of lines) demandCheckable(line, limits);
  if (!flags.budget) return Status.Success;
  // A budget that compares nothing would pass for ever.
  if (comparisons.every(({ compared, fixed }) => compared + fixed.length === 0))
    throw new CallError('the files have no shader in common, so the budget checks nothing');
  const [unchecked] = comparisons.flatMap(({ incomparable }) => incomparable);
  if (unchecked) throw new CallError(`the files share no statistic of ${unchecked}, so the budget cannot check it`);
  return Status.Success;
}

async function load(path: string): Promise<StatsFile['shaders']> {
  const input = fileInput(path);
  const { shaders, faults } = readStats(await readText(input));
  if (faults.length > 0) {
    const shown = faults.slice(0, FAULTS_SHOWN).map(({ line, message }) => `${input.name}:${line}: error: ${message}`);
    for (const fault of shown) await tell(`${printable(fault)}\n`);
    throw new CallError(`${input.name} has ${counted(faults.length, 'bad line')}`);
  }
  if (shaders.size === 0) throw new CallError(`${input.name} holds no statistics`);
  return shaders;
}

const parseTolerances = (texts: string[]): Tolerances =>
  Object.fromEntries(
    texts.map((text) => {
      const [, name, percent] = /^(?:(\w+)=)?(\d+(?:\.\d+)?)%?$/.exec(text) ?? [];
      if (percent === undefined) throw new CallError(`--tolerance takes PERCENT or STATISTIC=PERCENT; not '${text}'`);
      return [oneOf('tolerance', name, STATISTICS) ?? 'all', Number(percent)];
    }),
  );

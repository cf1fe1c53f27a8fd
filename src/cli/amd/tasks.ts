// What `stats`, `pressure` and `asm` do with one file. Only they load the back end.
import { type AnalyzeOptions, analyze } from '../../entries/amd';
import { working } from '../../project/compile';
import { jsonOf, statsLineOf } from '../../report/format';
import { colorsOf } from '../colors';
import { complaint } from '../failure';
import { CallError } from '../status';
import type { Task, Work } from '../work';
import { formatGraphs } from './graph';
import { formatListing } from './listing';
import { formatPressure } from './pressure';
import { tableHeading, tableRow } from './table';

function analysesOf({ shader, call }: Work, extras?: AnalyzeOptions) {
  const whole = shader.whole();
  return working(whole, () =>
    analyze(whole.source, { ...whole.options, ...call.target, verify: call.options.verify, ...extras }),
  );
}

function demandAnalyses(work: Work, extras: AnalyzeOptions) {
  const analyses = analysesOf(work, extras);
  if (analyses.length === 0) throw new CallError(`${work.job.name} has no entry point`);
  return analyses;
}

const textOf = ({ shader }: Work) => shader.whole().traced?.text;

export const stats: Task = (work, outcome) => {
  const { job, call } = work;
  const analyses = analysesOf(work);
  // No failure, since a folder may hold files of shared functions.
  if (analyses.length === 0) outcome.messages += complaint(`${job.name} has no entry point`);
  for (const analysis of analyses) {
    if (!call.flags.json) outcome.heading ??= tableHeading(analysis);
    outcome.output += call.flags.json ? jsonOf(statsLineOf(job.relative, analysis)) : tableRow(job.relative, analysis);
  }
};

export const pressure: Task = (work, outcome) => {
  const { flags, hasColors } = work.call;
  const analyses = demandAnalyses(work, { graph: flags.dot });
  outcome.output = flags.dot
    ? formatGraphs(analyses)
    : analyses.map((analysis) => formatPressure(analysis, textOf(work), colorsOf(hasColors.stdout))).join('\n');
};

export const asm: Task = (work, outcome) => {
  const analyses = demandAnalyses(work, { assembly: true });
  if (!analyses[0].assembly) throw new CallError(`there is no machine code for ${analyses[0].gpu}`);
  outcome.output = formatListing(analyses, textOf(work));
};

// What `stats`, `pressure` and `asm` do with one file. Only they load the back end.
import type { AnalyzeOptions } from '../../entries/amd';
import { didYouMean } from '../../text/suggest';
import { colorsOf } from '../colors';
import type { Opened } from '../shaders';
import { CallError } from '../status';
import type { Task, Work } from '../work';
import { analysesOf } from './analyses';
import { formatGraphs } from './graph';
import { formatListing } from './listing';
import { formatPressure } from './pressure';
import { UserFiles } from './user-files';

export { stats } from './stats';

async function chosenVariant(work: Work): Promise<Opened> {
  const { variant: wanted } = work.call.flags;
  if (wanted === undefined) return work;
  const variant = work.variants.find(({ name }) => name === wanted);
  if (variant) return work.open(variant);
  const names = work.variants.flatMap(({ name }) => name ?? []);
  const help = didYouMean(wanted, names) ?? `the config names ${names.join(', ') || 'none for it'}`;
  throw new CallError(`${work.job.name} has no variant '${wanted}'; ${help}`);
}

async function demandAnalyses(work: Work, extras: AnalyzeOptions) {
  const { job, call, files } = work;
  const opened = await chosenVariant(work);
  // The config's overrides may be meant for other files.
  const mayLack = (key: string) => !Object.hasOwn(call.options.overrides ?? {}, key);
  const analyses = analysesOf(opened, call, { mayLack, ...extras });
  if (analyses.length === 0) throw new CallError(`${job.name} has no entry point`);
  const { traced } = opened.shader.whole();
  return { analyses, userFiles: new UserFiles(job.name, analyses, traced, (name) => files.text(name).text) };
}

export const pressure: Task = async (work, outcome) => {
  const { flags, hasColors } = work.call;
  const { analyses, userFiles } = await demandAnalyses(work, { graph: flags.dot });
  outcome.output = flags.dot
    ? formatGraphs(analyses)
    : analyses.map((analysis) => formatPressure(analysis, userFiles, colorsOf(hasColors.stdout))).join('\n');
};

export const asm: Task = async (work, outcome) => {
  const { analyses, userFiles } = await demandAnalyses(work, { assembly: true });
  if (!analyses[0].assembly) throw new CallError(`there is no machine code for ${analyses[0].gpu}`);
  outcome.output = formatListing(analyses, userFiles);
};

// What `stats` does with one file: a row for each entry point of each variant.
import type { Analysis } from '../../entries/amd';
import type { Variant } from '../../project/settings';
import { labelKeyOf, labelTextOf, nameOf, type Subject, statsLineOf } from '../../report/format';
import { breachesOf } from '../../report/limits';
import { colorsOf } from '../colors';
import { complaint, describeFailure } from '../failure';
import { demandCheckable } from '../limits';
import type { Opened } from '../shaders';
import { Status } from '../status';
import type { Outcome, Task, Work } from '../work';
import { analysesOf, without } from './analyses';
import { failureLineOf, signedLineOf } from './lines';
import { SCHEDULER_FOOTNOTE, tableHeading, tableRow } from './table';

/** One bad variant does not stop the rest. */
export const stats: Task = async (work, outcome) => {
  const { job, call } = work;
  const flagged = Object.keys(call.options.overrides ?? {});
  const isAlone = call.paths.length === 1 && call.paths[0] === job.path;
  const mayLack = (key: string) => !isAlone || !flagged.includes(key);
  const labels = new Set<string>();
  let lackedByAll = flagged;
  let isEmpty = true;
  for (const variant of work.variants.length > 0 ? work.variants : [undefined]) {
    const opened = variant ? await work.open(variant) : work;
    const lacked = new Set<string>();
    const { analyses, error } = attempt(() => analysesOf(opened, call, { mayLack, lacked }));
    lackedByAll = lackedByAll.filter((key) => lacked.has(key));
    isEmpty &&= analyses?.length === 0;
    const subject = subjectOf(job.relative, variant, opened, lacked);
    // Variants that differ only in what this file does not have are one.
    if (labels.has(labelKeyOf(subject))) continue;
    labels.add(labelKeyOf(subject));
    if (analyses) for (const analysis of analyses) addRow(subject, analysis, work, outcome);
    else addFailure(subject, error, work, outcome);
  }
  outcome.lackedOverrides = lackedByAll;
  // No failure, since a folder may hold files of shared functions.
  if (isEmpty) outcome.messages += complaint(`${job.name} has no entry point`);
};

function attempt(analyse: () => Analysis[]): { analyses?: Analysis[]; error?: unknown } {
  try {
    return { analyses: analyse() };
  } catch (error) {
    return { error };
  }
}

/** It has only the settings that apply to the file. */
function subjectOf(file: string, variant: Variant | undefined, { options }: Opened, lacked: Set<string>): Subject {
  return {
    file,
    variant: variant?.name,
    defines: options.from === 'glsl' ? without(options.defines, new Set()) : undefined,
    overrides: without(options.overrides, lacked),
    robust: options.robust === false && options.from !== 'spirv' ? false : undefined,
  };
}

/** A real kernel has a dozen macros, which would bury a message. */
const briefly = <Line extends Subject>(line: Line): Line =>
  line.variant === undefined ? line : { ...line, defines: undefined, overrides: undefined };

function addRow(subject: Subject, analysis: Analysis, { call }: Work, outcome: Outcome): void {
  const line = statsLineOf(subject, analysis);
  demandCheckable(line, call.limits);
  if (call.flags.json) outcome.output += signedLineOf(line);
  else {
    outcome.heading ??= tableHeading(analysis);
    outcome.output += tableRow(subject, analysis);
    if (line.limit === 'scheduler') outcome.footnote = SCHEDULER_FOOTNOTE;
  }
  const breaches = breachesOf(line, call.limits);
  if (!breaches) return;
  outcome.messages += complaint(`${nameOf(briefly(line))} has ${breaches}`);
  outcome.status = Math.max(outcome.status, Status.BadShader);
}

function addFailure(subject: Subject, error: unknown, { job, source, call, variants }: Work, outcome: Outcome): void {
  const { status, messages } = describeFailure(error, job.name, source, colorsOf(call.hasColors.stderr));
  // An error that every variant has is told once.
  if (!outcome.messages.includes(messages)) outcome.messages += messages;
  if (variants.length > 0)
    outcome.messages += complaint(`${job.name} failed as ${labelTextOf(briefly(subject)) || 'it stands'}`);
  outcome.status = Math.max(outcome.status, status);
  outcome.output += failureLineOf(subject, call, error);
}

// `--at-least` and `--at-most`, which `stats` and `report` share.
import { nameOf, type StatsLine } from '../report/format';
import { type Limit, MEASURES, uncheckedLimit } from '../report/limits';
import { didYouMean } from '../text/suggest';
import { CallError } from './status';

export const parseLimits = (flags: { 'at-least'?: string[]; 'at-most'?: string[] }): Limit[] => [
  ...(flags['at-least'] ?? []).map((text) => parseLimit('at least', text)),
  ...(flags['at-most'] ?? []).map((text) => parseLimit('at most', text)),
];

function parseLimit(bound: Limit['bound'], text: string): Limit {
  const flag = `--${bound.replace(' ', '-')}`;
  const [, name, value] = /^(\w+)=(\d+)$/.exec(text) ?? [];
  if (name === undefined) throw new CallError(`${flag} takes STATISTIC=N, with a whole number; not '${text}'`);
  const measure = MEASURES.find((known) => known === name);
  if (measure) return { measure, bound, value: Number(value) };
  throw new CallError(
    `${flag} has no statistic '${name}'; ${didYouMean(name, MEASURES) ?? `it has ${MEASURES.join(', ')}`}`,
  );
}

/** A limit that checks nothing would pass for ever. */
export function demandCheckable(line: StatsLine, limits: readonly Limit[]): void {
  const limit = uncheckedLimit(line, limits);
  if (limit)
    throw new CallError(
      `${nameOf(line)} has no figure for ${limit.measure} on ${line.gpu}, so the limit cannot be checked`,
    );
}

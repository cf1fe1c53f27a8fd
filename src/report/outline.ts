// What a report says, apart from how it is laid out.
import { type Budget, outsideLimits, overBudget } from './budget';
import { type Change, type Comparison, type Failure, harmOf } from './compare';
import { ADVISORY, STATISTICS } from './format';

const RANKED_SHADERS = 10;

export interface Outline {
  heading: string;
  notes: string[];
  totals: { statistic: string; before: number; after: number; change: string; split: string }[];
  lists: { title: string; items: Item[] }[];
}

export interface Item {
  name: string;
  detail?: string;
}

/** With `budget`, it lists what is over it. */
export function outlineOf(comparison: Comparison, budget: Budget = {}): Outline {
  const { target, compared, affected, notes } = comparison;
  const changes = comparison.changes.filter(({ statistic }) => !ADVISORY.includes(statistic));
  const named = (names: string[]): Item[] => names.map((name) => ({ name }));
  const failed = (failures: Failure[]): Item[] =>
    failures.map(({ shader, error }) => ({ name: shader, detail: error }));
  const lists = Object.entries({
    'Most helped': ranked(changes.filter((change) => harmOf(change) < 0)).slice(0, RANKED_SHADERS),
    'Most hurt': ranked(changes.filter((change) => harmOf(change) > 0)).slice(0, RANKED_SHADERS),
    'Compared with other defines or overrides': comparison.relabelled.map(({ shader, was }) => ({
      name: shader,
      detail: `before, ${was}`,
    })),
    'Not compared, since the wave size was another': named(comparison.resized),
    'Only before': named(comparison.onlyBefore),
    'Only after': named(comparison.onlyAfter),
    'Failing now': failed(comparison.broken),
    'Still failing': failed(comparison.stillBroken),
    'No longer failing': named(comparison.fixed),
    'Not compared where one side lacks them': named(comparison.uncompared),
    'Over budget': ranked(overBudget(comparison, budget)),
    'Outside the limits': outsideLimits(comparison, budget),
  });
  return {
    heading: `Totals from ${affected} (${percent(affected, compared)} of ${compared}) affected shaders (${target})`,
    notes,
    totals: comparison.totals.map(({ statistic, before, after, fall, rise }) => ({
      statistic,
      before,
      after,
      change: signedPercent(before, after),
      split: `-${percent(fall, before)}, +${percent(rise, before)}`,
    })),
    lists: lists.filter(([, items]) => items.length > 0).map(([title, items]) => ({ title, items })),
  };
}

/** One item for each shader, the one with the greatest relative change first. */
function ranked(changes: readonly Change[]): Item[] {
  const byShader = new Map<string, Change[]>();
  const size = (change: Change) => Math.min(Math.abs(harmOf(change)), Number.MAX_VALUE);
  for (const change of changes.toSorted((a, b) => size(b) - size(a)))
    byShader.set(change.shader, [...(byShader.get(change.shader) ?? []), change]);
  return [...byShader].map(([name, own]) => ({
    name,
    detail: own
      .sort((a, b) => STATISTICS.indexOf(a.statistic) - STATISTICS.indexOf(b.statistic))
      .map(({ statistic, before, after }) => `${statistic} ${before} -> ${after} (${signedPercent(before, after)})`)
      .join(', '),
  }));
}

function percent(part: number, whole: number): string {
  if (whole === 0) return part === 0 ? '0.00%' : 'inf%';
  return `${((100 * part) / whole).toFixed(2)}%`;
}

const signedPercent = (before: number, after: number): string =>
  `${after < before ? '-' : '+'}${percent(Math.abs(after - before), before)}`;

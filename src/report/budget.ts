import { type Change, type Comparison, harmOf } from './compare';
import type { Statistic } from './format';

/** By how many percent a shader's statistic may get worse. `all` stands for those that are not named. */
export type Tolerances = Partial<Record<Statistic | 'all', number>>;

/** Each shader is judged alone, so that a gain in one cannot hide a loss in another. */
export const overBudget = ({ changes }: Comparison, tolerances: Tolerances): Change[] =>
  changes.filter((change) => harmOf(change) > (tolerances[change.statistic] ?? tolerances.all ?? 0));

export const breaksBudget = (comparison: Comparison, tolerances: Tolerances): boolean =>
  comparison.broken.length > 0 || overBudget(comparison, tolerances).length > 0;

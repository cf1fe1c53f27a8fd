import { type Change, type Comparison, harmOf } from './compare';
import { ADVISORY, nameOf, type Statistic } from './format';
import { breachesOf, type Limit } from './limits';

/** By how many percent a shader's statistic may get worse. `all` stands for those that are not named. */
export type Tolerances = Partial<Record<Statistic | 'all', number>>;

export interface Budget {
  /** Absent if a shader may get worse. */
  tolerances?: Tolerances;
  limits?: readonly Limit[];
}

const toleranceOf = (statistic: Statistic, tolerances: Tolerances): number =>
  tolerances[statistic] ?? (ADVISORY.includes(statistic) ? Number.POSITIVE_INFINITY : (tolerances.all ?? 0));

/** Each shader is judged alone, so that a gain in one cannot hide a loss in another. */
export const overBudget = ({ changes }: Comparison, { tolerances }: Budget): Change[] =>
  tolerances ? changes.filter((change) => harmOf(change) > toleranceOf(change.statistic, tolerances)) : [];

/** Of all the shaders on the second side, changed or not. */
export const outsideLimits = ({ lines }: Comparison, { limits = [] }: Budget): { name: string; detail: string }[] =>
  lines.map((line) => ({ name: nameOf(line), detail: breachesOf(line, limits) })).filter(({ detail }) => detail);

export const breaksBudget = (comparison: Comparison, budget: Budget): boolean =>
  comparison.broken.length + overBudget(comparison, budget).length + outsideLimits(comparison, budget).length > 0;

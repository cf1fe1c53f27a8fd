// Absolute budgets, which one line meets or breaks by itself.
import { STATISTICS, type StatsLine } from './format';
import { scratchPerLane } from './units';

/** What a limit may be set on: any statistic, and three short names. */
export const MEASURES = ['waves', 'spills', 'scratch', ...STATISTICS] as const;
export type Measure = (typeof MEASURES)[number];

export interface Limit {
  measure: Measure;
  bound: 'at least' | 'at most';
  value: number;
}

function measureOf(line: StatsLine, measure: Measure): number | undefined {
  if (measure === 'waves') return line.waves_per_simd;
  if (measure === 'scratch' || measure === 'scratch_size') return scratchPerLane(line);
  if (measure !== 'spills') return line[measure];
  return line.spilled_vgprs === undefined ? undefined : line.spilled_vgprs + (line.spilled_sgprs ?? 0);
}

/** One that the line has no figure for. */
export const uncheckedLimit = (line: StatsLine, limits: readonly Limit[]): Limit | undefined =>
  line.error === undefined ? limits.find(({ measure }) => measureOf(line, measure) === undefined) : undefined;

/** In words, or empty if it keeps them all. */
export const breachesOf = (line: StatsLine, limits: readonly Limit[]): string =>
  limits
    .flatMap(({ measure, bound, value }) => {
      const found = measureOf(line, measure) ?? value;
      const isKept = bound === 'at least' ? found >= value : found <= value;
      return isKept ? [] : `${measure} ${found}, but must be ${bound} ${value}`;
    })
    .join('; ');

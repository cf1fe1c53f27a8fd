import { printable } from '../text/printable';
import type { Outline } from './outline';

/** The totals are in the form that Mesa's commit messages use. */
export function formatText({ heading, notes, totals, lists }: Outline): string {
  const sums = totals.map(
    ({ statistic, before, after, change, split }) => `${statistic}: ${before} -> ${after} (${change}); split: ${split}`,
  );
  const details = lists.flatMap(({ title, items }) => [
    '',
    `${title}:`,
    ...items.map(({ name, detail }) => `  ${name}${detail ? `: ${detail}` : ''}`),
  ]);
  return `${[heading, ...notes.map((note) => `Note: ${note}`), ...sums, ...details].map(printable).join('\n')}\n`;
}

import { printable } from '../text/printable';
import type { Outline } from './outline';

export function formatMarkdown({ heading, notes, totals, lists }: Outline): string {
  const rows = totals.map(
    ({ statistic, before, after, change, split }) =>
      `| \`${statistic}\` | ${before} | ${after} | ${change} | ${split} |`,
  );
  const table = ['| Statistic | Before | After | Change | Split |', '| :-- | --: | --: | --: | --: |', ...rows];
  const details = lists.flatMap(({ title, items }) => [
    `#### ${title}`,
    items.map(({ name, detail }) => `- ${code(name)}${detail ? `: ${code(detail)}` : ''}`).join('\n'),
  ]);
  const opening = [`### ${escaped(heading)}`, ...notes.map((note) => `> ${escaped(note)}`)];
  return `${[...opening, ...(rows.length > 0 ? [table.join('\n')] : []), ...details].join('\n\n')}\n`;
}

const escaped = (text: string): string => printable(text).replace(/[\\`*_[\]<>&~|#$@:]/g, '\\$&');

/** Nothing is markup, a link or a mention inside a code span whose fence is longer than any run of backticks in it. */
function code(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  const padding = longest > 0 || text === '' ? ' ' : '';
  return fence + padding + printable(text) + padding + fence;
}

import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { breaksBudget } from '../../src/report/budget';
import { compare } from '../../src/report/compare';
import { STATISTICS } from '../../src/report/format';
import { formatMarkdown } from '../../src/report/markdown';
import { outlineOf } from '../../src/report/outline';
import { readStats } from '../../src/report/read';
import { formatText } from '../../src/report/text';
import { failure, line } from './lines.js';

const MANUAL = readFileSync('docs/cli.md', 'utf8');

const comparisons = (before, after) => compare(readStats(before).shaders, readStats(after).shaders);
const report = (before, after, format = formatText) =>
  comparisons(before, after)
    .map((comparison) => format(outlineOf(comparison)))
    .join('');

it("writes the manual's example, in whatever order the lines are", () => {
  const shader = (file, pre_sched_vgprs, waves_per_simd) => line(`${file}.wgsl`, { pre_sched_vgprs, waves_per_simd });
  const before = shader('sky', 20, 16) + shader('water', 40, 12) + shader('same', 99, 4);
  const after = shader('same', 99, 4) + shader('water', 48, 10) + shader('sky', 15, 16);
  expect(report(before, after)).toBe(/```\n(Totals from.*?)```/s.exec(MANUAL)[1]);
});

it('has every statistic in the manual', () => {
  for (const name of STATISTICS) expect(MANUAL).toContain(`\`${name}\``);
});

it('reports each GPU and wave size apart', () => {
  const rest = line('a', { vgprs: 8, gpu: 'raven' }) + line('a', { vgprs: 8 });
  const text = report(rest + line('a', { vgprs: 8, wave_size: 32 }), line('a', { vgprs: 4, wave_size: 32 }) + rest);
  expect(text.match(/Totals.*/g)).toEqual([
    'Totals from 0 (0.00% of 1) affected shaders (navi21)',
    'Totals from 1 (100.00% of 1) affected shaders (navi21, wave32)',
    'Totals from 0 (0.00% of 1) affected shaders (raven)',
  ]);
});

it('does not take an absent statistic for 0', () => {
  const [comparison] = comparisons(line('a', { instructions: 5 }), line('a', { instructions: 5, vgprs: 8 }));
  expect(comparison).toMatchObject({ compared: 1, affected: 0, uncompared: ['vgprs'] });
});

it('ranks a rise from 0 first, and shows ten shaders', () => {
  const all = (value) => Array.from({ length: 12 }, (_, n) => line(`s${n}`, { copies: value(n) })).join('');
  const [hurt] = outlineOf(
    comparisons(
      all((n) => 11 - n),
      all((n) => 12 - n),
    )[0],
  ).lists;
  expect(hurt.items).toHaveLength(10);
  expect(hurt.items.slice(0, 2).map(({ detail }) => detail)).toEqual([
    'copies 0 -> 1 (+inf%)',
    'copies 1 -> 2 (+100.00%)',
  ]);
});

it('tells shaders that came and went from those that broke and were fixed', () => {
  const good = (file) => line(file, { vgprs: 8 });
  const before = good('gone') + good('broke') + good('hung') + failure('fixed') + failure('bad');
  const after = good('new') + failure('broke') + line('hung', { error: 'timed out' }) + good('fixed') + failure('bad');
  expect(comparisons(before, after)).toMatchObject([
    {
      compared: 0,
      onlyBefore: ['gone:main (fragment)'],
      onlyAfter: ['new:main (fragment)'],
      broken: [{ shader: 'broke' }, { shader: 'hung:main (fragment)', error: 'timed out' }],
      stillBroken: [{ shader: 'bad' }],
      fixed: ['fixed:main (fragment)'],
    },
  ]);
});

it.each([
  [{ vgprs: 101 }, {}, true],
  [{ vgprs: 99, waves_per_simd: 11 }, {}, false],
  [{ waves_per_simd: 9 }, {}, true],
  [{ vgprs: 107 }, { all: 7 }, false],
  [{ vgprs: 107 }, { all: 7, vgprs: 6 }, true],
  [{ spilled_vgprs: 1 }, { all: 1000 }, true],
  [{ error: 'crashed' }, {}, true],
])('judges %j with tolerances %j', (change, tolerances, isBroken) => {
  const base = { vgprs: 100, waves_per_simd: 10, spilled_vgprs: 0 };
  const [comparison] = comparisons(line('a', base), line('a', { ...base, ...change }));
  expect(breaksBudget(comparison, tolerances)).toBe(isBroken);
});

it('keeps names as text', () => {
  const sides = [8, 4].map((vgprs) => line('`<b>|\n\u001b', { vgprs, gpu: '<i>' }));
  expect(report(...sides)).toContain('  `<b>|\ufffd\ufffd:main');
  expect(report(...sides, formatMarkdown)).toBe(`### Totals from 1 (100.00% of 1) affected shaders (\\<i\\>)

| Statistic | Before | After | Change | Split |
| :-- | --: | --: | --: | --: |
| \`vgprs\` | 8 | 4 | -50.00% | -50.00%, +0.00% |

#### Most helped

- \`\` \`<b>|\ufffd\ufffd:main (fragment) \`\`: \`vgprs 8 -> 4 (-50.00%)\`
`);
});

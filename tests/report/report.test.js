import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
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
  [{ vopd: 1, vmem_score: 1 }, {}, false],
  [{ vopd: 1 }, { vopd: 10 }, true],
  [{ error: 'crashed' }, {}, true],
])('judges %j with tolerances %j', (change, tolerances, isBroken) => {
  const base = { vgprs: 100, waves_per_simd: 10, spilled_vgprs: 0, vopd: 9, vmem_score: 90 };
  const [comparison] = comparisons(line('a', base), line('a', { ...base, ...change }));
  expect(breaksBudget(comparison, { tolerances })).toBe(isBroken);
});

describe('variants', () => {
  const lit = (LIGHTS, vgprs, variant) => line('a', { variant, defines: { LIGHTS }, vgprs });
  const changed = (before, after) =>
    comparisons(before, after)[0].changes.map(({ shader, before, after }) => `${shader} ${before} ${after}`);

  it('pair by their settings, in any order and spelling', () => {
    const both = (defines, vgprs) => line('a', { defines, vgprs });
    const before = lit(1, 8) + both({ A: 1, B: null }, 16) + lit(3, 24);
    const after = both({ B: null, A: '1' }, 20) + lit(4, 32) + lit('1', 8);
    expect(changed(before, after)).toEqual(['a:main (fragment) [A=1 !B] 16 20']);
    expect(comparisons(before, after)).toMatchObject([
      { compared: 2, onlyBefore: ['a:main (fragment) [LIGHTS=3]'], onlyAfter: ['a:main (fragment) [LIGHTS=4]'] },
    ]);
  });

  it('pair by name, or for want of a choice, and say what they were', () => {
    const [before, after] = [lit(1, 8, 'low') + lit(4, 16, 'high'), lit(1, 8, 'low') + lit(8, 24, 'high')];
    expect(changed(before, after)).toEqual(['a:main (fragment) [high: LIGHTS=8] 16 24']);
    expect(report(before, after)).toContain('[high: LIGHTS=8]: before, [high: LIGHTS=4]');
    expect(report(line('a', { vgprs: 8 }), lit(2, 16))).toMatch(/vgprs: 8 -> 16.*\[LIGHTS=2\]: before, none/s);
  });

  it('fail apart', () => {
    const failed = (LIGHTS) => line('a', { defines: { LIGHTS }, entry: undefined, stage: undefined, error: 'no' });
    expect(comparisons(failed(1) + lit(2, 8), failed(1) + failed(2))).toMatchObject([
      { broken: [{ shader: 'a [LIGHTS=2]' }], stillBroken: [{ shader: 'a [LIGHTS=1]' }], onlyBefore: [] },
    ]);
  });
});

it('follows a shader to another wave size, and does not compare it', () => {
  const small = line('a', { vgprs: 16, wave_size: 32 });
  const lists = (before, after) => report(before, after).match(/^\w.*(?=:$)/gm);
  expect(lists(line('a', { vgprs: 8 }), small)).toEqual(['Not compared, since the wave size was another']);
  expect(lists(small, failure('a'))).toEqual(['Failing now']);
  expect(lists(failure('a'), small)).toEqual(['No longer failing']);
});

describe('sides from different makers', () => {
  const model = 'Sinter 9.0.0, following Mesa 25.0';
  const ours = (fields) => line('a', { model, ...fields });
  const drivers = (fields) => line('a', { version: undefined, driver: 'Mesa 25.0.7', ...fields });

  it('are named, and others are not', () => {
    expect(report(drivers({ vgprs: 8 }), ours({ vgprs: 8 }))).toContain(
      `Note: Before is from the driver, Mesa 25.0.7, and after from ${model}.`,
    );
    expect(report(ours({ vgprs: 8 }), ours({ vgprs: 8, robust: false }))).toContain('left out only after');
    expect(report(ours({ vgprs: 8 }), ours({ vgprs: 16 }))).not.toContain('Note');
  });

  it.each([
    ['navi21', 'navi21', 64, 65536, 1024, []],
    ['navi21', 'navi21', 32, 1024, 20, []],
    ['navi31', 'gfx1100', 64, 1280, 20, []],
    ['navi31', 'gfx1100', 64, 2048, 20, [{ before: 32, after: 20 }]],
    ['navi21', 'navi21', 64, 0, 4, [{ before: 0, after: 16 }]],
  ])('count scratch alike on %s %#', (product, gpu, wave_size, perWave, perLane, changes) => {
    const before = drivers({ gpu: product, wave_size, scratch_size: perWave });
    const [comparison] = comparisons(before, ours({ gpu, wave_size, scratch_size: perLane }));
    expect(comparison).toMatchObject({ compared: 1, changes });
    expect(comparison.notes[1]).toContain('scratch_size for a wave');
  });

  it("hold the driver's scratch to a limit for a lane", () => {
    const [comparison] = comparisons(...Array(2).fill(drivers({ scratch_size: 1024 })));
    const breaks = (value) => breaksBudget(comparison, { limits: [{ measure: 'scratch', bound: 'at most', value }] });
    expect([15, 16].map(breaks)).toEqual([true, false]);
  });

  it('leave out what they count at different steps', () => {
    const before = line('a', { pre_sched_vgprs: 256, pre_sched_sgprs: 9, instructions: 10 });
    const after = ours({
      pre_sched_vgprs: 300,
      pre_sched_sgprs: 8,
      spilled_vgprs: 44,
      instructions: 14,
      code_size: 80,
    });
    const [{ changes, notes }] = comparisons(before, after);
    expect(changes.map(({ statistic }) => statistic)).toEqual(['pre_sched_sgprs']);
    expect(notes.map((note) => note.split(' ')[0])).toEqual(['Before', 'instructions', 'pre_sched_vgprs']);
  });

  it('may be a file that the first release wrote', () => {
    const text = readFileSync('tests/report/version-1.jsonl', 'utf8');
    const rows = text.trim().split('\n').map(JSON.parse);
    const { shaders, faults } = readStats(text);
    expect([faults, [...shaders.values()]]).toEqual([[], rows]);
    const today = rows.map((row) => `${JSON.stringify({ ...row, model })}\n`).join('');
    const all = comparisons(text, today);
    expect(all.reduce((sum, { compared, stillBroken }) => sum + compared + stillBroken.length, 0)).toBe(rows.length);
    for (const { affected, notes } of all)
      expect([affected, notes[0]]).toEqual([0, expect.stringContaining('Mesa 22.3')]);
  });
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

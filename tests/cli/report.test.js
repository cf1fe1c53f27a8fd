import { beforeEach, expect, it } from 'vitest';
import { line } from '../report/lines.js';
import { save, sinter } from './sandbox.js';

const WORSE = line('a', { vgprs: 110 });

beforeEach(() =>
  save({
    old: line('a', { vgprs: 100 }),
    new: WORSE,
    other: line('b', { vgprs: 1 }),
    unlike: line('a', { latency: 900 }),
    both: line('a', { vgprs: 100 }) + line('b', { latency: 1 }),
    mixed: line('a', { vgprs: 100 }) + line('b', { vgprs: 9 }),
    empty: '',
    bad: `${WORSE}oops\n`,
  }),
);

it.each([
  ['old new', 0, 'vgprs: 100 -> 110 (+10.00%)'],
  ['old - --markdown', 0, '| `vgprs` | 100 | 110 |'],
  ['old new --budget', 1, 'Over budget:\n  a:main'],
  ['old unlike', 0, 'Not compared where one side lacks them'],
  ['new new --at-most vgprs=100', 1, 'Outside the limits:\n  a:main (fragment): vgprs 110, but must be at most 100'],
  ['old new --at-most vgprs=110 --at-least vgprs=110', 0, 'Most hurt'],
  ['old other --at-most vgprs=0', 1, 'Outside the limits:\n  b:main'],
  ['new old --budget', 0, 'Most helped'],
  ['old new --budget --tolerance 1 --tolerance vgprs=10%', 0, 'Most hurt'],
])('reports "%s" with status %i', (args, status, text) => {
  expect(sinter(`report ${args}`, WORSE)).toMatchObject({ status, stdout: expect.stringContaining(text) });
});

it.each([
  ['old', 'two stats files'],
  ['- -', 'only one file can be standard input'],
  ['old gone', 'cannot read gone'],
  ['old empty', 'empty holds no statistics'],
  ['old bad', 'bad:2: error: this is not a line of JSON'],
  ['old other --budget', 'no shader in common'],
  ['old unlike --budget', 'share no statistic of a:main'],
  ['both mixed --budget', 'share no statistic of b:main'],
  ['old new --at-least waves=4', 'no figure for waves'],
  ['old new --tolerance 1', 'needs --budget'],
  ['old new --budget --tolerance regs=1', "not 'regs'"],
  ['old new --budget --tolerance lots', 'takes PERCENT'],
])('refuses "%s"', (args, message) => {
  expect(sinter(`report ${args}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

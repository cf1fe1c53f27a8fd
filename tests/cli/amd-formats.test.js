import { describe, expect, it } from 'vitest';
import { formatGraphs } from '../../src/cli/amd/graph';
import { formatListing } from '../../src/cli/amd/listing';
import { formatPressure } from '../../src/cli/amd/pressure';
import { tableHeading, tableRow } from '../../src/cli/amd/table';
import { UserFiles } from '../../src/cli/amd/user-files';
import { tracedOf } from '../../src/project/traced';
import { jsonOf, statsLineOf } from '../../src/report/format';

const block = (kinds, logicalSuccessors, linearSuccessors) => ({
  ...{ vgprs: 2, sgprs: 4, loopDepth: 0, instructions: 3 },
  ...{ kinds, logicalSuccessors, linearSuccessors },
});

const LINES = [
  { line: 1, vgprs: 10, sgprs: 9 },
  { line: 3, vgprs: 40, sgprs: 2 },
];

/** With no text, the input is SPIR-V. */
const filesOf = (text, analyses = []) => new UserFiles('a', analyses, text && tracedOf({ name: 'a', text }));

const ANALYSIS = {
  entry: 'main',
  stage: 'fragment',
  gpu: 'navi21',
  waveSize: 64,
  statistics: {
    pre_sched_vgprs: 40,
    pre_sched_sgprs: 9,
    waves_per_simd: 12,
    lds_size: 0,
    scratch_size: 0,
    instructions: 7,
  },
  occupancy: { waves: 12, maxWaves: 16, limit: 'vgprs', toSave: 8 },
  pressure: {
    lines: LINES,
    files: [{ lines: LINES }],
    peak: {
      line: 3,
      vgprs: 40,
      sgprs: 2,
      stack: [{ function: 'main', line: 3 }],
      values: [
        { name: 'colour', line: 1, vgprs: 36, sgprs: 0 },
        { name: '', line: 0, vgprs: 4, sgprs: 2 },
      ],
    },
  },
  blocks: [block(['branch'], [2], [1]), block(['invert'], [], [2]), block(['merge'], [], [])],
  assembly: [
    { text: 'BB0:', words: [], line: 0 },
    { text: 's_nop 0', words: [0xbf800000], line: 1 },
    { text: 's_branch BB0', words: [0xbf82fffe], line: 1 },
  ],
};

describe('stats', () => {
  it("has the driver's names in JSON, and nothing that was not computed", () => {
    expect(JSON.parse(jsonOf(statsLineOf({ file: 'a.wgsl' }, ANALYSIS)))).toEqual({
      ...{ version: 1, file: 'a.wgsl', entry: 'main', stage: 'fragment', gpu: 'navi21', wave_size: 64 },
      ...{ ...ANALYSIS.statistics, limit: 'vgprs', to_save: 8 },
    });
  });

  it('has a column only for what was computed', () => {
    expect(tableHeading(ANALYSIS) + tableRow({ file: 'a.wgsl' }, ANALYSIS)).toBe(`\
Scratch   VGPRs   SGPRs     LDS  Instrs   Lanes   Waves  Limit                   Shader (navi21)
      0      40       9       0       7      64   12/16  VGPRs (save 8)          a.wgsl:main (fragment)
`);
    const statistics = { ...ANALYSIS.statistics, vgprs: 48, spilled_vgprs: 0, spilled_sgprs: 3 };
    expect(tableRow({ file: 'a.wgsl' }, { ...ANALYSIS, statistics })).toMatch(/^ +3 +0 +40 +9 +48 /);
  });
});

describe('pressure', () => {
  it('puts a bar beside each line, and lists the values at the peak', () => {
    expect(formatPressure(ANALYSIS, filesOf('one\r\n// \u001b[2J\r\n\tthree\r\n'))).toBe(`\
main (fragment) on navi21, wave64
Needs 40 VGPRs and 9 SGPRs at once, and gets 12 of 16 waves.
The limit is VGPRs. Save 8 VGPRs for more waves.

VGPRs SGPRs                           Line
   10     9 ██████                       1 | one
                                         2 | // \ufffd[2J
   40     2 ████████████████████████     3 >     three

The peak is
  in main  a:3  three

Live at the peak: 40 VGPRs, 2 SGPRs
VGPRs SGPRs  Value      Defined at
   36     0  colour     a:1
    4     2  (unnamed)
`);
  });

  it('tells of spills and scratch first, and blames the scheduler for what it has spent', () => {
    const statistics = { ...ANALYSIS.statistics, vgprs: 96, spilled_vgprs: 5, spilled_sgprs: 1, scratch_size: 20 };
    const occupancy = { waves: 5, maxWaves: 16, limit: 'scheduler' };
    const [, ...verdict] = formatPressure({ ...ANALYSIS, statistics, occupancy }, filesOf()).split('\n', 5);
    expect(verdict).toEqual([
      'Spills 5 VGPRs to scratch memory, and 1 SGPR to VGPRs.',
      'Each lane uses 20 bytes of scratch memory.',
      'Needs 40 VGPRs and 9 SGPRs at once, and gets 5 of 16 waves.',
      "The driver's scheduler, not the shader, sets that: it spends up to 96 VGPRs to hide latency. Saving VGPRs gives no more waves.",
    ]);
  });

  it('does without a source, and without lines', () => {
    expect(formatPressure(ANALYSIS, filesOf())).toMatch(/ 1 \|\n.* 3 >\n/);
    const peak = { ...ANALYSIS.pressure.peak, line: 0, stack: [] };
    const text = formatPressure({ ...ANALYSIS, pressure: { lines: [], files: [], peak } }, filesOf());
    expect(text).toContain('no line information.\n\nLive at the peak: 40 VGPRs');
  });

  it('shows the text that SPIR-V holds, and of a second file only what is near code', () => {
    const text = Array.from({ length: 20 }, (_, i) => `t${i + 1}`).join('\n');
    const at = (...lines) => lines.map((line) => ({ line, vgprs: 1, sgprs: 1 }));
    const files = [
      { file: 'main', text: 'm1\nm2\nm3\nm4\nm5', lines: at(5, 99) },
      { file: 'lib\u001b', text, lines: at(2, 15) },
    ];
    const analysis = { ...ANALYSIS, pressure: { ...ANALYSIS.pressure, files } };
    const shown = formatPressure(analysis, filesOf(undefined, [analysis])).match(/\b[mt]\d+|\.\.\.|lib.|99/g);
    expect(shown.join(' ')).toBe('m1 m2 m3 m4 m5 ... 99 lib\ufffd t1 t2 t3 t4 ... t13 t14 t15 t16 t17');
  });

  it('draws an invert block in the linear graph only', () => {
    const dot = formatGraphs([ANALYSIS]);
    expect(dot.match(/\w+ -> \w+/g)).toEqual([
      'logical0_0 -> logical0_2',
      'linear0_0 -> linear0_1',
      'linear0_1 -> linear0_2',
    ]);
    expect(dot.match(/\w+(?= \[label="BB1 invert)/g)).toEqual(['linear0_1']);
  });

  it("keeps an entry point's name inside its label", () => {
    expect(formatGraphs([{ ...ANALYSIS, entry: 'a"\n&lt;\\' }])).toContain(
      'label="a\\"\ufffd&amp;lt;\\\\ (fragment): linear";',
    );
  });
});

describe('asm', () => {
  const codeOf = (listing) =>
    listing
      .replace(/ *;.*/g, '')
      .trim()
      .split(/\s*\n\s*/);

  it('quotes a source line once above its code', () => {
    expect(formatListing([ANALYSIS], filesOf('  let a = 1;'))).toMatch(
      /BB0:\n {2}; 1: let a = 1;\n {2}s_nop 0 +; bf800000\n {2}s_branch/,
    );
    expect(formatListing([ANALYSIS], filesOf())).toContain('; line 1\n');
  });

  it('lets no text out of a comment', () => {
    const listing = formatListing([{ ...ANALYSIS, entry: 'a\ns_endpgm\rs_endpgm' }], filesOf('x\0 /* \\'));
    expect(codeOf(listing)).toEqual(['BB0:', 's_nop 0', 's_branch BB0']);
    expect(listing).not.toContain('\0');
  });

  it('gives each entry point its own labels', () => {
    expect(codeOf(formatListing([ANALYSIS, ANALYSIS], filesOf('x'))).slice(3)).toEqual([
      'BB0_1:',
      's_nop 0',
      's_branch BB0_1',
    ]);
  });
});

import { describe, expect, it } from 'vitest';
import { formatGraphs } from '../../src/cli/amd/graph';
import { formatListing } from '../../src/cli/amd/listing';
import { formatPressure } from '../../src/cli/amd/pressure';
import { tableHeading, tableRow } from '../../src/cli/amd/table';
import { jsonOf, statsLineOf } from '../../src/report/format';

const block = (kinds, logicalSuccessors, linearSuccessors) => ({
  ...{ vgprs: 2, sgprs: 4, loopDepth: 0, instructions: 3 },
  ...{ kinds, logicalSuccessors, linearSuccessors },
});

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
    lines: [
      { line: 1, vgprs: 10, sgprs: 9 },
      { line: 3, vgprs: 40, sgprs: 2 },
    ],
    peak: {
      line: 3,
      vgprs: 40,
      sgprs: 2,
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
    expect(JSON.parse(jsonOf(statsLineOf('a.wgsl', ANALYSIS)))).toEqual({
      ...{ version: 1, file: 'a.wgsl', entry: 'main', stage: 'fragment', gpu: 'navi21', wave_size: 64 },
      ...{ ...ANALYSIS.statistics, limit: 'vgprs', to_save: 8 },
    });
  });

  it('has a column only for what was computed', () => {
    expect(tableHeading(ANALYSIS) + tableRow('a.wgsl', ANALYSIS)).toBe(`\
  VGPRs   SGPRs     LDS Scratch  Instrs   Waves  Limit                   Shader (navi21, wave64)
     40       9       0       0       7   12/16  VGPRs (save 8)          a.wgsl:main (fragment)
`);
    const statistics = { ...ANALYSIS.statistics, vgprs: 48, spilled_vgprs: 0, spilled_sgprs: 3 };
    expect(tableRow('a.wgsl', { ...ANALYSIS, statistics })).toMatch(/^ +40 +9 +48 +3 +0 /);
  });
});

describe('pressure', () => {
  it('puts a bar beside each line, and lists the values at the peak', () => {
    expect(formatPressure(ANALYSIS, 'one\r\n// \u001b[2J\r\n\tthree\r\n')).toBe(`\
main (fragment) on navi21, wave64: 40 VGPRs, 9 SGPRs, 12 of 16 waves, limited by VGPRs (save 8)

VGPRs SGPRs                           Line
   10     9 ██████                       1 | one
                                         2 | // \ufffd[2J
   40     2 ████████████████████████     3 >     three

Live at the peak, on line 3: 40 VGPRs, 2 SGPRs
VGPRs SGPRs  Line  Value
   36     0     1  colour
    4     2     -  (unnamed)
`);
  });

  it('does without a source, and without lines', () => {
    expect(formatPressure(ANALYSIS, undefined)).toMatch(/ 1 \|\n.* 3 >\n/);
    const peak = { ...ANALYSIS.pressure.peak, line: 0 };
    const text = formatPressure({ ...ANALYSIS, pressure: { lines: [peak], peak } }, undefined);
    expect(text).toContain('no line information.\n\nLive at the peak: 40 VGPRs');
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
    expect(formatListing([ANALYSIS], '  let a = 1;')).toMatch(
      /BB0:\n {2}; 1: let a = 1;\n {2}s_nop 0 +; bf800000\n {2}s_branch/,
    );
    expect(formatListing([ANALYSIS], undefined)).toContain('; line 1\n');
  });

  it('lets no text out of a comment', () => {
    const listing = formatListing([{ ...ANALYSIS, entry: 'a\ns_endpgm\rs_endpgm' }], 'x\0 /* \\');
    expect(codeOf(listing)).toEqual(['BB0:', 's_nop 0', 's_branch BB0']);
    expect(listing).not.toContain('\0');
  });

  it('gives each entry point its own labels', () => {
    expect(codeOf(formatListing([ANALYSIS, ANALYSIS], 'x')).slice(3)).toEqual(['BB0_1:', 's_nop 0', 's_branch BB0_1']);
  });
});

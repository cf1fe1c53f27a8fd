import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { analyze, GPUS } from '../../src/amd';
import { reflect } from '../../src/index';
import { agreementOf, pairWithDriver, parseLines } from '../support/driver-agreement.js';
import { corpusPath, corpusShaders, sampleOf } from '../support/shaders.js';

const CORPORA = {
  wgsl: corpusShaders('real/wgsl'),
  glsl: corpusShaders('real/glsl', /\.(vert|frag)$/),
  spirv: corpusShaders('real/spirv', /\.spv$/),
};

describe.each(Object.entries(CORPORA))('every entry point of real/%s passes the verifiers', (from, shaders) => {
  const expectAnalysed = (chosen, target) => {
    for (const [fileName, source] of chosen) {
      const analyses = analyze(source, { from, fileName, verify: true, ...target });
      const declared = Object.values(reflect(source, { from, fileName }).entry).flat();
      expect(analyses.map(({ entry }) => entry).sort(), fileName).toEqual(declared.map(({ name }) => name).sort());
    }
  };

  it('on navi21', () => expectAnalysed(shaders, {}));
  it('in wave32', () => expectAnalysed(sampleOf(shaders, 5), { waveSize: 32 }));
  it.each(GPUS.filter((gpu) => gpu !== 'navi21'))('on %s', (gpu) => expectAnalysed(sampleOf(shaders, 5), { gpu }));
});

it('agrees with the driver on navi21', () => {
  const lines = parseLines(readFileSync(corpusPath('real/spirv/radv-navi21.jsonl'), 'utf8'));
  const pairs = pairWithDriver(analyze, CORPORA.spirv, lines, {});
  const marks = {
    liveVgprs: 0.7,
    liveVgprRanks: 0.95,
    liveSgprs: 0.7,
    vgprs: 0.85,
    instructions: 0.75,
    codeSize: 0.75,
    throughputRanks: 0.95,
    waves: 0.85,
    wavesBelowMost: 0.6,
  };
  const agreement = agreementOf(pairs);
  expect(pairs).toHaveLength(lines.length);
  for (const [measure, mark] of Object.entries(marks)) expect(agreement[measure], measure).toBeGreaterThanOrEqual(mark);
  for (const [ours, theirs] of pairs) expect(ours.lds_size, theirs.file).toBe(theirs.lds_size);
});

it('gets the same with the skip set off', () => {
  for (const [name, source] of sampleOf(CORPORA.wgsl, 5))
    expect(analyze(source, { skipSet: false }), name).toEqual(analyze(source));
});

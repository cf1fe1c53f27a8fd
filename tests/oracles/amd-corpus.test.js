import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { compile, reflect } from '../../src/entries';
import { analyze, GPUS } from '../../src/entries/amd';
import { isComplete, moduleOf, sampleOf, spirvModules, webGlShaders, wgslShaders } from '../support/corpus.js';
import { agreementOf, FAMILIES, pairWithDriver, parseLines } from '../support/driver-agreement.js';

const CORPORA = { wgsl: wgslShaders().filter(isComplete), glsl: webGlShaders(), spirv: spirvModules() };

describe.each(Object.entries(CORPORA))('every entry point in %s passes the verifiers', (from, shaders) => {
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

const RECORDED = parseLines(readFileSync('tests/oracles/radv.jsonl', 'utf8'));

it.each(Object.entries(FAMILIES))("agrees with the driver on %s, for the project's shaders", (gpu, family) => {
  const lines = RECORDED.filter((line) => line.gpu === family);
  const analyses = new Map(lines.map(({ file }) => [file, analyze(recordedModule(file), { from: 'spirv', gpu })]));
  const pairs = pairWithDriver(analyses, lines);
  const agreement = agreementOf(pairs);
  // Six of these 21 are made to use every operation, and are further from the driver than real shaders are.
  const marks = { liveVgprs: 16 / 21, liveSgprs: 18 / 21, instructions: 17 / 21, codeSize: 17 / 21, waves: 19 / 21 };
  for (const [measure, mark] of Object.entries({ ...marks, throughputRanks: 0.99 }))
    expect.soft(agreement[measure], measure).toBeGreaterThanOrEqual(mark);
  for (const [ours, theirs] of pairs.filter(([, { workgroup_size }]) => workgroup_size))
    expect(ours.lds_size, theirs.file).toBe(theirs.lds_size);
});

function recordedModule(file) {
  const source = readFileSync(file, 'utf8');
  return file.endsWith('.wgsl') ? compile(source, { to: 'spirv', optimize: 'none' }).code : moduleOf([file, source]);
}

it('gets the same with the skip set off', () => {
  for (const [name, source] of sampleOf(CORPORA.wgsl, 5))
    expect(analyze(source, { skipSet: false }), name).toEqual(analyze(source));
});

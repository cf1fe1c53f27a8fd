import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { compile, reflect } from '../../src/entries';
import { analyze, GPUS } from '../../src/entries/amd';
import {
  added,
  addedText,
  amdModules,
  isComplete,
  moduleOf,
  sampleOf,
  webGlShaders,
  wgslShaders,
} from '../support/corpus.js';
import { agreementOf, pairWithDriver, parseLines } from '../support/driver-agreement.js';

const CORPORA = { wgsl: wgslShaders().filter(isComplete), glsl: webGlShaders(), spirv: amdModules() };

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

function expectAgreement(modules, lines, marks) {
  const pairs = pairWithDriver(analyze, modules, lines, {});
  const agreement = agreementOf(pairs);
  expect(pairs).toHaveLength(lines.length);
  for (const [measure, mark] of Object.entries(marks)) expect(agreement[measure], measure).toBeGreaterThanOrEqual(mark);
  for (const [ours, theirs] of pairs) expect(ours.lds_size, theirs.file).toBe(theirs.lds_size);
}

it("agrees with the driver on navi21, for the project's shaders", () => {
  const lines = parseLines(readFileSync('tests/oracles/radv-navi21.jsonl', 'utf8'));
  const modules = [...new Set(lines.map(({ file }) => file))].map((file) => {
    const source = readFileSync(file, 'utf8');
    return [
      file,
      file.endsWith('.wgsl') ? compile(source, { to: 'spirv', optimize: 'none' }).code : moduleOf([file, source]),
    ];
  });
  // Six of these 21 are made to use every opcode, and are further from the driver than real shaders are.
  expectAgreement(modules, lines, {
    liveVgprs: 16 / 21,
    liveVgprRanks: 0.99,
    liveSgprs: 18 / 21,
    vgprs: 20 / 21,
    instructions: 17 / 21,
    codeSize: 17 / 21,
    throughputRanks: 0.99,
    waves: 19 / 21,
  });
});

const recorded = addedText('real/spirv/radv-navi21.jsonl');
if (recorded) {
  it('agrees with the driver on navi21 as well as the README and docs/amd.md say', () => {
    const modules = added('real/spirv', /\.spv$/).map(([path, words]) => [relative('real/spirv', path), words]);
    expectAgreement(modules, parseLines(recorded), {
      liveVgprs: 0.955,
      liveVgprRanks: 0.994,
      liveSgprs: 0.968,
      vgprs: 0.989,
      instructions: 0.944,
      codeSize: 0.955,
      throughputRanks: 0.995,
      waves: 0.951,
      wavesBelowMost: 0.858,
    });
  });
}

it('gets the same with the skip set off', () => {
  for (const [name, source] of sampleOf(CORPORA.wgsl, 5))
    expect(analyze(source, { skipSet: false }), name).toEqual(analyze(source));
});

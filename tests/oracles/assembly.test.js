// LLVM's assembler must turn each listing into the very words that Sinter encoded.
import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { analyze } from '../../src/entries/amd';
import { amdModules, isComplete, sampleOf, wgslShaders } from '../support/corpus.js';
import { shadersIn } from '../support/shaders.js';

/** The words of an object file's only section with code. */
function codeOf(elf) {
  const [table, entryBytes, count] = [elf.readUInt32LE(0x28), elf.readUInt16LE(0x3a), elf.readUInt16LE(0x3c)];
  const headers = Array.from({ length: count }, (_, i) => table + i * entryBytes);
  const header = headers.find((at) => elf.readUInt32LE(at + 8) & 4);
  const start = elf.readUInt32LE(header + 0x18);
  return Array.from({ length: elf.readUInt32LE(header + 0x20) / 4 }, (_, i) => elf.readUInt32LE(start + 4 * i));
}

function assemble(lines, waveSize) {
  const target = ['-triple=amdgcn-amd-amdpal', '-mcpu=gfx1030', `-mattr=+wavefrontsize${waveSize}`];
  const input = lines.map(({ text }) => `${text}\n`).join('');
  return codeOf(execFileSync('llvm-mc-19', [...target, '-filetype=obj'], { input, maxBuffer: 1 << 28 }));
}

function expectSameWords(source, options) {
  for (const { assembly } of analyze(source, { ...options, assembly: true, verify: true })) {
    const words = assemble(assembly, options.waveSize);
    for (let i = 0, at = 0; i < assembly.length; at += assembly[i++].words.length) {
      const line = assembly[i];
      if (line.words.some((word, j) => word !== words[at + j])) {
        expect(words.slice(at, at + line.words.length), line.text).toEqual(line.words);
      }
    }
    expect(words.length).toBe(assembly.flatMap((line) => line.words).length);
  }
}

const modules = amdModules();

describe.each([64, 32])('in waves of %i', (waveSize) => {
  const some = (shaders) => sampleOf(shaders, waveSize === 64 ? 3 : 10);

  it.each(some(modules))('%s', (_, source) => expectSameWords(source, { from: 'spirv', waveSize }));

  it.each(some(wgslShaders().filter(isComplete)))('%s', (_, source) => expectSameWords(source, { waveSize }));

  it.each(shadersIn('tests/amd/shaders'))('%s, with and without spills', (_, source) => {
    expectSameWords(source, { waveSize });
    expectSameWords(source, { waveSize, registerLimit: { vgprs: 24, sgprs: 24 } });
  });
});

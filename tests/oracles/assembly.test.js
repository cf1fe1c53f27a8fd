// LLVM's assembler must turn each listing into the very words that Sinter encoded.
import { execFileSync } from 'node:child_process';
import { beforeAll, describe, expect, it } from 'vitest';
import { Encoding, Gpu } from '../../assembly/amd/shared/machine';
import { Opcode } from '../../assembly/amd/shared/opcodes';
import { decode } from '../../src/amd/decode';
import { listCode } from '../../src/amd/listing';
import { analyze } from '../../src/entries/amd';
import { isComplete, sampleOf, spirvModules, wgslShaders } from '../support/corpus.js';
import { buildEncoder } from '../support/encoder/index.js';
import { instancesOf } from '../support/encoder/instances.js';
import { rayKernel } from '../support/rays/kernel.js';
import { shadersIn } from '../support/shaders.js';

/** The words of an object file's only section with code. */
function codeOf(elf) {
  const [table, entryBytes, count] = [elf.readUInt32LE(0x28), elf.readUInt16LE(0x3a), elf.readUInt16LE(0x3c)];
  const headers = Array.from({ length: count }, (_, i) => table + i * entryBytes);
  const header = headers.find((at) => elf.readUInt32LE(at + 8) & 4);
  const start = elf.readUInt32LE(header + 0x18);
  return Array.from({ length: elf.readUInt32LE(header + 0x20) / 4 }, (_, i) => elf.readUInt32LE(start + 4 * i));
}

const CPUS = { navi21: 'gfx1030', gfx1100: 'gfx1100', gfx1200: 'gfx1200' };

function expectAssembled(lines, gpu, waveSize) {
  const target = ['-triple=amdgcn-amd-amdpal', `-mcpu=${CPUS[gpu]}`, `-mattr=+wavefrontsize${waveSize}`];
  const input = lines.map(({ text }) => `${text}\n`).join('');
  const words = codeOf(execFileSync('llvm-mc-19', [...target, '-filetype=obj'], { input, maxBuffer: 1 << 28 }));
  for (let i = 0, at = 0; i < lines.length; at += lines[i++].words.length) {
    const line = lines[i];
    if (line.words.some((word, j) => word !== words[at + j])) {
      expect(words.slice(at, at + line.words.length), line.text).toEqual(line.words);
    }
  }
  expect(words.length).toBe(lines.flatMap((line) => line.words).length);
}

function expectSameWords(source, options) {
  for (const { assembly } of analyze(source, { ...options, assembly: true, verify: true }))
    expectAssembled(assembly, options.gpu, options.waveSize);
}

const OP_SEL = 7 << 11;

/** Where a line is only words, with its text in a comment, LLVM must at least agree on all but `op_sel`. */
function withoutOpSel({ text, words }) {
  const [, plain] = /^\/\* (.*) op_sel:\S+ \*\//.exec(text) ?? [];
  return plain ? { text: plain, words: words.with(0, (words[0] & ~OP_SEL) >>> 0) } : [];
}

const meaningOf = ({ opcode, modifiers = 0, parts = 0, definitions, operands }) => ({
  name: Opcode[opcode],
  modifiers,
  parts,
  values: [...definitions, ...operands].map(({ register, size, bits }) =>
    register < 0 ? bits : `${register}:${size}`,
  ),
});

const bothHalves = (first) => ({
  opcode: Opcode.v_dual,
  definitions: [...first.definitions, ...first.partner.definitions],
  operands: [...first.operands, ...first.partner.operands],
});

const modules = spirvModules();
const TARGETS = Object.keys(CPUS).flatMap((gpu, i) => [64, 32].map((waveSize) => [gpu, waveSize, i]));
let encode;

beforeAll(async () => {
  encode = await buildEncoder();
}, 120_000);

describe.each(TARGETS)('%s, in waves of %i', (gpu, waveSize, generation) => {
  const target = { gpu, waveSize };
  // The GPUs take turns.
  const some = (shaders) => sampleOf(shaders, waveSize === 64 ? 3 : 10).filter((_, i) => i % 3 === generation);

  it('has every instruction, in each of its forms', () => {
    const encoding = Encoding.Gfx10 + generation;
    const instances = instancesOf(encoding, waveSize);
    const words = encode(Gpu.Navi21 + generation, waveSize, instances);
    const decoded = decode(words, encoding, waveSize).map((each) => (each.partner ? bothHalves(each) : each));
    expect(instances.length).toBeGreaterThan(2000);
    for (const [i, instance] of instances.entries()) expect(meaningOf(decoded[i])).toEqual(meaningOf(instance));
    const lines = listCode({ encoding, words, spans: [] }, waveSize, () => ({ line: 0 }));
    expectAssembled([...lines, ...lines.flatMap(withoutOpSel)], gpu, waveSize);
  });

  it.each(some(modules))('%s', (_, source) => expectSameWords(source, { from: 'spirv', ...target }));

  it.each(some(wgslShaders().filter(isComplete)))('%s', (_, source) => expectSameWords(source, target));

  it('has ray queries', () => expectSameWords(rayKernel({ size: 64 }), { from: 'spirv', ...target }));

  it.each(shadersIn('tests/amd/shaders'))('%s, with and without spills', (_, source) => {
    expectSameWords(source, target);
    expectSameWords(source, { ...target, registerLimit: { vgprs: 24, sgprs: 24 } });
  });
});

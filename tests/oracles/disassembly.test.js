// The playground's disassembler, beside Khronos's.
import { expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { disassemble } from '../../src/playground/spirv/disassemble';
import { errorIn, moduleOf, OWN, spirvModules } from '../support/corpus.js';
import { spirvAs, spirvDis } from '../support/vulkan/khronos.js';

// `spirv-as` numbers the IDs as it meets them, so two texts of one module give the same words.
const wordsOf = (text) => spirvAs(text, 'vulkan1.3');

it('gives a text that assembles as that of spirv-dis does', () => {
  const examples = OWN.wgsl.filter(([path]) => path.startsWith('examples/'));
  const sources = OWN.vulkan.filter((shader, i) => i % 3 === 0 && !errorIn(shader));
  const modules = [
    ...(process.env.SINTER_ALL ? spirvModules() : sources.map((shader) => [shader[0], moduleOf(shader)])),
    ...examples.map(([path, source]) => [path, compile(source, { to: 'spirv', debug: true }).code]),
  ];
  expect(modules.length).toBeGreaterThan(10);
  for (const [path, module] of modules) {
    const words = new Uint32Array(new Uint8Array(module.buffer, module.byteOffset, module.byteLength).slice().buffer);
    const { text } = disassemble(words);
    expect(text, path).not.toContain('!0x');
    expect(wordsOf(text).join(), path).toBe(wordsOf(spirvDis(words)).join());
  }
});

it('keeps every bit of numbers, strings and masks', () => {
  const words = wordsOf(String.raw`
    OpName %1 "a \"b\" \\ ü"
    OpName %2 "a__b_____"
    OpName %3 "7"
    OpDecorate %4 FPFastMathMode NotNaN|NSZ
    %1 = OpTypeFloat 32
    %2 = OpTypeFloat 16
    %3 = OpTypeFloat 64
    %4 = OpTypeInt 64 1
    %5 = OpTypeInt 8 1
    ${['0.6', '-0', '1e-45', '3.4028235e38', '0x1p+128', '-0x1.8p+128'].map((x, i) => `%1${i} = OpConstant %1 ${x}`).join('\n')}
    ${['0.6', '65504', '0x1p-24', '0x1.004p+16'].map((x, i) => `%2${i} = OpConstant %2 ${x}`).join('\n')}
    %30 = OpConstant %3 0.1
    %31 = OpConstant %4 -9223372036854775807
    %32 = OpConstant %5 -128
    %33 = OpSpecConstantOp %4 CompositeExtract %31 2 1
    OpStore %31 %32 Aligned|MakePointerAvailable 16 %32
    OpSwitch %31 %40 -4294967297 %41 3 %42`);
  expect(wordsOf(disassemble(words).text)).toEqual(words);
});

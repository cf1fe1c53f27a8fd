// Numbers of 8, 16 and 64 bits, from SPIR-V to SPIR-V.
import { describe, expect, it } from 'vitest';
import { Capability, Spv } from '../../assembly/shared/spirv-grammar';
import { compile } from '../../src/entries';
import { kernel, operandsOf } from '../support/assemble.js';
import { LEVELS } from '../support/faults.js';

const again = (words, options) => compile(words, { from: 'spirv', verify: true, ...options }).code;

const TYPES = {
  i8: 'TypeInt 8 1',
  u8: 'TypeInt 8 0',
  i16: 'TypeInt 16 1',
  u16: 'TypeInt 16 0',
  i32: 'TypeInt 32 1',
  u32: 'TypeInt 32 0',
  i64: 'TypeInt 64 1',
  u64: 'TypeInt 64 0',
  f16: 'TypeFloat 16',
  f32: 'TypeFloat 32',
  f64: 'TypeFloat 64',
};
const KERNELS_OWN = { i32: '%int', u32: '%uint', f32: '%float' };
const widthOf = (type) => Number(type.slice(1));
const idOf = (type) => KERNELS_OWN[type] ?? `%${type}`;
const declared = (types) => [...new Set(types)].map((type) => (KERNELS_OWN[type] ? '' : `%${type} = ${TYPES[type]}`));

/** A kernel with a second buffer, whose members `%at0`, `%at1` and so on have the type. */
function kernelOf(type, count, body, { capabilities, types = [], declarations = '' }) {
  const members = Array.from({ length: count }, (_, i) => i);
  return kernel(`${members.map((i) => `%at${i} = AccessChain %toNumber %numbers %${i}`).join(';')}; ${body}; Return`, {
    head: capabilities.map((name) => `Capability Capability.${name}`).join(';'),
    decorations: `Decorate %Numbers Decoration.Block; Decorate %numbers Decoration.Binding 1
      ${members.map((i) => `MemberDecorate %Numbers ${i} Decoration.Offset ${8 * i}`).join(';')}`,
    declarations: `${declared([type, ...types]).join(';')}; %Numbers = TypeStruct ${members.map(() => idOf(type)).join(' ')}
      %toNumbers = TypePointer StorageClass.StorageBuffer %Numbers
      %toNumber = TypePointer StorageClass.StorageBuffer ${idOf(type)}
      %numbers = Variable %toNumbers StorageClass.StorageBuffer; ${declarations}`,
  });
}

describe('constants', () => {
  const STORAGE = ['StorageBuffer8BitAccess', 'StorageBuffer16BitAccess'];
  const capabilities = ['Int8', 'Int16', 'Int64', 'Float16', 'Float64', ...STORAGE];

  /** As a literal has them: a narrow integer with a sign is extended to a word. */
  function wordsOf(type, bits) {
    const value = BigInt[type[0] === 'i' ? 'asIntN' : 'asUintN'](widthOf(type), bits);
    return (widthOf(type) === 64 ? [value, value >> 32n] : [value]).map((part) => Number(BigInt.asUintN(32, part)));
  }

  /** The words of the constant that is stored. Floats are given as their bits. */
  function folded(op, to, from, ...operands) {
    const declarations = operands.map((bits, i) => `%k${i} = Constant ${idOf(from)} ${wordsOf(from, bits).join(' ')}`);
    const [name, ...rest] = op.startsWith('Std450') ? ['ExtInst', '%std', op] : [op];
    const instruction = [name, idOf(to), ...rest, ...operands.map((_, i) => `%k${i}`)].join(' ');
    const options = { capabilities, types: [from], declarations: declarations.join(';') };
    const words = again(kernelOf(to, 1, `%result = ${instruction}; Store %at0 %result`, options));
    const [[, stored]] = operandsOf(words, Spv.Store);
    if (operandsOf(words, Spv.ConstantNull).some(([, id]) => id === stored)) return wordsOf(to, 0n);
    return operandsOf(words, Spv.Constant)
      .find(([, id]) => id === stored)
      ?.slice(2);
  }

  const INTEGERS = ['i8', 'u8', 'i16', 'u16', 'i64', 'u64'];

  describe.each(INTEGERS)('of %s fold exactly', (type) => {
    const width = widthOf(type);
    const signed = (bits) => BigInt.asIntN(width, bits);
    const unsigned = (bits) => BigInt.asUintN(width, bits);
    const top = 1n << BigInt(width - 1);
    // The last has no run of equal bits, and at 64 bits is not a double.
    const edges = [3n, top - 1n, top, -1n, 0x9e3779b97f4a7c15n].map(unsigned);
    const pairs = edges.flatMap((a) => edges.map((b) => [a, b]));
    const shifts = edges.flatMap((a) => [1, width - 1].map((count) => [a, BigInt(count)]));
    const divisions = pairs.filter(([a, b]) => a !== top || signed(b) !== -1n);
    const singles = edges.map((a) => [a]);
    const floored = (a, b) => ((a % b) + b) % b;

    it.each([
      ['IAdd', pairs, (a, b) => a + b],
      ['ISub', pairs, (a, b) => a - b],
      ['IMul', pairs, (a, b) => a * b],
      ['BitwiseXor', pairs, (a, b) => a ^ b],
      ['SDiv', divisions, (a, b) => signed(a) / signed(b)],
      ['SRem', divisions, (a, b) => signed(a) % signed(b)],
      ['SMod', divisions, (a, b) => floored(signed(a), signed(b))],
      ['Std450.SMin', pairs, (a, b) => (signed(a) < signed(b) ? a : b)],
      ['Std450.UMax', pairs, (a, b) => (a - b > 0n ? a : b)],
      ['ShiftLeftLogical', shifts, (a, b) => a << b],
      ['ShiftRightLogical', shifts, (a, b) => a >> b],
      ['ShiftRightArithmetic', shifts, (a, b) => signed(a) >> b],
      ['SNegate', singles, (a) => -a],
      ['Not', singles, (a) => ~a],
      ...(type[0] === 'u'
        ? [
            ['UDiv', pairs, (a, b) => a / b],
            ['UMod', pairs, (a, b) => a % b],
          ]
        : []),
    ])('in %s', (op, cases, result) => {
      for (const operands of cases)
        expect(folded(op, type, type, ...operands), `${operands}`).toEqual(wordsOf(type, result(...operands)));
    });

    it.each([...INTEGERS, 'i32', 'u32'].filter((to) => widthOf(to) !== width))('to %s', (to) => {
      for (const a of edges) {
        expect(folded('SConvert', to, type, a), `${a}`).toEqual(wordsOf(to, signed(a)));
        if (to[0] === 'u') expect(folded('UConvert', to, type, a), `${a}`).toEqual(wordsOf(to, a));
      }
    });
  });

  const f64 = (value) => new BigUint64Array(Float64Array.of(value).buffer)[0];
  const f32 = (value) => BigInt(new Uint32Array(Float32Array.of(value).buffer)[0]);

  it.each([
    ['0.1 + 0.2 in f64', ['FAdd', 'f64', 'f64', f64(0.1), f64(0.2)], f64(0.1 + 0.2)],
    ['1 / 3 in f64', ['FDiv', 'f64', 'f64', f64(1), f64(3)], f64(1 / 3)],
    ['a product beyond f32', ['FMul', 'f64', 'f64', f64(1e100), f64(1e100)], f64(1e100 * 1e100)],
    ['2048 + 1 in f16, down to even', ['FAdd', 'f16', 'f16', 0x6800n, 0x3c00n], 0x6800n],
    ['2050 + 1 in f16, up to even', ['FAdd', 'f16', 'f16', 0x6801n, 0x3c00n], 0x6802n],
    ['1 / 3 in f16', ['FDiv', 'f16', 'f16', 0x3c00n, 0x4200n], 0x3555n],
    ['f16 to f64', ['FConvert', 'f64', 'f16', 0x3555n], f64(1365 / 4096)],
    ['f64 to f32', ['FConvert', 'f32', 'f64', f64(0.1)], f32(0.1)],
    ['f64 to f16, rounding once', ['FConvert', 'f16', 'f64', f64(1 + 2 ** -11 + 2 ** -40)], 0x3c01n],
    ['i64 to f32, rounding once', ['ConvertSToF', 'f32', 'i64', 2n ** 60n + 2n ** 36n + 1n], f32(2 ** 60 + 2 ** 37)],
    ['the largest u64 to f64', ['ConvertUToF', 'f64', 'u64', -1n], f64(2 ** 64)],
    ['a negative i8 to f16', ['ConvertSToF', 'f16', 'i8', -128n], 0xd800n],
    ['f64 to a u64 above every i64', ['ConvertFToU', 'u64', 'f64', f64(2 ** 63 + 2048)], 2n ** 63n + 2048n],
    ['f64 to i64, towards zero', ['ConvertFToS', 'i64', 'f64', f64(-(2 ** 40) - 0.75)], -(2n ** 40n)],
    ['f32 to i8, towards zero', ['ConvertFToS', 'i8', 'f32', f32(-128.5)], -128n],
    ['the bits of an f64', ['Bitcast', 'u64', 'f64', f64(-0.1)], f64(-0.1)],
    ['the bits of an f16', ['Bitcast', 'i16', 'f16', 0xb555n], 0xb555n],
  ])('fold %s', (_, instruction, bits) => expect(folded(...instruction)).toEqual(wordsOf(instruction[1], bits)));
});

describe.each([
  ['f16', 'f32', 'FConvert', 'StorageBuffer16BitAccess'],
  ['i16', 'i32', 'SConvert', 'StorageBuffer16BitAccess'],
  ['u16', 'u32', 'UConvert', 'StorageBuffer16BitAccess'],
  ['i8', 'i32', 'SConvert', 'StorageBuffer8BitAccess'],
  ['u8', 'u32', 'UConvert', 'StorageBuffer8BitAccess'],
])('%s that is only stored', (type, wide, convert, capability) => {
  // The optimiser makes a narrow constant of the first store, and may merge the two in the branches.
  const words = kernelOf(
    type,
    4,
    `%narrowed = ${convert} %${type} %k; Store %at0 %narrowed
    %c = IEqual %bool %x %1; SelectionMerge %end 0; BranchConditional %c %then %else
    %then = Label; %a = Load %${type} %at2; Store %at1 %a; Branch %end
    %else = Label; Store %at1 %narrowed; Branch %end
    %end = Label; %b = Load %${type} %at1; %widened = ${convert} ${idOf(wide)} %b
    %sum = ${wide === 'f32' ? 'FAdd' : 'IAdd'} ${idOf(wide)} %widened %k; %back = ${convert} %${type} %sum; Store %at3 %back`,
    { capabilities: [capability], declarations: `%k = Constant ${idOf(wide)} 0x40400003` },
  );

  it.each(LEVELS)('asks for no arithmetic at %s', (optimize) => {
    const output = again(words, { optimize });
    expect(operandsOf(output, Spv.Capability).flat().sort()).toEqual(
      [Capability.Shader, Capability[capability]].sort(),
    );

    const [narrow] = operandsOf(output, type === 'f16' ? Spv.TypeFloat : Spv.TypeInt).find(([, width]) => width < 32);
    for (const op of [Spv.Constant, Spv.ConstantNull, Spv.Undef, Spv.Phi, Spv.Select, Spv.Bitcast])
      expect(operandsOf(output, op).map(([resultType]) => resultType)).not.toContain(narrow);
  });
});

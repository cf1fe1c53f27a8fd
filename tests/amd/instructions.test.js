// The simulator's meanings, for instructions that few shaders select. The right answers are worked out by hand.
import { expect, it } from 'vitest';
import { Bank, Encoding, Register, ValueKind } from '../../assembly/amd/shared/machine';
import { Format, formatOf, Modifier, Opcode, Part } from '../../assembly/amd/shared/opcodes';
import { instancesOf } from '../support/encoder/instances.js';
import { Random } from '../support/random.js';
import { fromFloat, fromHalf, toFloat } from '../support/wave/bits.js';
import { execute } from '../support/wave/execute.js';
import { fixed, range, Wave } from '../support/wave/wave.js';

const vgpr = (index, size = 1) => ({ ...fixed(Register.Vgpr0 + index, size), bank: Bank.Vector });
const constant = (bits) => ({ kind: ValueKind.Constant, size: 1, bits });

function waveOf(size, lanes = range(size)) {
  const wave = new Wave(size, { random: new Random(1) });
  wave.setMask(wave.exec, lanes);
  return wave;
}

it.each([Encoding.Gfx10, Encoding.Gfx12])(
  'every instruction of both ALUs has a meaning, in encoding %i',
  (encoding) => {
    const wave = waveOf(32, [0, 1, 2, 3]);
    const failing = instancesOf(encoding, 32).filter((instance) => {
      if (formatOf(instance.opcode) > Format.Vop3p || formatOf(instance.opcode) === Format.Smem) return false;
      try {
        execute(wave, instance);
        return false;
      } catch {
        return true;
      } finally {
        wave.setMask(wave.exec, [0, 1, 2, 3]);
      }
    });
    expect([...new Set(failing.map(({ opcode }) => Opcode[opcode]))]).toEqual([]);
  },
);

it.each([
  ['v_perm_b32', [0x44332211, 0x88776655, 0x0c0d0304], {}, 0x00ff8811],
  ['v_alignbyte_b32', [0x44332211, 0x88776655, 1], {}, 0x11887766],
  ['v_bfi_b32', [0xff00, 0x1234, 0x5678], {}, 0x1278],
  ['v_mad_i32_i24', [0x1ffffff, 3, 10], {}, 7],
  ['v_maxmin_i32', [-4, 9, 5], {}, 5],
  ['v_cvt_pkrtz_f16_f32', [fromFloat(1.0009), fromFloat(-1e9)], {}, 0xfbff3c00],
  ['v_add_nc_u32', [0x80ff, 0x20000], { parts: Part.Byte1 | Part.Signed | (Part.High << 4) }, -126],
  ['v_pk_add_f16', [0x40003c00, 0x44003800], { parts: Part.Swapped, modifiers: Modifier.Negate << 1 }, 0xc2003e00],
  ['v_fma_mix_f32', [0x40000000, 0x4200, fromFloat(1)], { parts: Part.High | (Part.Low << 4) }, fromFloat(7)],
  ['v_dot4_i32_i8', [0x01ff0203, 0x05050505, 100], {}, 125],
  ['v_dot4_u32_u8', [0x01ff0203, 0x05050505, 100], {}, 1405],
  ['v_cvt_i32_f64', [0xc00c0000], {}, -3],
  ['s_pack_hl_b32_b16', [0x11112222, 0x33334444], {}, 0x44441111],
  ['s_fmac_f32', [2, 3, 4].map(fromFloat), {}, fromFloat(10)],
])('%s of %j', (name, words, rest, expected) => {
  const wave = waveOf(32);
  const result = name.startsWith('s_') ? fixed(0) : vgpr(0);
  execute(wave, { opcode: Opcode[name], definitions: [result], operands: words.map(constant), modifiers: 0, ...rest });
  expect(wave.read(result)).toBe(expected | 0);
});

// As AMD's Matrix Instruction Calculator has them for RDNA 4. Along a factor's line, or down a column of the sum, some
// bits of an element's index choose its 16 lanes, lowest first. The others count its place in their registers.
it.each([
  ['v_wmma_f32_16x16x16_f16', 32, [2], [3]],
  ['v_wmma_f32_16x16x16_f16', 64, [2, 3], [3, 2]],
  ['v_wmma_f16_16x16x16_f16', 32, [2], [3]],
  ['v_wmma_f16_16x16x16_f16', 64, [2, 3], [3, 2]],
  ['v_wmma_i32_16x16x16_iu8', 32, [3], [3]],
  ['v_wmma_i32_16x16x16_iu8', 64, [3, 2], [3, 2]],
])('%s has the layout of gfx12, in a wave of %i', (name, size, factorBits, sumBits) => {
  const wave = waveOf(size);
  const TYPES = { f32: [32, fromFloat], i32: [32, Number], f16: [16, fromHalf], iu8: [8, Number] };
  const [, , sumType, , factorType] = name.split('_');
  const wordsOf = (type, groupBits, lane, element) => {
    const [width, encode] = TYPES[type];
    const own = range(16).filter((index) =>
      groupBits.every((bit, i) => ((index >> bit) & 1) === ((lane >> (4 + i)) & 1)),
    );
    const words = [];
    for (const [place, index] of own.entries())
      words[(place * width) >> 5] |= encode(element(index, lane & 15)) << (place * width);
    return words;
  };
  const placed = (first, type, groupBits, element) => {
    const registers = vgpr(first, wordsOf(type, groupBits, 0, element).length);
    wave.setLanes(registers, (lane) => wordsOf(type, groupBits, lane, element));
    return registers;
  };
  const random = new Random(size);
  const [a, b, c] = range(3, () => range(16, () => range(16, () => random.word() >>> 29)));
  const operands = [
    placed(0, factorType, factorBits, (k, row) => a[row][k]),
    placed(8, factorType, factorBits, (k, column) => b[k][column]),
    placed(16, sumType, sumBits, (row, column) => c[row][column]),
  ];
  execute(wave, { opcode: Opcode[name], definitions: [operands[2]], operands });
  const right = (row, column) => a[row].reduce((sum, factor, k) => sum + factor * b[k][column], c[row][column]);
  for (const lane of range(size)) expect(wave.words(operands[2], lane)).toEqual(wordsOf(sumType, sumBits, lane, right));
});

it('multiplies matrices as gfx11 lays them out', () => {
  const wave = waveOf(32);
  const [a, b, sum] = [vgpr(0, 8), vgpr(8, 8), vgpr(16, 8)];
  const lineOf = (element) => range(8, (i) => fromHalf(element(2 * i)) | (fromHalf(element(2 * i + 1)) << 16));
  for (const lane of range(32)) {
    // The first has `row + 16 * column`, and the second turns the columns round.
    wave.setWords(
      a,
      lane,
      lineOf((k) => (lane & 15) + 16 * k),
    );
    wave.setWords(
      b,
      lane,
      lineOf((k) => Number(k === 15 - (lane & 15))),
    );
    wave.setWords(
      sum,
      lane,
      range(8, () => fromFloat(0.5)),
    );
  }
  execute(wave, { opcode: Opcode.v_wmma_f32_16x16x16_f16, definitions: [sum], operands: [a, b, sum] });
  // Lane 19 has the odd rows of column 3.
  expect(wave.words(sum, 19).map(toFloat)).toEqual(range(8, (i) => 2 * i + 1 + 16 * 12 + 0.5));
});

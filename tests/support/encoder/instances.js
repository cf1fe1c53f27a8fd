// Every instruction of a generation, in each of the forms that its encodings give it.

import { RAY_VECTORS } from '../../../assembly/amd/shared/fields';
import { Bank, Encoding, Register, ValueKind } from '../../../assembly/amd/shared/machine';
import {
  Dpp,
  ExportTarget,
  Format,
  formatOf,
  ImageShape,
  isBranch,
  Message,
  Modifier,
  Opcode,
  Part,
} from '../../../assembly/amd/shared/opcodes';
import { addressWords } from '../../../src/amd/decode';
import { instructionSet, sizeOf } from '../../../src/amd/instruction-set';
import { range } from '../wave/wave.js';

const NONE = { kind: ValueKind.Undefined, bank: Bank.Vector, size: 1, bits: 0, register: Register.Unassigned };
const sgpr = (register, size = 1) => ({ ...NONE, kind: ValueKind.Fixed, bank: Bank.Scalar, size, register });
const vgpr = (index, size = 1) => ({ ...sgpr(Register.Vgpr0 + index, size), bank: Bank.Vector });
const constant = (bits) => ({ ...NONE, kind: ValueKind.Constant, bank: Bank.Scalar, bits });

/** By letter, a constant that is inline, and one that is not. */
const CONSTANTS = { h: [0xc400, 0x1234], s: [7, 0x1234], p: [0x3c00, 0x12345678], d: [0x3ff00000, 0x40080000] };
const constantFor = (letter, isLiteral) => constant((CONSTANTS[letter] ?? [-3, 0x12345])[Number(isLiteral)]);

const IMMEDIATES = {
  s_sendmsg: Message.AllocateOutputs,
  s_waitcnt: 0x0070,
  s_waitcnt_depctr: 0x0fff,
  s_delay_alu: 0x4a5,
  s_barrier_wait: 0xffff,
  s_setreg_b32: (31 << 11) | 20,
  s_endpgm: 0,
  s_barrier: 0,
};

class Instances {
  constructor(encoding, waveSize) {
    Object.assign(this, { encoding, waveSize, isGfx10: encoding === Encoding.Gfx10 });
  }

  size = (letter) => sizeOf(letter, this.encoding, this.waveSize);

  control({ opcode, name }) {
    if (opcode === Opcode.s_setreg_b32 && !this.isGfx10) return [];
    const operands = formatOf(opcode) === Format.Sopk ? [sgpr(name.includes('wait') ? Register.Null : 3)] : [];
    const immediate = isBranch(opcode) ? -1 : (IMMEDIATES[Opcode[opcode]] ?? 2);
    return [
      { definitions: [], operands, immediate: opcode === Opcode.s_waitcnt && !this.isGfx10 ? 0x0c07 : immediate },
    ];
  }

  scalar(kind) {
    const { opcode, results, operands } = kind;
    const isShort = formatOf(opcode) === Format.Sopk;
    if (isShort && !operands.includes('k')) return this.control(kind);
    if (opcode === Opcode.s_barrier_signal) return [{ definitions: [], operands: [constant(-1)] }];
    const definitions = results.map((letter) => sgpr(4, this.size(letter)));
    const withFirst = (first) => ({
      definitions,
      operands: operands.map((letter, i) => {
        if (letter === 'a' || letter === 'k') return letter === 'a' ? definitions[0] : constant(0x2345);
        return (i === 0 && first) || sgpr(10 + 2 * i, this.size(letter));
      }),
    });
    if (operands.includes('k')) return [withFirst()];
    const others = [constantFor(operands[0], false), constantFor(operands[0], true)];
    return [undefined, ...others, ...(this.size(operands[0]) === 1 ? [sgpr(Register.M0)] : [])].map(withFirst);
  }

  /** All in VGPRs and VCC. */
  plainVector({ opcode, name, results, operands }, first = 0) {
    const mask = sgpr(Register.Vcc, this.size('m'));
    const definitions = results.map((letter) =>
      letter === 'm' ? mask : (letter === 'r' ? sgpr : vgpr)(8 + first, this.size(letter)),
    );
    const sources = operands.map((letter, i) => {
      const special = { a: definitions[0], k: constant(0x2345), m: mask }[letter];
      const isScalar = name.startsWith('v_s_') || (/lane(16|x16)?_/.test(name) && (i > 0 || name.includes('write')));
      return special ?? (isScalar ? sgpr(20 + i) : vgpr(16 + 9 * i + first, this.size(letter)));
    });
    if (opcode === Opcode.v_swap_b32) definitions.push(sources[0]);
    return { definitions, operands: sources };
  }

  vector(kind) {
    const { opcode, name, results, operands: letters } = kind;
    const format = formatOf(opcode);
    const plain = this.plainVector(kind);
    if (/lane|swap|nop|wmma_f|dot4c|pk_fmac/.test(name) || letters.includes('k')) return [plain];
    if (format === Format.Vinterp || format === Format.Vintrp || format === Format.Parameter)
      return [{ ...plain, immediate: 6 }];
    if (name.endsWith('iu8')) return [0, Part.Signed, Part.Signed << 4].map((parts) => ({ ...plain, parts }));
    const withOperand = (i, value) => ({ ...plain, operands: plain.operands.with(i, value) });
    const forms = [
      plain,
      withOperand(0, constantFor(letters[0], false)),
      withOperand(0, constantFor(letters[0], true)),
    ];
    const isShort = format <= Format.Vopc;
    const isNarrow = [...results, ...letters].every((letter) => !/[dq]/.test(letter));
    const isFloat = /f(16|32|64)(_e64)?$|mix/.test(name) && !/class|ldexp/.test(name);
    if (letters.includes('a')) return [...forms, { ...plain, modifiers: Modifier.Dpp, immediate: Dpp.RowMirror }];
    if (letters.length > 1) forms.push(withOperand(1, sgpr(6, this.size(letters[1]))));
    if (results.includes('m'))
      forms.push({ ...plain, definitions: plain.definitions.with(-1, sgpr(30, this.size('m'))) });
    if (format === Format.Vopc)
      forms.push(...[plain, forms[3]].map((form) => ({ ...form, definitions: [sgpr(Register.Exec, this.size('m'))] })));
    if (isFloat) forms.push({ ...plain, modifiers: Modifier.Negate << (letters.length - 1) });
    if (isFloat && letters[0] !== 'p') forms.push({ ...plain, modifiers: Modifier.Absolute });
    if (/^v_(add|fma)_f32/.test(name)) forms.push({ ...plain, modifiers: Modifier.Clamp | Modifier.Half });
    if (isShort && isNarrow && format !== Format.Vopc) {
      const patterns = [
        Dpp.SwapPairs,
        Dpp.RowShiftLeft + 1,
        Dpp.RowShiftRight + 2,
        Dpp.RowRotateRight + 3,
        Dpp.RowShare + 4,
        Dpp.RowXor + 5,
      ];
      forms.push({ ...plain, modifiers: Modifier.Dpp, immediate: patterns[opcode % patterns.length] });
    }
    if (isShort && isNarrow && this.isGfx10 && !name.includes('pkrtz')) {
      const parts = Part.High | (letters.length > 1 ? Part.Byte2 << 4 : 0);
      forms.push(
        ...forms
          .filter((form) => !form.immediate && form !== forms[2] && !(form.definitions[1]?.register < Register.Vcc))
          .map((form) => ({ ...form, parts })),
      );
      if (!isFloat && !/class|cndmask/.test(name)) forms.push({ ...plain, parts: Part.Byte1 | Part.Signed });
    } else if (/[hsx]/.test(letters[0]) && !name.startsWith('v_s_')) forms.push({ ...plain, parts: Part.High });
    if (letters[0] === 'p')
      forms.push(...[Part.Low, Part.High, Part.Swapped].map((part) => ({ ...plain, parts: part << 4 })));
    if (letters[0] === 'x') forms.push({ ...plain, parts: Part.Low << 8 });
    // Beyond what the short forms of gfx11 can name.
    if (results[0] === 'h' && isShort) forms.push({ ...plain, definitions: [vgpr(200)] });
    return forms;
  }

  /** Each half with `v_mov`, on either side where it may be. */
  dual(kind, number) {
    const half = { opcode: kind.opcode, ...this.plainVector(kind) };
    const move = { opcode: Opcode.v_mov_b32, definitions: [vgpr(41)], operands: [vgpr(3)] };
    return [[move, half], ...(number < 16 ? [[half, move]] : [])].map(([first, second]) => ({
      opcode: Opcode.v_dual,
      immediate: first.opcode | (second.opcode << 16),
      definitions: [...first.definitions, ...second.definitions],
      operands: [...first.operands, ...second.operands],
    }));
  }

  memory({ opcode, name, results, operands }) {
    const format = formatOf(opcode);
    const data = operands.map((letter, i) => vgpr(40 + 4 * i, this.size(letter)));
    const definitions = results.map((letter) =>
      format === Format.Smem ? sgpr(16, this.size(letter)) : vgpr(40, this.size(letter)),
    );
    const base = sgpr(8, name.includes('buffer') ? 4 : 2);
    const places = {
      [Format.Smem]: [{ operands: [base, NONE] }, { operands: [base, sgpr(5)] }],
      [Format.Ds]: [{ operands: [vgpr(3)], immediate: 0x0102 }],
      [Format.Mubuf]: [
        { operands: [base, NONE, sgpr(5)] },
        { operands: [base, vgpr(3), sgpr(5)], modifiers: Modifier.OffsetInVgpr },
        { operands: [base, vgpr(3, 2), sgpr(5)], modifiers: Modifier.OffsetInVgpr | Modifier.IndexInVgpr },
      ],
      [Format.Scratch]: [{ operands: [NONE] }, { operands: [vgpr(3)], immediate: -8 }, { operands: [sgpr(5)] }],
      [Format.Global]: [{ operands: [vgpr(3, 2), NONE], immediate: -8 }, { operands: [vgpr(3), base] }],
    };
    const forms = places[format].map((place) => ({
      definitions,
      immediate: 16,
      ...place,
      operands: [...place.operands, ...data],
    }));
    return format === Format.Ds || format === Format.Scratch ? forms : this.withCaching(name, forms);
  }

  withCaching(name, forms) {
    const coherent = { ...forms[0], modifiers: (forms[0].modifiers ?? 0) | Modifier.Coherent };
    if (name.includes('atomic')) return [...forms.map((form) => ({ ...form, definitions: [] })), coherent];
    return name.includes('store') && this.encoding === Encoding.Gfx11 ? forms : [...forms, coherent];
  }

  ray() {
    const apart = (this.isGfx10 ? range(12, () => 1) : RAY_VECTORS).map((size, i) => vgpr(50 + 4 * i, size));
    return [apart, ...(this.encoding === Encoding.Gfx12 ? [] : [[vgpr(50, 12)]])].map((address) => ({
      definitions: [vgpr(40, 4)],
      operands: [sgpr(8, 4), NONE, NONE, ...address],
      immediate: 15,
      modifiers: this.encoding === Encoding.Gfx12 ? 0 : Modifier.Unnormalized,
    }));
  }

  image({ name, results, operands }) {
    if (name.endsWith('_ray')) return this.ray();
    const isAtomic = name.includes('atomic');
    const mask = name.includes('cmpswap') ? 3 : isAtomic || name.includes('gather') ? 1 : 13;
    const data = vgpr(40, name.includes('gather') ? 4 : mask === 13 ? 3 : (mask + 1) / 2);
    const sampler = /sample|gather|lod/.test(name) ? sgpr(16, 4) : NONE;
    const fields = this.isGfx10 ? 13 : this.encoding === Encoding.Gfx12 && sampler !== NONE ? 4 : 5;
    const forms = [ImageShape.D2, name.includes('gather') ? ImageShape.Cube : ImageShape.D3].flatMap((shape) => {
      const words = addressWords(name, shape);
      const apart = range(Math.min(words, fields), (i) => vgpr(50 + 2 * i, i + 1 < fields ? 1 : words - i));
      return [apart, ...(this.encoding === Encoding.Gfx12 ? [] : [[vgpr(50, words)]])].map((address) => ({
        definitions: results.map(() => (isAtomic ? vgpr(40) : data)),
        operands: [sgpr(8, 8), sampler, operands.length ? data : NONE, ...address],
        immediate: mask | (shape << 4),
      }));
    });
    const wider = vgpr(40, data.size + 1);
    const sparse = {
      ...forms[0],
      definitions: [wider],
      operands: forms[0].operands.with(2, wider),
      modifiers: Modifier.Sparse,
    };
    return [...this.withCaching(name, forms), ...(operands.length > 0 || name.includes('lod') ? [] : [sparse])];
  }

  export() {
    const [all, some] = [range(4, (i) => vgpr(2 * i)), [vgpr(1), vgpr(5), NONE, NONE]];
    const forms = [ExportTarget.Colour0 + 1, ExportTarget.Depth, ExportTarget.Position0, ExportTarget.Primitive].map(
      (immediate, i) => ({
        definitions: [],
        operands: i & 1 ? some : all,
        immediate,
        modifiers: i & 2 ? Modifier.Done : 0,
      }),
    );
    const older = [
      { definitions: [], operands: all, immediate: ExportTarget.Parameter0 + 3 },
      {
        definitions: [],
        operands: some,
        immediate: 0,
        modifiers: Modifier.Compressed | Modifier.Done | Modifier.ValidMask,
      },
    ];
    return this.isGfx10 ? [...forms, ...older] : forms;
  }

  of(key, kind) {
    const format = formatOf(key);
    if (format === Format.Dual) return this.isGfx10 || this.waveSize === 64 ? [] : this.dual(kind, key - format);
    if (format <= Format.Sopp) return format === Format.Sopp ? this.control(kind) : this.scalar(kind);
    if (format >= Format.Vop1 && format <= Format.Parameter) return this.vector(kind);
    return format === Format.Export ? this.export() : format === Format.Mimg ? this.image(kind) : this.memory(kind);
  }
}

export function instancesOf(encoding, waveSize) {
  const instances = new Instances(encoding, waveSize);
  return [...instructionSet(encoding)].flatMap(([key, kind]) =>
    instances.of(key, kind).map((form) => ({ opcode: kind.opcode, ...form })),
  );
}

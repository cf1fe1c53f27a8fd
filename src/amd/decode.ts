// Reads gfx1030 machine code back into instructions, with operands in the order that opcodes.ts gives them.
// The listing and the tests' simulator both start here, so both show what the words say.
import { Bank, Register, ValueKind } from '../../assembly/amd/shared/machine';
import { Dpp, Format, formatOf, ImageShape, Modifier, Opcode } from '../../assembly/amd/shared/opcodes';
import type { MachineValue } from './program';

export type Operand = Omit<MachineValue, 'id'>;

export interface Decoded {
  opcode: Opcode;
  /** For a branch, the index of the word that it goes to. */
  immediate: number;
  modifiers: Modifier;
  definitions: Operand[];
  operands: Operand[];
  /** Whether it has the 64-bit encoding of the vector ALU. */
  isLong: boolean;
  /** The index of its first word, and that of the next instruction's. */
  start: number;
  end: number;
}

const LITERAL = 255;
const DPP = 250;
/** 0.5, 1, 2 and 4, each followed by its negation, and 1 / 2π. */
const INLINE_FLOATS = [0x3f0, 0xbf0, 0x3f8, 0xbf8, 0x400, 0xc00, 0x408, 0xc08]
  .map((top) => top << 20)
  .concat(0x3e22f983);
const INLINE_HALVES = [0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118];
export const inlineFloats = (isHalf: boolean): number[] => (isHalf ? INLINE_HALVES : INLINE_FLOATS);

const NONE: Operand = { kind: ValueKind.Undefined, bank: Bank.Vector, size: 1, bits: 0, register: Register.Unassigned };
const constant = (bits: number, kind = ValueKind.Constant): Operand => ({ ...NONE, kind, bank: Bank.Scalar, bits });
const registers = (register: number, size = 1): Operand => ({
  kind: ValueKind.Fixed,
  bank: register >= Register.Vgpr0 ? Bank.Vector : Bank.Scalar,
  size,
  bits: 0,
  register,
});
const vgprs = (index: number, size = 1): Operand => registers(Register.Vgpr0 + index, size);

export const isBranch = (opcode: Opcode): boolean => opcode >= Opcode.s_branch && opcode <= Opcode.s_cbranch_execnz;

export function decode(words: ArrayLike<number>, waveSize: number): Decoded[] {
  const instructions: Decoded[] = [];
  for (let at = 0; at < words.length; at = instructions[instructions.length - 1].end) {
    instructions.push(new Decoder(words, at, waveSize >> 5).decoded);
  }
  return instructions;
}

class Decoder {
  readonly decoded: Decoded;
  private name = '';
  private literal: number | undefined;

  constructor(
    private readonly words: ArrayLike<number>,
    start: number,
    private readonly maskSize: number,
  ) {
    const end = start + 1;
    this.decoded = { opcode: 0, immediate: 0, modifiers: 0, definitions: [], operands: [], isLong: false, start, end };
    const top = this.field(26, 6);
    if (top < 0x20) this.shortVector();
    else if (top < 0x30) this.scalar();
    else if (top === 0x32) this.interpolation();
    else {
      this.decoded.end++;
      if (top === 0x35) this.longVector();
      else if (top === 0x36) this.lds();
      else if (top === 0x37) this.scratch();
      else if (top === 0x38) this.buffer();
      else if (top === 0x3c) this.image();
      else if (top === 0x3d) this.scalarMemory();
      else this.export();
    }
  }

  /** Bits are numbered on through the words that follow. */
  private field(low: number, count: number): number {
    return (this.words[this.decoded.start + (low >> 5)] >>> (low & 31)) & ((1 << count) - 1);
  }

  private flag(bit: number, modifier: Modifier): void {
    if (this.field(bit, 1)) this.decoded.modifiers |= modifier;
  }

  private is(opcode: Opcode): void {
    this.decoded.opcode = opcode;
    this.name = Opcode[opcode];
    if (!this.name) throw new Error(`word ${this.decoded.start} starts no instruction`);
  }

  private has(definitions: Operand[], operands: Operand[], immediate = this.decoded.immediate): void {
    Object.assign(this.decoded, { definitions, operands, immediate });
  }

  private source(code: number, size = 1): Operand {
    if (code < 128 || code >= Register.Vgpr0) return registers(code, size);
    const isHalf = this.name.endsWith('f16');
    const kind = isHalf ? ValueKind.HalfConstant : ValueKind.Constant;
    if (code !== LITERAL) {
      return constant(code >= 240 ? inlineFloats(isHalf)[code - 240] : code > 192 ? 192 - code : code - 128, kind);
    }
    this.literal ??= this.words[this.decoded.end++] | 0;
    return constant(this.literal, kind);
  }

  private scalar(): void {
    const [kind, low] = [this.field(23, 7), this.field(0, 16)];
    const signed = (low << 16) >> 16;
    if (kind === 0x7f) {
      this.is(Format.Sopp | this.field(16, 7));
      this.decoded.immediate = isBranch(this.decoded.opcode) ? this.decoded.end + signed : low;
    } else if (kind >= 0x60 && kind < 0x7d) {
      this.is(Format.Sopk | this.field(23, 5));
      const named = registers(this.field(16, 7));
      const value = constant(this.name.endsWith('i32') ? signed : low);
      if (this.decoded.opcode === Opcode.s_movk_i32) this.has([named], [value]);
      else this.has([], [named, value]);
    } else {
      const [isUnary, isTest] = [kind === 0x7d, kind === 0x7e];
      this.is(isUnary ? Format.Sop1 | this.field(8, 8) : isTest ? Format.Sopc | this.field(16, 7) : Format.Sop2 | kind);
      const size = this.name.endsWith('64') ? 2 : 1;
      const operandSize = this.name.includes('bfm') ? 1 : size;
      const operands = (isUnary ? [0] : [0, 8]).map((low) => this.source(this.field(low, 8), operandSize));
      this.has(isTest ? [] : [registers(this.field(16, 7), size)], operands);
    }
  }

  private comparison(number: number, mask: Register): Operand {
    this.is(Format.Vopc | number);
    return registers(mask, this.maskSize);
  }

  private shortVector(): void {
    const kind = this.field(25, 6);
    let definition = vgprs(this.field(17, 8));
    if (kind === 0x3e) definition = this.comparison(this.field(17, 8), Register.Vcc);
    else this.is(kind === 0x3f ? Format.Vop1 | this.field(9, 8) : Format.Vop2 | kind);
    const operands = [this.field(0, 9) === DPP ? this.dpp() : this.source(this.field(0, 9))];
    if (kind !== 0x3f) operands.push(vgprs(this.field(9, 8)));
    if (this.name.includes('fmac')) operands.push(definition);
    else if (this.name.includes('fma')) operands.splice(this.name.includes('fmamk') ? 1 : 2, 0, this.source(LITERAL));
    else if (this.decoded.opcode === Opcode.v_cndmask_b32) operands.push(registers(Register.Vcc, this.maskSize));
    if (this.decoded.opcode === Opcode.v_swap_b32) this.has([definition, operands[0]], [operands[0], definition]);
    else this.has([this.name.includes('lane') ? registers(this.field(17, 8)) : definition], operands);
  }

  private dpp(): Operand {
    this.decoded.end++;
    this.decoded.immediate = this.field(40, 9) | ((this.field(60, 4) ^ 15) << Dpp.SkippedRowsShift);
    this.decoded.modifiers |= Modifier.Dpp;
    for (const i of [0, 1]) {
      this.flag(52 + 2 * i, Modifier.Negate << i);
      this.flag(53 + 2 * i, Modifier.Absolute << i);
    }
    return vgprs(this.field(32, 8));
  }

  private longVector(): void {
    const number = this.field(16, 10);
    let definition = vgprs(this.field(0, 8));
    if (number < 0x100) definition = this.comparison(number, this.field(0, 8));
    else if (number < 0x140) this.is(Format.Vop2 | (number - 0x100));
    else this.is(number >= 0x180 && number < 0x200 ? Format.Vop1 | (number - 0x180) : Format.Vop3 | number);
    const { name, decoded } = this;
    const format = formatOf(decoded.opcode);
    const isTernary = format === Format.Vop3 ? !/mul|dlane|elane|ldexp|cnt|b64/.test(name) : /cndmask|fmac/.test(name);
    const wide = name.endsWith('64') ? 2 : 1;
    const sizes = [1, wide, decoded.opcode === Opcode.v_cndmask_b32 ? this.maskSize : 1];
    sizes.length = format === Format.Vop1 ? 1 : isTernary ? 3 : 2;
    decoded.isLong = true;
    decoded.modifiers =
      this.field(61, 3) | (this.field(8, 3) * Modifier.Absolute) | (this.field(59, 2) * Modifier.Times2);
    this.flag(15, Modifier.Clamp);
    if (format !== Format.Vopc) definition.size = wide;
    this.has(
      [decoded.opcode === Opcode.v_readlane_b32 ? registers(this.field(0, 8)) : definition],
      sizes.map((size, i) => this.source(this.field(32 + 9 * i, 9), size)),
    );
  }

  private interpolation(): void {
    const step = this.field(16, 2);
    this.is(Format.Vintrp | step);
    const [definition, weight] = [vgprs(this.field(18, 8)), vgprs(this.field(0, 8))];
    this.has([definition], [[weight], [weight, definition], []][step], this.field(8, 8));
  }

  /** The registers that a memory instruction moves, as its name gives them. */
  private get dataSize(): number {
    const [, words, bits] = /x(\d+)$|b(64|96|128)$/.exec(this.name) ?? [];
    return Number(words ?? Number(bits ?? 32) / 32);
  }

  private scalarMemory(): void {
    this.is(Format.Smem | this.field(18, 8));
    this.flag(16, Modifier.Coherent);
    const base = registers(2 * this.field(0, 6), this.name.includes('buffer') ? 4 : 2);
    const offset = this.field(57, 7) === Register.Null ? NONE : registers(this.field(57, 7));
    this.has([registers(this.field(6, 7), this.dataSize)], [base, offset], this.field(32, 21));
  }

  private lds(): void {
    this.is(Format.Ds | this.field(18, 8));
    const { name, dataSize } = this;
    const data = [40, 48].map((low) => vgprs(this.field(low, 8), dataSize));
    data.length = name.includes('read') ? 0 : /write2|cmpst/.test(name) ? 2 : 1;
    const result = vgprs(this.field(56, 8), name.includes('read2') ? 2 : dataSize);
    this.has(/read|rtn|permute/.test(name) ? [result] : [], [vgprs(this.field(32, 8)), ...data], this.field(0, 16));
  }

  private buffer(): void {
    this.is(Format.Mubuf | this.field(18, 7));
    this.flag(12, Modifier.OffsetInVgpr);
    this.flag(13, Modifier.IndexInVgpr);
    this.flag(14, Modifier.Coherent);
    const addressSize = this.field(12, 1) + this.field(13, 1);
    const address = addressSize ? vgprs(this.field(32, 8), addressSize) : NONE;
    const operands = [registers(4 * this.field(48, 5), 4), address, this.source(this.field(56, 8))];
    const data = vgprs(this.field(40, 8), this.name.includes('cmpswap') ? 2 : this.dataSize);
    const returns = this.name.includes('atomic') && this.field(14, 1);
    if (this.name.includes('load')) this.has([data], operands, this.field(0, 12));
    else this.has(returns ? [{ ...data, size: 1 }] : [], [...operands, data], this.field(0, 12));
  }

  private scratch(): void {
    this.is(Format.Scratch | this.field(18, 7));
    const base = this.field(48, 7);
    const address = base === 0x7f ? NONE : base === Register.Null ? vgprs(this.field(32, 8)) : registers(base);
    const offset = (this.field(0, 12) << 20) >> 20;
    if (this.name.includes('load')) this.has([vgprs(this.field(56, 8), this.dataSize)], [address], offset);
    else this.has([], [address, vgprs(this.field(40, 8), this.dataSize)], offset);
  }

  private image(): void {
    this.is(Format.Mimg | this.field(18, 7));
    this.flag(12, Modifier.Unnormalized);
    this.flag(13, Modifier.Coherent);
    const { name } = this;
    const [mask, shape, extraWords] = [this.field(8, 4), this.field(3, 3), this.field(1, 2)];
    const components = name.includes('gather') ? 4 : [0, 1, 2, 3].filter((i) => (mask >> i) & 1).length;
    const data = vgprs(this.field(40, 8), components);
    const count = addressWords(name, shape);
    const address = extraWords
      ? Array.from({ length: count }, (_, i) => vgprs(this.field(i ? 56 + 8 * i : 32, 8)))
      : [vgprs(this.field(32, 8), count)];
    const sampler = /sample|gather/.test(name) ? registers(4 * this.field(53, 5), 4) : NONE;
    const isStore = name.includes('store');
    this.decoded.end += extraWords;
    const operands = [registers(4 * this.field(48, 5), 8), sampler, isStore ? data : NONE, ...address];
    this.has(isStore ? [] : [data], operands, mask | (shape << 4));
  }

  private export(): void {
    this.is(Opcode.exp);
    this.flag(11, Modifier.Done);
    this.flag(12, Modifier.ValidMask);
    const channels = [0, 1, 2, 3].map((i) => (this.field(i, 1) ? vgprs(this.field(32 + 8 * i, 8)) : NONE));
    this.has([], channels, this.field(4, 6));
  }
}

/** By `ImageShape`. */
const COORDINATES = [1, 2, 3, 3, 2, 3, 3, 4];

function addressWords(name: string, shape: ImageShape): number {
  const axes = shape === ImageShape.D3 ? 3 : shape === ImageShape.D1 || shape === ImageShape.D1Array ? 1 : 2;
  const wordsOf = (part: string): number => (part === 'd' ? 2 * axes : Number(part.length === 1 || part === 'mip'));
  return name.split('_').reduce((sum, part) => sum + wordsOf(part), COORDINATES[shape]);
}

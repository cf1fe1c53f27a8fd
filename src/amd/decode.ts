// Reads machine code back into instructions, with operands in the order that instructions.table gives them.
// The listing and the tests' simulator both start here, so both show what the words say.
import {
  Code,
  entryOf,
  execComparisonBit,
  Field,
  Head,
  headOf,
  Layout,
  LongNumber,
  layoutOf,
  RAY_VECTORS,
  renumbered,
  SourceCode,
  selectorOf,
  unpackField,
  widthOf,
  wordOf,
} from '../../assembly/amd/shared/fields';
import { Bank, type Encoding, Register, ValueKind } from '../../assembly/amd/shared/machine';
import { Dpp, Format, formatOf, ImageShape, isBranch, Modifier, Opcode, Part } from '../../assembly/amd/shared/opcodes';
import { type InstructionKind, instructionSet, sizeOf } from './instruction-set';
import type { MachineValue } from './program';

/** A constant has the code of its source field. */
export type Operand = Omit<MachineValue, 'id'> & { code?: SourceCode };

/** 0.5, 1, 2 and 4, each followed by its negation, and 1 / 2π. Of an f64, this is the upper word. */
const inlineFloats = (half: number, fractionBits: number, signBit: number, last: number): number[] =>
  Array.from({ length: 9 }, (_, i) => (i === 8 ? last : (half + ((i >> 1) << fractionBits)) | ((i & 1) << signBit)));
const INLINE_FLOATS = inlineFloats(0x3f000000, 23, 31, 0x3e22f983);
const INLINE_HALVES = inlineFloats(0x3800, 10, 15, 0x3118);
const INLINE_DOUBLES = inlineFloats(0x3fe00000, 20, 31, 0x3fc45f30);

const NONE: Operand = { kind: ValueKind.Undefined, bank: Bank.Vector, size: 1, bits: 0, register: Register.Unassigned };
const constant = (bits: number, code: SourceCode): Operand => ({
  ...NONE,
  kind: ValueKind.Constant,
  bank: Bank.Scalar,
  bits,
  code,
});
const registers = (register: number, size = 1): Operand => ({
  ...NONE,
  kind: ValueKind.Fixed,
  bank: register >= Register.Vgpr0 ? Bank.Vector : Bank.Scalar,
  size,
  register,
});

export function decode(words: ArrayLike<number>, encoding: Encoding, waveSize: number): Decoded[] {
  const instructions: Decoded[] = [];
  for (let at = 0; at < words.length; at = instructions[instructions.length - 1].end) {
    instructions.push(new Decoded(words, at, encoding, waveSize));
  }
  return instructions;
}

export class Decoded {
  kind!: InstructionKind;
  opcode!: Opcode;
  /** For a branch, the index of the word that it goes to. */
  immediate = 0;
  modifiers = Modifier.None;
  parts = 0;
  definitions: Operand[] = [];
  operands: Operand[] = [];
  /** That of its last words, so `Dpp` or `Sdwa` if it has one. */
  layout = Layout.Sop1;
  /** What runs at the same time, if this is the first half of a `v_dual`. */
  partner?: Decoded;
  /** The index of the next instruction's first word. */
  end: number;
  private layoutStart: number;
  private literal?: number;

  constructor(
    private readonly words: ArrayLike<number>,
    readonly start: number,
    readonly encoding: Encoding,
    private readonly waveSize: number,
    private readonly leader?: Decoded,
  ) {
    this.end = this.layoutStart = start;
    if (leader) this.layout = Layout.SecondHalf;
    else while (!this.matches()) if (++this.layout === Layout.Count) this.fail();
    this.end += headOf(this.entry, Head.Words);
    this.identify();
    this.read();
  }

  has(field: Field): boolean {
    return widthOf(this.entry, field) > 0;
  }

  /** It is 0 if the layout lacks it. */
  get(field: Field): number {
    return unpackField(this.entry, field, this.words[this.layoutStart + wordOf(this.entry, field)]);
  }

  private get entry(): number {
    return entryOf(this.encoding, this.layout);
  }

  private matches(): boolean {
    const mask = headOf(this.entry, Head.Mask);
    return mask !== 0 && (this.words[this.start] & mask) === headOf(this.entry, Head.Bits);
  }

  private fail(): never {
    throw new Error(`word ${this.start} starts no instruction`);
  }

  private identify(): void {
    const set = instructionSet(this.encoding);
    const number = this.get(Field.Opcode) | this.get(Field.MoreOpcode);
    const layout = this.leader ? Layout.Dual : this.layout === Layout.Sample ? Layout.Mimg : this.layout;
    let format = Format.Sop1;
    while (layoutOf(format) !== layout) format += Format.Sop1;
    let key = format + number;
    if (format === Format.Vop3 && !set.has(key)) {
      if (number >= LongNumber.Vop1) key = Format.Vop1 + number - LongNumber.Vop1;
      else key = number >= LongNumber.Vop2 ? Format.Vop2 + number - LongNumber.Vop2 : Format.Vopc + number;
    }
    if (formatOf(key) === Format.Vopc) key &= ~execComparisonBit(this.encoding);
    this.kind = set.get(key) ?? this.fail();
    this.opcode = this.kind.opcode;
  }

  private read(): void {
    switch (this.layout) {
      case Layout.Sopp:
        this.immediate = isBranch(this.opcode) ? this.end + this.signed(Field.Immediate) : this.get(Field.Immediate);
        break;
      case Layout.Sopk:
        this.shortScalar();
        break;
      case Layout.Smem:
        this.scalarLoad();
        break;
      case Layout.Ds:
        this.lds();
        break;
      case Layout.Mubuf:
        this.buffer();
        break;
      case Layout.Scratch:
      case Layout.Global:
        this.flat();
        break;
      case Layout.Mimg:
      case Layout.Sample:
        this.image();
        break;
      case Layout.Export:
        this.export();
        break;
      default:
        this.alu();
    }
  }

  private signed(field: Field): number {
    const unused = 32 - widthOf(this.entry, field);
    return (this.get(field) << unused) >> unused;
  }

  private flag(field: Field, modifier: Modifier): void {
    if (this.get(field)) this.modifiers |= modifier;
  }

  private setPart(operand: number, part: Part): void {
    this.parts |= part << (4 * operand);
  }

  private size(letter: string): number {
    return sizeOf(letter, this.encoding, this.waveSize);
  }

  private sgprs(field: Field, size = 1): Operand {
    return registers(renumbered(this.encoding, this.get(field)), size);
  }

  private sgprsOrNone(field: Field, size = 1): Operand {
    const value = this.sgprs(field, size);
    return value.register === Register.Null || this.get(field) === Code.NoAddress ? NONE : value;
  }

  private vgprs(field: Field, size = 1): Operand {
    return registers(Register.Vgpr0 + this.get(field), size);
  }

  private source(code: number, letter: string): Operand {
    if (code < SourceCode.Zero || code >= Register.Vgpr0)
      return registers(renumbered(this.encoding, code), this.size(letter));
    if (code === SourceCode.Literal) {
      const owner = this.leader ?? this;
      owner.literal ??= this.words[owner.end++] | 0;
      return constant(owner.literal, code);
    }
    if (code < SourceCode.FirstFloat)
      return constant(code > SourceCode.LastPositive ? SourceCode.LastPositive - code : code - SourceCode.Zero, code);
    const floats = letter === 'd' ? INLINE_DOUBLES : /[hp]/.test(letter) ? INLINE_HALVES : INLINE_FLOATS;
    return constant(floats[code - SourceCode.FirstFloat], code);
  }

  private shortScalar(): void {
    const { name, results, operands } = this.kind;
    const named = this.sgprs(Field.Result);
    const bits = name.endsWith('i32') ? this.signed(Field.Immediate) : this.get(Field.Immediate);
    this.definitions = results.map(() => named);
    this.operands = operands.map((letter) => (letter === 'k' ? constant(bits, SourceCode.Literal) : named));
    this.immediate = this.get(Field.Immediate);
  }

  private alu(): void {
    const isScalar = formatOf(this.opcode) < Format.Vop1;
    const codes = [0, 1, 2].map((i) => {
      // A vector field of eight bits holds only VGPRs.
      const isVgpr = !isScalar && widthOf(this.entry, Field.Source0 + i) === 8;
      return this.has(Field.Source0 + i) ? this.get(Field.Source0 + i) + (isVgpr ? Register.Vgpr0 : 0) : Register.Vcc;
    });
    this.definitions = this.kind.results.map((letter, i) => this.result(letter, i, isScalar));
    this.immediate = this.get(Field.Attribute) | this.get(Field.Exports);
    if (codes[0] === SourceCode.Dpp) this.laneMove(codes);
    else if (codes[0] === SourceCode.Sdwa) this.selections(codes);
    else if (this.layout === Layout.Vop3p) this.halves();
    else if (this.definitions.length < 2)
      for (const i of [0, 1, 2]) this.setPart(i, this.get(Field.High0 + i) * Part.High);
    this.operands = this.kind.operands.map((letter, i) => {
      if (letter === 'a') return this.definitions[0];
      const type = letter === 'x' && this.get(Field.Upper0 + i) ? 'h' : letter;
      return this.source(letter === 'k' ? SourceCode.Literal : (codes.shift() as number), type);
    });
    for (const i of this.operands.keys()) {
      this.flag(Field.Negate0 + i, /iu8$/.test(this.kind.name) ? Modifier.None : Modifier.Negate << i);
      if (this.definitions.length < 2) this.flag(Field.Absolute0 + i, Modifier.Absolute << i);
    }
    // A comparison has its result where others have these.
    if (this.layout !== Layout.Sdwa || this.kind.results[0] !== 'm') {
      this.flag(Field.Clamp, Modifier.Clamp);
      this.modifiers |= this.get(Field.Scale) * Modifier.Times2;
    }
    if (this.opcode === Opcode.v_swap_b32) this.definitions.push(this.operands[0]);
    if (this.layout === Layout.Dual)
      this.partner = new Decoded(this.words, this.start, this.encoding, this.waveSize, this);
  }

  private result(letter: string, index: number, isScalar: boolean): Operand {
    const size = this.size(letter);
    if (letter === 'm') {
      if (index === 0 && this.get(Field.Opcode) & execComparisonBit(this.encoding))
        return registers(Register.Exec, size);
      if (this.layout !== Layout.Vop3) return registers(Register.Vcc, size);
      return this.sgprs(index === 0 ? Field.Result : Field.Carry, size);
    }
    const value = isScalar || letter === 'r' ? this.sgprs(Field.Result, size) : this.vgprs(Field.Result, size);
    if (this.leader) value.register += 1 - (this.leader.definitions[0].register & 1);
    return value;
  }

  private extend(layout: Layout): void {
    this.layout = layout;
    this.layoutStart = this.end++;
  }

  private laneMove(codes: number[]): void {
    this.extend(Layout.Dpp);
    this.immediate = this.get(Field.Pattern) | ((this.get(Field.Rows) ^ 15) << Dpp.SkippedRowsShift);
    this.modifiers |= Modifier.Dpp;
    codes[0] = Register.Vgpr0 + this.get(Field.Source0);
  }

  private selections(codes: number[]): void {
    this.extend(Layout.Sdwa);
    codes[0] = Register.Vgpr0 + this.get(Field.Source0);
    for (let i = 0; i < Math.min(this.kind.operands.length, 2); i++) {
      let part = Part.Whole;
      while (selectorOf(part) !== this.get(Field.Select0 + i)) part++;
      this.setPart(i, part | (this.get(Field.Signed0 + i) * Part.Signed));
      if (this.get(Field.IsScalar0 + i)) codes[i] -= Register.Vgpr0;
    }
    if (this.kind.results[0] === 'm' && this.get(Field.HasResult))
      this.definitions = [this.sgprs(Field.Result, this.size('m'))];
  }

  private halves(): void {
    for (const [i, letter] of this.kind.operands.entries()) {
      const [high, upper] = [this.get(Field.High0 + i), this.get(Field.Upper0 + i)];
      if (letter === 'p') this.setPart(i, [Part.Low, Part.Swapped, Part.Whole, Part.High][high + 2 * upper]);
      else if (letter !== 'x')
        this.setPart(i, this.kind.name.endsWith('iu8') ? this.get(Field.Negate0 + i) * Part.Signed : 0);
      else {
        this.setPart(i, upper * (Part.Low + high));
        this.flag(Field.NegateUpper0 + i, Modifier.Absolute << i);
      }
    }
  }

  /** Sets the result, if there is one, and gives the data. An atomic has a result only if it says so. */
  private transfer(resultField: Field, size?: number): Operand[] {
    const { results, operands } = this.kind;
    if (this.get(Field.Glc) || this.get(Field.Scope) || this.get(Field.Returns)) this.modifiers |= Modifier.Coherent;
    const returns = operands.length === 0 || this.layout === Layout.Ds || this.modifiers & Modifier.Coherent;
    const resultSize = operands.length === 0 ? size : undefined;
    if (returns) this.definitions = results.map((letter) => this.vgprs(resultField, resultSize ?? this.size(letter)));
    return operands.map((letter, i) => this.vgprs(i ? Field.SecondData : Field.Data, size ?? this.size(letter)));
  }

  private scalarLoad(): void {
    this.transfer(Field.Data);
    this.definitions = [this.sgprs(Field.Data, this.definitions[0].size)];
    this.operands = [
      this.sgprs(Field.Base, this.kind.name.includes('buffer') ? 4 : 2),
      this.sgprsOrNone(Field.ScalarOffset),
    ];
    this.immediate = this.signed(Field.Offset);
  }

  private lds(): void {
    this.operands = [this.vgprs(Field.Address0), ...this.transfer(Field.Result)];
    this.immediate = this.get(Field.Immediate);
  }

  private buffer(): void {
    this.flag(Field.HasOffset, Modifier.OffsetInVgpr);
    this.flag(Field.HasIndex, Modifier.IndexInVgpr);
    const addressSize = this.get(Field.HasOffset) + this.get(Field.HasIndex);
    const address = addressSize ? this.vgprs(Field.Address0, addressSize) : NONE;
    const offset = this.source(this.get(Field.ScalarOffset), 'w');
    this.operands = [this.sgprs(Field.Base, 4), address, offset, ...this.transfer(Field.Data)];
    this.immediate = this.get(Field.Offset);
  }

  private flat(): void {
    const base = this.sgprsOrNone(Field.Base, this.layout === Layout.Global ? 2 : 1);
    if (this.layout === Layout.Global) this.operands = [this.vgprs(Field.Address0, base === NONE ? 2 : 1), base];
    else {
      const isInVgpr = this.has(Field.HasOffset) ? this.get(Field.HasOffset) : this.get(Field.Base) === Register.Null;
      this.operands = [isInVgpr ? this.vgprs(Field.Address0) : base];
    }
    this.operands.push(...this.transfer(Field.Result));
    this.immediate = this.signed(Field.Offset);
  }

  private image(): void {
    const { name } = this.kind;
    const [mask, shape] = [this.get(Field.Channels), this.get(Field.Shape)];
    const components = name.includes('gather') ? 4 : [0, 1, 2, 3].filter((i) => (mask >> i) & 1).length;
    const isSparse = this.get(Field.Sparse);
    const [data = isSparse ? this.definitions[0] : NONE] = this.transfer(Field.Data, components + isSparse);
    this.flag(Field.Sparse, Modifier.Sparse);
    const words = addressWords(name, shape);
    const isInRow = this.has(Field.ExtraWords) && !this.get(Field.ExtraWords);
    let fields = 1;
    while (!isInRow && fields < words && this.has(Field.Address0 + fields)) fields++;
    const isRay = this.opcode === Opcode.image_bvh64_intersect_ray;
    const sizes = Array.from({ length: fields }, (_, i) => (i + 1 < fields ? 1 : words - i));
    const address = (isRay && fields === RAY_VECTORS.length ? RAY_VECTORS : sizes).map((size, i) =>
      this.vgprs(Field.Address0 + i, size),
    );
    const sampler = /sample|gather|lod/.test(name) ? this.sgprs(Field.Sampler, 4) : NONE;
    this.flag(Field.Unnormalized, Modifier.Unnormalized);
    this.operands = [this.sgprs(Field.Base, isRay ? 4 : 8), sampler, data, ...address];
    this.immediate = mask | (shape << 4);
    this.end += this.get(Field.ExtraWords);
  }

  private export(): void {
    const stride = 1 + this.get(Field.Compressed);
    this.flag(Field.Compressed, Modifier.Compressed);
    this.flag(Field.Done, Modifier.Done);
    this.flag(Field.ValidMask, Modifier.ValidMask);
    const isOn = (i: number): number => (this.get(Field.Channels) >> (stride * i)) & 1;
    this.operands = [0, 1, 2, 3].map((i) => (isOn(i) ? this.vgprs(Field.Source0 + i) : NONE));
    this.immediate = this.get(Field.Target);
  }
}

/** By `ImageShape`. */
const COORDINATES = [1, 2, 3, 3, 2, 3, 3, 4];

/** The parts of the name tell what the address has beside the coordinates. */
export function addressWords(name: string, shape: ImageShape): number {
  if (name.endsWith('_ray')) return RAY_VECTORS.reduce((sum, size) => sum + size);
  const axes = shape === ImageShape.D3 ? 3 : shape === ImageShape.D1 || shape === ImageShape.D1Array ? 1 : 2;
  const wordsOf = (part: string): number => (part === 'd' ? 2 * axes : Number(/^(.|cl|mip)$/.test(part)));
  return name.split('_').reduce((sum, part) => sum + wordsOf(part), COORDINATES[shape]);
}

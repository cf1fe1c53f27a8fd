// The words of one instruction, in the layouts of encodings.table. src/amd/decode.ts reads them back.
// A field that a generation lacks takes no value, so one way through a format serves them all.
import { make, Vec } from '../machine/arena';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { chipHas, program } from '../machine/program';
import { dualNumberOf, isSixteenBits, numberOf, resultRoleOf, roleOf } from '../machine/traits';
import { inlineCode, Value } from '../machine/values';
import {
  Code,
  entryOf,
  execComparisonBit,
  FIRST_VERTEX,
  Field,
  Head,
  headOf,
  Layout,
  LongNumber,
  layoutOf,
  packField,
  renumbered,
  SourceCode,
  selectorOf,
  widthOf,
  wordOf,
} from '../shared/fields';
import { Register, ValueKind } from '../shared/machine';
import { Dpp, Format, Modifier, Opcode, ParameterWait, Part } from '../shared/opcodes';
import { Role } from '../shared/traits';
import { usesSampler } from './effects';
import { Habit, hasHabit } from './generations';
import { SECOND_OPCODE_SHIFT } from './pairs';
import { isLong } from './short-forms';

/** As an f64 it has a lower word, so no constant here is that one. */
const INVERSE_TWO_PI_CODE: i32 = 248;

/** The constant of an f64 operand is its upper word. */
function inlineDouble(bits: i32): i32 {
  const asFloat = reinterpret<i32>(<f32>reinterpret<f64>((<i64>bits) << 32));
  const code = inlineCode(asFloat, false);
  return bits === 0 || (code >= SourceCode.FirstFloat && code < INVERSE_TWO_PI_CODE) ? code : -1;
}

function inlineCodeAs(role: Role, bits: i32): i32 {
  if (role === Role.Double) return inlineDouble(bits);
  if (isSixteenBits(role) && <i16>bits >= -16 && <i16>bits <= 64) return inlineCode(<i16>bits, false);
  return role === Role.Short || role === Role.Literal
    ? -1
    : inlineCode(bits, role === Role.Half || role === Role.Halves);
}

/** The code of a register, which an undefined operand lacks. */
function registerCode(value: Value): i32 {
  return value.isUndefined ? Register.Vgpr0 : renumbered(program.chip.encoding, value.register);
}

@unmanaged
export class Encoder {
  words!: Vec<i32>;
  private instruction!: Instruction;
  /** The layout in hand, and its first word. */
  private entry!: i32;
  private start!: i32;
  private literal!: Value | null;

  static create(): Encoder {
    const encoder = make<Encoder>();
    encoder.words = make<Vec<i32>>();
    return encoder;
  }

  /** A branch is left with no distance. */
  encode(instruction: Instruction): void {
    const format = instruction.format;
    this.instruction = instruction;
    this.literal = null;
    if (format >= Format.Vop1 && format <= Format.Vop3) this.vector();
    else {
      const hasOwnLayout =
        usesSampler(instruction) && headOf(entryOf(program.chip.encoding, Layout.Sample), Head.Words) > 0;
      this.begin(hasOwnLayout ? Layout.Sample : layoutOf(format));
      if (format !== Format.Dual) this.put(Field.Opcode, numberOf(instruction.opcode));
      this.fill(format);
    }
    if (this.literal) this.words.push(changetype<Value>(this.literal).bits);
  }

  private fill(format: Format): void {
    const instruction = this.instruction;
    switch (format) {
      case Format.Sopp:
        this.put(Field.Immediate, instruction.immediate);
        break;
      case Format.Sopk: {
        const last = instruction.operand(min(instruction.operandCount - 1, 1));
        this.put(Field.Result, registerCode(this.hasResult ? instruction.definition(0) : instruction.operand(0)));
        this.put(Field.Immediate, last.isConstant ? last.bits : instruction.immediate);
        break;
      }
      case Format.Vop3p:
        this.packed();
        break;
      case Format.Dual:
        this.dual();
        break;
      case Format.Vintrp:
      case Format.Parameter:
        this.attribute();
        break;
      case Format.Smem:
        this.scalarLoad();
        break;
      case Format.Ds:
        this.lds();
        break;
      case Format.Mubuf:
        this.buffer();
        break;
      case Format.Scratch:
      case Format.Global:
        this.flat();
        break;
      case Format.Mimg:
        this.image();
        break;
      case Format.Export:
        this.exportation();
        break;
      default:
        this.result();
        this.sources(instruction.opcode, 0);
        this.modifiers();
        this.put(Field.Exports, instruction.immediate);
    }
  }

  private begin(layout: Layout): void {
    this.entry = entryOf(program.chip.encoding, layout);
    this.start = this.words.length;
    for (let i = 0; i < headOf(this.entry, Head.Words); i++)
      this.words.push(i < 2 ? headOf(this.entry, Head.Bits + i) : 0);
  }

  private has(field: Field): bool {
    return widthOf(this.entry, field) > 0;
  }

  private put(field: Field, value: i32): void {
    if (value !== 0) this.words[this.start + wordOf(this.entry, field)] |= packField(this.entry, field, value);
  }

  private flag(field: Field, isSet: bool): void {
    this.put(field, i32(isSet));
  }

  private operand(field: Field, index: i32): void {
    if (this.hasOperand(index)) this.put(field, registerCode(this.instruction.operand(index)));
  }

  private hasOperand(index: i32): bool {
    return index < this.instruction.operandCount && !this.instruction.operand(index).isUndefined;
  }

  private get hasResult(): bool {
    return this.instruction.definitionCount > 0 && resultRoleOf(this.instruction.opcode) !== Role.None;
  }

  private result(field: Field = Field.Result): void {
    if (this.hasResult) this.put(field, registerCode(this.instruction.definition(0)));
  }

  private sourceCode(value: Value, role: Role): i32 {
    if (!value.isConstant)
      return value.isUndefined && this.instruction.format < Format.Vop1 ? SourceCode.Zero : registerCode(value);
    const code = inlineCodeAs(role, value.bits);
    if (code < 0) this.literal = value;
    return code < 0 ? SourceCode.Literal : code;
  }

  /** Fills the source fields in turn, with the operands from `first` on that the opcode names. Gives their end. */
  private sources(opcode: Opcode, first: i32): i32 {
    let i = 0;
    for (let field = Field.Source0; roleOf(opcode, i) !== Role.None; i++) {
      let role = roleOf(opcode, i);
      if (role === Role.Mixed && this.instruction.part(i) !== Part.Whole) role = Role.Half;
      const code = this.sourceCode(this.instruction.operand(first + i), role);
      if (role !== Role.Literal && role !== Role.Tied) this.put(field++, code);
    }
    return first + i;
  }

  private modifiers(): void {
    const instruction = this.instruction;
    for (let i = 0; i < 3 && instruction.modifiers !== Modifier.None; i++) {
      this.flag(Field.Negate0 + i, instruction.has(Modifier.Negate << i));
      this.flag(Field.Absolute0 + i, instruction.has(Modifier.Absolute << i));
    }
    this.flag(Field.Clamp, instruction.has(Modifier.Clamp));
    this.put(Field.Scale, (instruction.modifiers & Modifier.Scale) / Modifier.Times2);
  }

  private vector(): void {
    const instruction = this.instruction;
    const format = instruction.format;
    const isExecComparison = format === Format.Vopc && instruction.definition(0).register === Register.Exec;
    const number = numberOf(instruction.opcode) | (isExecComparison ? execComparisonBit(program.chip.encoding) : 0);
    const readsParts = format !== Format.Vop3 && instruction.parts !== 0 && chipHas(Feature.PartOperands);
    if (format === Format.Vop3 || (!readsParts && isLong(instruction))) {
      this.longVector(
        number + (format === Format.Vop1 ? LongNumber.Vop1 : format === Format.Vop2 ? LongNumber.Vop2 : 0),
      );
      return;
    }
    this.begin(layoutOf(format));
    this.put(Field.Opcode, number);
    this.result();
    if (readsParts) this.parts();
    else if (instruction.has(Modifier.Dpp)) this.laneMove();
    else this.sources(instruction.opcode, 0);
  }

  private longVector(number: i32): void {
    const instruction = this.instruction;
    this.begin(Layout.Vop3);
    this.put(Field.Opcode, number);
    this.result();
    if (instruction.definitionCount > 1) this.put(Field.Carry, registerCode(instruction.definition(1)));
    this.sources(instruction.opcode, 0);
    this.modifiers();
    for (let i = 0; i < 3; i++) this.flag(Field.High0 + i, instruction.part(i) === Part.High);
  }

  private laneMove(): void {
    const immediate = this.instruction.immediate;
    this.put(Field.Source0, SourceCode.Dpp);
    this.operand(Field.Source1, 1);
    this.begin(Layout.Dpp);
    this.operand(Field.Source0, 0);
    this.put(Field.Pattern, immediate);
    this.put(Field.Rows, ~(immediate >> Dpp.SkippedRowsShift));
    // Within quads no source is outside, but the driver sets this.
    this.flag(Field.ZeroIfOutside, (immediate & Dpp.Pattern) < Dpp.RowShiftLeft);
    this.modifiers();
  }

  private parts(): void {
    const instruction = this.instruction;
    const count = min(instruction.operandCount, 2);
    const last = this.sourceCode(instruction.operand(count - 1), roleOf(instruction.opcode, count - 1));
    this.put(Field.Source0, SourceCode.Sdwa);
    this.put(Field.Source1, last);
    this.begin(Layout.Sdwa);
    for (let i = 0; i < count; i++) {
      const code = this.sourceCode(instruction.operand(i), roleOf(instruction.opcode, i));
      this.put(Field.Source0 + i, code);
      this.flag(Field.IsScalar0 + i, code < Register.Vgpr0);
      this.put(Field.Select0 + i, selectorOf(instruction.part(i)));
      this.flag(Field.Signed0 + i, (instruction.part(i) & Part.Signed) !== 0);
    }
    this.modifiers();
    const register = instruction.definition(0).register;
    if (instruction.format !== Format.Vopc) this.put(Field.ResultSelect, Code.SelectWhole);
    else if (register !== Register.Vcc && register !== Register.Exec) {
      this.flag(Field.HasResult, true);
      this.result();
    }
  }

  /** A mixed product has other uses for the fields of the upper result: they say what is an f16, and what is absolute. */
  private packed(): void {
    const instruction = this.instruction;
    this.result();
    this.sources(instruction.opcode, 0);
    this.modifiers();
    for (let i = 0; i < 3; i++) {
      const part = instruction.part(i);
      const role = roleOf(instruction.opcode, i);
      const isSplat = role === Role.Halves && instruction.operand(i).kind === ValueKind.HalfConstant;
      this.flag(Field.High0 + i, !isSplat && (part === Part.High || part === Part.Swapped));
      if (role === Role.Mixed) this.flag(Field.Upper0 + i, part !== Part.Whole);
      else this.flag(Field.Upper0 + i, !isSplat && part !== Part.Low && part !== Part.Swapped);
      this.flag(
        Field.NegateUpper0 + i,
        instruction.has((role === Role.Mixed ? Modifier.Absolute : Modifier.Negate) << i),
      );
      this.flag(Field.Negate0 + i, part === Part.Signed);
    }
  }

  private dual(): void {
    const instruction = this.instruction;
    for (let half = 0, first = 0; half < 2; half++) {
      const opcode: Opcode = <u16>(instruction.immediate >> (half * SECOND_OPCODE_SHIFT));
      if (half > 0) this.entry = entryOf(program.chip.encoding, Layout.SecondHalf);
      this.put(Field.Opcode, dualNumberOf(opcode));
      this.put(Field.Result, registerCode(instruction.definition(half)));
      first = this.sources(opcode, first);
    }
  }

  private attribute(): void {
    const immediate = this.instruction.immediate;
    this.result();
    this.put(Field.Attribute, immediate);
    if (this.instruction.opcode === Opcode.v_interp_mov_f32) this.put(Field.Source0, FIRST_VERTEX);
    else this.operand(Field.Source0, 0);
    this.put(Field.VectorResults, immediate >> ParameterWait.VectorResultsShift);
    this.flag(Field.MemorySources, !(immediate & ParameterWait.MemorySources));
  }

  /** A coherent load skips two caches. An atomic says whether it returns the old value. */
  private caching(): void {
    const instruction = this.instruction;
    const isCoherent = instruction.has(Modifier.Coherent);
    if (instruction.writesMemory && resultRoleOf(instruction.opcode) !== Role.None) {
      this.flag(this.has(Field.Returns) ? Field.Returns : Field.Glc, instruction.definitionCount > 0);
    } else if (isCoherent && (!instruction.writesMemory || hasHabit(Habit.MarkedStores))) {
      this.flag(Field.Glc, true);
      this.flag(Field.Dlc, !instruction.writesMemory);
      this.put(Field.Scope, Code.DeviceScope);
    }
  }

  private scalarOrNull(field: Field, index: i32): void {
    const isScalar =
      this.hasOperand(index) &&
      this.instruction.operand(index).register >= 0 &&
      !this.instruction.operand(index).isVector;
    if (isScalar) this.operand(field, index);
    else this.put(field, renumbered(program.chip.encoding, Register.Null));
  }

  private scalarLoad(): void {
    this.result(Field.Data);
    this.operand(Field.Base, 0);
    this.scalarOrNull(Field.ScalarOffset, 1);
    this.put(Field.Offset, this.instruction.immediate + (this.hasOperand(1) ? this.instruction.operand(1).bits : 0));
    this.caching();
  }

  private lds(): void {
    this.result();
    this.operand(Field.Address0, 0);
    this.operand(Field.Data, 1);
    this.operand(Field.SecondData, 2);
    this.put(Field.Immediate, this.instruction.immediate);
  }

  /** Where the scalar offset has no codes for constants, the offset has room for them. */
  private buffer(): void {
    const instruction = this.instruction;
    const scalar = instruction.operand(2);
    const takesConstants = 1 << widthOf(this.entry, Field.ScalarOffset) > SourceCode.Zero;
    this.result(Field.Data);
    this.operand(Field.Base, 0);
    this.operand(Field.Address0, 1);
    this.operand(Field.Data, 3);
    if (takesConstants && scalar.isConstant) this.put(Field.ScalarOffset, this.sourceCode(scalar, Role.Plain));
    else this.scalarOrNull(Field.ScalarOffset, 2);
    this.put(Field.Offset, instruction.immediate + (takesConstants ? 0 : scalar.bits));
    this.flag(Field.HasOffset, instruction.has(Modifier.OffsetInVgpr));
    this.flag(Field.HasIndex, instruction.has(Modifier.IndexInVgpr));
    this.caching();
  }

  private flat(): void {
    const instruction = this.instruction;
    const isInVgpr = this.hasOperand(0) && instruction.operand(0).isVector;
    const isScratch = instruction.format === Format.Scratch;
    this.result();
    if (isInVgpr) this.operand(Field.Address0, 0);
    this.flag(Field.HasOffset, isInVgpr);
    if (isScratch && !this.hasOperand(0) && !this.has(Field.HasOffset)) this.put(Field.Base, Code.NoAddress);
    else this.scalarOrNull(Field.Base, isScratch ? 0 : 1);
    this.operand(Field.Data, instruction.dataOperand);
    this.put(Field.Offset, instruction.immediate);
    this.caching();
  }

  private image(): void {
    const instruction = this.instruction;
    this.result(Field.Data);
    this.operand(Field.Base, 0);
    this.operand(Field.Sampler, 1);
    this.operand(Field.Data, 2);
    this.put(Field.Channels, instruction.immediate);
    this.put(Field.Shape, instruction.immediate >> 4);
    this.flag(Field.Unnormalized, instruction.has(Modifier.Unnormalized));
    this.caching();
    this.flag(Field.Sparse, instruction.has(Modifier.Sparse));
    const isRay = instruction.opcode === Opcode.image_bvh64_intersect_ray;
    this.flag(Field.ShortImage, isRay);
    this.put(Field.MoreOpcode, numberOf(instruction.opcode));
    const address = make<Vec<i32>>();
    let isInRow = this.has(Field.ExtraWords);
    for (let i = 3; i < instruction.operandCount; i++) {
      for (let word = 0; word < instruction.operand(i).size; word++) {
        address.push(registerCode(instruction.operand(i)) + word);
        if (address.top() !== address[0] + address.length - 1) isInRow = false;
      }
    }
    const ordinaryEnd = this.words.length;
    if (isInRow) address.length = 1;
    // A ray's fields each name a whole operand.
    else
      for (let i = 3; isRay && i < instruction.operandCount; i++) address[i - 3] = registerCode(instruction.operand(i));
    for (let i = 0; i < address.length && this.has(Field.Address0 + i); i++) {
      if (this.start + wordOf(this.entry, Field.Address0 + i) === this.words.length) this.words.push(0);
      this.put(Field.Address0 + i, address[i]);
    }
    this.put(Field.ExtraWords, this.words.length - ordinaryEnd);
  }

  private exportation(): void {
    const instruction = this.instruction;
    const isCompressed = instruction.has(Modifier.Compressed) && this.has(Field.Compressed);
    for (let i = 0; i < 4; i++) {
      this.operand(Field.Source0 + i, i);
      this.put(Field.Channels, i32(this.hasOperand(isCompressed ? i >> 1 : i)) << i);
    }
    this.put(Field.Target, instruction.immediate);
    this.flag(Field.Compressed, isCompressed);
    this.flag(Field.Done, instruction.has(Modifier.Done));
    this.flag(Field.ValidMask, instruction.has(Modifier.ValidMask));
  }
}

// What instructions read and define.
import { Bank, Register, ValueKind } from '../shared/machine';
import { make } from './arena';

@unmanaged
export class Value {
  /** Temporaries are numbered from 1. Every other value has 0. */
  id!: i32;
  kind!: ValueKind;
  bank!: Bank;
  /** In registers. */
  size!: i32;
  /** Of a constant. */
  bits!: i32;
  /** The first of its registers. */
  register!: Register;
  /** The source's name for it, and where the source defines it. */
  name!: i32;
  span!: i32;
  // Selection notes these three.
  /** For an SGPR, the VGPR that it is a copy of, if that is the same in every lane. */
  original!: Value | null;
  /** The `p_split_vector` that defines it, if one does. */
  split!: usize;
  /** For a lane mask, whether its bits are all alike, even those of inactive lanes. */
  isAllOrNone!: bool;
  /** The others whose registers allocation would like it to share, if any. */
  web!: usize;
  /** Whether anything reads it, as liveness last found. */
  isRead!: bool;

  @inline
  get isTemporary(): bool {
    return this.id !== 0;
  }

  @inline
  get isConstant(): bool {
    return this.kind >= ValueKind.Constant;
  }

  @inline
  get isUndefined(): bool {
    return this.kind === ValueKind.Undefined;
  }

  @inline
  get isVector(): bool {
    return this.bank === Bank.Vector;
  }

  /** Whether it takes a word of its own after the instruction. */
  get isLiteral(): bool {
    return this.isConstant && inlineCode(this.bits, this.kind === ValueKind.HalfConstant) < 0;
  }
}

export function makeValue(kind: ValueKind, bank: Bank, size: i32): Value {
  const made = make<Value>();
  made.kind = kind;
  made.bank = bank;
  made.size = size;
  made.register = Register.Unassigned;
  return made;
}

export function fixed(register: Register, size: i32 = 1): Value {
  const made = makeValue(ValueKind.Fixed, register >= Register.Vgpr0 ? Bank.Vector : Bank.Scalar, size);
  made.register = register;
  return made;
}

export function constant(bits: i32, size: i32 = 1): Value {
  const made = makeValue(ValueKind.Constant, Bank.Scalar, size);
  made.bits = bits;
  return made;
}

export function halfConstant(bits: i32): Value {
  const made = constant(bits);
  made.kind = ValueKind.HalfConstant;
  return made;
}

export function undefinedValue(bank: Bank = Bank.Vector, size: i32 = 1): Value {
  return makeValue(ValueKind.Undefined, bank, size);
}

/** The operand code of a constant that needs no literal, or else -1. */
export function inlineCode(bits: i32, isHalf: bool): i32 {
  if (bits >= 0 && bits <= 64) return 128 + bits;
  if (bits >= -16 && bits < 0) return 192 - bits;
  if (bits === (isHalf ? 0x3118 : 0x3e22f983)) return 248; // 1 / 2π
  // 0.5, 1, 2 and 4, each followed by its negation.
  const fractionBits = isHalf ? 10 : 23;
  const signBit = isHalf ? 15 : 31;
  const step = ((bits & ~(1 << signBit)) >>> fractionBits) - (isHalf ? 14 : 126);
  return (bits & ((1 << fractionBits) - 1)) === 0 && <u32>step < 4 ? 240 + 2 * step + ((bits >>> signBit) & 1) : -1;
}

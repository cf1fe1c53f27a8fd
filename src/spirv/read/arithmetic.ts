// Operations on values. `first` is the word of the first operand, which is one later in a specialisation constant.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Spv, Std450 } from '../../../assembly/shared/spirv-grammar';
import { Flag } from '../../../assembly/shared/stream';
import {
  isFloat,
  isInteger,
  isMatrix,
  isScalar,
  isScalarOrVector,
  lanesOf,
  productOf,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../../../assembly/shared/types';
import { IS_EXTENDED } from '../../../build/generated/spirv-spellings';
import type { NodeId } from '../../ir/node';
import { rearrange } from './composites';
import { store } from './memory';
import { invert, type Meaning, scalarFor } from './opcodes';
import type { Reader } from './reader';
import { signatureOf } from './signatures';
import { wideArithmetic } from './wide';

let tables: Record<'core' | 'extended', (Meaning | undefined)[]> | undefined;

function invertTables(): NonNullable<typeof tables> {
  const core = invert((op) => !IS_EXTENDED[op] && !has(op, Trait.Atomic | Trait.Subgroup));
  const extended = invert((op) => IS_EXTENDED[op]);
  // WGSL negates only signed integers.
  core[Spv.SNegate] = { op: Op.Negate, scalars: [Type.I32] };
  // It is `Op.Xor` too.
  core[Spv.LogicalNotEqual] = { op: Op.NotEqual, scalars: [Type.Bool] };
  extended[Std450.Round] = extended[Std450.RoundEven];
  return { core, extended };
}

/** Those whose edge cases SPIR-V leaves undefined for integers. */
const UNGUARDED = [Op.Div, Op.Rem, Op.ShiftLeft, Op.ShiftRight, Op.ExtractBits, Op.InsertBits, Op.Clamp];

/** The IR has these for vectors, and SPIR-V for scalars too. */
const VECTORS_ONLY = [Op.Normalize, Op.Reflect, Op.Refract, Op.FaceForward];

function alongOneAxis({ out }: Reader, op: Op, operands: NodeId[]): NodeId {
  const scalar = out.type(operands[0]);
  const type = vectorOf(scalar, 2);
  const widened = operands.map((operand, i) =>
    op === Op.Refract && i === 2 ? operand : out.emit(Op.Construct, type, [operand, out.zero(scalar)]),
  );
  return out.extract(out.emit(op, type, widened), 0);
}

function plain(r: Reader, meaning: Meaning, first: number): NodeId {
  const { out } = r;
  const { op } = meaning;
  const value = r.operand(first);
  const given = out.type(value);
  const declared = r.resultType();
  // Where either sign will do, the result's saves a conversion.
  const scalar = scalarFor(meaning, isInteger(given) && isInteger(declared) ? declared : given);
  const signature = scalar !== Type.Void && signatureOf(op, withScalar(given, scalar), declared);
  r.expect(signature);
  const operands = [r.fit(value, signature[1])];
  for (let i = 2; i < signature.length; i++) operands.push(r.operand(first + i - 1, signature[i]));
  if (isInteger(scalar) && UNGUARDED.includes(op)) out.flags |= Flag.Unguarded;
  if (has(op, Trait.Derivative)) out.flags |= Flag.FilterOff;
  const isLone = isScalar(given) && VECTORS_ONLY.includes(op);
  const node = isLone ? alongOneAxis(r, op, operands) : out.emit(op, signature[0], operands);
  out.flags &= ~(Flag.Unguarded | Flag.FilterOff);
  return node;
}

function floatOperand(r: Reader, index: number): NodeId {
  const node = r.operand(index);
  r.expect(isFloat(r.out.type(node)) && isScalarOrVector(r.out.type(node)));
  return node;
}

export function compute(r: Reader, code: Spv, first: number): NodeId {
  const { out } = r;
  tables ??= invertTables();
  const meaning = tables.core[code];
  if (meaning && code !== Spv.Bitcast) return plain(r, meaning, first);
  const type = r.resultType();
  const opposite = (of: Spv): NodeId => out.apply(Op.Not, compute(r, of, first));
  switch (code) {
    case Spv.VectorTimesScalar:
    case Spv.MatrixTimesScalar:
      r.expect(isFloat(type) && !isScalar(type));
      return out.binary(Op.Mul, type, r.operand(first, type), r.operand(first + 1, scalarOf(type)));
    case Spv.VectorTimesMatrix:
    case Spv.MatrixTimesVector:
    case Spv.MatrixTimesMatrix: {
      const [left, right] = [r.operand(first), r.operand(first + 1)];
      r.expect(type === productOf(out.type(left), out.type(right)));
      return out.binary(Op.MatrixMul, type, left, right);
    }
    case Spv.ConvertFToU:
    case Spv.ConvertFToS:
    case Spv.FConvert: {
      const value = floatOperand(r, first);
      r.expect(code !== Spv.FConvert || isFloat(type));
      if (code !== Spv.FConvert) out.flags |= Flag.Unguarded;
      return out.convert(
        value,
        code === Spv.FConvert ? scalarOf(type) : code === Spv.ConvertFToS ? Type.I32 : Type.U32,
      );
    }
    case Spv.ConvertSToF:
    case Spv.ConvertUToF:
      r.expect(isFloat(type) && !isMatrix(type));
      return out.unary(
        Op.Convert,
        type,
        r.operand(first, withScalar(type, code === Spv.ConvertSToF ? Type.I32 : Type.U32)),
      );
    case Spv.Bitcast: {
      const value = r.operand(first);
      r.expect(bitsIn(type) > 0 && bitsIn(type) === bitsIn(out.type(value)));
      return isInteger(type) && isInteger(out.type(value)) ? value : out.unary(Op.Bitcast, type, value);
    }
    case Spv.FOrdNotEqual:
      return out.apply(Op.Or, compute(r, Spv.FOrdLessThan, first), compute(r, Spv.FOrdGreaterThan, first));
    case Spv.FUnordEqual:
      return opposite(Spv.FOrdNotEqual);
    case Spv.FUnordLessThan:
      return opposite(Spv.FOrdGreaterThanEqual);
    case Spv.FUnordGreaterThan:
      return opposite(Spv.FOrdLessThanEqual);
    case Spv.FUnordLessThanEqual:
      return opposite(Spv.FOrdGreaterThan);
    case Spv.FUnordGreaterThanEqual:
      return opposite(Spv.FOrdLessThan);
    case Spv.SMod: {
      const remainder = compute(r, Spv.SRem, first);
      const divisor = r.operand(first + 1, out.type(remainder));
      const zero = out.zero(out.type(remainder));
      const signsDiffer = out.apply(Op.Less, out.apply(Op.Xor, remainder, divisor), zero);
      const isOff = out.apply(Op.And, signsDiffer, out.apply(Op.NotEqual, remainder, zero));
      return out.apply(Op.Select, remainder, out.apply(Op.Add, remainder, divisor), isOff);
    }
    case Spv.IAddCarry:
    case Spv.ISubBorrow:
    case Spv.UMulExtended:
    case Spv.SMulExtended:
      return pair(r, wideArithmetic(r, code, first));
    default:
      return rearrange(r, code, type, first);
  }
}

const bitsIn = (type: Type): number =>
  isScalarOrVector(type) && scalarOf(type) !== Type.Bool ? lanesOf(type) * (scalarOf(type) === Type.F16 ? 16 : 32) : 0;

function pair(r: Reader, parts: NodeId[]): NodeId {
  const { out } = r;
  const type = r.resultType();
  r.expect(out.types.countOf(type) === 2);
  return out.construct(type, (i) => r.fit(parts[i], out.types.elementOf(type, i)));
}

/** An instruction of `GLSL.std.450`. */
export function computeExtended(r: Reader, code: Std450): NodeId {
  const { binary: b, out } = r;
  const first = 5;
  tables ??= invertTables();
  const meaning = tables.extended[code];
  if (meaning) return plain(r, meaning, first);
  const isSplit = [Std450.Modf, Std450.ModfStruct, Std450.Frexp, Std450.FrexpStruct].includes(code);
  if (!isSplit && code !== Std450.NMin && code !== Std450.NMax && code !== Std450.NClamp)
    b.unsupported(`instruction ${code} of GLSL.std.450`);
  const x = floatOperand(r, first);
  const type = out.type(x);
  if (isSplit) {
    const parts =
      code === Std450.Modf || code === Std450.ModfStruct
        ? [out.apply(Op.ModfFraction, x), out.apply(Op.Trunc, x)]
        : [out.apply(Op.FrexpFraction, x), out.unary(Op.FrexpExponent, withScalar(type, Type.I32), x)];
    if (code === Std450.ModfStruct || code === Std450.FrexpStruct) return pair(r, parts);
    store(r, b.id(first + 1), parts[1]);
    return parts[0];
  }
  // These give the operand that is a number, if just one is.
  const ofNumbers = (op: Op, left: NodeId, right: NodeId): NodeId => {
    const unless = (value: NodeId, tested: NodeId, other: NodeId): NodeId =>
      out.apply(Op.Select, value, other, out.unary(Op.IsNan, withScalar(type, Type.Bool), tested));
    return unless(unless(out.apply(op, left, right), left, right), right, left);
  };
  const bounded = ofNumbers(code === Std450.NMin ? Op.Min : Op.Max, x, r.operand(first + 1, type));
  return code === Std450.NClamp ? ofNumbers(Op.Min, bounded, r.operand(first + 2, type)) : bounded;
}

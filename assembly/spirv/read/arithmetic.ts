// Operations on values. `first` is the word of the first operand, which is one later in a specialisation constant.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { emit, emitGathered, gathered } from '../../ir/builder';
import { zeroOf } from '../../ir/constants';
import { Node, typeOf } from '../../ir/nodes';
import { operandTerm, resultTypeOf, typeOfTerm } from '../../ir/signatures';
import { Term } from '../../ir/terms';
import { sizeOfVector } from '../../shared/layout';
import { arityOf, has, Op, Trait } from '../../shared/ops';
import { Spv, Std450 } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import {
  columnsOf,
  isFloat,
  isInteger,
  isMatrix,
  isScalar,
  isScalarOrVector,
  isVector,
  lanesOf,
  matrixOf,
  productOf,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../../shared/types';
import { demand, expect, opcode, word } from './binary';
import { pairOf, rearrange } from './composites';
import { emitConvert, emitExtract, emitTyped } from './emit';
import { entityAt } from './entities';
import { storeThrough } from './memory';
import { operationFor, scalarFor } from './opcodes';
import { addFlags, emitUnfiltered, fit, flags, resultType, stamp, valueAs, valueAt } from './values';
import { computeWide } from './wide';

/** Those whose edge cases SPIR-V leaves undefined for integers. */
const UNGUARDED: Op[] = [Op.Div, Op.Rem, Op.ShiftLeft, Op.ShiftRight, Op.ExtractBits, Op.InsertBits, Op.Clamp];

/** The IR has these for vectors, and SPIR-V for scalars too. */
const VECTORS_ONLY: Op[] = [Op.Normalize, Op.Reflect, Op.Refract, Op.FaceForward];

export function compute(code: Spv, first: i32): Node {
  const op = operationFor(code, false);
  if (op !== Op.None && op !== Op.Bitcast) return computePlain(op, code, first);
  const type = resultType();
  switch (code) {
    case Spv.VectorTimesScalar:
    case Spv.MatrixTimesScalar:
      expect(isFloat(type) && !isScalar(type));
      return emit(Op.Mul, type, valueAs(first, type), valueAs(first + 1, scalarOf(type)));
    case Spv.VectorTimesMatrix:
    case Spv.MatrixTimesVector:
    case Spv.MatrixTimesMatrix: {
      const left = valueAt(first);
      const right = valueAt(first + 1);
      expect(type === productOf(typeOf(left), typeOf(right)));
      return emit(Op.MatrixMul, type, left, right);
    }
    case Spv.FConvert: {
      const value = floatAt(first);
      expect(isFloat(type));
      return emitConvert(value, scalarOf(type));
    }
    case Spv.ConvertFToU:
    case Spv.ConvertFToS: {
      const value = floatAt(first);
      addFlags(Flag.Unguarded);
      return emitConvert(value, code === Spv.ConvertFToS ? Type.I32 : Type.U32);
    }
    case Spv.ConvertSToF:
    case Spv.ConvertUToF:
      expect(isFloat(type) && !isMatrix(type));
      return emit(Op.Convert, type, valueAs(first, withScalar(type, code === Spv.ConvertSToF ? Type.I32 : Type.U32)));
    case Spv.Bitcast: {
      const value = valueAt(first);
      expect(bytesIn(type) > 0 && bytesIn(type) === bytesIn(typeOf(value)));
      return isInteger(type) && isInteger(typeOf(value)) ? value : emit(Op.Bitcast, type, value);
    }
    case Spv.FOrdNotEqual:
      return emitTyped(Op.Or, compute(Spv.FOrdLessThan, first), compute(Spv.FOrdGreaterThan, first));
    case Spv.FUnordEqual:
      return oppositeOf(Spv.FOrdNotEqual, first);
    case Spv.FUnordLessThan:
      return oppositeOf(Spv.FOrdGreaterThanEqual, first);
    case Spv.FUnordGreaterThan:
      return oppositeOf(Spv.FOrdLessThanEqual, first);
    case Spv.FUnordLessThanEqual:
      return oppositeOf(Spv.FOrdGreaterThan, first);
    case Spv.FUnordGreaterThanEqual:
      return oppositeOf(Spv.FOrdLessThan, first);
    case Spv.SMod:
      return signedModulo(first);
    case Spv.IAddCarry:
    case Spv.ISubBorrow:
    case Spv.UMulExtended:
    case Spv.SMulExtended:
      return computeWide(code, first);
  }
  return rearrange(code, type, first);
}

/** An instruction that is one operation of the IR. */
function computePlain(op: Op, code: i32, first: i32): Node {
  const value = valueAt(first);
  const given = typeOf(value);
  const result = resultType();
  // Where either sign will do, the result's saves a conversion.
  const scalar = scalarFor(op, code, isInteger(given) && isInteger(result) ? result : given);
  const type = withScalar(given, scalar);
  expect(scalar !== Type.Void && takes(op, type));
  if (op === Op.Transpose) return emit(op, matrixOf(scalar, lanesOf(type), columnsOf(type)), value);
  if (op === Op.OuterProduct) {
    expect(isMatrix(result));
    const columns = columnsOf(result);
    return emit(op, matrixOf(scalar, columns, lanesOf(type)), value, valueAs(first + 1, vectorOf(scalar, columns)));
  }

  const count = arityOf(op);
  for (let i = 0; i < count; i++)
    gathered.push(fit(i === 0 ? value : valueAt(first + i), typeOfTerm(operandTerm(op, i), type)));
  if (isScalar(type) && VECTORS_ONLY.includes(op)) return alongOneAxis(op, type);
  if (has(op, Trait.Derivative)) return emitUnfiltered(op, type, count);
  const own = flags;
  if (isInteger(scalar) && UNGUARDED.includes(op)) addFlags(Flag.Unguarded);
  const node = emitGathered(op, resultTypeOf(op, type), count);
  stamp(own);
  return node;
}

/** Whether the first operand may have this shape. */
function takes(op: Op, type: Type): bool {
  switch (op) {
    case Op.Transpose:
      return isMatrix(type);
    case Op.Determinant:
    case Op.Inverse:
      return isMatrix(type) && columnsOf(type) === lanesOf(type);
    case Op.Cross:
      return isVector(type) && lanesOf(type) === 3;
    case Op.Dot:
    case Op.OuterProduct:
      return isVector(type);
    case Op.QuantizeToF16:
      return isScalarOrVector(type) && scalarOf(type) === Type.F32;
  }
  return isScalarOrVector(type);
}

/** The operation on the gathered scalars, as vectors whose second component is 0. */
function alongOneAxis(op: Op, scalar: Type): Node {
  const type = vectorOf(scalar, 2);
  const base = gathered.length - arityOf(op);
  for (let i = 0; i < arityOf(op); i++)
    if (operandTerm(op, i) === Term.Same)
      gathered[base + i] = emit(Op.Construct, type, gathered[base + i], zeroOf(scalar));
  return emitExtract(emitGathered(op, type, arityOf(op)), 0);
}

function floatAt(index: i32): Node {
  const value = valueAt(index);
  expect(isFloat(typeOf(value)) && isScalarOrVector(typeOf(value)));
  return value;
}

/** 0 for a type that has no bits to cast. */
function bytesIn(type: Type): i32 {
  return isScalarOrVector(type) && scalarOf(type) !== Type.Bool ? sizeOfVector(type) : 0;
}

function oppositeOf(comparison: Spv, first: i32): Node {
  return emitTyped(Op.Not, compute(comparison, first));
}

/** The remainder with the sign of the divisor. */
function signedModulo(first: i32): Node {
  const remainder = compute(Spv.SRem, first);
  const divisor = valueAs(first + 1, typeOf(remainder));
  const zero = zeroOf(typeOf(remainder));
  const signsDiffer = emitTyped(Op.Less, emitTyped(Op.Xor, remainder, divisor), zero);
  const isOff = emitTyped(Op.And, signsDiffer, emitTyped(Op.NotEqual, remainder, zero));
  return emitTyped(Op.Select, remainder, emitTyped(Op.Add, remainder, divisor), isOff);
}

/** The `OpExtInst` in hand, which is one of `GLSL.std.450`. */
export function computeExtended(): Node {
  const first = 5;
  // `Round` may take a half either way.
  const code = word(4) === Std450.Round ? Std450.RoundEven : word(4);
  const op = operationFor(code, true);
  if (op !== Op.None) return computePlain(op, code, first);
  if (code >= Std450.NMin && code <= Std450.NClamp) {
    const x = floatAt(first);
    const bounded = preferringNumbers(code === Std450.NMin ? Op.Min : Op.Max, x, valueAs(first + 1, typeOf(x)));
    return code === Std450.NClamp ? preferringNumbers(Op.Min, bounded, valueAs(first + 2, typeOf(x))) : bounded;
  }
  const isModf = code === Std450.Modf || code === Std450.ModfStruct;
  demand(isModf || code === Std450.Frexp || code === Std450.FrexpStruct, Message.Opcode, opcode);
  const x = floatAt(first);
  const fraction = emitTyped(isModf ? Op.ModfFraction : Op.FrexpFraction, x);
  const rest = emitTyped(isModf ? Op.Trunc : Op.FrexpExponent, x);
  if (code === Std450.ModfStruct || code === Std450.FrexpStruct) return pairOf(fraction, rest);
  storeThrough(entityAt(first + 1), rest);
  return fraction;
}

/** A minimum or maximum that gives the operand that is a number, if just one is. */
function preferringNumbers(op: Op, left: Node, right: Node): Node {
  const unlessLeft = emitTyped(Op.Select, emitTyped(op, left, right), right, emitTyped(Op.IsNan, left));
  return emitTyped(Op.Select, unlessLeft, left, emitTyped(Op.IsNan, right));
}

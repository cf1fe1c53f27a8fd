// The types of the operations that SPIR-V and the IR share.
import { arityOf, has, Op, Trait } from '../../../assembly/shared/ops';
import {
  columnsOf,
  isMatrix,
  isScalarOrVector,
  isVector,
  lanesOf,
  matrixOf,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../../../assembly/shared/types';

type Signature = [result: Type, ...operands: Type[]];

/** Given the type of the first operand, and the declared result. Nothing if the operation takes no such operand. */
export function signatureOf(op: Op, first: Type, declared: Type): Signature | undefined {
  const scalar = scalarOf(first);
  if (op === Op.Transpose)
    return isMatrix(first) ? [matrixOf(scalar, lanesOf(first), columnsOf(first)), first] : undefined;
  if (op === Op.Determinant || op === Op.Inverse)
    return isMatrix(first) && columnsOf(first) === lanesOf(first)
      ? [op === Op.Inverse ? first : scalar, first]
      : undefined;
  if (!isScalarOrVector(first)) return undefined;
  if (has(op, Trait.Comparison)) return [withScalar(first, Type.Bool), first, first];
  switch (op) {
    case Op.ShiftLeft:
    case Op.ShiftRight:
      return [first, first, withScalar(first, Type.U32)];
    case Op.Ldexp:
      return [first, first, withScalar(first, Type.I32)];
    case Op.ExtractBits:
      return [first, first, Type.U32, Type.U32];
    case Op.InsertBits:
      return [first, first, first, Type.U32, Type.U32];
    case Op.Refract:
      return [first, first, first, scalar];
    case Op.Cross:
      return lanesOf(first) === 3 ? [first, first, first] : undefined;
    case Op.Dot:
      return isVector(first) ? [scalar, first, first] : undefined;
    case Op.Distance:
      return [scalar, first, first];
    case Op.Length:
    case Op.All:
    case Op.Any:
      return [scalar, first];
    case Op.IsNan:
    case Op.IsInf:
      return [withScalar(first, Type.Bool), first];
    case Op.OuterProduct:
      return isMatrix(declared) && isVector(first)
        ? [matrixOf(scalar, columnsOf(declared), lanesOf(first)), first, vectorOf(scalar, columnsOf(declared))]
        : undefined;
    case Op.Pack4x8snorm:
    case Op.Pack4x8unorm:
      return [Type.U32, vectorOf(Type.F32, 4)];
    case Op.Pack2x16snorm:
    case Op.Pack2x16unorm:
    case Op.Pack2x16float:
      return [Type.U32, vectorOf(Type.F32, 2)];
    case Op.Unpack4x8snorm:
    case Op.Unpack4x8unorm:
      return [vectorOf(Type.F32, 4), Type.U32];
    case Op.Unpack2x16snorm:
    case Op.Unpack2x16unorm:
    case Op.Unpack2x16float:
      return [vectorOf(Type.F32, 2), Type.U32];
  }
  return [first, ...new Array(arityOf(op)).fill(first)];
}

// The operations that mix components. Each step rounds to the scalar type, so an overflow on the way is a fault.
import { Op } from '../../../assembly/shared/ops';
import { isMatrix, scalarOf, type Type } from '../../../assembly/shared/types';
import { evaluateScalar } from './scalar';
import { fit, isComposite, lanes, type Scalar, type Value } from './value';

type Vector = readonly Scalar[];
type Matrix = readonly Vector[];

const transpose = (matrix: Matrix): Matrix => matrix[0].map((_, row) => matrix.map((column) => column[row]));

export function evaluateGeometry(op: Op, operandTypes: readonly Type[], operands: readonly Value[]): Value {
  const scalar = scalarOf(operandTypes[0]);
  const step = (op: Op, x: Scalar, y: Scalar = 0) => fit(scalar, evaluateScalar(op, scalar, x, y, 0, 0));
  const add = (x: Scalar, y: Scalar) => step(Op.Add, x, y);
  const sub = (x: Scalar, y: Scalar) => step(Op.Sub, x, y);
  const mul = (x: Scalar, y: Scalar) => step(Op.Mul, x, y);
  const dot = (u: Vector, v: Vector) => u.map((x, i) => mul(x, v[i])).reduce(add);
  const length = (v: Vector) => (isComposite(operands[0]) ? step(Op.Sqrt, dot(v, v)) : step(Op.Abs, v[0]));
  const apply = (rows: Matrix, v: Vector) => rows.map((row) => dot(row, v));
  const cofactor = (m: Matrix, column: number, row: number): Scalar => {
    const minor = determinant(m.filter((_, i) => i !== column).map((other) => other.filter((_, i) => i !== row)));
    return (column + row) % 2 ? -minor : minor;
  };
  const determinant = (m: Matrix): Scalar =>
    m.length > 1 ? m[0].map((x, row) => mul(x, cofactor(m, 0, row))).reduce(add) : m[0][0];
  const [a, b, c] = operands.map(lanes);
  const [left, right] = operands as Matrix[];

  switch (op) {
    case Op.Dot:
      return dot(a, b);
    case Op.Length:
      return length(a);
    case Op.Distance:
      return length(a.map((x, i) => sub(x, b[i])));
    case Op.Normalize:
      return a.map((x) => step(Op.Div, x, length(a)));
    case Op.Cross:
      return [1, 2, 0].map((i) => sub(mul(a[i], b[(i + 1) % 3]), mul(a[(i + 1) % 3], b[i])));
    case Op.FaceForward:
      return dot(b, c) < 0 ? a : a.map((x) => -x);
    case Op.Reflect:
      return a.map((x, i) => sub(x, mul(mul(2, dot(b, a)), b[i])));
    case Op.Refract: {
      const [ratio] = c;
      const cosine = dot(b, a);
      const k = sub(1, mul(mul(ratio, ratio), sub(1, mul(cosine, cosine))));
      if (k < 0) return a.map(() => 0);
      return a.map((x, i) => sub(mul(ratio, x), mul(add(mul(ratio, cosine), step(Op.Sqrt, k)), b[i])));
    }
    case Op.Transpose:
      return transpose(left);
    case Op.Determinant:
      return determinant(left);
    case Op.Inverse:
      return left.map((_, i) => left.map((_, j) => step(Op.Div, cofactor(left, j, i), determinant(left))));
    case Op.OuterProduct:
      return b.map((y) => a.map((x) => mul(x, y)));
    case Op.MatrixCompMult:
      return left.map((column, i) => column.map((x, row) => mul(x, right[i][row])));
    default:
      if (!isMatrix(operandTypes[0])) return apply(right, a);
      return isMatrix(operandTypes[1]) ? right.map((v) => apply(transpose(left), v)) : apply(transpose(left), b);
  }
}

// The types of GLSL's operators, and their spelling in the IR.

import { MAX_CONSTANT_BYTES } from '../../../../assembly/shared/limits';
import { Op } from '../../../../assembly/shared/ops';
import {
  columnOf,
  columnsOf,
  isInteger,
  isMatrix,
  isScalar,
  isScalarOrVector,
  isVector,
  lanesOf,
  matrixOf,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../../../../assembly/shared/types';
import { NONE, type Node } from '../program';
import { SPELLINGS, Token } from '../tokens';
import type { Checker } from './checker';
import { Holds } from './types';
import { byColumns, convert, detach, extract, splat } from './values';

/** From `Token.Star` on. */
// biome-ignore format: a row for each kind
const BINARY_OPS = [
  Op.Mul, Op.Div, Op.Rem, Op.Add, Op.Sub,
  Op.ShiftLeft, Op.ShiftRight, Op.And, Op.Xor, Op.Or,
  Op.Less, Op.Greater, Op.LessEqual, Op.GreaterEqual, Op.Equal, Op.NotEqual,
];

const isNumeric = (type: Type): boolean => scalarOf(type) > Type.Bool;

export function unary(c: Checker, operator: Token, operand: Node): Node {
  const type = c.tape.type(operand);
  if (operator === Token.Tilde) c.needVersion(300, "'~'");
  const fits =
    operator === Token.Bang ? type === Type.Bool : operator === Token.Tilde ? isInteger(type) : isNumeric(type);
  if (!fits) c.fail('type-mismatch', `'${SPELLINGS[operator]}' does not apply to ${c.typeName(operand)}`);
  if (operator === Token.Plus) return detach(c, operand);
  if (operator !== Token.Minus) return c.add(Op.Not, type, [operand]);
  if (isMatrix(type)) return byColumns(c, type, (i) => c.add(Op.Negate, columnOf(type), [extract(c, operand, i)]));
  return scalarOf(type) === Type.U32
    ? c.add(Op.Sub, type, [c.constant(Type.U32, 0), operand])
    : c.add(Op.Negate, type, [operand]);
}

/** Any binary operator that evaluates both its operands. */
export function binary(c: Checker, operator: Token, left: Node, right: Node): Node {
  const result = apply(c, operator, left, right);
  if (result !== NONE) return result;
  return c.fail(
    'type-mismatch',
    `'${SPELLINGS[operator]}' does not apply to ${c.typeName(left)} and ${c.typeName(right)}`,
  );
}

function apply(c: Checker, operator: Token, left: Node, right: Node): Node {
  const { tape } = c;
  if (operator === Token.XorXor)
    return tape.type(left) === Type.Bool && tape.type(right) === Type.Bool
      ? c.add(Op.NotEqual, Type.Bool, [left, right])
      : NONE;
  const op = BINARY_OPS[operator - Token.Star];
  const isForIntegers = operator === Token.Percent || (operator >= Token.ShiftLeft && operator <= Token.Or);
  if (isForIntegers) {
    c.needVersion(300, `'${SPELLINGS[operator]}'`);
    if (!isInteger(tape.type(left)) || !isInteger(tape.type(right))) return NONE;
    if (op === Op.ShiftLeft || op === Op.ShiftRight) return shift(c, op, left, right);
  }
  if (!c.dialect.es && isNumeric(tape.type(left)) && isNumeric(tape.type(right))) {
    const scalar = Math.max(scalarOf(tape.type(left)), scalarOf(tape.type(right)));
    left = convert(c, left, scalar);
    right = convert(c, right, scalar);
  }
  const a = tape.type(left);
  const b = tape.type(right);
  if (op === Op.Equal || op === Op.NotEqual) return a === b && isComparable(c, a) ? equality(c, op, left, right) : NONE;
  if (!isNumeric(a) || scalarOf(a) !== scalarOf(b)) return NONE;
  if (operator >= Token.Less) return a === b && isScalar(a) ? c.add(op, Type.Bool, [left, right]) : NONE;
  if (op === Op.Mul && (isMatrix(a) || isMatrix(b)) && !isScalar(a) && !isScalar(b)) return product(c, left, right);
  if (a !== b && !isScalar(a) && !isScalar(b)) return NONE;

  const type = isScalar(a) ? b : a;
  if (isForIntegers && op !== Op.Rem) return c.add(op, type, [splat(c, left, type), splat(c, right, type)]);
  if (!isMatrix(type) || op === Op.Mul || (a === b && op !== Op.Div)) return c.add(op, type, [left, right]);
  const column = (operand: Node, i: number) => (isScalar(tape.type(operand)) ? operand : extract(c, operand, i));
  return byColumns(c, type, (i) => c.add(op, columnOf(type), [column(left, i), column(right, i)]));
}

function shift(c: Checker, op: Op, value: Node, count: Node): Node {
  const { tape } = c;
  const type = tape.type(value);
  if (isVector(tape.type(count)) && lanesOf(tape.type(count)) !== lanesOf(type)) return NONE;
  const result = c.add(op, type, [value, splat(c, convert(c, count, Type.U32), type)]);
  return tape.setPrecision(result, tape.precision(value));
}

function product(c: Checker, left: Node, right: Node): Node {
  const a = c.tape.type(left);
  const b = c.tape.type(right);
  if ((isVector(a) ? lanesOf(a) : columnsOf(a)) !== lanesOf(b)) return NONE;
  const type = isVector(a) ? vectorOf(Type.F32, columnsOf(b)) : matrixOf(Type.F32, columnsOf(b), lanesOf(a));
  return c.add(Op.MatrixMul, type, [left, right]);
}

function isComparable(c: Checker, type: Type): boolean {
  if (c.types.holds(type, Holds.Array)) c.needVersion(300, 'comparing arrays');
  if (c.types.holds(type, Holds.NoValue)) return false;
  if (c.types.table.sizeOf(type) > MAX_CONSTANT_BYTES)
    c.fail('limit', `this compares over ${MAX_CONSTANT_BYTES} bytes`);
  return true;
}

function equality(c: Checker, op: Op, left: Node, right: Node): Node {
  const type = c.tape.type(left);
  if (isScalarOrVector(type)) {
    const lanes = c.add(op, withScalar(type, Type.Bool), [left, right]);
    return isScalar(type) ? lanes : c.add(op === Op.Equal ? Op.All : Op.Any, Type.Bool, [lanes]);
  }
  let result = NONE;
  for (let i = 0, count = c.types.table.countOf(type); i < count; i++) {
    const part = equality(c, op, extract(c, left, i), extract(c, right, i));
    result = i === 0 ? part : c.add(op === Op.Equal ? Op.And : Op.Or, Type.Bool, [result, part]);
  }
  return result;
}

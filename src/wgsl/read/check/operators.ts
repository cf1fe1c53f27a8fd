import { Op } from '../../../../assembly/shared/ops';
import {
  columnOf,
  columnsOf,
  isFloat,
  isInteger,
  isMatrix,
  isScalar,
  isScalarOrVector,
  isVector,
  Kind,
  lanesOf,
  matrixOf,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../../../../assembly/shared/types';
import { spell, Token } from '../parse/tokens';
import { NONE, type Node, Syntax } from '../parse/tree';
import { accessOf, type Checker, Mark, Phase, Role, spaceOf, viewOf } from './checker';
import { commonScalar } from './types';
import { convertTo, fold, load, materialize } from './values';

/** By token, from `Star`. */
const BINARY_OPS = [
  ...[Op.Mul, Op.Div, Op.Rem, Op.Add, Op.Sub, Op.ShiftLeft, Op.ShiftRight, Op.And, Op.Or, Op.Xor],
  ...[Op.Less, Op.LessEqual, Op.Greater, Op.GreaterEqual, Op.Equal, Op.NotEqual],
];

/** Also serves a compound assignment, whose `left` is a reference that has not been loaded. */
export function checkBinary(c: Checker, node: Node, token: Token, left: Node, right: Node): void {
  const a = c.types[left];
  const b = c.types[right];
  const isShift = token === Token.ShiftLeft || token === Token.ShiftRight;
  let scalar = isShift ? scalarOf(a) : commonScalar(scalarOf(a), scalarOf(b));
  if (scalar === Type.AbstractInt && c.phases[right] !== Phase.Const) scalar = Type.I32;
  const leftType = withScalar(a, scalar);
  const rightType = withScalar(b, isShift ? Type.U32 : scalar);
  const isTyped = scalar !== Type.Void && (!isShift || (isScalarOrVector(b) && c.table.converts(b, rightType)));
  const result = isTyped ? resultOf(token, leftType, rightType) : Type.Void;
  if (result === Type.Void) {
    const differ = scalar === Type.Void && isScalarOrVector(a) && isScalarOrVector(b);
    const help = isShift
      ? 'the count is a u32, in the shape of the integer that is shifted'
      : differ
        ? `WGSL never converts a concrete value by itself: write ${c.table.spell(c.table.concrete(withScalar(b, scalarOf(a))))}(...) on the right`
        : undefined;
    c.fail(
      node,
      'no-overload',
      `'${spell(token)}' does not apply to '${c.typeName(left)}' and '${c.typeName(right)}'`,
      { help },
    );
  }
  materialize(c, left, leftType);
  materialize(c, right, rightType);
  const isProduct = token === Token.Star && (isMatrix(a) || isMatrix(b)) && !isScalar(a) && !isScalar(b);
  const op = isProduct ? Op.MatrixMul : BINARY_OPS[token - Token.Star];
  const cannotFault = c.values[right] === undefined || !(isShift || op === Op.Div || op === Op.Rem);
  const phase = Math.max(c.phases[left], c.phases[right]);
  if (phase === Phase.Runtime && cannotFault) c.setValue(node, result, phase, op);
  else fold(c, node, op, result, [left, right]);
}

/** `Void` where the operator does not apply. The operands have one scalar type, except in a shift. */
function resultOf(token: Token, a: Type, b: Type): Type {
  const isBool = scalarOf(a) === Type.Bool;
  if (isMatrix(a) || isMatrix(b)) {
    if (token === Token.Star) return productOf(a, b);
    return a === b && (token === Token.Plus || token === Token.Minus) ? a : Type.Void;
  }
  if (token <= Token.Minus) return isBool ? Type.Void : a === b || isScalar(b) ? a : isScalar(a) ? b : Type.Void;
  if (lanesOf(a) !== lanesOf(b)) return Type.Void;
  if (token >= Token.Less) return isBool && token < Token.EqualEqual ? Type.Void : withScalar(a, Type.Bool);
  return isInteger(a) || (isBool && (token === Token.And || token === Token.Or)) ? a : Type.Void;
}

function productOf(a: Type, b: Type): Type {
  if (isScalar(a) || isScalar(b)) return isScalar(a) ? b : a;
  if (isVector(a)) return lanesOf(a) === lanesOf(b) ? vectorOf(scalarOf(a), columnsOf(b)) : Type.Void;
  if (columnsOf(a) !== lanesOf(b)) return Type.Void;
  return isVector(b) ? columnOf(a) : matrixOf(scalarOf(a), columnsOf(b), lanesOf(a));
}

export function checkUnary(c: Checker, node: Node): void {
  const token: Token = c.tree.data[node];
  const operand = c.tree.first[node];
  if (token === Token.And) {
    checkAddressOf(c, node, operand);
    return;
  }
  const type = load(c, operand);
  if (token === Token.Star) {
    if (!dereference(c, node, operand))
      c.fail(node, 'invalid-pointer', `'*' takes a pointer, not '${c.typeName(operand)}'`);
    return;
  }
  const scalar = scalarOf(type);
  const isSigned = isFloat(type) || (isInteger(type) && scalar !== Type.U32);
  const applies = token === Token.Minus ? isSigned : token === Token.Bang ? scalar === Type.Bool : isInteger(type);
  if (!applies || !isScalarOrVector(type)) {
    c.fail(node, 'no-overload', `'${spell(token)}' does not apply to '${c.typeName(operand)}'`);
  }
  fold(c, node, token === Token.Minus ? Op.Negate : Op.Not, type, [operand]);
}

/** Makes `node` a reference to what `pointer` points to, if it is a pointer. */
export function dereference(c: Checker, node: Node, pointer: Node): boolean {
  const info = c.table.get(c.types[pointer]);
  if (info.kind !== Kind.Pointer) return false;
  c.copyFacts(node, pointer);
  c.roles[node] = Role.Reference;
  c.types[node] = info.element;
  c.views[node] = viewOf(info.space, info.access);
  return true;
}

function checkAddressOf(c: Checker, node: Node, operand: Node): void {
  const { tree, table } = c;
  if (c.roles[operand] !== Role.Reference) {
    c.fail(node, 'invalid-pointer', `${c.quote(operand)} is not in memory, so it has no address`, {
      help: "only a 'var' that is no texture or sampler has one",
    });
  }
  if (tree.kinds[operand] === Syntax.Member || tree.kinds[operand] === Syntax.Index) {
    const base = c.types[tree.first[operand]];
    if (isVector(table.kindOf(base) === Kind.Pointer ? table.elementOf(base) : base)) {
      c.fail(node, 'invalid-pointer', "a vector's component has no address");
    }
  }
  c.copyFacts(node, operand);
  c.roles[node] = Role.Value;
  c.types[node] = table.pointer(c.types[operand], spaceOf(c.views[operand]), accessOf(c.views[operand]));
}

const OPERAND = "an operand of '&&' or '||'";

export function checkShortCircuit(c: Checker, node: Node): void {
  const left = c.tree.first[node];
  convertTo(c, left, Type.Bool, OPERAND);
  if (c.values[left] !== +(c.tree.data[node] === Token.OrOr)) return;
  if (c.phases[left] === Phase.Const) c.marks[node] = Mark.Skips;
  c.unevaluatedFrom[c.phases[left]] ||= node;
}

export function checkLogical(c: Checker, node: Node): void {
  const { tree } = c;
  convertTo(c, tree.second[node], Type.Bool, OPERAND);
  const phase = c.phases[tree.first[node]];
  if (phase !== Phase.Runtime && tree.second[c.unevaluatedFrom[phase]] === node) c.unevaluatedFrom[phase] = NONE;
  fold(c, node, tree.data[node] === Token.AndAnd ? Op.And : Op.Or, Type.Bool, [tree.first[node], tree.second[node]]);
}

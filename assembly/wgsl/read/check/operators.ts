// Unary and binary operators.

import { NONE } from '../../../ir/nodes';
import { accessOf, elementOf, kindOf, spaceOf } from '../../../ir/type-table';
import { Op } from '../../../shared/ops';
import {
  isInteger,
  isMatrix,
  isScalar,
  isScalarOrVector,
  isVector,
  Kind,
  lanesOf,
  productOf,
  scalarOf,
  Type,
  withScalar,
} from '../../../shared/types';
import { Role } from '../../../shared/wgsl-syntax';
import { Token } from '../../../shared/wgsl-tokens';
import { abandon, addArgument } from '../../../support/reporter';
import { complain, Message, reject } from '../errors';
import { data, first, isAccess, marks, Node, phases, roles, second, types } from '../tree';
import { calculate, materialize, setStop, stopAt } from './evaluation';
import { copyFacts, Mark, Phase, pointerInto, setReference, setValue } from './facts';
import { asValue, convertTo, numberAt } from './operands';
import { commonScalar, concreteOf, converts } from './types';

/** By token, from `Star`. */
const BINARY_OPS: Op[] = [
  Op.Mul,
  Op.Div,
  Op.Rem,
  Op.Add,
  Op.Sub,
  Op.ShiftLeft,
  Op.ShiftRight,
  Op.And,
  Op.Or,
  Op.Xor,
  Op.Less,
  Op.LessEqual,
  Op.Greater,
  Op.GreaterEqual,
  Op.Equal,
  Op.NotEqual,
];

/** Its operands have been loaded. It also serves a compound assignment, whose target has not. */
export function checkBinary(node: Node, token: Token): void {
  const left = first[node];
  const right = second[node];
  const a = types[left];
  const b = types[right];
  const isShift = token === Token.ShiftLeft || token === Token.ShiftRight;
  let scalar = isShift ? scalarOf(a) : commonScalar(scalarOf(a), scalarOf(b));
  if (scalar === Type.AbstractInt && phases[right] !== Phase.Const) scalar = Type.I32;
  const leftType = withScalar(a, scalar);
  const rightType = withScalar(b, isShift ? Type.U32 : scalar);
  const isTyped = scalar !== Type.Void && (!isShift || (isScalarOrVector(b) && converts(b, rightType)));
  const result = isTyped ? resultOfBinary(token, leftType, rightType) : Type.Void;
  if (result === Type.Void) {
    const differ = scalar === Type.Void && isScalarOrVector(a) && isScalarOrVector(b);
    complain(
      node,
      isShift ? Message.ShiftMismatch : differ ? Message.ScalarMismatch : Message.BinaryMismatch,
      token,
      a,
      b,
    );
    if (differ) addArgument(concreteOf(withScalar(b, scalarOf(a))));
    abandon();
  }
  if (a !== leftType) materialize(left, leftType);
  if (b !== rightType) materialize(right, rightType);
  const isProduct = token === Token.Star && (isMatrix(a) || isMatrix(b)) && !isScalar(a) && !isScalar(b);
  const op = isProduct ? Op.MatrixMul : BINARY_OPS[token - Token.Star];
  // Only a right operand can be at fault by itself.
  if (phases[right] === Phase.Runtime) setValue(node, result, Phase.Runtime, op);
  else calculate(node, op, result);
}

/** `Void` where the operator does not apply. The operands have one scalar type, except in a shift. */
function resultOfBinary(token: Token, a: Type, b: Type): Type {
  const isBool = scalarOf(a) === Type.Bool;
  const widest = a === b || isScalar(b) ? a : isScalar(a) ? b : Type.Void;
  if (isMatrix(a) || isMatrix(b)) {
    if (token === Token.Star) return isScalar(a) || isScalar(b) ? widest : productOf(a, b);
    return a === b && (token === Token.Plus || token === Token.Minus) ? a : Type.Void;
  }
  if (token <= Token.Minus) return isBool ? Type.Void : widest;
  if (lanesOf(a) !== lanesOf(b)) return Type.Void;
  if (token >= Token.Less) return isBool && token < Token.EqualEqual ? Type.Void : withScalar(a, Type.Bool);
  return isInteger(a) || (isBool && (token === Token.And || token === Token.Or)) ? a : Type.Void;
}

export function checkUnary(node: Node): void {
  const token: Token = data[node];
  const operand = first[node];
  if (token === Token.And) {
    checkAddressOf(node, operand);
    return;
  }
  const type = asValue(operand);
  if (token === Token.Star) {
    if (!dereference(node, operand)) reject(node, Message.NotAPointer, type);
    return;
  }
  const scalar = scalarOf(type);
  const isSigned = scalar !== Type.Bool && scalar !== Type.U32;
  const applies = token === Token.Minus ? isSigned : token === Token.Bang ? scalar === Type.Bool : isInteger(type);
  if (!applies || !isScalarOrVector(type)) reject(node, Message.UnaryMismatch, token, type);
  calculate(node, token === Token.Minus ? Op.Negate : Op.Not, type);
}

/** Makes a node a reference to what `pointer` points to, if that is a pointer. */
export function dereference(node: Node, pointer: Node): bool {
  const type = types[pointer];
  if (kindOf(type) !== Kind.Pointer) return false;
  copyFacts(node, pointer);
  setReference(node, elementOf(type), spaceOf(type), accessOf(type));
  return true;
}

/** The type of the memory behind a reference or pointer. */
export function pointeeAt(node: Node): Type {
  return kindOf(types[node]) === Kind.Pointer ? elementOf(types[node]) : types[node];
}

function checkAddressOf(node: Node, operand: Node): void {
  if (roles[operand] !== Role.Reference) reject(node, Message.NotInMemory, operand);
  if (isAccess(operand) && isVector(pointeeAt(first[operand]))) reject(node, Message.ComponentAddress);
  copyFacts(node, operand);
  setValue(node, pointerInto(operand, types[operand]), Phase.Runtime);
}

export function checkShortCircuit(node: Node): void {
  const left = first[node];
  convertTo(left, Type.Bool, Message.ALogicalOperand);
  if (numberAt(left) !== <f64>i32(data[node] === Token.OrOr)) return;
  if (phases[left] === Phase.Const) marks[node] = Mark.Skips;
  if (stopAt(phases[left]) === NONE) setStop(phases[left], node);
}

export function checkLogical(node: Node): void {
  convertTo(second[node], Type.Bool, Message.ALogicalOperand);
  const phase = phases[first[node]];
  if (phase !== Phase.Runtime && second[stopAt(phase)] === node) setStop(phase, NONE);
  calculate(node, data[node] === Token.AndAnd ? Op.And : Op.Or, Type.Bool);
}

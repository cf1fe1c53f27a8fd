// Literals and constant composites.

import { isZeroOrUndef, unsplat } from '../../ir/constant-values';
import { sizeOf } from '../../ir/layout';
import { immediateOf, Node, nameOf, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { countOf, elementOf, isAggregate } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { isScalar, isVector, scalarOf, Type } from '../../shared/types';
import { List } from '../../support/list';
import { compactFloat, readableFloat } from '../../text/float';
import { hasIdentifier, identifierOf, newIdentifierFor } from '../../text/identifiers';
import { literal } from '../../text/literals';
import { indent, isCompact, mention, outdent, put, putName, putSpaced, startLine } from '../../text/output';
import { factsOf } from '../../text/plan/facts';
import { draftOfInteger } from '../../text/tokens';
import { Holds, holds, isArray, writeElementType, writeType } from './types';

/** The integers that every precision of every GPU holds. */
const SMALL_INTEGER: i32 = 255;
const NUMBERS_PER_LINE = 8;
/** From this size on, an array is written over several lines. */
const TABLE_BYTES = 64;
/** From this size on, a constant with several uses is spelled only once, which keeps the text linear in the module. */
const SHARED_BYTES = 256;

/** The constants that are declared at module level, each after its parts: those with arrays, and shared ones. */
export const hoisted = new List();

/** `isConverted`: the place takes a number of any type. */
export function writeConstant(constant: Node, isConverted: bool = false): void {
  if (opOf(constant) === Op.Const) writeLiteral(typeOf(constant), immediateOf(constant), isConverted);
  else if (!holds(typeOf(constant), Holds.Array) && !isShared(constant)) spellOut(constant);
  else {
    hoist(constant);
    mention(identifierOf(constant));
  }
}

/** Such zeros are no `const`, but a variable that keeps the zeros that WebGL gives it. */
export function isZeroedArray(constant: Node): bool {
  return holds(typeOf(constant), Holds.Array) && isZeroOrUndef(constant);
}

function isShared(constant: Node): bool {
  return factsOf(constant).uses > 1 && sizeOf(typeOf(constant)) >= SHARED_BYTES && !isZeroedArray(constant);
}

function hoist(constant: Node): void {
  if (hasIdentifier(constant)) return;
  hoistSharedParts(constant);
  hoisted.push(constant);
  newIdentifierFor(constant, isZeroOrUndef(constant) ? literal('zeros') : nameOf(constant) || literal('table'));
}

function hoistSharedParts(constant: Node): void {
  for (let i = 0; i < operandCount(constant); i++) {
    const part = operand(constant, i);
    if (isShared(part)) hoist(part);
    else hoistSharedParts(part);
  }
}

function writeElementOf(constant: Node, index: i32): void {
  const element = operand(constant, index);
  if (isShared(element)) writeConstant(element);
  else spellOut(element);
}

/** As a constructor, even if it is an array. */
export function spellOut(constant: Node): void {
  const type = typeOf(constant);
  if (opOf(constant) === Op.Const) writeConstant(constant);
  else if (opOf(constant) !== Op.Composite) writeZero(type);
  else if (isAggregate(type)) {
    const isTable = isArray(type) && sizeOf(type) >= TABLE_BYTES;
    const perLine = !isTable ? 0 : isScalar(elementOf(type)) ? NUMBERS_PER_LINE : 1;
    writeAggregate(type, constant, writeElementOf, perLine);
  } else {
    writeType(type);
    put('(');
    // One scalar fills a vector, or the diagonal of a matrix.
    const scalar = isVector(type) ? unsplat(constant) : diagonalOf(constant);
    if (scalar !== constant) writeConstant(scalar, true);
    else writeComponents(constant);
    put(')');
  }
}

function writeComponents(constant: Node): void {
  for (let i = 0; i < operandCount(constant); i++) {
    if (i > 0) putSpaced(', ');
    const element = operand(constant, i);
    if (opOf(element) === Op.Composite) writeComponents(element);
    else writeConstant(element, true);
  }
}

/** The scalar on the diagonal of a matrix that has only zeros beside it, or else the matrix. */
function diagonalOf(matrix: Node): Node {
  for (let i = 0; i < operandCount(matrix); i++) {
    const column = operand(matrix, i);
    if (opOf(column) !== Op.Composite) return matrix;
    for (let row = 0; row < operandCount(column); row++) {
      const scalar = operand(column, row);
      if (row === i ? scalar !== operand(operand(matrix, 0), 0) : !isZeroOrUndef(scalar)) return matrix;
    }
  }
  return operand(operand(matrix, 0), 0);
}

export function writeZero(type: Type): void {
  if (isScalar(type)) writeLiteral(type, 0, false);
  else if (isAggregate(type)) writeAggregate(type, type, (whole, i) => writeZero(elementOf(whole, i)));
  else {
    writeType(type);
    put('(');
    writeLiteral(scalarOf(type), 0, true);
    put(')');
  }
}

/** The constructor of an array or struct. `writeElement` gets `whole` back. With `perLine`, it takes several lines. */
export function writeAggregate(
  type: Type,
  whole: i32,
  writeElement: (whole: i32, index: i32) => void,
  perLine: i32 = 0,
): void {
  const isNested = isArray(type) && isArray(elementOf(type));
  writeType(type);
  put('(');
  indent();
  for (let i = 0; i < countOf(type); i++) {
    const startsLine = perLine > 0 && i % perLine === 0;
    if (i > 0) putSpaced(startsLine ? ',' : ', ');
    if (startsLine) startLine();
    if (isNested) {
      writeElementType(elementOf(type));
      put('(');
    }
    writeElement(whole, i);
    if (isNested) put(')');
  }
  outdent();
  if (perLine > 0) startLine();
  put(')');
}

function writeLiteral(type: Type, bits: i32, isConverted: bool): void {
  const mayBeInt = isCompact() && isConverted;
  if (type === Type.F32) {
    const value = reinterpret<f32>(bits);
    putName(isCompact() ? compactFloat(value, mayBeInt && abs(value) <= <f32>SMALL_INTEGER) : readableFloat(value));
  } else if (type === Type.Bool && !mayBeInt) {
    put(bits !== 0 ? 'true' : 'false');
  } else {
    const text = draftOfInteger(type, bits);
    if (type === Type.U32 && !(mayBeInt && <u32>bits <= <u32>SMALL_INTEGER)) text.text('u');
    putName(text.intern());
  }
}

// Literals and constant composites. An abstract literal is shorter, but right only where its place converts it.

import { isZeroOrUndef, unsplat } from '../../ir/constant-values';
import { sizeOf } from '../../ir/layout';
import { immediateOf, Node, nameOf, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { isAggregate, kindOf } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { isFloat, isMatrix, isScalar, isVector, Kind, lanesOf, scalarBytes, Type } from '../../shared/types';
import { List } from '../../support/list';
import { draft, lengthOfName, Name, NO_NAME, nameStartsWith } from '../../support/names';
import { SideTable } from '../../support/side-table';
import { compactFloat, readableFloat } from '../../text/float';
import { hasIdentifier, identifierOf, newIdentifierFor } from '../../text/identifiers';
import { lastByteOf, literal } from '../../text/literals';
import {
  indent,
  isCompact,
  mention,
  outdent,
  put,
  putName,
  putPredeclared,
  putSpaced,
  relyOn,
  startLine,
} from '../../text/output';
import { factsOf, inlineOp } from '../../text/plan/facts';
import { draftOfInteger } from '../../text/tokens';
import { putAbbreviable } from './abbreviations';
import { Extension, needExtension } from './directives';
import { putInferredVector, putType, suffixOf } from './types';

/** What becomes of an abstract value in some place. */
export const enum Typing {
  /** It may stay abstract, and take the expression around it along. */
  Own,
  /** It becomes an i32 or f32. */
  Default,
  /** It becomes the type that the IR has there. */
  Given,
  /** It becomes an integer, and either kind will do. */
  AnyInteger,
  Count,
}

/** In scalars: readable text declares a table from this size on, and gives it several lines from twice that. */
const LARGE_TABLE = 8;
const SHORTEST_ABBREVIATED = 3;
/** In characters: what a composite's `const` has to save, besides two for each mention, to be worth declaring. */
const LEAST_SAVING = 24;
/** A composite of this length pays for a name even if it is used only twice. */
const LONG_ENOUGH = 64;

/** The composites that are written once, as a module-scope `const`, in order of first mention. */
export const hoistedConstants = new List();
/** By constant and `Typing`. */
const spellings = new SideTable();

export function resetConstantSpellings(): void {
  hoistedConstants.clear();
  spellings.clear();
}

export function putConstant(constant: Node, typing: Typing): void {
  if (opOf(constant) === Op.Const) {
    putScalar(constant, typing);
  } else if (opOf(constant) !== Op.Composite) {
    putZero(typeOf(constant), typing);
  } else if (hasIdentifier(constant)) {
    mention(identifierOf(constant));
  } else if (deservesName(constant)) {
    hoistedConstants.push(constant);
    mention(newIdentifierFor(constant, nameOf(constant) || literal('table')));
  } else {
    putComposite(constant, typing);
  }
}

export function putZero(type: Type, typing: Typing): void {
  if (isScalar(type)) {
    putName(spellScalar(type, 0, typing));
  } else {
    putType(type);
    put('()');
  }
}

/** The constructor, whether or not the constant has a name. */
export function putComposite(constant: Node, typing: Typing): void {
  const type = typeOf(constant);
  if ((isCompact() || !isVector(type)) && isZeroOrUndef(constant)) {
    putZero(type, typing);
    return;
  }
  const infersArray = isCompact() && kindOf(type) === Kind.Array;
  if (infersArray) putPredeclared(literal('array'));
  else if (isVector(type) && typing === Typing.Given) putInferredVector(type);
  else putType(type);

  const isFlat = isMatrix(type) && hasSpelledOutColumns(constant);
  const count = isFlat ? scalarCountOfMatrix(constant) : unsplat(constant) !== constant ? 1 : operandCount(constant);
  const isList = isAggregate(type) && scalarCountOf(type) >= 2 * LARGE_TABLE;
  const perLine = isScalar(typeOf(operand(constant, 0))) ? LARGE_TABLE : 1;
  put('(');
  indent();
  for (let i = 0; i < count; i++) {
    const startsLine = isList && i % perLine === 0;
    if (i > 0) putSpaced(startsLine ? ',' : ', ');
    if (startsLine) startLine();
    // The first element settles the type of an array that does not state it.
    const elementTyping = i === 0 && infersArray ? Typing.Own : Typing.Given;
    putConstant(isFlat ? scalarOfMatrix(constant, i) : operand(constant, i), elementTyping);
  }
  outdent();
  if (isList) startLine();
  put(')');
}

/** Whether each column of a matrix's constructor is a list of scalars, so that the matrix can be one such list. */
export function hasSpelledOutColumns(matrix: Node): bool {
  for (let i = 0; i < operandCount(matrix); i++) {
    const column = operand(matrix, i);
    const op = inlineOp(column);
    if ((op !== Op.Construct && op !== Op.Composite) || operandCount(column) !== lanesOf(typeOf(matrix))) return false;
  }
  return true;
}

export function scalarCountOfMatrix(matrix: Node): i32 {
  return operandCount(matrix) * lanesOf(typeOf(matrix));
}

export function scalarOfMatrix(matrix: Node, index: i32): Node {
  const rows = lanesOf(typeOf(matrix));
  return operand(operand(matrix, index / rows), index % rows);
}

function deservesName(constant: Node): bool {
  const type = typeOf(constant);
  const uses = factsOf(constant).uses;
  if (isCompact()) return uses > 1 && (uses - 1) * estimateLength(constant) > LEAST_SAVING + 2 * uses;
  if (isVector(type) || isZeroOrUndef(constant)) return false;
  return uses > 1 || (kindOf(type) === Kind.Array && scalarCountOf(type) >= LARGE_TABLE);
}

/** Near enough: it counts words, padding included. */
function scalarCountOf(type: Type): i32 {
  return sizeOf(type) / scalarBytes(Type.F32);
}

/** Stops counting soon after it is clear that a name pays. A constructor's type counts as one character. */
function estimateLength(constant: Node): i32 {
  if (opOf(constant) === Op.Const) return lengthOfName(spellingOfScalar(constant, Typing.Given));
  if (unsplat(constant) !== constant) return 'T()'.length + estimateLength(unsplat(constant));
  let length = 'T('.length;
  for (let i = operandCount(constant) - 1; i >= 0 && length < LONG_ENOUGH; i--)
    length += estimateLength(operand(constant, i)) + ','.length;
  return length;
}

function putScalar(constant: Node, typing: Typing): void {
  let text = spellingOfScalar(constant, typing);
  if (!isCompact() || lengthOfName(text) < SHORTEST_ABBREVIATED || lastByteOf(text) === ')'.charCodeAt(0)) {
    putName(text);
    return;
  }
  // A number and its negative share an abbreviation.
  if (nameStartsWith(text, '-')) {
    put('-');
    text = draft().name(text, 1).intern();
  }
  putAbbreviable(text, text, false);
}

function spellingOfScalar(constant: Node, typing: Typing): Name {
  const key = constant * Typing.Count + typing;
  if (spellings[key] === NO_NAME) spellings[key] = spellScalar(typeOf(constant), immediateOf(constant), typing);
  return spellings[key];
}

function spellScalar(type: Type, bits: i32, typing: Typing): Name {
  if (type === Type.Bool) return literal(bits ? 'true' : 'false');
  const suffix = mayBeAbstract(type, bits, typing) ? NO_NAME : suffixOf(type);
  if (isFloat(type)) {
    if (type === Type.F16) needExtension(Extension.F16);
    const value = reinterpret<f32>(bits);
    const number = isCompact()
      ? compactFloat(value, suffix !== NO_NAME || typing === Typing.Given)
      : readableFloat(value);
    return draft().name(number).name(suffix).intern();
  }
  if (type === Type.I32 && bits === i32.MIN_VALUE && suffix !== NO_NAME) {
    // The minus is an operator, and what follows it is no i32.
    relyOn(literal('i32'));
    return literal('i32(-2147483648)');
  }
  return draftOfInteger(type, bits).name(suffix).intern();
}

function mayBeAbstract(type: Type, bits: i32, typing: Typing): bool {
  if (typing === Typing.Own) return false;
  if (type === Type.I32 || type === Type.F32) return true;
  // An abstract integer that nothing converts has to fit an i32.
  return typing === Typing.AnyInteger ? bits >= 0 : typing === Typing.Given && isCompact();
}

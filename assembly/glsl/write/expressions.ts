// Writes values, and the variables that pointers stand for.

import { BUILTINS } from '../../../build/generated/glsl-spellings';
import { declaredTypeOf, hasLooseMembers, isEs100, isUniformBlock } from '../../analysis/glsl-interface';
import { immediateOf, is, NONE, Node, nameOf, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { elementOf, isAggregate, kindOf, textureFlagsOf } from '../../ir/type-table';
import { isIdentity } from '../../ir/vectors';
import { Condition } from '../../shared/glsl-request';
import { Op, Trait } from '../../shared/ops';
import { isFloat, isInteger, isVector, Kind, lanesOf, scalarOf, TextureFlag, Type, vectorOf } from '../../shared/types';
import { Name, NO_NAME } from '../../support/names';
import { oppositeOf } from '../../text/comparisons';
import { identifierOf } from '../../text/identifiers';
import { literal, wordAt } from '../../text/literals';
import { isCompact, mention, noteOrigin, put, putGap, putNumber, putPredeclared, putSpaced } from '../../text/output';
import { inlineOp, isInline } from '../../text/plan/facts';
import { sideOf } from '../../text/plan/short-circuits';
import { putInfix, putSwizzle } from '../../text/tokens';
import { writeAggregate, writeConstant, writeZero } from './constants';
import { addRuns, Run, runsOfConstructor } from './constructors';
import { satisfy } from './context';
import { Detail, Lookup, lookupFor } from './lookups';
import {
  isBitwise,
  isShorterSwapped,
  leastBeside,
  Precedence,
  precedenceOfDefinition,
  precedenceOfOp,
  scalarFor,
  scalarOperandsOf,
  symbolOf,
} from './operators';
import { INNER_ARRAY, isArray, structFor, writeType } from './types';

/** In parentheses, if it binds less tightly than `least`. */
export function writeValue(value: Node, least: Precedence = Precedence.Conditional): void {
  if (is(value, Trait.Constant)) writeConstant(value);
  else if (!isInline(value) || opOf(value) === Op.Local || is(value, Trait.Declaration)) mention(identifierOf(value));
  else if (precedenceOfDefinition(value) >= least) writeDefinition(value);
  else {
    put('(');
    writeDefinition(value);
    put(')');
  }
}

/** A condition, or the opposite of it. */
export function writeCondition(condition: Node, isNegated: bool): void {
  const opposite = isInline(condition) ? oppositeOf(condition) : Op.None;
  if (!isNegated) writeValue(condition);
  else if (inlineOp(condition) === Op.Not) writeValue(operand(condition, 0));
  else if (opposite !== Op.None) writeBinary(condition, opposite, precedenceOfOp(opposite));
  else {
    put('!');
    writeValue(condition, Precedence.Unary);
  }
}

/** The expression that computes a node, whether or not it has a name. */
export function writeDefinition(node: Node): void {
  const op = opOf(node);
  const precedence = precedenceOfDefinition(node);
  noteOrigin(node);
  if (precedence === Precedence.Conditional) writeSelect(node);
  else if (precedence === Precedence.Unary) writePrefix(node);
  else if (precedence === Precedence.Postfix) writePostfix(node);
  else if (op === Op.All || op === Op.Any) writeBinary(operand(node, 0), opOf(operand(node, 0)), precedence);
  else writeBinary(node, op, precedence);
}

// Operators.

function writeSelect(select: Node): void {
  writeValue(operand(select, 2), Precedence.LogicalOr);
  putSpaced(' ? ');
  writeValue(operand(select, 1), isCompact() ? Precedence.Conditional : Precedence.LogicalOr);
  putSpaced(' : ');
  writeValue(operand(select, 0));
}

function writePrefix(node: Node): void {
  const value = operand(node, 0);
  const isMinus = opOf(node) === Op.Negate;
  put(isMinus ? '-' : isInteger(typeOf(node)) ? '~' : '!');
  if (isMinus && (inlineOp(value) === Op.Negate || is(value, Trait.Constant))) putGap();
  writeValue(value, Precedence.Unary);
}

function writeBinary(node: Node, op: Op, precedence: Precedence): void {
  const left = i32(isShorterSwapped(node, precedence));
  writeSide(node, left, leastBeside(precedence, sideOf(node, left), true));
  putInfix(symbolOf(op, precedence));
  if (op === Op.Sub && isCompact()) putGap();
  writeSide(node, 1 - left, leastBeside(precedence, sideOf(node, 1 - left), false));
}

/** An operand of a binary operator. On the right, shifts and bit operations take a scalar for its splat. */
export function writeSide(node: Node, index: i32, least: Precedence): void {
  const precedence = precedenceOfOp(opOf(node));
  const value = sideOf(node, index);
  if (index === 1 && precedence === Precedence.Shift) writeShiftCount(scalarFor(value), least);
  else writeValue(index === 1 && isBitwise(precedence) ? scalarFor(value) : value, least);
}

/** Either kind of integer will do. */
function writeShiftCount(count: Node, least: Precedence): void {
  const isRetyped = inlineOp(count) === Op.Convert && isInteger(typeOf(operand(count, 0)));
  if (opOf(count) === Op.Const && immediateOf(count) >= 0) putNumber(immediateOf(count));
  else writeValue(isRetyped ? operand(count, 0) : count, least);
}

// Accesses and calls.

function writePostfix(node: Node): void {
  const type = typeOf(node);
  switch (opOf(node)) {
    case Op.Load:
      writeValue(operand(node, 0));
      break;
    case Op.Member:
    case Op.Element:
    case Op.Extract:
    case Op.Index:
      writeAccess(node);
      break;
    case Op.Swizzle:
      writeValue(operand(node, 0), Precedence.Postfix);
      putSwizzle(immediateOf(node), lanesOf(type));
      break;
    case Op.Call:
      mention(identifierOf(operand(node, 0)));
      writeArguments(node, 1, 0);
      break;
    case Op.Construct:
    case Op.Splat:
      if (isAggregate(type)) writeAggregate(type, node, (whole, i) => writeValue(operand(whole, i)));
      else writeConstructor(type, runsOfConstructor(node));
      break;
    case Op.Convert:
    case Op.Bitcast:
      writeConversion(node);
      break;
    default:
      if (is(node, Trait.Texture)) writeTextureCall(node);
      else writeBuiltinCall(node);
  }
}

function writeAccess(node: Node): void {
  const base = operand(node, 0);
  const composite = declaredTypeOf(base);
  const index = operandCount(node) > 1 ? operand(node, 1) : node;
  if (opOf(node) === Op.Member && opOf(base) === Op.Global && nameOf(base) === NO_NAME && isBlock(base)) {
    // The members of a block without a name are global.
    mention(structFor(composite).members[immediateOf(node)]);
    return;
  }
  writeValue(base, Precedence.Postfix);
  if (index === node || opOf(index) === Op.Const) writePart(composite, immediateOf(index));
  else {
    put('[');
    writeValue(index);
    closeSubscript(composite);
  }
}

function isBlock(global: Node): bool {
  return isUniformBlock(global) || hasLooseMembers(global);
}

/** `.name`, `.x` or `[1]` */
export function writePart(composite: Type, index: i32): void {
  if (isVector(composite)) putSwizzle(index, 1);
  else if (kindOf(composite) === Kind.Struct) {
    put('.');
    mention(structFor(composite).members[index]);
  } else {
    put('[');
    putNumber(index);
    closeSubscript(composite);
  }
}

function closeSubscript(composite: Type): void {
  put(']');
  if (!isArray(elementOf(composite))) return;
  put('.');
  put(INNER_ARRAY);
}

/** The operands from `first` on. Those with a bit in `scalars` are written as the scalars that they repeat. */
function writeArguments(node: Node, first: i32, scalars: i32): void {
  put('(');
  for (let i = first; i < operandCount(node); i++) {
    if (i > first) putSpaced(', ');
    writeValue(scalars & (1 << i) ? scalarFor(operand(node, i)) : operand(node, i));
  }
  put(')');
}

function writeConversion(node: Node): void {
  const to = scalarOf(typeOf(node));
  const from = scalarOf(typeOf(operand(node, 0)));
  // Between the two kinds of integer, a constructor keeps the bits.
  if (opOf(node) === Op.Convert || isFloat(to) === isFloat(from)) writeType(typeOf(node));
  else if (isFloat(to)) putPredeclared(literal(from === Type.I32 ? 'intBitsToFloat' : 'uintBitsToFloat'));
  else putPredeclared(literal(to === Type.I32 ? 'floatBitsToInt' : 'floatBitsToUint'));
  writeArguments(node, 0, 0);
}

function writeBuiltinCall(node: Node): void {
  const op = opOf(node);
  putPredeclared(op === Op.Not ? literal('not') : wordAt(BUILTINS, op));
  if (is(node, Trait.Derivative) && isEs100()) satisfy(Condition.Derivatives);
  let scalars = scalarOperandsOf(op);
  for (let i = 0; i < operandCount(node); i++)
    if (scalars & (1 << i) && scalarFor(operand(node, i)) === operand(node, i)) scalars = 0;
  writeArguments(node, 0, scalars);
}

// Constructors.

/** A constructor converts its arguments, so those of the wanted kind need not say so. */
function writeConstructor(type: Type, runs: Run[]): void {
  writeType(type);
  for (let i = 0; i < runs.length; i++) {
    putSpaced(i === 0 ? '(' : ', ');
    const value = runs[i].value;
    const isAlike = scalarOf(typeOf(value)) === scalarOf(type);
    if (runs[i].lanes > 0) writeRun(runs[i]);
    else if (is(value, Trait.Constant)) writeConstant(value, isAlike);
    else writeValue(isCompact() && isAlike && inlineOp(value) === Op.Convert ? operand(value, 0) : value);
  }
  put(')');
}

function writeRun(run: Run): void {
  const isWhole = run.lanes === 0 || isIdentity(run.components, run.lanes, run.value);
  writeValue(run.value, isWhole ? Precedence.Conditional : Precedence.Postfix);
  if (!isWhole) putSwizzle(run.components, run.lanes);
}

/** A range of operands as one more argument, without a constructor if they are such a value already. */
function writeGathered(node: Node, from: i32, to: i32, scalar: Type): void {
  const runs: Run[] = [];
  addRuns(runs, node, from, to, true);
  let lanes = 0;
  for (let i = from; i < to; i++) lanes += lanesOf(typeOf(operand(node, i)));
  putSpaced(', ');
  if (runs.length === 1 && scalarOf(typeOf(runs[0].value)) === scalar) writeRun(runs[0]);
  else writeConstructor(vectorOf(scalar, lanes), runs);
}

// Textures. GLSL gathers the coordinates, the layer and the reference in one vector.

function writeTextureCall(node: Node): void {
  const op = opOf(node);
  const count = operandCount(node);
  if (is(node, Trait.Samples)) {
    writeSample(node, lookupFor(node));
  } else if (op === Op.TextureLoad) {
    openTextureCall(node, literal('texelFetch'));
    writeGathered(node, 1, count - 1, Type.I32);
    writeGathered(node, count - 1, count, Type.I32);
    put(')');
  } else {
    openTextureCall(node, literal('textureSize'));
    if (count > 1) writeGathered(node, 1, count, Type.I32);
    else putSpaced(', 0');
    const isArrayed = (textureFlagsOf(typeOf(operand(node, 0))) & TextureFlag.Arrayed) !== 0;
    put(op === Op.TextureNumLayers ? ').z' : isArrayed ? ').xy' : ')');
  }
}

function openTextureCall(node: Node, name: Name): void {
  putPredeclared(name);
  put('(');
  writeValue(operand(node, 0));
}

/** An offset goes before a bias, but after a level or gradients. */
function writeSample(node: Node, lookup: Lookup): void {
  openTextureCall(node, lookup.name);
  // The first two operands are the texture and the sampler.
  writeGathered(node, 2, lookup.first, Type.F32);
  if (lookup.detail === Detail.Implicit) writeOffset(lookup);
  for (let i = 0; i < lookup.count; i++) {
    putSpaced(', ');
    if (lookup.zero !== Type.Void) writeZero(lookup.zero);
    else writeValue(operand(node, lookup.first + i));
  }
  if (lookup.detail !== Detail.Implicit) writeOffset(lookup);
  put(')');
}

function writeOffset(lookup: Lookup): void {
  if (lookup.offset === NONE) return;
  putSpaced(', ');
  writeValue(lookup.offset);
}

// Values and references. Whatever is not a constant comes out with its own concrete type.
import { BUILTINS } from '../../../build/generated/wgsl-spellings';
import { isPointer, pointeeOf } from '../../analysis/memory';
import { unsplat } from '../../ir/constant-values';
import { immediateOf, is, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { kindOf, textureFlagsOf } from '../../ir/type-table';
import { Op, Trait } from '../../shared/ops';
import { isInteger, isMatrix, isVector, Kind, lanesOf, TextureFlag, Type } from '../../shared/types';
import { List } from '../../support/list';
import { draft, Name, NO_NAME } from '../../support/names';
import { oppositeOf } from '../../text/comparisons';
import { Identifier, identifierOf } from '../../text/identifiers';
import { literal, spellingIn } from '../../text/literals';
import { ObjectTable } from '../../text/object-table';
import {
  isCompact,
  mention,
  noteOrigin,
  pieces,
  put,
  putGap,
  putName,
  putNumber,
  putPredeclared,
  putSpaced,
} from '../../text/output';
import { inlineOp, isInline } from '../../text/plan/facts';
import { sideOf } from '../../text/plan/short-circuits';
import { putInfix, putSwizzle } from '../../text/tokens';
import { hasSpelledOutColumns, putConstant, scalarCountOfMatrix, scalarOfMatrix, Typing } from './constants';
import { membersOfStruct } from './declared-types';
import { needDirectivesFor } from './directives';
import { detouredOperand, NO_OPERAND } from './guards';
import { keepFromSign } from './host-parsers';
import { typingOfOperand } from './operand-typing';
import {
  leastFor,
  leastOperandOf,
  operatorOf,
  Precedence,
  precedenceOf,
  precedenceOfOperator,
  symbolOf,
} from './operators';
import { putInferredVector, putType } from './types';

/** By constant or override, the current function's `let` for it. See guards.ts. */
export const detourNames = new ObjectTable<Identifier>();
/** The name of the builtin function in each call that has been written. */
export const builtinCalls = new List();

export function resetExpressions(): void {
  detourNames.clear();
  builtinCalls.clear();
}

/** In parentheses, if it binds less tightly than `least`. */
export function putValue(node: Node, least: Precedence = Precedence.Bitwise, typing: Typing = Typing.Default): void {
  if (is(node, Trait.Constant)) {
    putConstant(node, typing);
  } else if (least > Precedence.Bitwise && precedenceOf(node) < least) {
    put('(');
    putValue(node);
    put(')');
  } else if (opOf(node) !== Op.Param && isPointer(node)) {
    put('&');
    putReference(node);
  } else {
    putNameOrDefinition(node);
    if (opOf(node) === Op.AtomicCompareExchangeWeak) put('.old_value');
  }
}

/** Where the place converts an abstract value to the value's type. */
export function putConverted(node: Node): void {
  putValue(node, Precedence.Bitwise, Typing.Given);
}

function putNameOrDefinition(node: Node): void {
  if (isInline(node) && !is(node, Trait.Declaration)) putDefinition(node);
  else mention(identifierOf(node));
}

/** The memory that a pointer points to. */
export function putReference(pointer: Node): void {
  if (!is(pointer, Trait.Access)) {
    if (opOf(pointer) === Op.Param) put('*');
    mention(identifierOf(pointer));
    return;
  }
  const base = operand(pointer, 0);
  if (opOf(base) === Op.Param) put('(');
  putReference(base);
  if (opOf(base) === Op.Param) put(')');
  if (opOf(pointer) === Op.Member) putPart(pointeeOf(base), immediateOf(pointer));
  else putSubscript(pointeeOf(base), pointer);
}

/** `.name`, `.x` or `[1]` */
export function putPart(composite: Type, index: i32): void {
  if (kindOf(composite) === Kind.Struct) {
    put('.');
    mention(membersOfStruct(composite)[index]);
  } else if (isVector(composite)) {
    putSwizzle(index, 1);
  } else {
    putName(draft().text('[').number(index).text(']').intern());
  }
}

function putSubscript(composite: Type, node: Node): void {
  const index = operand(node, 1);
  if (opOf(index) === Op.Const && isVector(composite) && detouredOperand(node) === NO_OPERAND) {
    putPart(composite, immediateOf(index));
    return;
  }
  put('[');
  putOperandAs(node, 1, Precedence.Bitwise, Typing.AnyInteger);
  put(']');
}

function putOperand(node: Node, index: i32, least: Precedence): void {
  putOperandAs(node, index, least, typingOfOperand(node, index));
}

function putOperandAs(node: Node, index: i32, least: Precedence, typing: Typing): void {
  if (detouredOperand(node) === index) mention(detourNames.get(operand(node, index)));
  else putValue(operand(node, index), least, typing);
}

/** An operand of a binary operator. In compact text, a scalar stands for a constant vector where it can. */
export function putSide(node: Node, index: i32, least: Precedence): void {
  const value = sideOf(node, index);
  const other = sideOf(node, 1 - index);
  const mayShrink = isCompact() && is(node, Trait.Broadcasts) && detouredOperand(node) === NO_OPERAND;
  if (mayShrink && opOf(value) === Op.Composite && isVector(typeOf(other)) && !is(other, Trait.Constant))
    putValue(unsplat(value), least, Typing.Given);
  else if (opOf(node) === Op.Phi) putValue(value, least);
  else putOperand(node, index, least);
}

/** A condition, or its opposite. */
export function putCondition(condition: Node, isNegated: bool): void {
  if (!isNegated) {
    putValue(condition);
  } else if (inlineOp(condition) === Op.Not) {
    putOperand(condition, 0, Precedence.Bitwise);
  } else if (isInline(condition) && oppositeOf(condition) !== Op.None) {
    putBinary(condition, symbolOf(oppositeOf(condition)));
  } else {
    put('!');
    putValue(condition, Precedence.Unary);
  }
}

/** The expression that computes a node, whether or not it has a name. */
export function putDefinition(node: Node): void {
  noteOrigin(node);
  const operator = operatorOf(node);
  if (operator !== NO_NAME) {
    putBinary(node, operator);
    return;
  }
  switch (opOf(node)) {
    case Op.Load:
      putReference(operand(node, 0));
      break;
    case Op.Negate:
      put('-');
      if (isCompact() || mayStartWithMinus(operand(node, 0))) putGap();
      putOperand(node, 0, Precedence.Unary);
      break;
    case Op.Not:
      put(isInteger(typeOf(node)) ? '~' : '!');
      putOperand(node, 0, Precedence.Unary);
      break;
    case Op.Extract:
    case Op.Swizzle:
    case Op.Index:
      putSelection(node);
      break;
    case Op.AtomicExchanged:
      putNameOrDefinition(operand(node, 0));
      put('.exchanged');
      break;
    case Op.Call:
      mention(identifierOf(operand(node, 0)));
      put('(');
      finishArguments(node, 1);
      break;
    case Op.Construct:
    case Op.Splat:
      putConstructor(node);
      break;
    case Op.Convert:
      putType(typeOf(node));
      putArguments(node);
      break;
    case Op.Bitcast:
      putBuiltinName(literal('bitcast'));
      put('<');
      putType(typeOf(node));
      put('>');
      putArguments(node);
      break;
    // The IR has an operation for each member of these builtins' results.
    case Op.ModfFraction:
      putCall(node, literal('modf'));
      put('.fract');
      break;
    case Op.FrexpFraction:
    case Op.FrexpExponent:
      putCall(node, literal('frexp'));
      put(opOf(node) === Op.FrexpFraction ? '.fract' : '.exp');
      break;
    case Op.AtomicCompareExchangeWeak:
      putCall(node, literal('atomicCompareExchangeWeak'));
      break;
    default:
      putCall(node, spellingIn(BUILTINS, opOf(node)));
  }
}

function mayStartWithMinus(node: Node): bool {
  return inlineOp(node) === Op.Negate || opOf(node) === Op.Const;
}

function putBinary(node: Node, operator: Name): void {
  const left = i32(isCompact() && isShorterSwapped(node, operator));
  const right = 1 - left;
  putSide(node, left, leastFor(sideOf(node, left), operator, true));
  const place = pieces.length;
  putInfix(operator);
  // What follows may start with `-` or `*`.
  const hasGap = isCompact() && (operator === symbolOf(Op.Sub) || operator === symbolOf(Op.Div));
  if (hasGap) putGap();
  putSide(node, right, leastFor(sideOf(node, right), operator, false));
  if (hasGap && operator === symbolOf(Op.Sub)) keepFromSign(place);
}

/** `b * c * a` is `a * (b * c)`. An expression has at most one effect, and reads nothing that it writes. */
function isShorterSwapped(node: Node, operator: Name): bool {
  if (!is(node, Trait.Commutative) || precedenceOfOperator(operator) === Precedence.Logical) return false;
  const right = operand(node, 1);
  const leastOnRight = leastOperandOf(operator, false);
  if (precedenceOf(right) >= leastOnRight || precedenceOf(right) < leastFor(right, operator, true)) return false;
  return precedenceOf(operand(node, 0)) >= leastOnRight;
}

function putSelection(node: Node): void {
  const composite = typeOf(operand(node, 0));
  putOperandAs(node, 0, Precedence.Postfix, Typing.Own);
  if (opOf(node) === Op.Index) putSubscript(composite, node);
  else if (opOf(node) === Op.Extract) putPart(composite, immediateOf(node));
  else putSwizzle(immediateOf(node), lanesOf(typeOf(node)));
}

function putConstructor(node: Node): void {
  const type = typeOf(node);
  let isTyped = false;
  for (let i = 0; i < operandCount(node); i++) if (!is(operand(node, i), Trait.Constant)) isTyped = true;
  if (isTyped && isVector(type)) putInferredVector(type);
  else if (isTyped && isCompact() && kindOf(type) === Kind.Array) putPredeclared(literal('array'));
  else putType(type);
  if (!isMatrix(type) || !hasSpelledOutColumns(node)) {
    putArguments(node);
    return;
  }
  for (let i = 0; i < scalarCountOfMatrix(node); i++) {
    putSpaced(i === 0 ? '(' : ', ');
    putConverted(scalarOfMatrix(node, i));
  }
  put(')');
}

function putBuiltinName(name: Name): void {
  builtinCalls.push(name);
  putPredeclared(name);
}

function putCall(node: Node, builtin: Name): void {
  needDirectivesFor(node);
  putBuiltinName(builtin);
  put('(');
  // A depth texture has no components to choose from.
  if (opOf(node) === Op.TextureGather && !(textureFlagsOf(typeOf(operand(node, 0))) & TextureFlag.Depth)) {
    putNumber(immediateOf(node));
    putSpaced(', ');
  }
  finishArguments(node, 0);
}

function putArguments(node: Node): void {
  put('(');
  finishArguments(node, 0);
}

/** The operands from `first` on, and the closing parenthesis. */
function finishArguments(node: Node, first: i32): void {
  const count = operandCount(node);
  for (let i = first; i < count; i++) {
    if (i > first) putSpaced(', ');
    // A `<` in one argument and a `>` in a later one would be read as a template list.
    const isRisky = i < count - 1 && mayEndInLess(operand(node, i));
    putOperand(node, i, isRisky ? Precedence.Shift : Precedence.Bitwise);
  }
  put(')');
}

function mayEndInLess(node: Node): bool {
  return opOf(node) === Op.Less || (typeOf(node) === Type.Bool && precedenceOf(node) === Precedence.Logical);
}

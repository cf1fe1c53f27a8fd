// The grammar of expressions. Chains of binary operators and of members are loops; only brackets and prefixes nest.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { uint } from '../../../ir/builder';
import { scalarConstant, wideConstant, zeroOf } from '../../../ir/constants';
import { floatConstant } from '../../../ir/evaluate/expressions';
import { NONE } from '../../../ir/nodes';
import { countOf } from '../../../ir/type-table';
import { Stage } from '../../../shared/attributes';
import { Note } from '../../../shared/glsl-notes';
import { Edition, Role } from '../../../shared/glsl-words';
import { Op } from '../../../shared/ops';
import { isFloat, isScalarOrVector, scalarBytes, scalarOf, Type } from '../../../shared/types';
import { Name } from '../../../support/names';
import { abandon } from '../../../support/reporter';
import { SideTable } from '../../../support/side-table';
import { edition, isEnabled, isEs, isWebGl, knowsVulkan, stage } from '../dialect';
import { hasSuffix, literalBits, parseLiteral } from '../literals';
import { isPrefix } from '../preprocess/conditions';
import { kindAt, nameAt, Token } from '../tokens';
import { bindingPowerOf } from '../words';
import { callFunction, refuseStringArgument } from './calls';
import { construct, constructAggregate } from './constructors';
import { hasOtherWidths, isConvertible } from './conversions';
import {
  accept,
  acceptVoid,
  advance,
  complain,
  complainOfTypo,
  enterNested,
  expect,
  focusOn,
  focusSince,
  here,
  hintWordsWith,
  leaveNested,
  needEdition,
  needExtension,
  peek,
  reject,
  rejectToken,
  unexpected,
} from './cursor';
import { BlockMember, Meaning, useVariable, Variable } from './entities';
import { note, noteCall } from './notes';
import { applyBinary, applyUnary } from './operators';
import { addWorkgroupSize } from './overrides';
import { assignTo, ignoreValue, placeOf, selectElement, selectLength, selectMember } from './places';
import { entityAt } from './predeclared';
import { resetQualifiers } from './qualifiers';
import { hintVisibleNames } from './scopes';
import {
  addConstant,
  addHeld,
  addLoad,
  addNumber,
  addStep,
  args,
  atPrecision,
  dropStep,
  foldedValue,
  held,
  NO_STEP,
  Phase,
  rejectStep,
  Step,
  stepOperand,
  stepPhase,
  stepRow,
  stepType,
} from './tape';
import { resetTemplates } from './templates';
import { checkComplete, parseType, startsType } from './type-specifiers';
import { Holds, holds, isArrayType, isNumeric, memberIndex, partType } from './types';
import { addPart, atRuntime, coerce, convertTo } from './values';

const INFINITY_BITS = 0x7f800000;

/** By the text of a number, its constant, unless it is more than that or was at fault. */
const literals = new SideTable();

/** The last token that says `nonuniformEXT` or names a variable that does, and how many such brackets are open. */
let divergentAt: Token = 0;
let divergentDepth = 0;

export function resetExpressions(): void {
  literals.clear();
  divergentAt = divergentDepth = 0;
  resetQualifiers(parseConditional);
  if (knowsVulkan()) resetTemplates((): Step => parseBinary(bindingPowerOf(Word.Greater) + 1));
}

export function parseExpression(): Step {
  const start = here;
  let value = parseAssignment();
  while (accept(Word.Comma)) {
    const first = value;
    ignoreValue(first);
    value = parseAssignment();
    focusSince(start);
    const barred = Holds.Array | Holds.Void;
    if (edition === Edition.Es300 && (holds(stepType(first), barred) || holds(stepType(value), barred)))
      complain(Message.BadSequence);
    const staysConstant = edition === Edition.Es100 && max(stepPhase(first), stepPhase(value)) === Phase.Const;
    if (!staysConstant) value = atRuntime(value);
  }
  return value;
}

export function parseAssignment(): Step {
  const start = here;
  enterNested();
  let value = parseConditional();
  const operator = peek;
  if (operator >= Word.StarEqual && operator <= Word.Assign) {
    const target = value;
    const place = placeOf(target, operator !== Word.Assign);
    advance();
    value = parseAssignment();
    focusSince(start);
    if (operator !== Word.Assign) value = applyBinary(operator - Word.StarEqual + Word.Star, target, value);
    value = assignTo(target, place, value);
  }
  leaveNested();
  return value;
}

function parseConditional(): Step {
  const start = here;
  const condition = parseBinary(1);
  if (peek !== Word.Question) return condition;
  advance();
  const opener = beginChoice(condition);
  const then = parseExpression();
  const divider = addStep(Op.Else, stepType(then), then);
  expect(Word.Colon);
  let otherwise = parseAssignment();
  focusSince(start);
  if (!isConvertible(stepType(then), stepType(otherwise))) otherwise = coerce(otherwise, stepType(then));
  const type = stepType(otherwise);
  if (holds(type, isWebGl() ? Holds.NoValue | Holds.Array | Holds.Struct : Holds.Handle | Holds.Unsized))
    reject(Message.BadChoice, type);
  if (stepType(then) !== type && !isScalarOrVector(stepType(then)))
    rejectStep(then, Message.WrongType, type, stepType(then));
  // Only a constant is converted here. Lowering converts any other value, inside its arm.
  return endChoice(opener, divider, foldedValue(then) === NONE ? then : convertTo(then, scalarOf(type)), otherwise);
}

function beginChoice(condition: Step): Step {
  return addStep(Op.If, Type.Void, coerce(condition, Type.Bool));
}

function endChoice(opener: Step, divider: Step, then: Step, otherwise: Step): Step {
  const type = stepType(otherwise);
  const height = held.length;
  held.push(otherwise);
  held.push(then);
  held.push(stepOperand(opener));
  const result = addHeld(Op.Phi, type, height);
  stepRow(divider).type = type;
  if (foldedValue(result) !== NONE) {
    dropStep(opener);
    dropStep(divider);
  }
  return result;
}

function parseBinary(weakest: i32): Step {
  const start = here;
  let left = parseUnary();
  for (let operator = peek; bindingPowerOf(operator) >= weakest; operator = peek) {
    advance();
    if (operator === Word.AndAnd || operator === Word.OrOr) left = parseLazy(start, operator, left);
    else {
      const right = parseRightOf(operator);
      focusSince(start);
      left = applyBinary(operator, left, right);
    }
  }
  return left;
}

function parseRightOf(operator: Word): Step {
  enterNested();
  const right = parseBinary(bindingPowerOf(operator) + 1);
  leaveNested();
  return right;
}

/** `a && b` is `a ? b : false`, and `a || b` is `a ? true : b`. */
function parseLazy(start: Token, operator: Word, left: Step): Step {
  const isAnd = operator === Word.AndAnd;
  focusSince(start);
  const opener = beginChoice(left);
  const then = isAnd ? coerce(parseRightOf(operator), Type.Bool) : addNumber(Type.Bool, 1);
  const divider = addStep(Op.Else, Type.Bool, then);
  const otherwise = isAnd ? addNumber(Type.Bool, 0) : coerce(parseRightOf(operator), Type.Bool);
  focusSince(start);
  return endChoice(opener, divider, then, otherwise);
}

function parseUnary(): Step {
  const operator = peek;
  if (!isIncrement(operator) && !isPrefix(operator)) return parsePostfix();
  const start = advance();
  enterNested();
  const value = parseUnary();
  leaveNested();
  focusSince(start);
  return isIncrement(operator) ? increment(operator, value) : applyUnary(operator, value);
}

function isIncrement(kind: Word): bool {
  return kind === Word.PlusPlus || kind === Word.MinusMinus;
}

/** `++` or `--`, giving the new value. */
function increment(operator: Word, target: Step): Step {
  const place = placeOf(target, true);
  const type = stepType(target);
  if (!isNumeric(type)) reject(Message.BadOperand, operator, type);
  return assignTo(
    target,
    place,
    applyBinary(operator === Word.PlusPlus ? Word.Plus : Word.Minus, target, addNumber(scalarOf(type), 1)),
  );
}

function parsePostfix(): Step {
  const start = here;
  let value = parsePrimary();
  while (true) {
    const kind = peek;
    if (kind !== Word.Period && kind !== Word.LeftBracket && !isIncrement(kind)) return value;
    advance();
    if (kind === Word.Period) value = parseSelection(start, value);
    else if (kind === Word.LeftBracket) {
      const first = here;
      const index = parseExpression();
      expect(Word.RightBracket);
      focusSince(start);
      value = selectElement(value, index, divergentAt >= first || divergentDepth > 0);
    } else {
      focusSince(start);
      increment(kind, value);
      value = atRuntime(value);
    }
  }
}

function parseSelection(start: Token, base: Step): Step {
  if (isDefined(EDITOR)) note(Note.Selected, here, stepType(base));
  const token = expect(Word.Name);
  focusSince(start);
  if (peek !== Word.LeftParen || nameAt(token) !== Word.Length) return selectMember(base, token);
  parseArguments(start);
  if (args.length > 0) reject(Message.LengthWithArguments);
  return selectLength(base);
}

function parsePrimary(): Step {
  const start = here;
  const kind = peek;
  if (startsType()) {
    const type = parseType();
    parseArguments(start);
    return construct(type);
  }
  if (kind === Word.NonuniformEXT) {
    divergentAt = advance();
    expect(Word.LeftParen);
    divergentDepth++;
    const value = parseAssignment();
    divergentDepth--;
    expect(Word.RightParen);
    return value;
  }
  if (accept(Word.LeftParen)) {
    const value = parseExpression();
    expect(Word.RightParen);
    return value;
  }
  if (kind !== Word.Name && kind !== Word.Number && kind !== Word.True && kind !== Word.False)
    unexpected(Message.AnExpression);
  focusOn(advance());
  if (kind === Word.Number) return addLiteral(nameAt(start));
  if (kind !== Word.Name) return addNumber(Type.Bool, i32(kind === Word.True));
  if (peek !== Word.LeftParen) return valueNamed(start);
  if (knowsVulkan()) refuseStringArgument(start);
  parseArguments(start);
  return isDefined(EDITOR) ? noteCall(start, callFunction(start)) : callFunction(start);
}

/** Leaves them in `args`, and the focus on the whole call. */
function parseArguments(start: Token): void {
  const height = held.length;
  expect(Word.LeftParen);
  if (peek !== Word.RightParen && !acceptVoid()) {
    do held.push(parseAssignment());
    while (accept(Word.Comma));
  }
  endArguments(start, height, Word.RightParen);
}

function endArguments(start: Token, height: i32, closer: Word): void {
  expect(closer);
  args.clear();
  args.append(held, height, held.length);
  held.length = height;
  focusSince(start);
}

/** An expression or, in desktop GLSL, a list in braces. GLSL 4.60, section 4.1.11. */
export function parseInitializer(type: Type): Step {
  if (isEs || peek !== Word.LeftBrace) return parseAssignment();
  const start = advance();
  if (accept(Word.RightBrace)) {
    focusSince(start);
    needExtension(Word.GlExtNullInitializer, Message.EmptyList);
    checkComplete(type);
    if (holds(type, Holds.Handle)) reject(Message.NoConstructor, type);
    return holds(type, Holds.Opaque) ? atRuntime(addConstant(zeroOf(type))) : addConstant(zeroOf(type));
  }
  const count = countOf(type);
  if (count === 0 && !isArrayType(type)) rejectToken(start, Message.TakesNoList, type);
  const height = held.length;
  enterNested();
  do held.push(parseInitializer(partType(type, min(held.length - height, max(count - 1, 0)))));
  while (accept(Word.Comma) && kindAt(here) !== Word.RightBrace);
  leaveNested();
  endArguments(start, height, Word.RightBrace);
  return constructAggregate(type);
}

function addLiteral(text: Name): Step {
  if (literals[text] !== NONE) return addConstant(literals[text]);
  const type = parseLiteral(text);
  if (type === Type.Void) reject(Message.BadLiteral, text);
  if (scalarBytes(type) !== 4) return addSizedLiteral(text, type);
  if (hasSuffix) needEdition(Edition.Es300, Message.Suffix);
  if (type === Type.F32 && literalBits === INFINITY_BITS) {
    // The IR's constants are finite, and ES 1.00 need not have an infinity.
    if (edition === Edition.Es100) return addConstant(scalarConstant(type, INFINITY_BITS - 1));
    return addStep(Op.Bitcast, type, addConstant(uint(INFINITY_BITS)));
  }
  const constant = scalarConstant(type, <i32>literalBits);
  if (!hasSuffix || edition !== Edition.Es100) literals[text] = constant;
  return addConstant(constant);
}

function addSizedLiteral(text: Name, type: Type): Step {
  if (type === Type.F64 && (isWebGl() || !knowsVulkan())) reject(Message.UnsupportedName, Word.Double);
  if (type !== Type.F64 && !hasOtherWidths()) reject(Message.BadLiteral, text);
  const constant = isFloat(type) ? floatConstant(type, reinterpret<f64>(literalBits)) : wideConstant(type, literalBits);
  if (constant !== NONE) return addConstant(constant);
  // The IR's constants are finite.
  return convertTo(addStep(Op.Bitcast, Type.F32, addConstant(uint(INFINITY_BITS))), type);
}

function valueNamed(token: Token): Step {
  const name = nameAt(token);
  if (name === Word.GlWorkGroupSize && stage === Stage.Compute) return addWorkgroupSize();
  const entity = entityAt(token);
  if (!entity) {
    hintVisibleNames();
    hintWordsWith(Role.Variable);
    complainOfTypo(Message.NotDeclared, name);
    return abandon();
  }
  if (entity.meaning === Meaning.Member)
    return addLoad(
      addPart(Op.Member, useVariable(changetype<BlockMember>(entity).block), memberIndex(entity.type, name)),
    );
  if (entity.meaning === Meaning.Function && knowsVulkan() && isEnabled(Word.GlNvCooperativeMatrix2))
    return addStep(Op.Function, Type.Void, NO_STEP, NO_STEP, changetype<i32>(entity));
  if (entity.meaning !== Meaning.Variable) reject(Message.WrongKind, name, Message.AVariable);
  const variable = changetype<Variable>(entity);
  if (variable.mayDiverge) divergentAt = token;
  const value = foldedValue(variable.step);
  if (value === NONE) return addLoad(useVariable(variable));
  const step = addConstant(value);
  // A table keeps its name.
  if (variable.type >= Type.FirstInTable) stepRow(step).immediate = name;
  return atPrecision(step, variable.precision);
}

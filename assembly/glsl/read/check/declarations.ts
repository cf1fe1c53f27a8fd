// The grammar of declarations, and the rules for constants and ordinary variables.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Item, Word } from '../../../../build/generated/glsl-words';
import { NONE } from '../../../ir/nodes';
import { Edition } from '../../../shared/glsl-words';
import { Op } from '../../../shared/ops';
import { Space, Type } from '../../../shared/types';
import { abandon, attempt } from '../../../support/reporter';
import { edition, isEs, knowsVulkan, readsLibrary } from '../dialect';
import { kindAt, nameAt } from '../tokens';
import { parseBlock } from './blocks';
import { sizedLike } from './constructors';
import {
  accept,
  advance,
  complain,
  expect,
  focusOn,
  focusSince,
  here,
  needEdition,
  peek,
  peekSecond,
  reject,
  rejectToken,
  unexpected,
} from './cursor';
import { defineVariable, prologue, Subroutine, useVariable, Variable, WRITABLE } from './entities';
import { parseInitializer } from './expressions';
import { parseFunctionHead } from './functions';
import { declareDefaults, declareInterface, requalify } from './interface';
import { checkIntrinsic, parseIntrinsic } from './intrinsics';
import { defineOverride } from './overrides';
import { isQualifier, noQualifiers, parseQualifiers, Qualifier, Qualifiers } from './qualifiers';
import { declareReference, isForReference } from './references';
import { declareName, isGlobalScope } from './scopes';
import {
  addStep,
  focusOnStep,
  foldedValue,
  NO_STEP,
  Phase,
  Step,
  setKnowledge,
  stepCount,
  stepPhase,
  stepType,
  stepValue,
} from './tape';
import { isTemplate } from './templates';
import {
  checkComplete,
  parseLengths,
  parsePrecisionStatement,
  parseType,
  precisionFor,
  startsType,
} from './type-specifiers';
import { Holds, holds } from './types';
import { coerceInto } from './values';

/** Tells `vec2 a` and `float[2] a` from `vec2(a)` and `float[2](a, b)`. */
export function startsDeclaration(): bool {
  if (isQualifier(peek) || peek === Word.Struct || peek === Word.Precision || peek === Word.SpirvInstruction)
    return true;
  // Two names in a row can only be a declaration, whose type is misspelt.
  if (!startsType()) return peek === Word.Name && peekSecond() === Word.Name;
  let at = here + 1;
  for (let depth = 0, isOpen = isTemplate(here); isOpen && kindAt(at) !== Word.End; at++) {
    depth += i32(kindAt(at) === Word.LeftParen) - i32(kindAt(at) === Word.RightParen);
    isOpen = kindAt(at) !== Word.Semicolon && (depth > 0 || kindAt(at) !== Word.Greater);
  }
  for (let depth = 0; kindAt(at) === Word.LeftBracket || (depth > 0 && kindAt(at) !== Word.End); at++)
    depth += i32(kindAt(at) === Word.LeftBracket) - i32(kindAt(at) === Word.RightBracket);
  return kindAt(at) !== Word.LeftParen;
}

/** Stops before the semicolon or the body. Gives the function, if it declares one. */
export function parseDeclaration(): Subroutine | null {
  if (peek === Word.Precision) {
    parsePrecisionStatement();
    return null;
  }
  if (peek === Word.SpirvInstruction && knowsVulkan()) {
    declareIntrinsic();
    return null;
  }
  const qualifiers = parseQualifiers();
  const isQualified = qualifiers.words !== Qualifier.None;
  const after = isQualified && peek === Word.Name ? peekSecond() : Word.End;
  if (isQualified && peek === Word.Semicolon) declareDefaults(qualifiers);
  else if (after === Word.LeftBrace) parseBlock(qualifiers);
  else if (after === Word.Semicolon && isForReference(qualifiers)) declareReference(qualifiers, advance());
  else if ((after === Word.Semicolon || after === Word.Comma) && !startsType()) requalify(qualifiers);
  else {
    const start = here;
    const type = parseType();
    if (peek === Word.Name && peekSecond() === Word.LeftParen) return parseFunctionHead(qualifiers, type);
    if (peek !== Word.Semicolon && peek !== Word.Comma) parseVariable(qualifiers, type);
    else if (type !== Type.Void) {
      focusSince(start);
      checkComplete(type);
    }
    while (accept(Word.Comma)) parseVariable(qualifiers, type);
  }
  return null;
}

function declareIntrinsic(): void {
  const intrinsic = parseIntrinsic();
  const result = parseType();
  if (peek !== Word.Name) unexpected(Message.AName);
  const name = here;
  const callee = parseFunctionHead(noQualifiers, result);
  callee.intrinsic = intrinsic;
  checkIntrinsic(name, callee, intrinsic.opcode);
}

export function parseVariable(qualifiers: Qualifiers, base: Type): Variable {
  const token = expect(Word.Name);
  const declared = parseLengths(base);
  const isGlobal = isGlobalScope();
  if (qualifiers.storage !== Word.End && isGlobal) {
    if (peek === Word.Assign) rejectToken(here, isEs ? Message.BarredValue : Message.UnsupportedValue);
    focusOn(token);
    return declareInterface(qualifiers, token, declared);
  }
  const isConst = qualifiers.has(Word.Const);
  const words = knowsVulkan() && holds(declared, Holds.Reference) ? Qualifier.Restrict : Qualifier.None;
  qualifiers.allow(Message.AVariable, words | Qualifier.Const, i32(isConst && isGlobal) << Item.ConstantId);
  focusOn(token);
  const variable = new Variable(
    nameAt(token),
    declared,
    precisionFor(declared, qualifiers.precision),
    isGlobal ? Space.Private : Space.Function,
  );
  variable.declaredAt = token;
  variable.mayDiverge = qualifiers.mayDiverge;
  if (isConst) variable.readOnlyAs = Message.AConstant;
  const from = stepCount;
  const initial = attempt(parseInitialValue, changetype<i32>(variable));
  const id = qualifiers.item(Item.ConstantId);
  if (initial < 0) {
    // The name is declared all the same, so that its uses are no further errors.
    variable.readOnlyAs = WRITABLE;
    defineVariable(variable, Op.Local);
  } else if (id >= 0) defineOverride(variable, id, initial, false);
  else defineWithValue(variable, from, initial);
  declareName(token, variable);
  if (initial < 0) abandon();
  return variable;
}

function isConstantVariable(variable: Variable): bool {
  return variable.readOnlyAs !== WRITABLE;
}

/** Gives `NO_STEP` if there is none. */
function parseInitialValue(address: i32): Step {
  const variable = changetype<Variable>(address);
  const isConst = isConstantVariable(variable);
  let initial = NO_STEP;
  if (accept(Word.Assign)) {
    initial = parseInitializer(variable.type);
    variable.type = sizedLike(variable.type, stepType(initial));
    initial = coerceInto(initial, variable.type, variable.precision);
  }
  focusOn(variable.declaredAt);
  checkComplete(variable.type);
  if (holds(variable.type, Holds.Handle)) reject(Message.MisplacedSampler);
  if (!initial) return isConst ? reject(Message.NeedsValue, variable.name) : initial;
  if (holds(variable.type, Holds.Array)) needEdition(Edition.Es300, Message.ArrayValue);
  const isKnown = stepPhase(initial) === Phase.Const || stepPhase(initial) === Phase.Override;
  // Browsers let ES 1.00 start a global from uniforms and other globals.
  const mustBeKnown = isConst || (isGlobalScope() && (edition > Edition.Es100 || prologue.calls.length > 0));
  // A library has no `main` in which to work a value out.
  const needsMain = readsLibrary && isGlobalScope() && foldedValue(initial) === NONE;
  if ((isEs && mustBeKnown && !isKnown) || needsMain) {
    focusOnStep(initial);
    complain(Message.MustBeConstant, Message.TheValueOf, variable.name);
  }
  return initial;
}

/** `from` is the first step of the initial value. */
function defineWithValue(variable: Variable, from: Step, initial: Step): void {
  const isGlobal = variable.space === Space.Private;
  const isConst = isConstantVariable(variable);
  const step = defineVariable(variable, isGlobal ? Op.Global : Op.Local, initial);
  if (isConst) setKnowledge(step, stepPhase(initial), stepValue(initial));
  if (!isGlobal || !initial || foldedValue(initial) !== NONE) return;
  if (isConst && stepPhase(initial) === Phase.Override) variable.derivation = from;
  else addStep(Op.Store, Type.Void, useVariable(variable), initial);
}

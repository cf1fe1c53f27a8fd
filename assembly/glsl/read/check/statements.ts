// The grammar of statements. Their control flow goes on the tape as implied steps, in the IR's shape.
//
// The step of a `for` is read before its body and runs after it. So it lies behind a `Repeat`, whose immediate is where
// the tape goes on, and the loop's `Continuing` has that `Repeat` as its operand.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { NONE, Node } from '../../../ir/nodes';
import { Stage } from '../../../shared/attributes';
import { Edition } from '../../../shared/glsl-words';
import { MAX_TOKENS } from '../../../shared/limits';
import { Ending, has, Op, Trait } from '../../../shared/ops';
import { Flag } from '../../../shared/stream';
import { Space, scalarBytes, Type } from '../../../shared/types';
import { NO_NAME } from '../../../support/names';
import { abandon } from '../../../support/reporter';
import { TupleTable } from '../../../support/tuple-table';
import { edition, isEs, isWebGl } from '../dialect';
import { kindAt, nameAt, Token } from '../tokens';
import { takeAsCounted } from './counted-loops';
import {
  accept,
  advance,
  complain,
  expect,
  focusOn,
  focusSince,
  here,
  needExtension,
  needStage,
  parseOrRecover,
  peek,
  peekSecond,
  reject,
  rejectToken,
  unexpected,
} from './cursor';
import { parseDeclaration, parseVariable, startsDeclaration } from './declarations';
import { current, defineVariable, prologue, Subroutine, setCurrent, Variable } from './entities';
import { parseExpression } from './expressions';
import { ignoreValue } from './places';
import { parseQualifiers } from './qualifiers';
import { endsFunction } from './recovery';
import { closeScopesTo, declareName, popScope, pushScope, scopeDepth } from './scopes';
import {
  addImplied,
  addLoad,
  addNumber,
  addStep,
  dropStep,
  IMPLIED,
  NO_STEP,
  Precision,
  rejectStep,
  Step,
  stepCount,
  stepImmediate,
  stepOp,
  stepOperand,
  stepRow,
  stepType,
  stepValue,
} from './tape';
import { parseType } from './type-specifiers';
import { isScalarInteger } from './types';
import { coerce, coerceInto, constantInteger, convertTo, promoted } from './values';

/** Labels in a row, and the statements after them. */
export class Case {
  labels: Node[] = [];
  isDefault: bool = false;
  from: Step = NO_STEP;
  to: Step = NO_STEP;
  /** May say no where the answer is yes. */
  endsInJump: bool = false;
  /** What a copy of it would cost, in tokens. */
  weight: i32 = 0;
}

/** Where a statement stands in its function. */
const enum Within {
  Nothing = 0,
  Breakable = 1 << 0,
  Loop = 1 << 1,
  /** A loop that only its own jumps may end. */
  Uncounted = 1 << 2,
}

let surroundings = Within.Nothing;
/** Of the innermost loop. */
let hasContinue: bool = false;
let hasReturn: bool = false;
/** Whether the statements so far of the innermost body surely end in a jump. */
let endsInJump: bool = false;
let switchCount = 0;
/** What the attributes before a statement ask of it. */
let control = Flag.None;
/** By switch and constant, 1 for a label that has been seen. */
const labelsSeen = new TupleTable();

export function resetStatements(): void {
  labelsSeen.clear();
  surroundings = Within.Nothing;
}

export function parseFunctionBody(subroutine: Subroutine): void {
  setCurrent(subroutine);
  hasReturn = false;
  pushScope();
  for (let i = 0; i < subroutine.parameters.length; i++) {
    const parameter = subroutine.parameters[i];
    focusOn(parameter.declaredAt);
    defineVariable(parameter, Op.Param);
    if (parameter.name !== NO_NAME) declareName(parameter.declaredAt, parameter);
  }
  subroutine.from = stepCount;
  parseBody();
  subroutine.to = stepCount;
  popScope();
  setCurrent(prologue);
  focusOn(subroutine.token);
  if (subroutine.type !== Type.Void && !hasReturn) complain(Message.NoReturn, subroutine.name);
}

/** The body of a function or loop, which shares the scope of its parameters or index. */
function parseBody(): void {
  if (!accept(Word.LeftBrace)) parseStatement();
  else if (isDefined(EDITOR)) while (!accept(Word.RightBrace) && !endsFunction(here)) parseStatement();
  else while (!accept(Word.RightBrace)) parseStatement();
}

function parseInScope(): void {
  pushScope();
  parseBody();
  popScope();
}

function isAtLabel(): bool {
  return peek === Word.Case || peek === Word.Default;
}

/** For an editor: whatever becomes of the construct, a token is passed and the scopes are as they were. */
export function parseLeniently(parse: (state: i32) => i32): void {
  const start = here;
  const depth = scopeDepth();
  if (peek === Word.End) abandon();
  parseOrRecover(parse, 0, Word.Semicolon);
  closeScopesTo(depth);
  if (here === start) advance();
}

/** For an editor: the body of a function whose head is at fault. */
export function parseStrayBody(_: i32): i32 {
  parseFunctionBody(new Subroutine(NO_NAME, Type.Void));
  return 0;
}

function parseStatement(): void {
  if (!isDefined(EDITOR)) parseAnyStatement();
  else if (peek !== Word.RightBrace)
    parseLeniently((_: i32): i32 => {
      parseAnyStatement();
      return 0;
    });
}

function parseAnyStatement(): void {
  parseControl();
  if (isAtLabel()) rejectToken(here, Message.MisplacedLabel);
  if (peek === Word.LeftBrace) parseInScope();
  else if (peek === Word.If) parseIf();
  else if (peek === Word.Switch) parseSwitch();
  else if (peek >= Word.For && peek <= Word.Do) parseLoop();
  else parseSimpleStatement();
}

/** `[[unroll]]` and the like, which change no result. */
function parseControl(): void {
  control = Flag.None;
  while (peek === Word.LeftBracket && peekSecond() === Word.LeftBracket) {
    focusOn(here);
    needExtension(Word.GlExtControlFlowAttributes, Message.AnAttribute);
    while (kindAt(here) !== Word.RightBracket && kindAt(here) !== Word.End) {
      const name = nameAt(advance());
      if (name >= Word.Unroll && name <= Word.Branch) control = name <= Word.Flatten ? Flag.Expand : Flag.DontExpand;
    }
    expect(Word.RightBracket);
    expect(Word.RightBracket);
  }
}

/** The immediate of an `If` or a `Loop` is its flags. */
function addOpener(op: Op, condition: Step = NO_STEP): Step {
  const opener = addImplied(op, condition);
  stepRow(opener).immediate = control;
  control = Flag.None;
  return opener;
}

/** One that ends in a semicolon, at which checking goes on after an error. */
function parseSimpleStatement(): void {
  const from = stepCount;
  parseOrRecover(parseBeforeSemicolon, 0, Word.Semicolon);
  expect(Word.Semicolon);
  if (stepCount > from) endsInJump = has(stepOp(stepCount - 1), Trait.Terminator);
}

function parseBeforeSemicolon(_: i32): i32 {
  if (peek >= Word.Break && peek <= Word.Discard) parseJump();
  else if (startsDeclaration()) parseDeclaration();
  else if (peek !== Word.Semicolon) ignoreValue(parseExpression());
  return 0;
}

function parseJump(): void {
  const kind = peek;
  const start = advance();
  focusOn(start);
  if (kind === Word.Break) {
    if (!(surroundings & Within.Breakable)) reject(Message.MisplacedJump, kind, 0);
    addStep(Op.Break, Type.Void);
  } else if (kind === Word.Continue) {
    if (!(surroundings & Within.Loop)) reject(Message.MisplacedJump, kind, 1);
    hasContinue = true;
    addStep(Op.Continue, Type.Void);
  } else if (kind === Word.Discard) {
    needStage(Stage.Fragment, kind);
    addStep(Op.Terminate, Type.Void, NO_STEP, NO_STEP, Ending.Loose);
    if (surroundings & Within.Uncounted) addStep(Op.Return, Type.Void);
  } else {
    hasReturn = true;
    const value = peek === Word.Semicolon ? NO_STEP : parseExpression();
    focusSince(start);
    if ((value === NO_STEP) !== (current.type === Type.Void)) reject(Message.WrongReturn, current.name, current.type);
    addStep(Op.Return, Type.Void, value && coerceInto(value, current.type, current.precision));
  }
}

/** Stops before the `closer`. A loop's condition may declare a variable. */
function parseCondition(closer: Word, mayDeclare: bool): Step {
  return max(parseOrRecover(parseTest, i32(mayDeclare), closer), NO_STEP);
}

function parseTest(mayDeclare: i32): Step {
  if (!mayDeclare || !startsDeclaration()) return coerce(parseExpression(), Type.Bool);
  const declaration = parseVariable(parseQualifiers(), parseType()).step;
  if (!stepOperand(declaration)) unexpected(Message.Quoted, Word.Assign);
  return coerce(addLoad(declaration), Type.Bool);
}

function parseParenthesized(mayDeclare: bool): Step {
  expect(Word.LeftParen);
  const condition = parseCondition(Word.RightParen, mayDeclare);
  expect(Word.RightParen);
  return condition;
}

function parseIf(): void {
  let depth = 0;
  let allJump = true;
  while (true) {
    const isTest = accept(Word.If);
    if (isTest) {
      addOpener(Op.If, parseParenthesized(false));
      depth++;
    }
    endsInJump = false;
    parseInScope();
    allJump = allJump && endsInJump;
    endsInJump = allJump && !isTest;
    if (!isTest || !accept(Word.Else)) break;
    addImplied(Op.Else);
  }
  while (depth-- > 0) addImplied(Op.End);
}

function breakUnless(condition: Step): void {
  addImplied(Op.If, condition);
  addImplied(Op.Else);
  addImplied(Op.Break);
  addImplied(Op.End);
}

function parseLoop(): void {
  const kind = peek;
  const outer = surroundings;
  const outerHasContinue = hasContinue;
  focusOn(advance());
  if (kind !== Word.For && edition === Edition.Es100) complain(Message.OnlyForLoops);
  pushScope();
  const start = stepCount;
  let increment = NO_STEP;
  let isCounted = false;
  if (kind === Word.Do) beginDoLoop();
  else if (kind === Word.While) {
    addOpener(Op.Loop);
    breakUnless(parseParenthesized(true));
  } else {
    increment = parseForHeader();
    isCounted = stepOp(increment - 1) === Op.End && stepImmediate(increment) > increment + 1;
  }
  surroundings |= Within.Breakable | Within.Loop | (isCounted ? Within.Nothing : Within.Uncounted);
  hasContinue = false;
  parseBody();
  surroundings = outer;
  popScope();
  if (kind === Word.Do) endDoLoop(start);
  else addImplied(Op.Continuing, increment);
  addImplied(Op.End);
  hasContinue = outerHasContinue;
  endsInJump = false;
}

/** The steps with which `beginDoLoop` starts, counted from the first. */
const enum DoStep {
  True,
  Flag,
  Loop,
  Load,
  /** Those of `breakUnless` lie before it. */
  Body = Load + 5,
}

/** Nothing jumps out of a continuing part, so a flag takes the test that follows a `continue` to the loop's top. */
function beginDoLoop(): void {
  const flag = new Variable(Word.Again, Type.Bool, Precision.None, Space.Function);
  flag.isWritten = true;
  stepRow(defineVariable(flag, Op.Local, addNumber(Type.Bool, 1))).first = IMPLIED;
  addOpener(Op.Loop);
  breakUnless(addImplied(Op.Load, flag.step, NO_STEP, Type.Bool));
}

function endDoLoop(start: Step): void {
  const needsFlag = hasContinue;
  if (needsFlag) addImplied(Op.Continuing);
  else for (let i = DoStep.Flag; i < DoStep.Body; i++) if (i !== DoStep.Loop) dropStep(start + i);
  expect(Word.While);
  const condition = parseParenthesized(false);
  expect(Word.Semicolon);
  if (needsFlag) addImplied(Op.Store, start + DoStep.Flag, condition);
  else breakUnless(condition);
}

/** Gives the `Repeat` behind which the step lies. */
function parseForHeader(): Step {
  const start = expect(Word.LeftParen);
  const first = stepCount;
  parseSimpleStatement();
  const loop = addOpener(Op.Loop);
  let condition = NO_STEP;
  if (peek !== Word.Semicolon) {
    condition = parseCondition(Word.Semicolon, true);
    breakUnless(condition);
  }
  const stepStart = expect(Word.Semicolon) + 1;
  const increment = addImplied(Op.Repeat);
  if (peek !== Word.RightParen) ignoreValue(parseExpression());
  stepRow(increment).immediate = stepCount;
  expect(Word.RightParen);
  if (edition !== Edition.Es100) return increment;
  focusSince(start);
  if (kindAt(stepStart + 1) === Word.Assign || !takeAsCounted(first, loop, condition, increment))
    complain(Message.UncountedLoop);
  return increment;
}

function parseSwitch(): void {
  const outer = surroundings;
  advance();
  expect(Word.LeftParen);
  const given = parseExpression();
  if (!isScalarInteger(stepType(given)) || scalarBytes(stepType(given)) > 4)
    rejectStep(given, Message.BadSelector, stepType(given));
  const selector = promoted(given);
  const type = stepType(selector);
  expect(Word.RightParen);
  expect(Word.LeftBrace);
  const cases: Case[] = [];
  const opener = addImplied(Op.Switch, selector);
  stepRow(opener).immediate = changetype<i32>(cases);
  switchCount++;
  surroundings |= Within.Breakable;
  pushScope();
  while (!accept(Word.RightBrace)) cases.push(parseCase(opener, type));
  popScope();
  surroundings = outer;
  endsInJump = false;
}

function parseCase(opener: Step, type: Type): Case {
  const clause = new Case();
  if (!isDefined(EDITOR) && !isAtLabel()) rejectToken(here, Message.NoFirstLabel);
  while (isAtLabel()) {
    const start = advance();
    const value = kindAt(start) === Word.Case ? parseLabel(start, type) : NONE;
    const row = labelsSeen.rowOf(opener, value);
    focusSince(start);
    if (labelsSeen[row]) complain(Message.RepeatedLabel);
    labelsSeen[row] = 1;
    if (value === NONE) clause.isDefault = true;
    else clause.labels.push(value);
    expect(Word.Colon);
  }
  const start = here;
  const switches = switchCount;
  focusOn(start - 1);
  if (peek === Word.RightBrace && isWebGl()) complain(Message.LastLabel);
  clause.from = stepCount;
  endsInJump = false;
  while (!isAtLabel() && peek !== Word.RightBrace) parseStatement();
  clause.to = stepCount;
  clause.endsInJump = endsInJump;
  // Copies of copies would grow without bound.
  clause.weight = switchCount === switches ? here - start : MAX_TOKENS;
  return clause;
}

function parseLabel(start: Token, type: Type): Node {
  const label = parseExpression();
  constantInteger(label, Message.ALabel);
  if (isEs) coerce(label, type);
  focusSince(start);
  return stepValue(convertTo(label, type));
}

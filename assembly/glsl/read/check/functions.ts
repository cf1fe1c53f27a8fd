// The heads of functions, and the graph of calls. GLSL ES 3.00, section 6.1.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { isHandleType } from '../../../ir/type-table';
import { Attribute } from '../../../shared/attributes';
import { Note } from '../../../shared/glsl-notes';
import { GlslQuery } from '../../../shared/glsl-reading';
import { Edition, Role } from '../../../shared/glsl-words';
import { MAX_OVERLOADS, MAX_PARAMETERS } from '../../../shared/limits';
import { Access, Space, Type } from '../../../shared/types';
import { crossingWords } from '../../../support/crossing';
import { List } from '../../../support/list';
import { NO_NAME } from '../../../support/names';
import { abandon } from '../../../support/reporter';
import { askHost, edition, isEs, isWebGl, readsLibrary } from '../dialect';
import { nameAt, Token } from '../tokens';
import { roleOf } from '../words';
import {
  accept,
  acceptVoid,
  advance,
  complain,
  complainOfTwin,
  expect,
  focusOn,
  focusSince,
  halt,
  here,
  needEdition,
  peek,
  reject,
  rejectToken,
} from './cursor';
import { calleeOf, Meaning, prologue, Subroutine, Variable, Visit, variableAt } from './entities';
import { withFormat } from './interface';
import { note } from './notes';
import { Items, parseQualifiers, Qualifier, Qualifiers } from './qualifiers';
import { declareName, entityNamed, isGlobalScope } from './scopes';
import { addParameter, beginSignature, candidates, hasSameTypes, offerBuiltin } from './signatures';
import { focusOnStep } from './tape';
import { checkComplete, parseLengths, parseType, precisionFor } from './type-specifiers';
import { Holds, holds } from './types';

/** Every function of the source, in order. */
const subroutines = new List();
/** Those that `main` or a library's wanted functions reach, each before its callers, and so `main` last. */
export const reached = new List();
/** The functions whose calls are being walked. */
const path = new List();

export function resetFunctions(): void {
  subroutines.clear();
  reached.clear();
  path.clear();
}

/** Stops before the body or the semicolon. */
export function parseFunctionHead(qualifiers: Qualifiers, result: Type): Subroutine {
  const token = advance();
  qualifiers.allow(Message.AFunctionResult, Qualifier.None);
  focusOn(token);
  if (!isGlobalScope()) reject(Message.LocalFunction);
  if (result !== Type.Void) checkComplete(result);
  if (holds(result, Holds.Handle)) reject(Message.ReturnsSampler);
  if (holds(result, Holds.Array)) needEdition(Edition.Es300, Message.ReturningArray);
  const head = new Subroutine(nameAt(token), result);
  head.token = token;
  head.precision = precisionFor(result, qualifiers.precision);
  const parameters = head.parameters;
  expect(Word.LeftParen);
  if (peek !== Word.RightParen && !acceptVoid()) {
    do parameters.push(parseParameter(token));
    while (accept(Word.Comma));
  }
  if (parameters.length > MAX_PARAMETERS) halt(Message.TooManyParameters, MAX_PARAMETERS);
  expect(Word.RightParen);
  head.signature = beginSignature();
  for (let i = 0; i < parameters.length; i++) addParameter(parameters[i].type, parameters[i].access);
  focusOn(token);
  if (isDefined(EDITOR)) note(Note.Head, token, changetype<i32>(head), here);
  return declareFunction(head, peek === Word.LeftBrace);
}

/** One without a name has the place of its function's. */
function parseParameter(ofFunction: Token): Variable {
  const start = here;
  const qualifiers = parseQualifiers();
  const direction =
    qualifiers.storage === Word.Out ? Access.Write : qualifiers.storage === Word.Inout ? Access.ReadWrite : Access.Read;
  const words =
    Qualifier.Directions | Qualifier.Memory | (direction === Access.Read ? Qualifier.Const : Qualifier.None);
  qualifiers.allow(Message.ThisParameter, words, Items.Format);
  if (peek === Word.Struct) rejectToken(here, Message.MisplacedStruct, 1);
  const base = parseType();
  const token = peek === Word.Name ? advance() : 0;
  const type = withFormat(qualifiers, parseLengths(base));
  focusSince(start);
  checkComplete(type);
  if (direction !== Access.Read && holds(type, Holds.Handle)) reject(Message.WrittenSampler);
  const parameter = new Variable(
    token ? nameAt(token) : NO_NAME,
    type,
    precisionFor(type, qualifiers.precision),
    Space.Function,
  );
  parameter.declaredAt = token || ofFunction;
  parameter.access = direction;
  if (isDefined(EDITOR)) note(Note.Parameter, token, changetype<i32>(parameter), ofFunction);
  parameter.mayDiverge = qualifiers.mayDiverge;
  if (qualifiers.has(Word.Volatile) && isHandleType(type)) reject(Message.UnsupportedName, Word.Volatile);
  if (qualifiers.has(Word.Const)) parameter.readOnlyAs = Message.AConstParameter;
  return parameter;
}

/** ES 1.00 may overload a builtin function, and desktop GLSL may also replace one. */
function clashesWithBuiltin(head: Subroutine): bool {
  const role = roleOf(head.name);
  if (edition !== Edition.Es100) return isEs && (role === Role.Function || role === Role.Lookup);
  candidates.clear();
  offerBuiltin(head.name);
  for (let i = 0; i < candidates.length; i++) if (hasSameTypes(candidates[i], head.signature)) return true;
  return false;
}

/** Gives the function itself, or the earlier declaration of it. */
function declareFunction(head: Subroutine, hasBody: bool): Subroutine {
  const name = head.name;
  if (name === Word.Main && (head.type !== Type.Void || head.parameters.length > 0)) complain(Message.BadMain);
  if (clashesWithBuiltin(head)) complain(Message.Redeclared, name, Message.IsBuiltin);
  const entity = entityNamed(name);
  if (!entity || entity.meaning !== Meaning.Function) declareName(head.token, head);
  else {
    let earlier = changetype<Subroutine>(entity);
    for (let count = 1; ; count++) {
      if (hasSameTypes(earlier.signature, head.signature)) return redeclareFunction(earlier, head, hasBody);
      if (count === MAX_OVERLOADS) halt(Message.TooManyOverloads, MAX_OVERLOADS);
      const later = earlier.nextOverload;
      if (!later) break;
      earlier = later;
    }
    earlier.nextOverload = head;
  }
  subroutines.push(changetype<i32>(head));
  return head;
}

function redeclareFunction(earlier: Subroutine, head: Subroutine, hasBody: bool): Subroutine {
  let fault: Message = 0;
  for (let i = 0; i < head.parameters.length; i++) {
    const before = earlier.parameters[i];
    if (before.access !== head.parameters[i].access || before.readOnlyAs !== head.parameters[i].readOnlyAs)
      fault = Message.HadOtherQualifiers;
  }
  if (earlier.type !== head.type) fault = Message.HadOtherResult;
  if (!hasBody && !earlier.to && edition === Edition.Es100) fault = Message.HasPrototype;
  if (hasBody && earlier.to) fault = Message.HasBody;
  if (fault) {
    complainOfTwin(Message.Redeclared, head.name, earlier.token, fault);
    abandon();
  }
  if (hasBody) {
    earlier.token = head.token;
    earlier.precision = head.precision;
    earlier.parameters = head.parameters;
  }
  return earlier;
}

/** Finds the functions that are reached, and refuses recursion anywhere. */
export function orderFunctions(): void {
  if (readsLibrary) reachWanted();
  else reachMain();
  for (let i = 0; i < subroutines.length; i++) walkCalls(subroutineAt(subroutines, i), false);
}

function reachMain(): void {
  let index = 0;
  for (; ; index++) {
    if (index === subroutines.length) rejectToken(0, Message.NoMain);
    if (subroutineAt(subroutines, index).name === Word.Main && subroutineAt(subroutines, index).to) break;
  }
  const main = subroutineAt(subroutines, index);
  for (let i = 0; i < prologue.calls.length; i++) main.calls.push(prologue.calls[i]);
  walkCalls(main, true);
}

/** The host names each function of a library, and says which it wants. */
function reachWanted(): void {
  for (let i = 0; i < subroutines.length; i++) {
    const subroutine = subroutineAt(subroutines, i);
    if (!subroutine.to) continue;
    const name = subroutine.name;
    const isOverloaded = changetype<Subroutine>(entityNamed(name)).nextOverload !== null;
    crossingWords.clear();
    for (let at = 0; at < subroutine.parameters.length; at++) crossingWords.push(subroutine.parameters[at].type);
    subroutine.nameInModule = askHost(GlslQuery.FunctionName, name, i32(isOverloaded), changetype<i32>(crossingWords));
    if (askHost(GlslQuery.IsWanted, name, subroutine.nameInModule)) walkCalls(subroutine, true);
  }
  for (let i = 0; i < reached.length; i++) refuseStageVariables(subroutineAt(reached, i));
}

function refuseStageVariables(subroutine: Subroutine): void {
  focusOn(subroutine.token);
  for (let i = 0; i < subroutine.uses.length; i++) {
    const variable = variableAt(subroutine.uses[i]);
    if (variable.space >= Space.Input || variable.hasAttribute(Attribute.Builtin))
      complain(Message.NeedsStage, subroutine.nameInModule, variable.name);
  }
}

export function subroutineAt(list: List, index: i32): Subroutine {
  return changetype<Subroutine>(list[index]);
}

function walkCalls(root: Subroutine, isReached: bool): void {
  if (root.visit !== Visit.None) return;
  for (path.push(changetype<i32>(root)); path.length > 0; ) {
    const caller = changetype<Subroutine>(path.top());
    if (caller.callsWalked === caller.calls.length) {
      caller.visit = Visit.Done;
      if (isReached) reached.push(path.top());
      path.pop();
      continue;
    }
    caller.visit = Visit.Open;
    const call = caller.calls[caller.callsWalked++];
    const callee = calleeOf(call);
    focusOnStep(call);
    if (!callee.to && (isReached || isWebGl())) complain(Message.NoBody, callee.name);
    if (callee.visit === Visit.Open) complain(Message.Recursion, callee.name);
    if (callee.visit === Visit.None) path.push(changetype<i32>(callee));
  }
}

// Prototypes, definitions, and the graph of calls.

import { MAX_OVERLOADS, MAX_PARAMETERS } from '../../../../assembly/shared/limits';
import { Op } from '../../../../assembly/shared/ops';
import { Access, Type } from '../../../../assembly/shared/types';
import { Meaning, type Parameter, type Precision, type Signature, Subroutine, Variable } from '../program';
import { Token } from '../tokens';
import { builtinNamed } from './builtin-table';
import type { Checker } from './checker';
import { acceptVoid } from './expressions';
import { withFormat } from './interface';
import { MEMORY, parseQualifiers, type Qualifiers, setOf } from './qualifiers';
import { appendRun, parseBody } from './statements';
import { isTextureFunction } from './textures';
import { checkComplete, parseLengths, parseType, precisionFor } from './type-specifiers';
import { Holds } from './types';

const ON_PARAMETERS = setOf(Token.In, Token.Out, Token.Inout) | MEMORY;
const ON_IN_PARAMETERS = ON_PARAMETERS | setOf(Token.Const);

/** Says whether it was only a prototype. */
export function parseFunction(c: Checker, q: Qualifiers, result: Type): boolean {
  const token = c.advance();
  q.allow(c, "a function's result", 0);
  c.only(token);
  if (!c.scopes.isGlobal) c.fail('invalid-declaration', 'a function cannot be declared in another');
  if (result !== Type.Void) checkComplete(c, result);
  if (c.types.holds(result, Holds.Handle)) c.fail('invalid-type', 'a function cannot return a sampler');
  if (c.types.holds(result, Holds.Array)) c.needVersion(300, 'returning an array');
  const precision = precisionFor(c, result, q.precision);
  const parameters = parseParameters(c);
  const hasBody = c.is(Token.LeftBrace);
  const subroutine = declare(c.only(token), token, result, precision, parameters, hasBody);
  if (hasBody) parseDefinition(c, subroutine);
  return !hasBody;
}

function parseParameters(c: Checker): Parameter[] {
  const parameters: Parameter[] = [];
  c.expect(Token.LeftParen);
  if (!c.is(Token.RightParen) && !acceptVoid(c)) {
    do parameters.push(parseParameter(c));
    while (c.accept(Token.Comma));
  }
  if (parameters.length > MAX_PARAMETERS) c.fail('limit', `a function has at most ${MAX_PARAMETERS} parameters`);
  c.expect(Token.RightParen);
  return parameters;
}

function parseParameter(c: Checker): Parameter {
  const start = c.at;
  const q = parseQualifiers(c);
  const direction = q.storage === Token.Out ? Access.Write : q.storage === Token.Inout ? Access.ReadWrite : Access.Read;
  q.allow(c, 'this parameter', direction === Access.Read ? ON_IN_PARAMETERS : ON_PARAMETERS, 'format');
  if (c.is(Token.Struct)) c.only(c.at).fail('invalid-declaration', 'a struct cannot be defined in a parameter');
  const base = parseType(c);
  const token = c.is(Token.Name) ? c.advance() : 0;
  const type = withFormat(c, q, parseLengths(c, base));
  checkComplete(c.since(start), type);
  if (direction !== Access.Read && c.types.holds(type, Holds.Handle))
    c.fail('invalid-qualifier', 'a sampler cannot be written to');
  return { type, direction, precision: precisionFor(c, type, q.precision), isConst: q.has(Token.Const), token };
}

function declare(
  c: Checker,
  token: number,
  result: Type,
  precision: Precision,
  parameters: Parameter[],
  hasBody: boolean,
): Subroutine {
  const name = c.textAt(token);
  const hasSameTypes = (other: Signature) =>
    other.parameters.length === parameters.length &&
    other.parameters.every(({ type }, i) => type === parameters[i].type);
  if (name === 'main' && (result !== Type.Void || parameters.length > 0))
    c.error('invalid-declaration', "'main' takes nothing and returns nothing");
  const builtin = c.dialect.es ? builtinNamed(name, c.version) : undefined;
  if (
    c.version === 100 ? builtin?.signatures.some(hasSameTypes) : c.dialect.es && (builtin || isTextureFunction(c, name))
  )
    c.error('redeclared', `'${name}' is a builtin function`);

  let entity = c.scopes.find(token);
  if (entity?.meaning !== Meaning.Functions) {
    entity = { meaning: Meaning.Functions, overloads: [] };
    c.scopes.declare(token, entity);
  }
  const earlier = entity.overloads.find(hasSameTypes);
  if (!earlier) {
    if (entity.overloads.length === MAX_OVERLOADS) c.fail('limit', `a function has at most ${MAX_OVERLOADS} overloads`);
    const subroutine = new Subroutine(c.functions.length, name, token, result, precision, parameters);
    entity.overloads.push(subroutine);
    c.functions.push(subroutine);
    return subroutine;
  }
  const refuse = (problem: string) =>
    c.fail('redeclared', `'${name}' ${problem}`, c.related(earlier.token, 'first declared here'));
  if (hasBody && earlier.body) refuse('already has a body');
  if (!hasBody && !earlier.body && c.version === 100) refuse('already has a prototype');
  if (earlier.result !== result) refuse('was declared with another result');
  if (
    earlier.parameters.some(
      ({ direction, isConst }, i) => direction !== parameters[i].direction || isConst !== parameters[i].isConst,
    )
  )
    refuse('was declared with other qualifiers');
  return hasBody ? Object.assign(earlier, { token, precision, parameters }) : earlier;
}

function parseDefinition(c: Checker, subroutine: Subroutine): void {
  const { name, token, result, parameters } = subroutine;
  endPrologueRun(c);
  c.current = subroutine;
  c.hasReturn = false;
  c.scopes.push();
  subroutine.variables = parameters.map(({ token: nameToken, type, precision, isConst }) => {
    const variable = c
      .only(nameToken || token)
      .define(new Variable(nameToken ? c.textAt(nameToken) : '', type, precision), Op.Param);
    if (isConst) variable.readOnlyAs = 'a const parameter';
    if (nameToken) c.scopes.declare(nameToken, variable);
    return variable;
  });
  subroutine.body = parseBody(c);
  c.scopes.pop();
  c.current = c.prologue;
  c.prologueFrom = c.tape.count;
  if (result !== Type.Void && !c.hasReturn) c.only(token).error('missing-return', `'${name}' must return a value`);
}

/** What lies on the tape between functions is the prologue. */
export function endPrologueRun(c: Checker): void {
  c.prologue.body ??= [];
  appendRun(c, c.prologue.body, c.prologueFrom);
}

const enum Visit {
  None,
  Open,
  Done,
}

/** The functions that `main` reaches, each before its callers, and so `main` last. Refuses recursion anywhere. */
export function orderFunctions(c: Checker): Subroutine[] {
  const main =
    c.functions.find(({ name, body }) => name === 'main' && body) ??
    c.only(0).fail('missing-function', "there is no 'main'");
  const visits = new Uint8Array(c.functions.length);
  const ordered: Subroutine[] = [];
  const walk = (root: Subroutine, isReached: boolean) => {
    if (visits[root.index] !== Visit.None) return;
    for (const path = [{ caller: root, next: 0 }]; path.length > 0; ) {
      const top = path[path.length - 1];
      const isDone = top.next === top.caller.calls.length;
      visits[top.caller.index] = isDone ? Visit.Done : Visit.Open;
      if (isDone) {
        if (isReached) ordered.push(top.caller);
        path.pop();
        continue;
      }
      const call = top.caller.calls[top.next++];
      const callee = c.functions[c.tape.immediate(call)];
      if (!callee.body && (isReached || c.isWebGl))
        c.pointAt(call).error('missing-function', `'${callee.name}' has no body`);
      if (visits[callee.index] === Visit.Open)
        c.pointAt(call).error('cycle', `'${callee.name}' calls itself, which GLSL forbids`);
      if (visits[callee.index] === Visit.None) path.push({ caller: callee, next: 0 });
    }
  };
  for (const call of c.prologue.calls) main.calls.push(call);
  walk(main, true);
  for (const subroutine of c.functions) walk(subroutine, false);
  return ordered;
}

// The grammar of statements. Each is appended to a list; braces only open a scope.
import { Ending, Op } from '../../../../assembly/shared/ops';
import { Space, Type } from '../../../../assembly/shared/types';
import { type Case, Form, type If, NONE, type Node, type Run, type Statement, type Switch } from '../program';
import { Token } from '../tokens';
import type { Checker } from './checker';
import { parseDeclaration, parseVariable, startsDeclaration } from './declarations';
import { parseExpression } from './expressions';
import { parseLoop } from './loops';
import { ignore } from './places';
import { parseQualifiers } from './qualifiers';
import { parseType } from './type-specifiers';
import { coerce, constantInteger, convert, inheritPrecision } from './values';

export const runSince = (c: Checker, from: Node, value = NONE): Run => ({
  form: Form.Run,
  from,
  to: c.tape.count,
  value,
});

/** Adds what has been put on the tape since `from`. */
export function appendRun(c: Checker, list: Statement[], from: Node): void {
  const last = list.length > 0 ? list[list.length - 1] : undefined;
  if (last?.form === Form.Run && last.to === from) last.to = c.tape.count;
  else if (from < c.tape.count) list.push(runSince(c, from));
}

/** The body of a function or loop, which shares the scope of its parameters or index. */
export function parseBody(c: Checker, list: Statement[] = []): Statement[] {
  if (!c.accept(Token.LeftBrace)) parseStatement(c, list);
  else while (!c.accept(Token.RightBrace)) parseStatement(c, list);
  return list;
}

function parseInScope(c: Checker, list: Statement[] = []): Statement[] {
  c.scopes.push();
  parseBody(c, list);
  c.scopes.pop();
  return list;
}

function parseStatement(c: Checker, list: Statement[]): void {
  skipHints(c);
  const { kind } = c;
  if (kind === Token.Case || kind === Token.Default)
    c.only(c.at).fail('invalid-switch', 'a label must stand directly in a switch');
  if (kind === Token.LeftBrace) parseInScope(c, list);
  else if (kind === Token.If) parseIf(c, list);
  else if (kind === Token.Switch) parseSwitch(c, list);
  else if (kind >= Token.For && kind <= Token.Do) parseLoop(c, list);
  else parseSimpleStatement(c, list);
}

/** `[[unroll]]` and the like, which change no result. */
function skipHints(c: Checker): void {
  while (c.is(Token.LeftBracket) && c.kindAt(c.at + 1) === Token.LeftBracket) {
    c.only(c.at).needExtension('GL_EXT_control_flow_attributes', 'an attribute');
    while (!c.is(Token.RightBracket) && !c.is(Token.End)) c.advance();
    c.expect(Token.RightBracket);
    c.expect(Token.RightBracket);
  }
}

/** One that ends in a semicolon, at which checking goes on after an error. */
export function parseSimpleStatement(c: Checker, list: Statement[]): void {
  const { kind, at: start } = c;
  const from = c.tape.count;
  try {
    if (kind >= Token.Break && kind <= Token.Discard) parseJump(c);
    else if (startsDeclaration(c)) parseDeclaration(c);
    else if (kind !== Token.Semicolon) ignore(c, parseExpression(c));
  } catch (thrown) {
    c.recover(thrown, start, Token.Semicolon);
  }
  c.expect(Token.Semicolon);
  appendRun(c, list, from);
}

function parseJump(c: Checker): void {
  const { kind, surroundings, current } = c;
  const start = c.advance();
  c.only(start);
  if (kind === Token.Break) {
    if (!surroundings.mayBreak) c.fail('misplaced-jump', "'break' must be in a loop or switch");
    c.add(Op.Break, Type.Void);
  } else if (kind === Token.Continue) {
    (surroundings.loop ?? c.fail('misplaced-jump', "'continue' must be in a loop")).hasContinue = true;
    c.add(Op.Continue, Type.Void);
  } else if (kind === Token.Discard) {
    c.needFragment("'discard'");
    c.add(Op.Terminate, Type.Void, [], Ending.Loose);
    if (surroundings.isUncounted) c.add(Op.Return, Type.Void);
  } else {
    c.hasReturn = true;
    const value = c.is(Token.Semicolon) ? NONE : parseExpression(c);
    c.since(start);
    if ((value === NONE) !== (current.result === Type.Void))
      c.fail('type-mismatch', `'${current.name}' returns ${c.types.nameOf(current.result)}`);
    c.add(
      Op.Return,
      Type.Void,
      value ? [inheritPrecision(c, coerce(c, value, current.result), current.precision)] : [],
    );
  }
}

/** Stops before the `closer`. A loop's condition may declare a variable. */
export function parseCondition(c: Checker, closer: Token, mayDeclare = false): Run {
  const start = c.at;
  const from = c.tape.count;
  let value = NONE;
  try {
    if (mayDeclare && startsDeclaration(c)) {
      const variable = parseVariable(c, parseQualifiers(c), parseType(c));
      if (c.tape.operandCount(variable.node) === 0) c.unexpected("'='");
      value = c.load(variable.node);
    } else value = parseExpression(c);
    coerce(c, value, Type.Bool);
  } catch (thrown) {
    c.recover(thrown, start, closer);
  }
  return runSince(c, from, value);
}

export function parseParenthesized(c: Checker, mayDeclare = false): Run {
  c.expect(Token.LeftParen);
  const condition = parseCondition(c, Token.RightParen, mayDeclare);
  c.expect(Token.RightParen);
  return condition;
}

function parseIf(c: Checker, list: Statement[]): void {
  const clauses: If['clauses'] = [];
  do {
    const condition = c.accept(Token.If) ? parseParenthesized(c) : undefined;
    clauses.push({ condition, body: parseInScope(c) });
  } while (clauses[clauses.length - 1].condition && c.accept(Token.Else));
  list.push({ form: Form.If, clauses });
}

function parseSwitch(c: Checker, list: Statement[]): void {
  const { tape, surroundings } = c;
  const from = tape.count;
  c.advance();
  c.expect(Token.LeftParen);
  const value = parseExpression(c);
  if (tape.type(value) !== Type.I32 && tape.type(value) !== Type.U32)
    c.pointAt(value).fail('invalid-switch', `a switch needs an integer, not ${c.typeName(value)}`);
  const statement: Switch = { form: Form.Switch, selector: runSince(c, from, value), cases: [], hoisted: [] };
  c.expect(Token.RightParen);
  c.expect(Token.LeftBrace);
  c.switchCount++;
  c.surroundings = { ...surroundings, mayBreak: true };
  c.scopes.push();
  const seen = new Set<number | undefined>();
  const ends: { variables: number; tape: Node }[] = [];
  const firstVariable = c.variables.length;
  while (!c.accept(Token.RightBrace)) {
    statement.cases.push(parseCase(c, tape.type(value), seen));
    ends.push({ variables: c.variables.length, tape: tape.count });
  }
  ends.forEach((end, i) => {
    const declared = c.variables.slice(i === 0 ? firstVariable : ends[i - 1].variables, end.variables);
    for (const variable of declared.filter(({ lastUse, space }) => lastUse >= end.tape && space === Space.Function)) {
      variable.isHoisted = variable.isWritten = true;
      statement.hoisted.push(variable);
    }
  });
  c.scopes.pop();
  c.surroundings = surroundings;
  list.push(statement);
}

/** Labels in a row, and the statements after them. */
function parseCase(c: Checker, type: Type, seen: Set<number | undefined>): Case {
  const clause: Case = { labels: [], isDefault: false, body: [], weight: 0 };
  const isAtLabel = () => c.is(Token.Case) || c.is(Token.Default);
  if (!isAtLabel()) c.only(c.at).fail('invalid-switch', 'a switch must start with a label');
  while (isAtLabel()) {
    const start = c.at;
    const label = c.accept(Token.Default) ? NONE : c.advance() && parseExpression(c);
    if (label) constantInteger(c, label, 'a label');
    if (label && c.tape.type(label) !== type && c.dialect.es) coerce(c, label, type);
    const converted = label && convert(c.since(start), label, type);
    const value = c.tape.values[converted] as number | undefined;
    if (seen.has(value)) c.since(start).error('invalid-switch', 'this label is used twice');
    seen.add(value);
    if (label) clause.labels.push(converted);
    else clause.isDefault = true;
    c.expect(Token.Colon);
  }
  const { at: start, switchCount } = c;
  if (c.is(Token.RightBrace) && c.isWebGl)
    c.only(start - 1).error('invalid-switch', 'a statement must follow the last label');
  while (!isAtLabel() && !c.is(Token.RightBrace)) parseStatement(c, clause.body);
  // Copies of copies would grow without bound.
  clause.weight = c.switchCount === switchCount ? c.at - start : Number.POSITIVE_INFINITY;
  return clause;
}

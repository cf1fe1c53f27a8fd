// Statements, and the declarations that may stand among them.

import { NONE } from '../../../ir/nodes';
import { Syntax } from '../../../shared/wgsl-syntax';
import { Token } from '../../../shared/wgsl-tokens';
import { abandon } from '../../../support/reporter';
import { Message } from '../errors';
import { data, ends, first, kinds, Node, next, nodeCount } from '../tree';
import {
  accept,
  add,
  addNamed,
  advance,
  closeBrace,
  expect,
  here,
  link,
  newName,
  openBrace,
  parseOrSkip,
  rejectToken,
  token,
  withAttributeList,
} from './cursor';
import { parseAttributes, parseExpression, parseName, parseTemplateList, parseUnary } from './expressions';
import { Lexeme } from './lexer';
import { closeScope, declareLocal, scopes } from './scopes';

/** A `var`, `let`, `const` or `override`, without its semicolon. */
export function parseVariable(kind: Syntax): Node {
  advance();
  const template = kind === Syntax.Var ? parseTemplateList() : NONE;
  const name = newName();
  const type = accept(Token.Colon) ? parseName() : NONE;
  const isInitialised = token === Token.Equal || kind === Syntax.Let || kind === Syntax.Const;
  if (isInitialised) expect(Token.Equal);
  return addNamed(kind, name, type, isInitialised ? parseExpression() : NONE, template);
}

export function parseAssert(): Node {
  return add(Syntax.Assert, advance(), 0, parseExpression());
}

/** A function's body shares the scope of its parameters, so it passes the list of those. */
export function parseBlockWith(attributes: Node, parameters: Node): Node {
  scopes.push(parameters || nodeCount());
  for (let node = parameters; node !== NONE; node = next[node]) declareLocal(node);
  return closeBlock(parseStatements(attributes));
}

function parseBlock(): Node {
  // An editor takes a missing block as empty, so that the next closing brace stays that of the block around.
  if (isDefined(EDITOR) && token !== Token.OpenBrace && token !== Token.At)
    return add(Syntax.Block, here.preceding, nodeCount());
  return parseBlockWith(parseAttributes(), NONE);
}

function seesEndOfFunction(): bool {
  if (isDefined(EDITOR) && (token === Token.Struct || token === Token.Override || token === Token.Alias)) return true;
  return token === Token.End || token === Token.Fn;
}

/** From a block's opening brace up to its closing one, or to a `continuing`. */
function parseStatements(attributes: Node): Node {
  const from = here;
  const earliest = nodeCount();
  openBrace();
  let head = NONE;
  for (let last = NONE; token !== Token.CloseBrace && token !== Token.Continuing && !seesEndOfFunction(); ) {
    if (accept(Token.Semicolon)) continue;
    const statement = parseOrSkip(parseStatement, 0);
    if (statement !== NONE) last = link(last, statement);
    // The missing braces are part of the error just reported.
    else if (!isDefined(EDITOR) && seesEndOfFunction()) abandon();
    if (head === NONE) head = last;
  }
  return withAttributeList(attributes, add(Syntax.Block, from, earliest, head));
}

function closeBlock(block: Node): Node {
  ends[block] = here.end;
  closeBrace();
  closeScope();
  return block;
}

function parseStatement(_state: i32): Node {
  const attributes = parseAttributes();
  let statement: Node;
  if (token === Token.OpenBrace) statement = parseBlockWith(attributes, NONE);
  else if (token === Token.If) statement = parseIf();
  else if (token === Token.Switch) statement = parseSwitch();
  else if (token === Token.Loop) statement = parseLoop();
  else if (token === Token.For) statement = parseFor();
  else if (token === Token.While) statement = addLoop(advance(), nodeCount(), parseExpression(), parseBlock(), NONE);
  else {
    if (attributes !== NONE) rejectToken(Message.ExpectedBlock);
    statement = parseSimpleStatement();
    expect(Token.Semicolon);
  }
  return withAttributeList(attributes, statement);
}

function parseSimpleStatement(): Node {
  const from = here;
  if (accept(Token.Return)) return add(Syntax.Return, from, 0, token === Token.Semicolon ? NONE : parseExpression());
  if (accept(Token.Break))
    return accept(Token.If) ? add(Syntax.BreakIf, from, 0, parseExpression()) : add(Syntax.Break, from);
  if (accept(Token.Continue)) return add(Syntax.Continue, from);
  if (accept(Token.Discard)) return add(Syntax.Discard, from);
  return token === Token.ConstAssert ? parseAssert() : parseInitialiser();
}

/** What may start a `for` header. */
function parseInitialiser(): Node {
  if (token !== Token.Let && token !== Token.Var && token !== Token.Const) return parseUpdate();
  return declareLocal(
    parseVariable(token === Token.Let ? Syntax.Let : token === Token.Var ? Syntax.Var : Syntax.Const),
  );
}

/** An assignment or a call, which may also end a `for` header. */
function parseUpdate(): Node {
  const from = here;
  const opening = token;
  if (accept(Token.Underscore)) {
    expect(Token.Equal);
    return add(Syntax.Assign, from, Token.Equal, NONE, parseExpression());
  }
  if (opening !== Token.Identifier && opening !== Token.Star && opening !== Token.And && opening !== Token.OpenParen)
    rejectToken(Message.ExpectedStatement, i32(opening === Token.PlusPlus || opening === Token.MinusMinus));
  const target = parseUnary(1);
  if (opening === Token.Identifier && kinds[target] === Syntax.Call) return add(Syntax.CallStatement, from, 0, target);
  const operator = token;
  if (isDefined(EDITOR) && (operator < Token.StarEqual || operator > Token.MinusMinus))
    return add(Syntax.CallStatement, from, 0, target);
  if (operator < Token.StarEqual || operator > Token.MinusMinus)
    rejectToken(Message.ExpectedAssignment, i32(operator === Token.Identifier));
  advance();
  return add(Syntax.Assign, from, operator, target, operator > Token.Equal ? NONE : parseExpression());
}

function parseIf(): Node {
  const keyword = here;
  const head = parseIfClause();
  for (let last = head; first[last] !== NONE && accept(Token.Else); ) last = link(last, parseIfClause());
  return addNamed(Syntax.If, keyword, head);
}

function parseIfClause(): Node {
  return add(Syntax.Clause, here, 0, accept(Token.If) ? parseExpression() : NONE, parseBlock());
}

function parseSwitch(): Node {
  const keyword = advance();
  const selector = parseExpression();
  const bodyAttributes = parseAttributes();
  openBrace();
  let head = NONE;
  for (let last = NONE; token !== Token.CloseBrace; ) {
    if (isDefined(EDITOR) && token !== Token.Case && token !== Token.Default) {
      if (seesEndOfFunction()) break;
      advance();
      continue;
    }
    last = link(last, add(Syntax.Clause, here, 0, parseSelectors(), parseBlock()));
    if (head === NONE) head = last;
  }
  closeBrace();
  return addNamed(Syntax.Switch, keyword, selector, head, bodyAttributes);
}

function parseSelectors(): Node {
  const isCase = accept(Token.Case);
  if (!isCase && token !== Token.Default) rejectToken(Message.ExpectedCase);
  const head = parseSelector();
  for (let last = head; isCase && accept(Token.Comma); last = link(last, parseSelector()))
    if (token === Token.Colon || token === Token.OpenBrace || token === Token.At) break;
  accept(Token.Colon);
  return head;
}

function parseSelector(): Node {
  return token === Token.Default ? add(Syntax.Default, advance()) : parseExpression();
}

function addLoop(keyword: Lexeme, earliest: Node, condition: Node, body: Node, continuing: Node): Node {
  const node = addNamed(Syntax.Loop, keyword, condition, body, continuing);
  data[node] = earliest;
  return node;
}

function parseLoop(): Node {
  const keyword = advance();
  const earliest = nodeCount();
  scopes.push(earliest);
  const body = parseStatements(parseAttributes());
  const continuing = accept(Token.Continuing) ? parseBlock() : NONE;
  return addLoop(keyword, earliest, NONE, closeBlock(body), continuing);
}

function parseFor(): Node {
  const keyword = advance();
  const scope = nodeCount();
  scopes.push(scope);
  expect(Token.OpenParen);
  const initialiser = parseClauseOfFor(parseInitialiser, Token.Semicolon);
  const earliest = nodeCount();
  const condition = parseClauseOfFor(parseExpression, Token.Semicolon);
  const update = parseClauseOfFor(parseUpdate, Token.CloseParen);
  const loop = link(initialiser, addLoop(keyword, earliest, condition, parseBlock(), update));
  closeScope();
  return add(Syntax.Block, keyword, scope, initialiser || loop);
}

function startsUpdate(): bool {
  const startsTarget = token === Token.Identifier || token === Token.Star || token === Token.And;
  return startsTarget || token === Token.OpenParen || token === Token.Underscore;
}

function parseClauseOfFor(parse: () => Node, close: Token): Node {
  // For an editor the head may break off before a brace or the next statement.
  const breaksOff = isDefined(EDITOR) && close === Token.CloseParen && !startsUpdate();
  const node = token === close || breaksOff ? NONE : parse();
  expect(close);
  return node;
}

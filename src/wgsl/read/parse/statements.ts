import { ABANDON, resume } from '../../../text/reporter';
import {
  parseAttributes,
  parseExpression,
  parseName,
  parseTemplateList,
  parseUnary,
  STEP_HELP,
  withAttributes,
} from './expressions';
import type { Parser } from './parser';
import { Token } from './tokens';
import { NONE, type Node, Syntax } from './tree';

/** The name that a declaration introduces. */
export function parseNewName(p: Parser): number {
  if (p.sees(Token.Identifier) && p.tree.names[p.tokens.symbols[p.at]].startsWith('__')) {
    p.fail('reserved-word', 'a name cannot start with two underscores');
  }
  return p.identifier();
}

/** A `var`, `let`, `const` or `override`, without its semicolon. */
export function parseVariable(p: Parser, kind: Syntax): Node {
  p.advance();
  const template = kind === Syntax.Var ? parseTemplateList(p) : NONE;
  const name = parseNewName(p);
  const type = p.accept(Token.Colon) ? parseName(p) : NONE;
  const isInitialised = p.accept(Token.Equal);
  if (!isInitialised && (kind === Syntax.Let || kind === Syntax.Const)) p.expected("'='");
  const node = p.addNamed(kind, name, type, isInitialised ? parseExpression(p) : NONE);
  p.tree.third[node] = template;
  return node;
}

export const parseAssert = (p: Parser): Node => p.add(Syntax.Assert, p.advance(), 0, parseExpression(p));

/** A function's body shares the scope of its parameters, so it passes the list of those. */
export function parseBlock(p: Parser, attributes = parseAttributes(p), parameters = NONE): Node {
  const scope = parameters || p.tree.count;
  const outer = p.openScope(scope);
  try {
    for (let node = parameters; node !== NONE; node = p.tree.next[node]) p.declare(node);
    const block = parseStatements(p, attributes);
    closeBlock(p, block);
    return block;
  } finally {
    p.closeScope(scope, outer);
  }
}

/** From a block's opening brace up to its closing one, or to a `continuing`. */
function parseStatements(p: Parser, attributes: Node): Node {
  const from = p.at;
  const earliest = p.tree.count;
  p.openBrace();
  const { blockDepth } = p;
  let head = NONE;
  for (let last = NONE; !p.sees(Token.CloseBrace) && !p.sees(Token.Continuing); head ||= last) {
    if (p.sees(Token.End) || p.sees(Token.Fn)) break;
    const statementStart = p.at;
    try {
      if (!p.accept(Token.Semicolon)) last = p.link(last, parseStatement(p));
    } catch (thrown) {
      resume(thrown);
      p.recover(statementStart);
      p.blockDepth = blockDepth;
      // The missing braces are part of the error just reported.
      if (p.sees(Token.End) || p.sees(Token.Fn)) throw ABANDON;
    }
  }
  return withAttributes(p, attributes, p.add(Syntax.Block, from, earliest, head));
}

function closeBlock(p: Parser, block: Node): void {
  p.expect(Token.CloseBrace);
  p.blockDepth--;
  p.tree.ends[block] = p.tokens.ends[p.at - 1];
}

function parseStatement(p: Parser): Node {
  const attributes = parseAttributes(p);
  switch (p.token) {
    case Token.OpenBrace:
      return parseBlock(p, attributes);
    case Token.If:
      return withAttributes(p, attributes, parseIf(p));
    case Token.Switch:
      return withAttributes(p, attributes, parseSwitch(p));
    case Token.Loop:
      return withAttributes(p, attributes, parseLoop(p));
    case Token.For:
      return withAttributes(p, attributes, parseFor(p));
    case Token.While: {
      const earliest = p.tree.count;
      const keyword = p.advance();
      return withAttributes(p, attributes, addLoop(p, keyword, earliest, parseExpression(p), parseBlock(p), NONE));
    }
  }
  if (attributes !== NONE) p.expected('a statement with a block after the attribute');
  const statement = parseSimpleStatement(p);
  p.expect(Token.Semicolon);
  return statement;
}

function parseSimpleStatement(p: Parser): Node {
  switch (p.token) {
    case Token.Return:
      return p.add(Syntax.Return, p.advance(), 0, p.sees(Token.Semicolon) ? NONE : parseExpression(p));
    case Token.Break: {
      const from = p.advance();
      return p.accept(Token.If) ? p.add(Syntax.BreakIf, from, 0, parseExpression(p)) : p.add(Syntax.Break, from);
    }
    case Token.Continue:
      return p.add(Syntax.Continue, p.advance());
    case Token.Discard:
      return p.add(Syntax.Discard, p.advance());
    case Token.ConstAssert:
      return parseAssert(p);
    default:
      return parseInitialiser(p);
  }
}

/** What may start a `for` header. */
function parseInitialiser(p: Parser): Node {
  if (p.token === Token.Let) return p.declare(parseVariable(p, Syntax.Let));
  if (p.token === Token.Var) return p.declare(parseVariable(p, Syntax.Var));
  if (p.token === Token.Const) return p.declare(parseVariable(p, Syntax.Const));
  return parseUpdate(p);
}

/** An assignment or a call, which may also end a `for` header. */
function parseUpdate(p: Parser): Node {
  const { token: opening, at: from } = p;
  if (p.accept(Token.Underscore)) {
    p.expect(Token.Equal);
    return p.add(Syntax.Assign, from, Token.Equal, NONE, parseExpression(p));
  }
  const startsName = opening === Token.Identifier;
  if (!startsName && opening !== Token.Star && opening !== Token.And && opening !== Token.OpenParen) {
    p.expected('a statement', opening === Token.PlusPlus || opening === Token.MinusMinus ? STEP_HELP : undefined);
  }
  const target = parseUnary(p);
  if (startsName && p.tree.kinds[target] === Syntax.Call) return p.add(Syntax.CallStatement, from, 0, target);
  const operator = p.token;
  if (operator < Token.StarEqual || operator > Token.MinusMinus) {
    const help = "a declaration is written 'var name: type' or 'let name = value'";
    p.expected('an assignment', operator === Token.Identifier ? help : undefined);
  }
  p.advance();
  return p.add(Syntax.Assign, from, operator, target, operator > Token.Equal ? NONE : parseExpression(p));
}

function parseIf(p: Parser): Node {
  const keyword = p.at;
  let head = NONE;
  let last = NONE;
  let condition: Node;
  do {
    const from = p.at;
    condition = p.accept(Token.If) ? parseExpression(p) : NONE;
    last = p.link(last, p.add(Syntax.Clause, from, 0, condition, parseBlock(p)));
    head ||= last;
  } while (condition !== NONE && p.accept(Token.Else));
  return p.addNamed(Syntax.If, keyword, head);
}

const parseSelector = (p: Parser): Node =>
  p.token === Token.Default ? p.add(Syntax.Default, p.advance()) : parseExpression(p);

function parseSwitch(p: Parser): Node {
  const keyword = p.advance();
  const selector = parseExpression(p);
  const bodyAttributes = parseAttributes(p);
  p.openBrace();
  let head = NONE;
  for (let last = NONE; !p.accept(Token.CloseBrace); head ||= last) {
    const from = p.at;
    const isCase = p.accept(Token.Case);
    if (!isCase && !p.sees(Token.Default)) p.expected("'case' or 'default'");
    const selectors = parseSelector(p);
    for (let previous = selectors; isCase && p.accept(Token.Comma); previous = p.link(previous, parseSelector(p))) {
      if (p.sees(Token.Colon) || p.sees(Token.OpenBrace) || p.sees(Token.At)) break;
    }
    p.accept(Token.Colon);
    last = p.link(last, p.add(Syntax.Clause, from, 0, selectors, parseBlock(p)));
  }
  p.blockDepth--;
  const node = p.addNamed(Syntax.Switch, keyword, selector, head);
  p.tree.third[node] = bodyAttributes;
  return node;
}

function addLoop(p: Parser, keyword: number, earliest: Node, condition: Node, body: Node, continuing: Node): Node {
  const node = p.addNamed(Syntax.Loop, keyword, condition, body);
  p.tree.data[node] = earliest;
  p.tree.third[node] = continuing;
  return node;
}

function parseLoop(p: Parser): Node {
  const keyword = p.advance();
  const earliest = p.tree.count;
  const outer = p.openScope();
  try {
    const body = parseStatements(p, parseAttributes(p));
    const continuing = p.accept(Token.Continuing) ? parseBlock(p) : NONE;
    closeBlock(p, body);
    return addLoop(p, keyword, earliest, NONE, body, continuing);
  } finally {
    p.closeScope(earliest, outer);
  }
}

function parseFor(p: Parser): Node {
  const keyword = p.advance();
  const scope = p.tree.count;
  const outer = p.openScope();
  try {
    p.expect(Token.OpenParen);
    const initialiser = p.sees(Token.Semicolon) ? NONE : parseInitialiser(p);
    p.expect(Token.Semicolon);
    const earliest = p.tree.count;
    const condition = p.sees(Token.Semicolon) ? NONE : parseExpression(p);
    p.expect(Token.Semicolon);
    const update = p.sees(Token.CloseParen) ? NONE : parseUpdate(p);
    p.expect(Token.CloseParen);
    const loop = p.link(initialiser, addLoop(p, keyword, earliest, condition, parseBlock(p), update));
    return p.add(Syntax.Block, keyword, scope, initialiser || loop);
  } finally {
    p.closeScope(scope, outer);
  }
}

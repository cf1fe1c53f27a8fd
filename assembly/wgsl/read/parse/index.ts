// Parses a module, and binds each use of a local name on the way. After an error it resumes at the next statement.

import { NONE } from '../../../ir/nodes';
import { Syntax } from '../../../shared/wgsl-syntax';
import { Token } from '../../../shared/wgsl-tokens';
import { List } from '../../../support/list';
import { Message } from '../errors';
import { Node, resetTree } from '../tree';
import {
  accept,
  add,
  addNamed,
  advance,
  expect,
  here,
  newName,
  parseList,
  parseOrSkip,
  rejectToken,
  resetCursor,
  token,
  withAttributeList,
} from './cursor';
import { parseArguments, parseAttributes, parseName, parseWord } from './expressions';
import { tokenize } from './lexer';
import { resetScopes } from './scopes';
import { parseAssert, parseBlockWith, parseVariable } from './statements';

/** Rows of `ItemField`s, in the order of the source. Each one's nodes follow those of the one before. */
export const items = new List();

export function parse(): void {
  // Shaders have about two nodes for three tokens.
  const tokens = tokenize();
  resetTree(tokens - (tokens >> 2));
  resetCursor();
  resetScopes();
  items.clear();
  for (let mayDirect: bool = true; token !== Token.End; ) {
    mayDirect = mayDirect && seesDirective();
    if (accept(Token.Semicolon)) continue;
    const start = here.start;
    items.push(parseOrSkip(parseItem, i32(mayDirect)));
    items.push(start);
    items.push(here.preceding.end);
  }
}

function seesDirective(): bool {
  return token === Token.Enable || token === Token.Requires || token === Token.Diagnostic;
}

function parseItem(isDirective: i32): Node {
  return isDirective ? parseDirective() : withAttributeList(parseAttributes(), parseDeclaration());
}

function parseDirective(): Node {
  const keyword = advance();
  const isFilter = keyword.kind === Token.Diagnostic;
  if (isFilter) expect(Token.OpenParen);
  const words = parseList(isFilter ? Token.CloseParen : Token.Semicolon, parseWord);
  const node = add(Syntax.Directive, keyword, keyword.kind, words);
  if (isFilter) expect(Token.Semicolon);
  return node;
}

function parseDeclaration(): Node {
  if (accept(Token.Fn)) return parseFunction();
  if (accept(Token.Struct)) {
    const name = newName();
    expect(Token.OpenBrace);
    return addNamed(Syntax.Struct, name, parseList(Token.CloseBrace, parseField));
  }
  const node = parseShortDeclaration();
  expect(Token.Semicolon);
  return node;
}

function parseShortDeclaration(): Node {
  if (token === Token.Var) return parseVariable(Syntax.Var);
  if (token === Token.Const) return parseVariable(Syntax.Const);
  if (token === Token.Override) return parseVariable(Syntax.Override);
  if (token === Token.ConstAssert) return parseAssert();
  if (accept(Token.Alias)) return parseTypedName(Syntax.Alias, Token.Equal);
  return rejectToken(Message.ExpectedDeclaration, token === Token.Let ? 2 : i32(seesDirective()));
}

function parseTypedName(kind: Syntax, separator: Token): Node {
  const name = newName();
  expect(separator);
  return addNamed(kind, name, parseName());
}

function parseField(): Node {
  return withAttributeList(parseAttributes(), parseTypedName(Syntax.Field, Token.Colon));
}

function parseParameter(): Node {
  return withAttributeList(parseAttributes(), parseTypedName(Syntax.Parameter, Token.Colon));
}

function parseFunction(): Node {
  const name = newName();
  expect(Token.OpenParen);
  const parameters = parseArguments(parseParameter);
  const result = accept(Token.Arrow)
    ? withAttributeList(parseAttributes(), add(Syntax.Result, here, 0, parseName()))
    : NONE;
  return addNamed(Syntax.Function, name, parameters, result, parseBlockWith(parseAttributes(), parameters));
}

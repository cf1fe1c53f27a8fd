// Parses a module, and binds each use of a local name on the way. After an error it resumes at the next statement.
import { resume } from '../../../text/reporter';
import type { WgslReporter } from '../codes';
import { parseAttributes, parseName, parseWord, withAttributes } from './expressions';
import { tokenize } from './lexer';
import { Parser } from './parser';
import { parseAssert, parseBlock, parseNewName, parseVariable } from './statements';
import { createSymbols } from './symbols';
import { Token } from './tokens';
import { NONE, type Node, Syntax, Tree } from './tree';

const isDirective = (token: Token): boolean =>
  token === Token.Enable || token === Token.Requires || token === Token.Diagnostic;

export function parse(source: string, reporter: WgslReporter): Tree {
  const symbols = createSymbols();
  const tokens = tokenize(source, symbols, reporter);
  // Shaders have about two nodes for three tokens.
  const tree = new Tree(source, symbols.names, tokens.count - (tokens.count >> 2) + 16);
  const p = new Parser(tokens, tree, reporter);
  let mayDirect = true;
  while (p.token !== Token.End) {
    const from = p.at;
    mayDirect &&= isDirective(p.token);
    try {
      if (mayDirect) tree.directives.push(parseDirective(p));
      else if (!p.accept(Token.Semicolon)) tree.declarations.push(parseDeclaration(p));
    } catch (thrown) {
      resume(thrown);
      p.recover(from);
      p.blockDepth = 0;
    }
  }
  return tree;
}

function parseDirective(p: Parser): Node {
  const { token } = p;
  const from = p.advance();
  const isFilter = token === Token.Diagnostic;
  if (isFilter) p.expect(Token.OpenParen);
  const node = p.add(Syntax.Directive, from, token, p.list(isFilter ? Token.CloseParen : Token.Semicolon, parseWord));
  if (isFilter) p.expect(Token.Semicolon);
  return node;
}

function parseDeclaration(p: Parser): Node {
  const attributes = parseAttributes(p);
  if (p.token === Token.Fn) return withAttributes(p, attributes, parseFunction(p));
  if (p.token === Token.Struct) return withAttributes(p, attributes, parseStruct(p));
  const node = parseShortDeclaration(p);
  p.expect(Token.Semicolon);
  return withAttributes(p, attributes, node);
}

function parseShortDeclaration(p: Parser): Node {
  switch (p.token) {
    case Token.Var:
      return parseVariable(p, Syntax.Var);
    case Token.Const:
      return parseVariable(p, Syntax.Const);
    case Token.Override:
      return parseVariable(p, Syntax.Override);
    case Token.ConstAssert:
      return parseAssert(p);
    case Token.Alias: {
      p.advance();
      const name = parseNewName(p);
      p.expect(Token.Equal);
      return p.addNamed(Syntax.Alias, name, parseName(p));
    }
    case Token.Let:
      return p.expected('a declaration', "outside a function, use 'const'");
    default:
      return p.expected('a declaration', isDirective(p.token) ? 'directives come before all declarations' : undefined);
  }
}

function parseTypedName(p: Parser, kind: Syntax): Node {
  const attributes = parseAttributes(p);
  const name = parseNewName(p);
  p.expect(Token.Colon);
  return withAttributes(p, attributes, p.addNamed(kind, name, parseName(p)));
}

const parseField = (p: Parser): Node => parseTypedName(p, Syntax.Field);
const parseParameter = (p: Parser): Node => parseTypedName(p, Syntax.Parameter);

function parseStruct(p: Parser): Node {
  p.advance();
  const name = parseNewName(p);
  p.expect(Token.OpenBrace);
  return p.addNamed(Syntax.Struct, name, p.list(Token.CloseBrace, parseField));
}

function parseFunction(p: Parser): Node {
  p.advance();
  const name = parseNewName(p);
  p.expect(Token.OpenParen);
  const parameters = p.list(Token.CloseParen, parseParameter, true);
  let result = NONE;
  if (p.accept(Token.Arrow)) {
    const attributes = parseAttributes(p);
    result = withAttributes(p, attributes, p.add(Syntax.Result, p.at, 0, parseName(p)));
  }
  const body = parseBlock(p, parseAttributes(p), parameters);
  const node = p.addNamed(Syntax.Function, name, parameters, result);
  p.tree.third[node] = body;
  return node;
}

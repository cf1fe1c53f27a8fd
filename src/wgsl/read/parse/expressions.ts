// Expressions and attributes. WGSL orders only some pairs of operators, and wants parentheses around the rest.
import { MAX_EXPRESSION_DEPTH } from '../../../../assembly/shared/limits';
import type { Parser } from './parser';
import { spell, Token } from './tokens';
import { NONE, type Node, Syntax } from './tree';

const isBinary = (token: Token): boolean => token >= Token.Star && token <= Token.OrOr;
const isMultiplicative = (token: Token): boolean => token >= Token.Star && token <= Token.Percent;

/** What a right operand adds to the depth. Its operators are on the stack too, and a Worker's is small. */
const RIGHT_OPERAND = 2;

export function parseExpression(p: Parser): Node {
  const from = p.at;
  let left = parseUnary(p);
  const operator = p.token;
  if (!isBinary(operator) && operator !== Token.MinusMinus) return left;

  if (operator >= Token.And && operator <= Token.Xor) {
    while (p.accept(operator)) left = p.add(Syntax.Binary, from, operator, left, parseUnary(p, RIGHT_OPERAND));
  } else {
    left = parseComparison(p, from, left);
    const logical = p.token;
    while ((logical === Token.AndAnd || logical === Token.OrOr) && p.accept(logical)) {
      const branch = p.add(Syntax.ShortCircuit, from, logical, left);
      left = p.add(Syntax.Logical, from, logical, left, parseComparison(p, p.at, parseUnary(p, RIGHT_OPERAND)));
      p.tree.second[branch] = left;
    }
  }
  if (isBinary(p.token)) {
    const pair = `'${spell(p.tree.data[left])}' and '${spell(p.token)}'`;
    p.fail('mixed-operators', `${pair} have no order between them`, 'add parentheses to say which comes first');
  }
  return left;
}

// Each of these continues from its first operand, which began at token `from`.

function parseComparison(p: Parser, from: number, operand: Node): Node {
  const left = parseShiftOrSum(p, from, operand);
  const operator = p.token;
  if (operator < Token.Less || operator > Token.NotEqual) return left;
  p.advance();
  return p.add(Syntax.Binary, from, operator, left, parseShiftOrSum(p, p.at, parseUnary(p, RIGHT_OPERAND)));
}

function parseShiftOrSum(p: Parser, from: number, operand: Node): Node {
  const shift = p.token;
  if (shift === Token.ShiftLeft || shift === Token.ShiftRight) {
    p.advance();
    return p.add(Syntax.Binary, from, shift, operand, parseUnary(p, RIGHT_OPERAND));
  }
  let left = parseProduct(p, from, operand);
  for (;;) {
    let operator = p.token;
    if (operator === Token.MinusMinus) {
      // `a--b` subtracts `-b`: take the first minus, and leave the second.
      operator = p.token = Token.Minus;
      p.tokens.starts[p.at]++;
    } else if (operator === Token.Plus || operator === Token.Minus) p.advance();
    else return left;
    left = p.add(Syntax.Binary, from, operator, left, parseProduct(p, p.at, parseUnary(p, RIGHT_OPERAND)));
  }
}

function parseProduct(p: Parser, from: number, operand: Node): Node {
  let left = operand;
  for (let operator = p.token; isMultiplicative(operator); operator = p.token) {
    p.advance();
    left = p.add(Syntax.Binary, from, operator, left, parseUnary(p, RIGHT_OPERAND));
  }
  return left;
}

export const STEP_HELP = "'++' and '--' follow their variable, and make a statement";

export function parseUnary(p: Parser, levels = 1): Node {
  p.expressionDepth += levels;
  if (p.expressionDepth > MAX_EXPRESSION_DEPTH) p.exceed('expressions', MAX_EXPRESSION_DEPTH);
  const { token, at: from } = p;
  let node: Node;
  switch (token) {
    case Token.Identifier:
      node = parseName(p);
      if (p.accept(Token.OpenParen)) {
        node = p.add(Syntax.Call, from, 0, node, p.list(Token.CloseParen, parseExpression, true));
      }
      break;
    case Token.Number:
      node = p.add(Syntax.Number, p.advance());
      break;
    case Token.True:
    case Token.False:
      node = p.add(Syntax.Boolean, p.advance(), +(token === Token.True));
      break;
    case Token.OpenParen:
      p.advance();
      node = parseExpression(p);
      p.expect(Token.CloseParen);
      break;
    case Token.Minus:
    case Token.Bang:
    case Token.Tilde:
    case Token.Star:
    case Token.And:
      node = p.add(Syntax.Unary, p.advance(), token, parseUnary(p));
      break;
    case Token.MinusMinus:
      // Two negations, and no decrement.
      node = p.add(Syntax.Unary, from, Token.Minus, p.add(Syntax.Unary, p.advance(), Token.Minus, parseUnary(p)));
      break;
    default:
      p.expected('an expression', token === Token.PlusPlus ? STEP_HELP : undefined);
  }
  for (;;) {
    if (p.accept(Token.Dot)) {
      node = p.add(Syntax.Member, from, p.tokens.symbols[p.identifier()], node);
    } else if (p.accept(Token.OpenBracket)) {
      const index = parseExpression(p);
      p.expect(Token.CloseBracket);
      node = p.add(Syntax.Index, from, 0, node, index);
    } else break;
  }
  p.expressionDepth -= levels;
  return node;
}

export function parseTemplateList(p: Parser): Node {
  return p.accept(Token.TemplateStart) ? p.list(Token.TemplateEnd, parseExpression) : NONE;
}

/** A name with its template list, which is also how a type is written. */
export function parseName(p: Parser): Node {
  const from = p.identifier();
  const symbol = p.tokens.symbols[from];
  const node = p.add(Syntax.Name, from, symbol, parseTemplateList(p));
  p.tree.third[node] = p.locals[symbol];
  return node;
}

export function parseWord(p: Parser): Node {
  if (p.token !== Token.Identifier && p.token <= Token.Underscore) p.expected('a name');
  const from = p.advance();
  const suffix = p.accept(Token.Dot) ? p.addNamed(Syntax.Word, p.identifier()) : NONE;
  return p.add(Syntax.Word, from, p.tokens.symbols[from], suffix);
}

const ATTRIBUTES_OF_WORDS = ['builtin', 'interpolate', 'diagnostic'];
const BARE_ATTRIBUTES = ['vertex', 'fragment', 'compute', 'invariant', 'must_use'];

export function parseAttributes(p: Parser): Node {
  let head = NONE;
  for (let last = NONE; p.sees(Token.At); head ||= last) {
    const from = p.advance();
    if (!p.sees(Token.Identifier) && p.token <= Token.Underscore) p.expected('the name of an attribute');
    const symbol = p.tokens.symbols[p.advance()];
    const name = p.tree.names[symbol];
    const hasArguments = !BARE_ATTRIBUTES.includes(name) && p.accept(Token.OpenParen);
    const parseArgument = ATTRIBUTES_OF_WORDS.includes(name) ? parseWord : parseExpression;
    const args = hasArguments ? p.list(Token.CloseParen, parseArgument) : NONE;
    last = p.link(last, p.add(Syntax.Attribute, from, symbol, args));
  }
  return head;
}

export function withAttributes(p: Parser, attributes: Node, node: Node): Node {
  p.tree.attributes[node] = attributes;
  return node;
}

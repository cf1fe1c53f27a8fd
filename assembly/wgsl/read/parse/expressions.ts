// Expressions and attributes. WGSL orders only some pairs of operators, and wants parentheses around the rest.

import { ATTRIBUTES, AttributeName } from '../../../../build/generated/wgsl-vocabulary';
import { NONE } from '../../../ir/nodes';
import { Syntax } from '../../../shared/wgsl-syntax';
import { Token } from '../../../shared/wgsl-tokens';
import { Message } from '../errors';
import { data, Node, second, third } from '../tree';
import { indexIn } from '../vocabulary';
import {
  accept,
  add,
  addNamed,
  advance,
  anyWord,
  expect,
  here,
  identifier,
  link,
  nestExpression,
  parseList,
  rejectToken,
  splitDecrement,
  token,
} from './cursor';
import { Lexeme } from './lexer';
import { locals } from './scopes';

/** What a right operand adds to the depth. Its operators are on the stack too, and a Worker's is small. */
const RIGHT_OPERAND = 2;

function seesBetween(low: Token, high: Token): bool {
  return token >= low && token <= high;
}

export function parseExpression(): Node {
  const from = here;
  let left = parseUnary(1);
  const operator = token;
  if (operator > Token.OrOr && operator !== Token.MinusMinus) return left;

  if (seesBetween(Token.And, Token.Xor)) {
    while (accept(operator)) left = add(Syntax.Binary, from, operator, left, parseUnary(RIGHT_OPERAND));
  } else {
    left = parseComparison(from, left);
    const logical = token;
    while (seesBetween(Token.AndAnd, Token.OrOr) && accept(logical)) {
      const branch = add(Syntax.ShortCircuit, from, logical, left);
      left = add(Syntax.Logical, from, logical, left, parseComparison(here, parseUnary(RIGHT_OPERAND)));
      second[branch] = left;
    }
  }
  if (isDefined(EDITOR) && seesBetween(Token.Star, Token.OrOr)) {
    nestExpression(1);
    left = add(Syntax.Binary, from, advance().kind, left, parseExpression());
    nestExpression(-1);
  } else if (seesBetween(Token.Star, Token.OrOr)) rejectToken(Message.MixedOperators, data[left]);
  return left;
}

// Each of these three continues from its first operand, which began at `from`.

function parseComparison(from: Lexeme, operand: Node): Node {
  const left = parseShiftOrSum(from, operand);
  if (!seesBetween(Token.Less, Token.NotEqual)) return left;
  return add(Syntax.Binary, from, advance().kind, left, parseShiftOrSum(here, parseUnary(RIGHT_OPERAND)));
}

function parseShiftOrSum(from: Lexeme, operand: Node): Node {
  if (seesBetween(Token.ShiftLeft, Token.ShiftRight))
    return add(Syntax.Binary, from, advance().kind, operand, parseUnary(RIGHT_OPERAND));
  let left = parseProduct(from, operand);
  while (seesBetween(Token.Plus, Token.Minus) || token === Token.MinusMinus) {
    const operator = token === Token.Plus ? Token.Plus : Token.Minus;
    // `a--b` subtracts `-b`.
    if (!accept(operator)) splitDecrement();
    left = add(Syntax.Binary, from, operator, left, parseProduct(here, parseUnary(RIGHT_OPERAND)));
  }
  return left;
}

function parseProduct(from: Lexeme, left: Node): Node {
  while (seesBetween(Token.Star, Token.Percent))
    left = add(Syntax.Binary, from, advance().kind, left, parseUnary(RIGHT_OPERAND));
  return left;
}

export function parseUnary(levels: i32): Node {
  nestExpression(levels);
  const from = here;
  let node = parsePrimary();
  while (token === Token.Dot || token === Token.OpenBracket) {
    if (advance().kind === Token.Dot) {
      const member = identifier();
      node = add(Syntax.Member, from, member.name, node);
      third[node] = member.start;
    } else node = add(Syntax.Index, from, 0, node, parseUntil(Token.CloseBracket));
  }
  nestExpression(-levels);
  return node;
}

function parseUntil(close: Token): Node {
  const node = parseExpression();
  expect(close);
  return node;
}

function parsePrimary(): Node {
  const from = here;
  const kind = token;
  switch (kind) {
    case Token.Identifier: {
      const name = parseName();
      if (token !== Token.OpenParen) return name;
      advance();
      return add(Syntax.Call, from, 0, name, parseArguments(parseExpression));
    }
    case Token.Number:
      return add(Syntax.Number, advance());
    case Token.True:
    case Token.False:
      return add(Syntax.Boolean, advance(), i32(kind === Token.True));
    case Token.OpenParen:
      advance();
      return parseUntil(Token.CloseParen);
    case Token.Minus:
    case Token.Bang:
    case Token.Tilde:
    case Token.Star:
    case Token.And:
      return add(Syntax.Unary, advance(), kind, parseUnary(1));
    case Token.MinusMinus:
      // Two negations, and no decrement.
      return add(Syntax.Unary, from, Token.Minus, add(Syntax.Unary, advance(), Token.Minus, parseUnary(1)));
  }
  if (isDefined(EDITOR)) return addNamed(Syntax.Name, identifier(), NONE);
  return rejectToken(Message.ExpectedExpression, i32(kind === Token.PlusPlus));
}

/** Any number of items, after an opening parenthesis. */
export function parseArguments(item: () => Node): Node {
  return accept(Token.CloseParen) ? NONE : parseList(Token.CloseParen, item);
}

export function parseTemplateList(): Node {
  return accept(Token.TemplateStart) ? parseList(Token.TemplateEnd, parseExpression) : NONE;
}

/** A name with its template list, which is also how a type is written. */
export function parseName(): Node {
  const word = identifier();
  const node = add(Syntax.Name, word, word.name, token === Token.TemplateStart ? parseTemplateList() : NONE);
  third[node] = locals[word.name];
  return node;
}

export function parseWord(): Node {
  const word = anyWord(Message.ExpectedName);
  return add(Syntax.Word, word, word.name, accept(Token.Dot) ? addNamed(Syntax.Word, identifier(), NONE) : NONE);
}

const TAKE_NOTHING =
  (1 << AttributeName.Vertex) |
  (1 << AttributeName.Fragment) |
  (1 << AttributeName.Compute) |
  (1 << AttributeName.Invariant) |
  (1 << AttributeName.MustUse);
const TAKE_WORDS = (1 << AttributeName.Builtin) | (1 << AttributeName.Interpolate) | (1 << AttributeName.Diagnostic);

export function parseAttributes(): Node {
  let head = NONE;
  for (let last = NONE; token === Token.At; ) {
    const from = advance();
    const name = anyWord(Message.ExpectedAttribute).name;
    const which = indexIn(ATTRIBUTES, name);
    let args = NONE;
    if (!((1 << which) & TAKE_NOTHING) && accept(Token.OpenParen))
      args = parseList(Token.CloseParen, (1 << which) & TAKE_WORDS ? parseWord : parseExpression);
    last = link(last, add(Syntax.Attribute, from, name, args));
    third[last] = which;
    if (head === NONE) head = last;
  }
  return head;
}

// The integer expressions of `#if`, `#elif` and `#line`.

import { MAX_EXPRESSION_DEPTH } from '../../../../assembly/shared/limits';
import { isInteger } from '../../../../assembly/shared/types';
import { parseLiteral } from '../literals';
import { isWord, Mark, precedenceOf, Token } from '../tokens';
import type { Preprocessor } from './preprocessor';
import { DEVICE_MACRO } from './setting';

export class Condition {
  /** The first token that has not been used. */
  token: number;
  private depth = 0;

  constructor(private readonly p: Preprocessor) {
    this.token = p.next();
  }

  /** Where `isLive` is false, `&&` or `||` has no use for the value, and so it cannot be at fault. */
  evaluate(isLive = true, weakest = 1): number {
    let left = this.operand(isLive);
    for (let operator = this.token; precedenceOf(operator) >= weakest && operator !== Token.XorXor; ) {
      this.token = this.p.next();
      const isSettled = operator === (left ? Token.OrOr : Token.AndAnd);
      this.depth++;
      const right = this.evaluate(isLive && !isSettled, precedenceOf(operator) + 1);
      this.depth--;
      if (isLive && right === 0 && (operator === Token.Slash || operator === Token.Percent))
        this.p.fail('invalid-directive', 'division by zero');
      if (isLive && right >>> 0 > 31 && (operator === Token.ShiftLeft || operator === Token.ShiftRight))
        this.p.fail('invalid-directive', 'a shift count must be from 0 to 31');
      left = Number(apply(operator, left, right)) | 0;
      operator = this.token;
    }
    return left;
  }

  private operand(isLive: boolean): number {
    const { p, token } = this;
    if (token === Token.Defined && !(p.isExpanding && p.isWebGl)) return this.defined(isLive);
    if (token >= Token.Invariant) {
      const value = this.valueOf(token, isLive);
      this.token = p.next();
      return value;
    }
    if (![Token.LeftParen, Token.Plus, Token.Minus, Token.Bang, Token.Tilde].includes(token))
      p.fail('invalid-directive', `expected an integer, but found ${p.quote(token)}`);
    if (++this.depth > MAX_EXPRESSION_DEPTH) p.fail('limit', `this nests more than ${MAX_EXPRESSION_DEPTH} deep`);
    this.token = p.next();
    const value = token === Token.LeftParen ? this.evaluate(isLive) : this.operand(isLive);
    this.depth--;
    if (token === Token.LeftParen) this.close(this.token);
    return token === Token.Minus ? -value | 0 : token === Token.Bang ? +!value : token === Token.Tilde ? ~value : value;
  }

  private valueOf(token: number, isLive: boolean): number {
    const { p } = this;
    if (isWord(token)) {
      const isHosts = isLive && p.askAbout(token & Mark.SymbolMask) && !DEVICE_MACRO.test(p.textOf(token));
      return isLive && p.dialect.es && !isHosts ? p.fail('invalid-directive', `${p.quote(token)} is not defined`) : 0;
    }
    const literal = parseLiteral(p.textOf(token));
    return literal && isInteger(literal.type)
      ? literal.value | 0
      : p.fail('invalid-literal', `${p.quote(token)} is no integer`);
  }

  private defined(isLive: boolean): number {
    const { p } = this;
    const first = p.nextUnexpanded();
    const name = first === Token.LeftParen ? p.nextUnexpanded() : first;
    if (!isWord(name)) p.fail('invalid-directive', `expected a name, but found ${p.quote(name)}`);
    if (first === Token.LeftParen) this.close(p.nextUnexpanded());
    else this.token = p.next();
    if (isLive) p.askAbout(name & Mark.SymbolMask);
    return p.macroOf(name & Mark.SymbolMask) ? 1 : 0;
  }

  private close(token: number): void {
    if (token !== Token.RightParen) this.p.fail('invalid-directive', `expected ')', but found ${this.p.quote(token)}`);
    this.token = this.p.next();
  }
}

function apply(operator: Token, a: number, b: number): number | boolean {
  switch (operator) {
    case Token.Star:
      return Math.imul(a, b);
    case Token.Slash:
      return a / b;
    case Token.Percent:
      return a % b;
    case Token.Plus:
      return a + b;
    case Token.Minus:
      return a - b;
    case Token.ShiftLeft:
      return a << b;
    case Token.ShiftRight:
      return a >> b;
    case Token.And:
      return a & b;
    case Token.Xor:
      return a ^ b;
    case Token.Or:
      return a | b;
    case Token.Less:
      return a < b;
    case Token.Greater:
      return a > b;
    case Token.LessEqual:
      return a <= b;
    case Token.GreaterEqual:
      return a >= b;
    case Token.EqualEqual:
      return a === b;
    case Token.NotEqual:
      return a !== b;
    default:
      return (operator === Token.AndAnd ? a && b : a || b) !== 0;
  }
}

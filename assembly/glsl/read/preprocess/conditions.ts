// The integer expressions of `#if`, `#elif` and `#line`. GLSL ES 3.00, section 3.5.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Mark, Owner } from '../../../shared/glsl-reading';
import { MAX_EXPRESSION_DEPTH } from '../../../shared/limits';
import { Type, withSign } from '../../../shared/types';
import { isEs, isWebGl } from '../dialect';
import { literalBits, parseLiteral } from '../literals';
import { bindingPowerOf, isIdentifier } from '../words';
import { isExpanding, nextExpanded, nextUnexpanded } from './expander';
import { askAbout, demandIdentifier, macroOf } from './macros';
import { stopHere } from './scanner';

/** The first token that has not been used. */
export let unused = 0;
let depth = 0;

export function beginCondition(): void {
  depth = 0;
  takeToken();
}

function takeToken(): void {
  unused = nextExpanded();
}

/** Where `isLive` is false, `&&` or `||` has no use for the value, and so it cannot be at fault. */
export function evaluateCondition(isLive: bool = true, weakest: i32 = 1): i32 {
  let left = evaluateOperand(isLive);
  for (let operator = unused; bindingPowerOf(operator) >= weakest && operator !== Word.XorXor; operator = unused) {
    takeToken();
    const isSettled = operator === (left ? Word.OrOr : Word.AndAnd);
    depth++;
    const right = evaluateCondition(isLive && !isSettled, bindingPowerOf(operator) + 1);
    depth--;
    if (isLive && right === 0 && (operator === Word.Slash || operator === Word.Percent))
      stopHere(Message.DivisionByZero);
    if (isLive && <u32>right > 31 && (operator === Word.ShiftLeft || operator === Word.ShiftRight))
      stopHere(Message.BadShift);
    left = operate(operator, left, right);
  }
  return left;
}

function evaluateOperand(isLive: bool): i32 {
  const token = unused;
  if (token === Word.Defined && !(isExpanding() && isWebGl())) return evaluateDefined(isLive);
  let value = 0;
  if (token >= Word.Invariant) {
    const name = token & Mark.NameMask;
    if (!isIdentifier(token)) {
      if (withSign(parseLiteral(name), true) !== Type.I32) stopHere(Message.NoInteger, name);
      value = <i32>literalBits;
    } else if (isLive && askAbout(name) !== Owner.Host && isEs) stopHere(Message.UndefinedMacro, name);
    takeToken();
    return value;
  }
  if (token !== Word.LeftParen && !isPrefix(token)) stopHere(Message.DirectiveExpects, Message.AnInteger, token);
  if (++depth > MAX_EXPRESSION_DEPTH) stopHere(Message.TooDeep, MAX_EXPRESSION_DEPTH);
  takeToken();
  value = token === Word.LeftParen ? evaluateCondition(isLive) : evaluateOperand(isLive);
  depth--;
  if (token === Word.LeftParen) {
    demandClosing(unused);
    takeToken();
  }
  return token === Word.Minus ? -value : token === Word.Bang ? i32(!value) : token === Word.Tilde ? ~value : value;
}

export function isPrefix(token: i32): bool {
  return token === Word.Plus || token === Word.Minus || token === Word.Bang || token === Word.Tilde;
}

function evaluateDefined(isLive: bool): i32 {
  const first = nextUnexpanded();
  const name = demandIdentifier(first === Word.LeftParen ? nextUnexpanded() : first);
  if (first === Word.LeftParen) demandClosing(nextUnexpanded());
  takeToken();
  if (isLive) askAbout(name);
  return i32(macroOf(name) !== null);
}

function demandClosing(token: i32): void {
  if (token !== Word.RightParen) stopHere(Message.DirectiveExpects, Message.Quoted, Word.RightParen, token);
}

function operate(operator: Word, a: i32, b: i32): i32 {
  switch (operator) {
    case Word.Star:
      return a * b;
    case Word.Slash:
      // Wasm's division traps on zero, and where it overflows.
      return b === 0 ? 0 : <i32>(<i64>a / b);
    case Word.Percent:
      return b === 0 ? 0 : a % b;
    case Word.Plus:
      return a + b;
    case Word.Minus:
      return a - b;
    case Word.ShiftLeft:
      return a << b;
    case Word.ShiftRight:
      return a >> b;
    case Word.And:
      return a & b;
    case Word.Xor:
      return a ^ b;
    case Word.Or:
      return a | b;
    case Word.Less:
      return i32(a < b);
    case Word.Greater:
      return i32(a > b);
    case Word.LessEqual:
      return i32(a <= b);
    case Word.GreaterEqual:
      return i32(a >= b);
    case Word.EqualEqual:
      return i32(a === b);
    case Word.BangEqual:
      return i32(a !== b);
  }
  return i32((operator === Word.AndAnd ? a && b : a || b) !== 0);
}

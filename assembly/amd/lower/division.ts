// Integer division and remainder, which the hardware lacks.
import {
  apply,
  choose,
  converted,
  int,
  like,
  masked,
  minus,
  negated,
  over,
  plus,
  scaled,
  shiftedRight,
  times,
  uint,
} from '../../ir/builder';
import { scalarConstant } from '../../ir/constants';
import { flagsOf, immediateOf, Node, opOf, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { Type } from '../../shared/types';
import { intrinsic } from './build';
import { Intrinsic } from './intrinsics';
import { asWord, cast } from './words';

export function highWord(a: Node, b: Node, haveSigns: bool): Node {
  return intrinsic(Intrinsic.MulHigh, i32(haveSigns), Type.U32, asWord(a), asWord(b));
}

export function divide(node: Node, x: Node, y: Node): Node {
  const wantsRemainder = opOf(node) === Op.Rem;
  const hasSign = typeOf(x) === Type.I32;
  if (opOf(y) === Op.Const) {
    const divisor = immediateOf(y) === 0 ? 1 : immediateOf(y);
    const size = hasSign ? abs(divisor) : divisor;
    if (wantsRemainder && popcnt(size) === 1) {
      if (!hasSign) return masked(x, size - 1);
      return minus(x, masked(choose(isNegative(x), plus(x, int(size - 1)), x), -size));
    }
    const quotient = hasSign ? signedQuotient(x, divisor) : unsignedQuotient(x, divisor);
    return wantsRemainder ? minus(x, times(quotient, scalarConstant(typeOf(x), divisor))) : quotient;
  }
  if (!(flagsOf(node) & Flag.Unguarded)) y = choose(apply(Op.Equal, y, like(y, 0)), like(y, 1), y);
  if (!hasSign) return divideUnsigned(x, y, wantsRemainder);
  const turns = isNegative(wantsRemainder ? x : apply(Op.Xor, x, y));
  const result = cast(divideUnsigned(magnitude(x), magnitude(y), wantsRemainder), Type.I32);
  return choose(turns, negated(result), result);
}

function isNegative(x: Node): Node {
  return apply(Op.Less, x, int(0));
}

function magnitude(x: Node): Node {
  return asWord(apply(Op.Abs, x));
}

/** By a reciprocal that has been scaled to a whole number, after Granlund and Montgomery, and Robison. */
function unsignedQuotient(x: Node, divisor: u32, spareBits: i32 = 0): Node {
  const log = 31 - <i32>clz(divisor);
  if (popcnt(divisor) === 1) return shiftedRight(x, log);
  for (let shift = 0; shift <= log; shift++) {
    const power = (<u64>1) << (32 + shift);
    const factor = power / divisor + 1;
    if (factor * divisor - power <= (<u64>1) << (shift + spareBits))
      return shiftedRight(highWord(x, uint(<i32>factor), false), shift);
  }
  // Rounded up, the factor would need 33 bits. A smaller dividend does with less, or else it is rounded down.
  const zeros = <i32>ctz(divisor);
  if (zeros > 0) return unsignedQuotient(shiftedRight(x, zeros), divisor >> zeros, zeros);
  const next = apply(Op.Max, plus(x, uint(1)), x);
  return shiftedRight(highWord(next, uint(<i32>(((<u64>1) << (32 + log)) / divisor)), false), log);
}

function signedQuotient(x: Node, divisor: i32): Node {
  const size = <u32>abs(divisor);
  let quotient = x;
  if (popcnt(size) !== 1) {
    let shift = 0;
    while (size - (((<u64>1) << (32 + shift)) % size) > (<u64>2) << shift) shift++;
    const factor = <i32>(((<u64>1) << (32 + shift)) / size + 1);
    const high = cast(highWord(x, int(factor), true), Type.I32);
    const floored = shiftedRight(factor < 0 ? plus(high, x) : high, shift);
    quotient = plus(floored, cast(shiftedRight(asWord(floored), 31), Type.I32));
  } else if (size > 1) {
    const shifted = cast(shiftedRight(magnitude(x), <i32>ctz(size)), Type.I32);
    quotient = choose(isNegative(x), negated(shifted), shifted);
  }
  return divisor < 0 ? negated(quotient) : quotient;
}

/** Just under 2^32, so that the estimate of a reciprocal is never too high. */
const RECIPROCAL_SCALE: f64 = 4294966784.0;

/** A float's reciprocal and one step of Newton's method leave a quotient that is at most two too low. */
function divideUnsigned(x: Node, y: Node, wantsRemainder: bool): Node {
  const real = converted(y, Type.F32);
  const rough = converted(scaled(over(like(real, 1), real), RECIPROCAL_SCALE), Type.U32);
  const reciprocal = plus(rough, highWord(rough, minus(uint(0), times(y, rough)), false));
  let quotient = highWord(x, reciprocal, false);
  let remainder = minus(x, times(quotient, y));
  for (let step = 0; step < 2; step++) {
    const isLow = apply(Op.GreaterEqual, remainder, y);
    quotient = choose(isLow, plus(quotient, uint(1)), quotient);
    remainder = choose(isLow, minus(remainder, y), remainder);
  }
  return wantsRemainder ? remainder : quotient;
}

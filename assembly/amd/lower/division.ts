// Integer division and remainder, which the hardware lacks.

import {
  apply,
  choose,
  converted,
  like,
  masked,
  minus,
  negated,
  over,
  plus,
  reinterpreted,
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

function highWord(a: Node, b: Node): Node {
  return intrinsic(Intrinsic.MulHigh, 0, typeOf(a), a, b);
}

export function divide(node: Node, x: Node, y: Node): Node {
  const wantsRemainder = opOf(node) === Op.Rem;
  const isSigned = typeOf(x) === Type.I32;
  if (opOf(y) === Op.Const) {
    const divisor = immediateOf(y) === 0 ? 1 : immediateOf(y);
    if (wantsRemainder && !isSigned && popcnt(divisor) === 1) return masked(x, divisor - 1);
    const quotient = isSigned ? signedQuotient(x, divisor) : unsignedQuotient(x, divisor);
    return wantsRemainder ? minus(x, times(quotient, scalarConstant(typeOf(x), divisor))) : quotient;
  }
  if (!(flagsOf(node) & Flag.Unguarded)) y = choose(apply(Op.Equal, y, like(y, 0)), like(y, 1), y);
  if (!isSigned) return divideUnsigned(x, y, wantsRemainder);
  const isNegative = apply(Op.Less, wantsRemainder ? x : apply(Op.Xor, x, y), like(x, 0));
  const size = divideUnsigned(
    reinterpreted(apply(Op.Abs, x), Type.U32),
    reinterpreted(apply(Op.Abs, y), Type.U32),
    wantsRemainder,
  );
  const result = reinterpreted(size, Type.I32);
  return choose(isNegative, negated(result), result);
}

/** By a reciprocal that has been scaled to a whole number, after Granlund and Montgomery. */
function unsignedQuotient(x: Node, divisor: u32): Node {
  const shift = 31 - <i32>clz(divisor);
  if (popcnt(divisor) === 1) return shiftedRight(x, shift);
  const power = (<u64>1) << (32 + shift);
  const factor = power / divisor + 1;
  if (factor * divisor - power <= (<u64>1) << shift) return shiftedRight(highWord(x, uint(<i32>factor)), shift);
  // The exact factor needs 33 bits, so its top bit is added in by hand.
  const high = highWord(x, uint(<i32>(((((<u64>2) << shift) - divisor) << 32) / divisor + 1)));
  return shiftedRight(plus(shiftedRight(minus(x, high), 1), high), shift);
}

function signedQuotient(x: Node, divisor: i32): Node {
  const size = <u32>abs(divisor);
  const shift = max(32 - <i32>clz(size - 1), 1);
  let quotient = x;
  if (popcnt(size) !== 1) {
    const factor = scalarConstant(Type.I32, <i32>(((<u64>1) << (31 + shift)) / size + 1));
    quotient = minus(shiftedRight(plus(highWord(x, factor), x), shift - 1), shiftedRight(x, 31));
  } else if (size > 1) {
    const bias = shiftedRight(reinterpreted(shiftedRight(x, 31), Type.U32), 32 - shift);
    quotient = shiftedRight(plus(x, reinterpreted(bias, Type.I32)), shift);
  }
  return divisor < 0 ? negated(quotient) : quotient;
}

/** Just under 2^32, so that the estimate of a reciprocal is never too high. */
const RECIPROCAL_SCALE: f64 = 4294966784.0;

/** A float's reciprocal and one step of Newton's method leave a quotient that is at most two too low. */
function divideUnsigned(x: Node, y: Node, wantsRemainder: bool): Node {
  const real = converted(y, Type.F32);
  const rough = converted(scaled(over(like(real, 1), real), RECIPROCAL_SCALE), Type.U32);
  const reciprocal = plus(rough, highWord(rough, times(rough, minus(uint(0), y))));
  let quotient = highWord(x, reciprocal);
  let remainder = minus(x, times(quotient, y));
  for (let step = 0; step < 2; step++) {
    const isLow = apply(Op.GreaterEqual, remainder, y);
    quotient = choose(isLow, plus(quotient, uint(1)), quotient);
    remainder = choose(isLow, minus(remainder, y), remainder);
  }
  return wantsRemainder ? remainder : quotient;
}

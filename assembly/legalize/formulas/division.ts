// Division and remainders.
import { apply, choose, like, minus, over, times, widened } from '../../ir/builder';
import { NONE, Node, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { isFloat, isScalar, NumberKind, numberKindOf } from '../../shared/types';
import { byLane, hasLogicOnVectors } from './lanes';

/** What a division that rounds towards zero leaves, so with the sign of the dividend. */
export function truncatedRemainder(x: Node, y: Node): Node {
  const quotient = over(x, y);
  return minus(x, times(isFloat(typeOf(x)) ? apply(Op.Trunc, quotient) : quotient, y));
}

/** With the sign of the divisor: GLSL's `mod`, as its specification defines it. */
export function flooredRemainder(x: Node, y: Node): Node {
  return minus(x, times(y, apply(Op.Floor, over(x, y))));
}

/**
 * Divides integers, or takes the remainder. WGSL, "Arithmetic Expressions": by zero, and for the least integer by -1,
 * the quotient is the dividend and the remainder is 0. Dividing by 1 instead gives both.
 */
export function definedDivision(op: Op, x: Node, y: Node, _z: Node, _w: Node): Node {
  if (numberKindOf(typeOf(x)) === NumberKind.Unsigned) return apply(op, x, apply(Op.Max, y, like(y, 1)));
  const type = isScalar(typeOf(y)) ? typeOf(x) : typeOf(y);
  const divisor = hasLogicOnVectors()
    ? safeDivisor(op, x, widened(y, type), NONE, NONE)
    : byLane(type, safeDivisor, op, x, y);
  return op === Op.Div ? over(x, divisor) : truncatedRemainder(x, divisor);
}

function safeDivisor(_op: Op, x: Node, y: Node, _z: Node, _w: Node): Node {
  const overflows = apply(Op.And, apply(Op.Equal, x, like(x, i32.MIN_VALUE)), apply(Op.Equal, y, like(y, -1)));
  return choose(apply(Op.Or, apply(Op.Equal, y, like(y, 0)), overflows), like(y, 1), y);
}

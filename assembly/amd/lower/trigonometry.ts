// The hardware has a sine, a cosine, and powers and logarithms of two. The rest is made from those, or from
// polynomials of Abramowitz and Stegun's Handbook of Mathematical Functions that meet WGSL's accuracy.

import { apply, choose, clamped, fma, like, minus, negated, over, plus, scaled, times } from '../../ir/builder';
import { NONE, Node } from '../../ir/nodes';
import { Op } from '../../shared/ops';

const HALF_PI: f64 = Math.PI / 2;
/** Formula 4.4.47: atan(x) / x as a polynomial in x squared, for x up to 1. */
const ARCTANGENT: StaticArray<f64> = [0.999866, -0.3302995, 0.180141, -0.085133, 0.0208351];
/** Formula 4.4.45: acos(x) / sqrt(1 - x), for x from 0 to 1. */
const ARCCOSINE: StaticArray<f64> = [1.5707288, -0.2121144, 0.074261, -0.0187293];
/** Beyond it, tanh is 1 to the last bit. */
const TANH_LIMIT: f64 = 10;

/** `NONE` for any other operation. */
export function expandTrigonometry(op: Op, x: Node, second: Node): Node {
  switch (op) {
    case Op.Tan:
      return over(apply(Op.Sin, x), apply(Op.Cos, x));
    case Op.Asin:
      return arcsine(x);
    case Op.Acos:
      return minus(like(x, HALF_PI), arcsine(x));
    case Op.Atan:
      return times(angle(apply(Op.Abs, x), like(x, 1)), apply(Op.Sign, x));
    case Op.Atan2: {
      const acute = angle(apply(Op.Abs, x), apply(Op.Abs, second));
      const upper = choose(isBelowZero(second), minus(like(x, Math.PI), acute), acute);
      return choose(isBelowZero(x), negated(upper), upper);
    }
    case Op.Sinh:
      return scaled(minus(exponential(x), exponential(negated(x))), 0.5);
    case Op.Cosh:
      return scaled(plus(exponential(x), exponential(negated(x))), 0.5);
    case Op.Tanh: {
      const limited = clamped(x, like(x, -TANH_LIMIT), like(x, TANH_LIMIT));
      const rising = exponential(limited);
      const falling = exponential(negated(limited));
      return over(minus(rising, falling), plus(rising, falling));
    }
    case Op.Asinh:
      return times(apply(Op.Sign, x), logarithm(plus(apply(Op.Abs, x), apply(Op.Sqrt, fma(x, x, like(x, 1))))));
    case Op.Acosh:
      return logarithm(plus(x, apply(Op.Sqrt, fma(x, x, like(x, -1)))));
    case Op.Atanh:
      return scaled(logarithm(over(plus(x, like(x, 1)), minus(like(x, 1), x))), 0.5);
  }
  return NONE;
}

function isBelowZero(x: Node): Node {
  return apply(Op.Less, x, like(x, 0));
}

function polynomial(coefficients: StaticArray<f64>, x: Node): Node {
  let sum = like(x, coefficients[coefficients.length - 1]);
  for (let i = coefficients.length - 2; i >= 0; i--) sum = fma(x, sum, like(x, coefficients[i]));
  return sum;
}

function arcsine(x: Node): Node {
  const size = apply(Op.Abs, x);
  const root = apply(Op.Sqrt, minus(like(x, 1), size));
  return times(apply(Op.Sign, x), fma(negated(root), polynomial(ARCCOSINE, size), like(x, HALF_PI)));
}

/** The angle of a point in the first quadrant. */
function angle(y: Node, x: Node): Node {
  const ratio = over(apply(Op.Min, y, x), apply(Op.Max, y, x));
  const small = times(ratio, polynomial(ARCTANGENT, times(ratio, ratio)));
  return choose(apply(Op.Less, x, y), minus(like(y, HALF_PI), small), small);
}

export function exponential(x: Node): Node {
  return apply(Op.Exp2, scaled(x, Math.LOG2E));
}

export function logarithm(x: Node): Node {
  return scaled(apply(Op.Log2, x), 1 / Math.LOG2E);
}

// Spells out the builtins that the hardware lacks, on whole vectors and in the order in which the driver does, since
// that order decides how long values live.

import {
  apply,
  choose,
  clamped,
  converted,
  fma,
  gathered,
  like,
  minus,
  over,
  part,
  plus,
  scaled,
  times,
} from '../../ir/builder';
import { insert } from '../../ir/edit';
import { flagsOf, NONE, Node, operand, operandCount, opOf, setOperand, typeOf } from '../../ir/nodes';
import { has, Op, Trait } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { isFloat, isInteger, lanesOf, scalarBytes, scalarOf, Type, withScalar } from '../../shared/types';
import { lowerEach } from './build';
import { expandLinearAlgebra } from './linear-algebra';
import { expandPacking } from './packing';
import { expandTrigonometry, exponential, logarithm } from './trigonometry';

export function expandBuiltins(fn: Node): bool {
  return lowerEach(fn, expand);
}

function expand(node: Node): Node {
  const op = opOf(node);
  const count = operandCount(node);
  if (!has(op, Trait.Calculates) || count === 0) return NONE;
  const a = operand(node, 0);
  const b = count > 1 ? operand(node, 1) : NONE;
  const c = count > 2 ? operand(node, 2) : NONE;
  if (scalarOf(typeOf(a)) === Type.F16 && needsFullPrecision(op)) return inFullPrecision(node);
  if (op === Op.Convert) return conversion(node, a);
  let value = expandLinearAlgebra(node, a, b, c);
  if (value === NONE) value = expandPacking(node, a, b);
  if (value === NONE) value = expandTrigonometry(op, a, b);
  return value !== NONE ? value : expandByComponent(op, a, b, c);
}

function needsFullPrecision(op: Op): bool {
  switch (op) {
    case Op.Asin:
    case Op.Acos:
    case Op.Atan:
    case Op.Atan2:
    case Op.Sinh:
    case Op.Cosh:
    case Op.Tanh:
    case Op.Asinh:
    case Op.Acosh:
    case Op.Atanh:
    case Op.Sign:
    case Op.Ldexp:
    case Op.IsInf:
    case Op.FrexpFraction:
    case Op.FrexpExponent:
      return true;
  }
  return has(op, Trait.Derivative);
}

function inFullPrecision(node: Node): Node {
  const type = typeOf(node);
  const count = operandCount(node);
  for (let i = 0; i < count; i++) {
    const value = operand(node, i);
    gathered.push(scalarOf(typeOf(value)) === Type.F16 ? converted(value, Type.F32) : value);
  }
  const wide = insert(node, opOf(node), scalarOf(type) === Type.F16 ? withScalar(type, Type.F32) : type, count);
  for (let i = count - 1; i >= 0; i--) setOperand(wide, i, gathered.pop());
  return converted(wide, scalarOf(type));
}

function conversion(node: Node, value: Node): Node {
  const from = scalarOf(typeOf(value));
  const to = scalarOf(typeOf(node));
  if (from === to) return value;
  if (to === Type.Bool) return apply(Op.NotEqual, value, like(value, 0));
  if ((from === Type.F16 && isInteger(to)) || (to === Type.F16 && isInteger(from)))
    return converted(converted(value, Type.F32), to);
  if (from !== Type.F32 || !isInteger(to) || scalarBytes(to) !== 4 || flagsOf(node) & Flag.Unguarded) return NONE;
  // The hardware saturates to the greatest integer, and WGSL to the greatest that an f32 holds.
  return converted(apply(Op.Min, value, like(value, to === Type.I32 ? 2147483520.0 : 4294967040.0)), to);
}

function filterWidth(inX: Op, inY: Op, value: Node): Node {
  const across = apply(Op.Abs, apply(inX, value));
  return plus(across, apply(Op.Abs, apply(inY, value)));
}

function expandByComponent(op: Op, a: Node, b: Node, c: Node): Node {
  switch (op) {
    case Op.Exp:
      return exponential(a);
    case Op.Log:
      return logarithm(a);
    case Op.Degrees:
      return scaled(a, 180 / Math.PI);
    case Op.Radians:
      return scaled(a, Math.PI / 180);
    case Op.Mod:
      return minus(a, times(b, apply(Op.Floor, over(a, b))));
    case Op.Rem:
      return isFloat(typeOf(a)) ? minus(a, times(b, apply(Op.Trunc, over(a, b)))) : NONE;
    case Op.Sign:
      return isFloat(typeOf(a)) ? NONE : clamped(a, like(a, -1), like(a, 1));
    case Op.Clamp:
      return clamped(a, b, c);
    case Op.Step:
      return choose(apply(Op.Less, b, a), like(a, 0), like(a, 1));
    case Op.Smoothstep: {
      const width = minus(b, a);
      const t = apply(Op.Saturate, over(minus(c, a), width));
      return times(t, times(t, fma(t, like(t, -2), like(t, 3))));
    }
    case Op.ModfFraction:
      return minus(a, apply(Op.Trunc, a));
    case Op.QuantizeToF16:
      return converted(converted(a, Type.F16), Type.F32);
    case Op.IsNan:
      return apply(Op.NotEqual, a, a);
    case Op.IsInf:
      return apply(
        Op.Greater,
        apply(Op.Abs, a),
        like(a, scalarOf(typeOf(a)) === Type.F64 ? f64.MAX_VALUE : f32.MAX_VALUE),
      );
    case Op.Fwidth:
      return filterWidth(Op.Dpdx, Op.Dpdy, a);
    case Op.FwidthCoarse:
      return filterWidth(Op.DpdxCoarse, Op.DpdyCoarse, a);
    case Op.FwidthFine:
      return filterWidth(Op.DpdxFine, Op.DpdyFine, a);
    case Op.All:
    case Op.Any: {
      let result = part(a, lanesOf(typeOf(a)) - 1);
      for (let i = lanesOf(typeOf(a)) - 2; i >= 0; i--)
        result = apply(op === Op.All ? Op.And : Op.Or, result, part(a, i));
      return result;
    }
  }
  return NONE;
}

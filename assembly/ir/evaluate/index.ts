// The constant evaluator. For the optimiser it gives an operation's run-time result, and declines where GPUs may
// disagree on more than rounding, or where the result is not finite. expressions.ts is its face for the readers.

import { has, Op, Trait } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { isFloat, isVector, lanesOf, scalarOf, Type } from '../../shared/types';
import { composite, constantElement, constantIndex, elements, isConstant } from '../constants';
import { flagsOf, immediateOf, is, NONE, Node, operand, operandCount, opOf, typeOf } from '../nodes';
import { splat, swizzle } from '../vectors';
import { approximated, carried, orderOf } from './abstract-integers';
import { beginEvaluation } from './faults';
import { evaluateLinearAlgebra } from './linear-algebra';
import { hasOtherWidth, isLong, operationOfWidth, orderAmong } from './other-widths';
import { evaluatePacking } from './packing';
import { compare, convert, floatOperation, frexpExponent, integerOperation } from './scalars';
import { foldTwoWords } from './two-words';
import { componentCount, get, loadSlot, put, RESULT, resultAs } from './values';

/** The constant that an instruction gives, or `NONE`. */
export function fold(node: Node): Node {
  const count = operandCount(node);
  if (!is(node, Trait.Pure)) return NONE;
  for (let i = 0; i < count; i++) if (!isConstant(operand(node, i))) return NONE;
  if (opOf(node) === Op.Construct) return construct(node);
  if (!isDefined(WEB_ONLY) && opOf(node) === Op.Carried) return foldTwoWords(node);
  const second = count > 1 ? operand(node, 1) : NONE;
  const third = count > 2 ? operand(node, 2) : NONE;
  return evaluate(node, operand(node, 0), second, third, count > 3 ? operand(node, 3) : NONE);
}

/** What a pure instruction other than `Op.Construct` would give for these constant operands, or `NONE`. */
export function evaluate(node: Node, a: Node, b: Node, c: Node, d: Node): Node {
  if (is(node, Trait.Intrinsic) || opOf(node) === Op.Addressed || isStrict(node)) return NONE;
  beginEvaluation(false);
  return resultOf(opOf(node), typeOf(node), immediateOf(node), a, b, c, d);
}

/** Whether it calculates with floats in a way that the source has chosen. */
export function isStrict(node: Node): bool {
  if (!(flagsOf(node) & Flag.Strict) || !is(node, Trait.Calculates)) return false;
  return isFloat(typeOf(node)) || isFloat(typeOf(operand(node, 0)));
}

/** Follows `beginEvaluation`. */
export function resultOf(op: Op, type: Type, immediate: i32, a: Node, b: Node, c: Node, d: Node): Node {
  if (op === Op.Splat) return splat(NONE, a, type);
  if (op === Op.Extract) return constantElement(a, immediate);
  if (op === Op.Swizzle) return swizzle(NONE, a, immediate, lanesOf(type));
  if (op === Op.Index) return constantIndex(b, typeOf(a)) < 0 ? NONE : constantElement(a, immediateOf(b));

  loadSlot(0, a, componentCount(type));
  loadSlot(1, b, componentCount(type));
  loadSlot(2, c, componentCount(type));
  loadSlot(3, d, componentCount(type));
  if (op === Op.Ldexp) for (let i = 0; i < lanesOf(type); i++) put(1, i, approximated(scalarOf(typeOf(b)), get(1, i)));
  if (has(op, Trait.ByComponent)) {
    for (let i = 0; i < componentCount(type); i++)
      put(RESULT, i, component(op, scalarOf(type), scalarOf(typeOf(a)), i));
  } else if (op === Op.All || op === Op.Any) {
    for (let i = 1; i < lanesOf(typeOf(a)); i++)
      put(0, 0, op === Op.All ? min(get(0, 0), get(0, i)) : max(get(0, 0), get(0, i)));
    put(RESULT, 0, get(0, 0));
  } else if (!evaluateLinearAlgebra(op, typeOf(a), typeOf(b)) && !evaluatePacking(op, type, typeOf(a))) return NONE;
  return resultAs(type);
}

function component(op: Op, result: Type, scalar: Type, i: i32): f64 {
  const a = get(0, i);
  const b = get(1, i);
  if (has(op, Trait.Comparison) && isLong(scalar)) return i32(compare(op, orderAmong(scalar, a, b), 0));
  if (has(op, Trait.Comparison))
    return i32(scalar === Type.AbstractInt ? compare(op, orderOf(a, b), 0) : compare(op, a, b));
  if (op === Op.Select) return get(2, i) !== 0 ? b : a;
  if (op === Op.Convert) return convert(result, scalar, a);
  if (op === Op.IsNan || op === Op.IsInf) return 0; // Constants are finite.
  if (op === Op.FrexpExponent) return result === Type.AbstractInt ? carried(frexpExponent(a)) : frexpExponent(a);
  if (isFloat(scalar)) return floatOperation(op, scalar, a, b, get(2, i));
  if (hasOtherWidth(scalar)) return operationOfWidth(op, scalar, a, b, get(2, i));
  return integerOperation(op, scalar, a, b, get(2, i), get(3, i));
}

function construct(node: Node): Node {
  for (let i = 0; i < operandCount(node); i++) {
    const part = operand(node, i);
    if (!isVector(typeOf(node)) || !isVector(typeOf(part))) elements.push(part);
    else for (let lane = 0; lane < operandCount(part); lane++) elements.push(operand(part, lane));
  }
  return composite(typeOf(node));
}

// Applies the identities of `algebra/identities.rules`, and the few that are about types and so fit no pattern.
import { matchIdentity, matchLateIdentity } from '../../build/generated/matcher';
import { isConstant, repeatedScalar } from '../ir/constants';
import { nextMarker } from '../ir/control-flow';
import { insert, insertUnary, replace } from '../ir/edit';
import { isStrict } from '../ir/evaluate';
import { hasOneUse, is, isUsed, NONE, Node, next, operand, operandCount, opOf, setOperand, typeOf } from '../ir/nodes';
import { splat } from '../ir/vectors';
import { Op, Trait } from '../shared/ops';
import { isInteger, isScalarOrVector, isVector, scalarBytes, scalarOf, Type } from '../shared/types';

export function applyIdentities(fn: Node): bool {
  return rewrite(fn, false);
}

export function applyLateIdentities(fn: Node): bool {
  return rewrite(fn, true);
}

function rewrite(fn: Node, isLate: bool): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    const result = identicalTo(node, isLate);
    if (result === NONE) continue;
    if (result !== node) replace(node, result);
    progress = true;
  }
  return progress;
}

/** What can take the place of a node; or the node, if only its operands have changed; or `NONE`. */
export function identicalTo(node: Node, isLate: bool): Node {
  if (!is(node, Trait.Pure) || is(node, Trait.Shuffle | Trait.Intrinsic) || isStrict(node)) return NONE;
  if (!isScalarOrVector(typeOf(node)) || !isUsed(node) || isOnConstants(node)) return NONE;
  const itself = normalize(node) ? node : NONE;
  let result = isLate ? matchLateIdentity(node) : matchIdentity(node);
  if (result === NONE) result = withoutRoundTrip(node);
  if (result === NONE) result = onScalars(node);
  return result === NONE ? itself : splat(node, result, typeOf(node));
}

/** What is left to the constant folder, or what it has declined. */
function isOnConstants(node: Node): bool {
  for (let i = 0; i < operandCount(node); i++) if (!isConstant(operand(node, i))) return false;
  return true;
}

/** The scalar in every component of a vector, or `NONE`. */
function repeatedIn(vector: Node): Node {
  if (!isVector(typeOf(vector))) return NONE;
  return opOf(vector) === Op.Splat ? operand(vector, 0) : repeatedScalar(vector);
}

/** Puts a constant on the right, and a scalar in the place of its splat where the operation takes one. */
function normalize(node: Node): bool {
  const first = operand(node, 0);
  const swaps = is(node, Trait.Commutative) && isConstant(first);
  if (swaps) {
    setOperand(node, 0, operand(node, 1));
    setOperand(node, 1, first);
  }
  if (opOf(node) === Op.Mix || opOf(node) === Op.Select) return unsplat(node, 2);
  if (!is(node, Trait.Broadcasts) || typeOf(operand(node, 0)) !== typeOf(operand(node, 1))) return swaps;
  return unsplat(node, 1) || unsplat(node, 0) || swaps;
}

function unsplat(node: Node, index: i32): bool {
  const scalar = repeatedIn(operand(node, index));
  if (scalar !== NONE) setOperand(node, index, scalar);
  return scalar !== NONE;
}

/** An operation by component on splats alone is done once. */
function onScalars(node: Node): Node {
  if (!is(node, Trait.ByComponent) || !isVector(typeOf(node))) return NONE;
  for (let i = 0; i < operandCount(node); i++) {
    if (isVector(typeOf(operand(node, i))) && repeatedIn(operand(node, i)) === NONE) return NONE;
  }
  const scalar = insert(node, opOf(node), scalarOf(typeOf(node)), operandCount(node));
  for (let i = 0; i < operandCount(node); i++) {
    const value = operand(node, i);
    setOperand(scalar, i, isVector(typeOf(value)) ? repeatedIn(value) : value);
  }
  return scalar;
}

/** Drops a conversion or bitcast, or the one before it, where no value can tell. */
function withoutRoundTrip(node: Node): Node {
  const op = opOf(node);
  if (op !== Op.Convert && op !== Op.Bitcast) return NONE;
  const middle = operand(node, 0);
  if (typeOf(middle) === typeOf(node)) return middle;
  if (opOf(middle) !== op) return NONE;
  const source = operand(middle, 0);
  // Bits that pass through a float may be flushed, and a bool passes through any number unharmed.
  const isWideEnough = isInteger(typeOf(node)) && scalarBytes(typeOf(middle)) >= scalarBytes(typeOf(node));
  const keepsBits = isInteger(typeOf(middle)) && (op === Op.Bitcast || (isInteger(typeOf(source)) && isWideEnough));
  if (!keepsBits && scalarOf(typeOf(source)) !== Type.Bool) return NONE;
  if (typeOf(source) === typeOf(node)) return source;
  return hasOneUse(middle) ? insertUnary(node, op, typeOf(node), source) : NONE;
}

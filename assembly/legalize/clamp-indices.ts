// Keeps indices inside what they index. A constant one out of range, which folding can produce, is invalid in GLSL and
// SPIR-V, so it always gets the element that it would have got at run time.

import { pointeeOf } from '../analysis/memory';
import { converted, emit, int, uint } from '../ir/builder';
import { constantIndex } from '../ir/constants';
import { valueOfScalar } from '../ir/evaluate/values';
import { NONE, Node, operand, opOf, setOperand, typeOf } from '../ir/nodes';
import { countOf, lengthNodeOf } from '../ir/type-table';
import { Op } from '../shared/ops';
import { Setting } from '../shared/settings';
import { Type } from '../shared/types';
import { isSet } from '../support/settings';
import { keptBelow } from './formulas/lanes';
import { buildUnguarded, isGuarded, markUnguarded, rewriteEach } from './rewrite-instructions';

/** For a target that clamps the other indices itself, each to the nearer end, as WebGL does. */
export function clampConstantIndices(): bool {
  return rewriteEach(clampToNearerEnd);
}

/** For a target that checks nothing. With `Setting.Robust`, indices that are not constant are clamped too. */
export function clampIndices(): bool {
  return rewriteEach(clampToLast);
}

/** The type of what an instruction indexes, or `Void` if it does not. */
function indexedBy(node: Node): Type {
  if (opOf(node) === Op.Element) return pointeeOf(operand(node, 0));
  return opOf(node) === Op.Index ? typeOf(operand(node, 0)) : Type.Void;
}

function hasFixedPlace(node: Node, whole: Type): bool {
  return countOf(whole) > 0 && opOf(operand(node, 1)) === Op.Const;
}

function clampToNearerEnd(node: Node): Node {
  const whole = indexedBy(node);
  if (!hasFixedPlace(node, whole) || constantIndex(operand(node, 1), whole) >= 0) return NONE;
  setOperand(node, 1, int(valueOfScalar(operand(node, 1)) < 0 ? 0 : countOf(whole) - 1));
  return node;
}

function clampToLast(node: Node): Node {
  const whole = indexedBy(node);
  if (whole === Type.Void) return NONE;
  const index = operand(node, 1);
  const isNeeded = hasFixedPlace(node, whole)
    ? constantIndex(index, whole) < 0
    : isSet(Setting.Robust) && isGuarded(node);
  if (!isNeeded) return NONE;
  buildUnguarded(node);
  setOperand(node, 1, keptBelow(index, lengthOf(operand(node, 0), whole)));
  return markUnguarded(node);
}

function lengthOf(indexed: Node, whole: Type): Node {
  if (countOf(whole) > 0) return uint(countOf(whole));
  return lengthNodeOf(whole) !== NONE
    ? converted(lengthNodeOf(whole), Type.U32)
    : emit(Op.ArrayLength, Type.U32, indexed);
}

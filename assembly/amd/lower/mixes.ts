// Spells out `mix` in whichever of its forms shares the most work with others.

import { fma, like, minus, negated, plus, times } from '../../ir/builder';
import { isConstant } from '../../ir/constants';
import { nextMarker } from '../../ir/control-flow';
import { replaceUses } from '../../ir/edit';
import { firstUse, indexOfUse, isUsed, NONE, Node, next, nextUse, operand, opOf, userOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { at } from './build';

/** Of so many users of one weight, any that share an end are taken to be among the first. */
const MAX_SIBLINGS: i32 = 32;

/** After the first round of optimisation, which shows the ends that are constant or shared. */
export function lowerMixes(fn: Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.Mix || !isUsed(node)) continue;
    at(node);
    // It stays until dead code goes, so that its siblings still find it.
    replaceUses(node, mixed(node, operand(node, 0), operand(node, 1), operand(node, 2)));
    progress = true;
  }
  return progress;
}

function mixed(node: Node, a: Node, b: Node, t: Node): Node {
  const one = like(t, 1);
  if (isConstant(a) && isConstant(b)) return plus(a, times(t, minus(b, a)));
  if (a === one) return plus(times(b, t), minus(a, t));
  if (b !== one && !isConstant(t)) {
    if (sharesEnd(node, 0)) return fma(b, t, fma(negated(a), t, a));
    if (sharesEnd(node, 1)) return fma(a, minus(one, t), times(b, t));
    return plus(a, times(t, minus(b, a)));
  }
  return plus(times(a, minus(one, t)), times(b, t));
}

function sharesEnd(mix: Node, which: i32): bool {
  for (let use = firstUse(operand(mix, 2)), seen = 0; use !== NONE && seen < MAX_SIBLINGS; use = nextUse(use), seen++) {
    const other = userOf(use);
    const isSibling = other !== mix && opOf(other) === Op.Mix && indexOfUse(use) === 2;
    if (isSibling && operand(other, which) === operand(mix, which)) return true;
  }
  return false;
}

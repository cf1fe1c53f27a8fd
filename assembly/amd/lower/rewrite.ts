// Applies the optimiser's identities, and the rules of driver.rules.

import { matchDriverRule, matchLateDriverRule } from '../../../build/generated/driver-matcher';
import { nextMarker } from '../../ir/control-flow';
import { replace } from '../../ir/edit';
import { is, isUsed, NONE, Node, next, nodeLimit, previous, typeOf } from '../../ir/nodes';
import { identicalTo } from '../../passes/algebraic';
import { Trait } from '../../shared/ops';
import { isScalar } from '../../shared/types';
import { regroupSum } from './sums';
import { HALVES } from './words';

export function applyRules(fn: Node): bool {
  return rewriteWith(fn, (node: Node): Node => {
    const identical = identicalTo(node, false);
    if (identical !== NONE || !takesDriverRules(node)) return identical;
    const result = matchDriverRule(node);
    return result !== NONE ? result : regroupSum(node);
  });
}

export function applyLateRules(fn: Node): bool {
  return rewriteWith(fn, (node: Node): Node => (takesDriverRules(node) ? matchLateDriverRule(node) : NONE));
}

function takesDriverRules(node: Node): bool {
  return is(node, Trait.ByComponent) && (isScalar(typeOf(node)) || typeOf(node) === HALVES);
}

/** `match` gives the node itself if it has changed that in place. What it makes is offered to it next. */
function rewriteWith(fn: Node, match: (node: Node) => Node): bool {
  let progress = false;
  // Two rules might undo each other.
  let returnsLeft = nodeLimit();
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    if (!is(node, Trait.Pure) || is(node, Trait.Shuffle | Trait.Intrinsic) || !isUsed(node)) continue;
    const earlier = previous(node);
    const result = match(node);
    if (result === NONE) continue;
    if (result !== node) replace(node, result);
    if (returnsLeft-- > 0) node = earlier;
    progress = true;
  }
  return progress;
}

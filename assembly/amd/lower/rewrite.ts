// Applies the optimiser's identities, and the rules of driver.rules.

import { matchDriverRule, matchLateDriverRule } from '../../../build/generated/driver-matcher';
import { nextMarker } from '../../ir/control-flow';
import { replace } from '../../ir/edit';
import { is, isUsed, NONE, Node, next, nodeLimit, previous, typeOf } from '../../ir/nodes';
import { splat } from '../../ir/vectors';
import { identicalTo } from '../../passes/algebraic';
import { Trait } from '../../shared/ops';
import { isScalar } from '../../shared/types';
import { regroupSum } from './sums';
import { HALVES } from './words';

/** How many rewrites may follow from that of one node, in one sweep. Two rules might undo each other. */
const MAX_STEPS: i32 = 32;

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
  const firstMade = nodeLimit();
  let stepsLeft = MAX_STEPS;
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    if (!is(node, Trait.Pure) || is(node, Trait.Shuffle | Trait.Intrinsic) || !isUsed(node)) continue;
    const earlier = previous(node);
    const result = match(node);
    if (result === NONE) continue;
    if (result !== node) {
      if (node < firstMade) stepsLeft = MAX_STEPS;
      // An operand of a pair of halves may be a scalar that stands for both.
      replace(node, splat(node, result, typeOf(node)));
    }
    if (stepsLeft-- > 0) node = earlier;
    progress = true;
  }
  return progress;
}

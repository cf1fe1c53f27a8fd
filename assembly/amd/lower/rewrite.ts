// Applies the rules of driver.rules.

import { matchDriverRule, matchLateDriverRule } from '../../../build/generated/driver-matcher';
import { nextMarker } from '../../ir/control-flow';
import { replace } from '../../ir/edit';
import { is, isUsed, NONE, Node, next, typeOf } from '../../ir/nodes';
import { Trait } from '../../shared/ops';
import { isScalar } from '../../shared/types';
import { regroupSum } from './sums';
import { HALVES } from './words';

export function applyDriverRules(fn: Node): bool {
  return rewriteWith(fn, (root: Node): Node => {
    const result = matchDriverRule(root);
    return result !== NONE ? result : regroupSum(root);
  });
}

export function applyLateDriverRules(fn: Node): bool {
  return rewriteWith(fn, matchLateDriverRule);
}

function rewriteWith(fn: Node, match: (root: Node) => Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (!is(node, Trait.ByComponent) || (!isScalar(typeOf(node)) && typeOf(node) !== HALVES) || !isUsed(node)) continue;
    const result = match(node);
    if (result === NONE) continue;
    replace(node, result);
    progress = true;
  }
  return progress;
}

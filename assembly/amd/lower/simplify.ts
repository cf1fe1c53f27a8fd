// The clean-ups that look at one node at a time, in one sweep. The driver has a pass for each.

import { requireSummaries } from '../../analysis/effects';
import { nextMarker } from '../../ir/control-flow';
import { replace } from '../../ir/edit';
import { fold } from '../../ir/evaluate';
import { is, NONE, Node, next, previous } from '../../ir/nodes';
import { numberValue } from '../../passes/common-subexpressions';
import { withoutCopies } from '../../passes/copy-propagation';
import { Trait } from '../../shared/ops';
import { Type } from '../../shared/types';
import { Refusal } from '../shared/refusals';
import { at } from './build';
import { withoutSigns } from './casts';
import { simplerField } from './fields';
import { inWords } from './long-numbers';
import { mayTakeApart, request } from './request';
import { splitVector } from './split-vectors';

/** `isOnWords` says that pointers are gone, so that numbers may change their types. */
export function simplify(fn: Node, isOnWords: bool): bool {
  requireSummaries();
  let progress = false;
  for (let node = fn, stop = next(nextMarker(fn)); node !== stop; node = next(node)) {
    const earlier = previous(node);
    if (
      !is(node, Trait.Marker | Trait.Terminator) &&
      request.refusal === Refusal.None &&
      replaceWithSimpler(node, isOnWords)
    ) {
      // What has taken its place comes next.
      node = earlier;
      progress = true;
    } else if (numberValue(node)) progress = true;
  }
  return progress;
}

function replaceWithSimpler(node: Node, isOnWords: bool): bool {
  let value = fold(node);
  if (value === NONE && splitVector(node)) return true;
  if (value === NONE) value = withoutCopies(node);
  if (value === NONE && isOnWords) value = simplerOnWords(node);
  if (value === NONE) return false;
  replace(node, value);
  // Refuses a shader that has grown too large, which also ends any cycle of replacements.
  mayTakeApart(Type.Void, node);
  return true;
}

function simplerOnWords(node: Node): Node {
  at(node);
  let value = inWords(node);
  if (value === NONE) value = withoutSigns(node);
  return value === NONE ? simplerField(node) : value;
}

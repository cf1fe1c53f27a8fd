// Keeps fast maths away from all that an invariant position may depend on, through values, memory or branches:
// the whole entry point, and what it calls.

import { hasAttribute } from '../ir/attributes';
import { nextMarker, openerOf } from '../ir/control-flow';
import { flagsOf, immediateOf, is, NONE, Node, next, operand, opOf, previous, setFlags, typeOf } from '../ir/nodes';
import { countOf, kindOf, memberAttributes } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { Flag } from '../shared/stream';
import { Kind } from '../shared/types';
import { SideTable } from '../support/side-table';

const isCalledExactly = new SideTable();

export function markExact(): bool {
  let progress = false;
  isCalledExactly.clear();
  // Backwards, since callers follow what they call.
  for (let fn = previous(NONE); fn !== NONE; fn = previous(fn)) {
    if (opOf(fn) !== Op.End) continue;
    fn = openerOf(fn);
    if (!isCalledExactly[fn] && !returnsInvariant(fn)) continue;
    for (let node = next(fn); node !== nextMarker(fn); node = next(node)) {
      if (opOf(node) === Op.Call) isCalledExactly[operand(node, 0)] = 1;
      if (!is(node, Trait.Pure) || flagsOf(node) & Flag.Exact) continue;
      setFlags(node, flagsOf(node) | Flag.Exact);
      progress = true;
    }
  }
  return progress;
}

function returnsInvariant(fn: Node): bool {
  const result = typeOf(fn);
  for (let i = 0; kindOf(result) === Kind.Struct && i < countOf(result); i++) {
    if (hasAttribute(memberAttributes(result, i), Attribute.Invariant)) return true;
  }
  return hasAttribute(immediateOf(fn), Attribute.Invariant);
}

// Keeps fast maths away from all that an invariant position may depend on, through values, memory or branches:
// the whole entry point, and what it calls.

import { pointeeOf } from '../analysis/memory';
import { declares, hasAttribute } from '../ir/attributes';
import { nextMarker, openerOf } from '../ir/control-flow';
import { listedIn } from '../ir/entry-points';
import {
  firstUse,
  flagsOf,
  is,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  opOf,
  previous,
  setFlags,
  typeOf,
  userOf,
} from '../ir/nodes';
import { countOf, kindOf, memberAttributes } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { Flag } from '../shared/stream';
import { Kind, Space, Type } from '../shared/types';
import { SideTable } from '../support/side-table';

const isCalledExactly = new SideTable();

export function markExact(): bool {
  let progress = false;
  isCalledExactly.clear();
  // Backwards, since callers follow what they call.
  for (let fn = previous(NONE); fn !== NONE; fn = previous(fn)) {
    if (opOf(fn) !== Op.End) continue;
    fn = openerOf(fn);
    if (!isCalledExactly[fn] && !givesInvariant(fn)) continue;
    for (let node = next(fn); node !== nextMarker(fn); node = next(node)) {
      if (opOf(node) === Op.Call) isCalledExactly[operand(node, 0)] = 1;
      if (!is(node, Trait.Pure) || flagsOf(node) & Flag.Exact) continue;
      setFlags(node, flagsOf(node) | Flag.Exact);
      progress = true;
    }
  }
  return progress;
}

/** Whether it is the function of an entry point with an invariant output, as a variable or as its result. */
function givesInvariant(fn: Node): bool {
  for (let use = firstUse(fn); use !== NONE; use = nextUse(use)) {
    if (opOf(userOf(use)) !== Op.EntryPoint) continue;
    const outputs = listedIn(userOf(use), Space.Output);
    for (let i = 0; i < outputs.length; i++) if (isInvariant(outputs[i], pointeeOf(outputs[i]))) return true;
  }
  return isInvariant(fn, typeOf(fn));
}

function isInvariant(declaration: Node, type: Type): bool {
  for (let i = 0; kindOf(type) === Kind.Struct && i < countOf(type); i++) {
    if (hasAttribute(memberAttributes(type, i), Attribute.Invariant)) return true;
  }
  return declares(declaration, Attribute.Invariant);
}

// Narrows an operation by component to the components that are read. Each operand that is not narrowed in turn, or
// for free, needs a swizzle of its own, so only a few are allowed.
import { allComponents, componentsRead, keepComponents, readFromNarrower } from '../ir/components';
import { nextMarker } from '../ir/control-flow';
import { insert, remove } from '../ir/edit';
import { hasOneUse, is, Node, operand, operandCount, opOf, previous, setOperand, typeOf } from '../ir/nodes';
import { Trait } from '../shared/ops';
import { isVector, lanesOf, scalarOf, vectorOf } from '../shared/types';
import { forSize } from '../support/settings';

const MAX_SWIZZLES: i32 = 3;
const MAX_DEPTH: i32 = 6;

export function shrinkVectors(fn: Node): bool {
  let progress = false;
  // Backwards, so that a chain narrows in one sweep.
  for (let node = previous(nextMarker(fn)); node !== fn; node = previous(node)) {
    if (!is(node, Trait.ByComponent) || !isVector(typeOf(node))) continue;
    const kept = componentsRead(node);
    if (kept === 0 || kept === allComponents(lanesOf(typeOf(node)))) continue;
    if (swizzlesFor(node, MAX_DEPTH) > (forSize() ? 1 : MAX_SWIZZLES)) continue;
    node = narrow(node, kept);
    progress = true;
  }
  return progress;
}

function swizzlesFor(node: Node, depth: i32): i32 {
  let swizzles = 0;
  for (let i = 0; i < operandCount(node); i++) {
    const value = operand(node, i);
    if (!isVector(typeOf(value)) || is(value, Trait.Constant) || (is(value, Trait.Shuffle) && hasOneUse(value)))
      continue;
    swizzles +=
      depth > 0 && is(value, Trait.ByComponent) && hasOneUse(value)
        ? min(swizzlesFor(value, depth - 1), MAX_SWIZZLES + 1)
        : 1;
  }
  return swizzles;
}

function narrow(wide: Node, kept: i32): Node {
  const narrower = insert(wide, opOf(wide), vectorOf(scalarOf(typeOf(wide)), popcnt(kept)), operandCount(wide));
  for (let i = 0; i < operandCount(wide); i++) {
    const value = operand(wide, i);
    setOperand(narrower, i, isVector(typeOf(value)) ? keepComponents(narrower, value, kept) : value);
  }
  readFromNarrower(wide, narrower, kept);
  remove(wide);
  return narrower;
}

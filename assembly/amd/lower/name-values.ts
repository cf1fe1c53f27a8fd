// Gives the source's names to the values that lowering would leave without one. Only reports read them.

import { pointeeOf, stepIndex } from '../../analysis/memory';
import { nextMarker } from '../../ir/control-flow';
import { suggestName } from '../../ir/edit';
import { hasOneUse, is, Node, nameOf, operand, opOf, previous, typeOf } from '../../ir/nodes';
import { memberName, spaceOf } from '../../ir/type-table';
import { Op, Trait } from '../../shared/ops';
import { Space } from '../../shared/types';

/** Backwards, so that a name goes up a whole chain in one sweep. */
export function nameValues(fn: Node): void {
  for (let node = nextMarker(fn); node !== fn; node = previous(node)) {
    const op = opOf(node);
    if (op === Op.Store && endsInRegisters(operand(node, 0))) suggestName(operand(node, 1), nameAt(operand(node, 0)));
    else if (isAnotherForm(op) && hasOneUse(operand(node, 0))) suggestName(operand(node, 0), nameOf(node));
  }
}

/** Such an operation often takes no instruction, so it is its operand that holds the registers. */
function isAnotherForm(op: Op): bool {
  return op === Op.Swizzle || op === Op.Extract || op === Op.Convert || op === Op.Bitcast;
}

function endsInRegisters(pointer: Node): bool {
  const space = spaceOf(typeOf(pointer));
  return space === Space.Function || space === Space.Private || space === Space.Output;
}

/** That of the innermost member, or else of the variable. */
function nameAt(pointer: Node): i32 {
  while (opOf(pointer) !== Op.Member && is(pointer, Trait.Access)) pointer = operand(pointer, 0);
  return opOf(pointer) === Op.Member ? memberName(pointeeOf(operand(pointer, 0)), stepIndex(pointer)) : nameOf(pointer);
}

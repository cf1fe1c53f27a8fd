// Chooses each undefined value to be whatever makes the code simplest.
import { undefOf } from '../ir/constants';
import { nextMarker } from '../ir/control-flow';
import { remove, replace } from '../ir/edit';
import { is, NONE, Node, next, operand, operandCount, opOf, typeOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';

export function exploitUndefinedValues(fn: Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) === Op.Store && isUndefined(node, 1)) remove(node);
    else if (simplified(node) !== NONE) replace(node, simplified(node));
    else continue;
    progress = true;
  }
  return progress;
}

function isUndefined(node: Node, index: i32): bool {
  return opOf(operand(node, index)) === Op.Undef;
}

function simplified(node: Node): Node {
  if (opOf(node) === Op.Select)
    return isUndefined(node, 0)
      ? operand(node, 1)
      : isUndefined(node, 1) || isUndefined(node, 2)
        ? operand(node, 0)
        : NONE;
  // Arithmetic is left alone: `undefined & 0` has a value.
  if (!is(node, Trait.Shuffle)) return NONE;
  for (let i = 0; i < operandCount(node); i++) if (!isUndefined(node, i)) return NONE;
  return undefOf(typeOf(node));
}

// The parts of a switch that has a copy of one instruction for each element that an index may choose.

import { beginCase, leave, pass } from '../ir/build-constructs';
import { scalarConstant } from '../ir/constants';
import { addPhi, endOf } from '../ir/control-flow';
import { NONE, Node, operand, typeOf } from '../ir/nodes';
import { Type } from '../shared/types';

/** An index out of range gives the first element. */
export function beginCaseOf(opener: Node, lastArm: Node, element: i32): Node {
  return beginCase(lastArm, element === 0 ? NONE : scalarConstant(typeOf(operand(opener, 0)), element));
}

export function passResult(copy: Node, original: Node): void {
  if (typeOf(original) !== Type.Void) pass(copy);
}

/** Gives what stands for the instruction. */
export function endSwitchFor(opener: Node, original: Node): Node {
  const result = typeOf(original) !== Type.Void ? addPhi(endOf(opener), typeOf(original), original) : opener;
  leave(opener);
  return result;
}

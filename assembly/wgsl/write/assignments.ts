// A store, in the shortest form that says the same: `x += y`, `i++`, `v.w = y`.

import { immediateOf, is, Node, operand, opOf, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { isInteger, isScalar } from '../../shared/types';
import { NO_NAME } from '../../support/names';
import { put, putSpaced } from '../../text/output';
import { inlineOp } from '../../text/plan/facts';
import { Assignment, assignmentOf } from '../../text/plan/stores';
import { putCompoundAssignment } from '../../text/tokens';
import { putConverted, putPart, putReference, putSide } from './expressions';
import { NO_OPERAND } from './guards';
import { isBoolXor, Precedence, symbolOf } from './operators';

/** WGSL assigns to one component of a vector at a time. */
const WIDEST_ASSIGNMENT = 1;

export function putAssignment(store: Node): void {
  const assignment = assignmentOf(store, WIDEST_ASSIGNMENT);
  const value = assignment.value;
  putReference(assignment.pointer);
  if (assignment.count > 0) putPart(typeOf(operand(store, 1)), assignment.index);

  const other = compoundOperand(assignment);
  if (other === NO_OPERAND) {
    putSpaced(' = ');
    putConverted(value);
    return;
  }
  const op = opOf(value);
  const step = operand(value, other);
  const isCounter = (op === Op.Add || op === Op.Sub) && isInteger(typeOf(value)) && isScalar(typeOf(value));
  // `*p++` is `(*p)++` in WGSL, but not to a reader who knows C.
  if (isCounter && opOf(step) === Op.Const && immediateOf(step) === 1 && opOf(assignment.pointer) !== Op.Param) {
    put(op === Op.Add ? '++' : '--');
  } else {
    putCompoundAssignment(symbolOf(op));
    putSide(value, other, Precedence.Bitwise);
  }
}

/** The index of `y`, where the value is `x op y` and `x` is what the target holds. */
function compoundOperand(assignment: Assignment): i32 {
  const value = assignment.value;
  if (symbolOf(inlineOp(value)) === NO_NAME || is(value, Trait.Comparison) || isBoolXor(value)) return NO_OPERAND;
  if (assignment.holds(operand(value, 0))) return 1;
  return is(value, Trait.Commutative) && assignment.holds(operand(value, 1)) ? 0 : NO_OPERAND;
}

// A store, in the shortest form that says the same: `x += y`, `i++`, `v.xyz *= y`.

import { valueOfScalar } from '../../ir/evaluate/values';
import { is, Node, operand, opOf, typeOf } from '../../ir/nodes';
import { IDENTITY } from '../../ir/vectors';
import { Op, Trait } from '../../shared/ops';
import { isFloat, isScalar, scalarOf, Type } from '../../shared/types';
import { isCompact, put, putSpaced } from '../../text/output';
import { inlineOp } from '../../text/plan/facts';
import { Assignment, assignmentOf } from '../../text/plan/stores';
import { putCompoundAssignment, putSwizzle } from '../../text/tokens';
import { writePart, writeSide, writeValue } from './expressions';
import { Precedence, precedenceOfOp, symbolOf } from './operators';

/** A swizzle can be assigned to, so any neighbouring components of a vector can. */
const WIDEST_PART = 4;

export function writeAssignment(store: Node): void {
  const assignment = assignmentOf(store, WIDEST_PART);
  const value = assignment.value;
  writeValue(assignment.pointer);
  if (assignment.count > 1) putSwizzle(IDENTITY >> (2 * assignment.index), assignment.count);
  else if (assignment.count === 1) writePart(typeOf(operand(store, 1)), assignment.index);

  const other = operandBesideTarget(assignment);
  const op = opOf(value);
  if (other < 0) {
    putSpaced(' = ');
    writeValue(value);
  } else if (isStepOfOne(value, operand(value, other))) {
    put(op === Op.Add ? '++' : '--');
  } else {
    putCompoundAssignment(symbolOf(op, precedenceOfOp(op)));
    writeSide(value, other, Precedence.Conditional);
  }
}

/** Where the new value is an operator on the old one, the index of its other operand. Otherwise -1. */
function operandBesideTarget(assignment: Assignment): i32 {
  const value = assignment.value;
  const hasOperator = precedenceOfOp(inlineOp(value)) !== Precedence.Postfix;
  if (!hasOperator || scalarOf(typeOf(value)) === Type.Bool) return -1;
  for (let i = 0; i < (is(value, Trait.Commutative) ? 2 : 1); i++)
    if (typeOf(operand(value, i)) === typeOf(value) && assignment.holds(operand(value, i))) return 1 - i;
  return -1;
}

/** People count with integers, so readable text keeps `x += 1.0`. */
function isStepOfOne(value: Node, step: Node): bool {
  const type = typeOf(value);
  if (precedenceOfOp(opOf(value)) !== Precedence.Additive || !isScalar(type)) return false;
  return opOf(step) === Op.Const && valueOfScalar(step) === 1 && (isCompact() || !isFloat(type));
}

// Gives an SGPR to each constant that many instructions would otherwise carry as a literal.

import { depthChange, nextMarker } from '../../ir/control-flow';
import { replace } from '../../ir/edit';
import { immediateOf, is, NONE, Node, next, operand, operandCount, opOf, setOperand, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { Type } from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { inlineCode } from '../machine/values';
import { at, intrinsic, useCountOf } from './build';
import { Intrinsic } from './intrinsics';

/** A literal costs a word each time, so one that is used this often gets a register. */
const MIN_SHARED_USES: i32 = 4;
/** By constant, its register if that was made on every path to the node in hand. */
const registers = new SideTable();
/** The registers made so far, with `NONE` where an open arm starts. */
const inScope = new List();

/** The driver has a constant where it is first used, and shares only that with the uses that it dominates. */
export function shareConstants(fn: Node): bool {
  registers.clear();
  inScope.clear();
  let progress = false;
  for (let node = fn, end = next(nextMarker(fn)); node !== end; node = next(node)) {
    if (is(node, Trait.Marker) && depthChange(node) <= 0 && node !== fn && closeArm()) progress = true;
    if (is(node, Trait.Marker) && depthChange(node) >= 0) inScope.push(NONE);
    for (let i = 0; i < operandCount(node); i++) if (needsLiteral(node, i)) setOperand(node, i, registerFor(node, i));
  }
  return progress;
}

function registerFor(user: Node, index: i32): Node {
  const value = operand(user, index);
  if (registers[value] === NONE) {
    at(user);
    registers[value] = intrinsic(Intrinsic.SharedConstant, 0, typeOf(value), value);
    inScope.push(registers[value]);
  }
  return registers[value];
}

/** Gives up the arm's registers that have too few uses, and says whether any is left. */
function closeArm(): bool {
  let keepsAny = false;
  for (let register = inScope.pop(); register !== NONE; register = inScope.pop()) {
    const value = operand(register, 0);
    registers[value] = NONE;
    if (useCountOf(register) < MIN_SHARED_USES) replace(register, value);
    else keepsAny = true;
  }
  return keepsAny;
}

function needsLiteral(user: Node, index: i32): bool {
  const value = operand(user, index);
  if (opOf(value) !== Op.Const || typeOf(value) === Type.F16 || !is(user, Trait.ByComponent)) return false;
  return inlineCode(immediateOf(value), false) < 0;
}

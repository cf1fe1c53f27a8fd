// Gives an SGPR to each constant that many instructions would otherwise carry as a literal.

import { bodyOf, nextMarker } from '../../ir/control-flow';
import { immediateOf, is, NONE, Node, next, operand, operandCount, opOf, setOperand, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { inlineCode } from '../machine/values';
import { at, intrinsic } from './build';
import { Intrinsic } from './intrinsics';

/** A literal costs a word each time, so one that is used this often gets a register. */
const MIN_SHARED_USES: i32 = 4;
const useCounts = new SideTable();
const registers = new SideTable();

export function shareConstants(fn: Node): bool {
  const top = bodyOf(fn);
  const end = nextMarker(fn);
  useCounts.clear();
  registers.clear();
  for (let node = top; node !== end; node = next(node))
    for (let i = 0; i < operandCount(node); i++) if (needsLiteral(node, i)) useCounts[operand(node, i)] += 1;
  let progress = false;
  at(top);
  for (let node = top; node !== end; node = next(node)) {
    for (let i = 0; i < operandCount(node); i++) {
      const value = operand(node, i);
      if (useCounts[value] < MIN_SHARED_USES || !needsLiteral(node, i)) continue;
      if (registers[value] === NONE) registers[value] = intrinsic(Intrinsic.SharedConstant, 0, typeOf(value), value);
      setOperand(node, i, registers[value]);
      progress = true;
    }
  }
  return progress;
}

function needsLiteral(user: Node, index: i32): bool {
  const value = operand(user, index);
  if (opOf(value) !== Op.Const || typeOf(value) === Type.F16 || !is(user, Trait.ByComponent)) return false;
  return inlineCode(immediateOf(value), false) < 0;
}

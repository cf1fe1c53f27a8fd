// Brings the constants in an address of LDS to the top of its sum, from where they go into the instruction.
import { plus, uint } from '../../ir/builder';
import { isZero } from '../../ir/constants';
import { nextMarker } from '../../ir/control-flow';
import { immediateOf, Node, next, operand, opOf, setOperand } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { forgetBounds, sumMayWrap } from './bounds';
import { at } from './build';
import { AccessOperand, Intrinsic, intrinsicOf, Memory, memoryOf } from './intrinsics';

const MAX_DEPTH: i32 = 6;

export function gatherOffsets(fn: Node): bool {
  let progress = false;
  forgetBounds();
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    const kind = intrinsicOf(node);
    if (
      (kind !== Intrinsic.Load && kind !== Intrinsic.Store && kind !== Intrinsic.Atomic) ||
      memoryOf(node) !== Memory.Lds
    )
      continue;
    const address = operand(node, AccessOperand.Address);
    const offset = constantIn(address, MAX_DEPTH);
    if (offset === 0 || opOf(address) === Op.Const) continue;
    at(node);
    setOperand(node, AccessOperand.Address, plus(withoutConstant(address, MAX_DEPTH), uint(offset)));
    progress = true;
  }
  return progress;
}

/** The driver only takes apart a sum that cannot wrap. */
function isOpenSum(value: Node, depth: i32): bool {
  return depth > 0 && opOf(value) === Op.Add && !sumMayWrap(operand(value, 0), operand(value, 1));
}

function constantIn(value: Node, depth: i32): i32 {
  if (opOf(value) === Op.Const) return immediateOf(value);
  return isOpenSum(value, depth)
    ? constantIn(operand(value, 0), depth - 1) + constantIn(operand(value, 1), depth - 1)
    : 0;
}

function withoutConstant(value: Node, depth: i32): Node {
  if (constantIn(value, depth) === 0) return value;
  if (opOf(value) === Op.Const) return uint(0);
  const a = withoutConstant(operand(value, 0), depth - 1);
  const b = withoutConstant(operand(value, 1), depth - 1);
  return isZero(b) ? a : plus(a, b);
}

// Barriers, as the memory that they order and whether they wait for the workgroup.

import { immediateOf, Node, operand } from '../../ir/nodes';
import { BarrierOperand, Ordering, Scope } from '../../shared/ops';
import { Fence, Opcode } from '../shared/opcodes';
import { append } from './emit';

export function selectBarrier(node: Node): void {
  const ordering = immediateOf(operand(node, BarrierOperand.Ordering));
  let fences = immediateOf(operand(node, BarrierOperand.Execution)) === Scope.Workgroup ? Fence.Execution : 0;
  if (ordering & Ordering.WorkgroupMemory) fences |= Fence.Lds;
  if (ordering & (Ordering.Buffers | Ordering.Images)) fences |= Fence.Memory;
  append(Opcode.p_barrier, 0, 0, fences);
}

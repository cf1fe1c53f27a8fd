// Barriers, as the memory that they order and whether they wait for the workgroup.

import { immediateOf, Node, operand } from '../../ir/nodes';
import { Stage } from '../../shared/attributes';
import { BarrierOperand, Ordering, Scope } from '../../shared/ops';
import { program } from '../machine/program';
import { Fence, Opcode } from '../shared/opcodes';
import { append } from './emit';

/** Within one wave, accesses keep their order by themselves, and nothing has to wait. */
export function selectBarrier(node: Node): void {
  const ownScope =
    program.workgroupSize <= program.waveSize && program.stage === Stage.Compute ? Scope.Workgroup : Scope.Subgroup;
  const ordering =
    immediateOf(operand(node, BarrierOperand.Memory)) > ownScope
      ? immediateOf(operand(node, BarrierOperand.Ordering))
      : 0;
  let fences = immediateOf(operand(node, BarrierOperand.Execution)) > ownScope ? Fence.Execution : 0;
  if (ordering & Ordering.WorkgroupMemory && ownScope === Scope.Subgroup) fences |= Fence.Lds;
  if (ordering & (Ordering.Buffers | Ordering.Images)) fences |= Fence.Memory;
  if (fences & Fence.Memory && immediateOf(operand(node, BarrierOperand.Memory)) > Scope.Workgroup)
    fences |= Fence.Device;
  append(Opcode.p_barrier, 0, 0, fences);
}

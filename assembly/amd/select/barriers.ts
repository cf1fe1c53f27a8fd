// Barriers, as the memory that they order and whether they wait for the workgroup.

import { immediateOf, Node, opOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { Fence, Opcode } from '../shared/opcodes';
import { append } from './emit';

// SPIR-V's scopes and semantics, as src/ir/barriers.ts packs them.
const WAITS_FOR_WORKGROUP: i32 = 3;
const ORDERS_WORKGROUP_MEMORY: i32 = 0x100;
const ORDERS_BUFFERS_OR_IMAGES: i32 = 0x840;

export function selectBarrier(node: Node): void {
  const packed = immediateOf(node);
  let fences = Fence.Execution | (opOf(node) === Op.WorkgroupBarrier ? Fence.Lds : Fence.Memory);
  if (packed !== 0) {
    fences = packed >> 20 === WAITS_FOR_WORKGROUP ? Fence.Execution : 0;
    if (packed & ORDERS_WORKGROUP_MEMORY) fences |= Fence.Lds;
    if (packed & ORDERS_BUFFERS_OR_IMAGES) fences |= Fence.Memory;
  }
  append(Opcode.p_barrier, 0, 0, fences);
}

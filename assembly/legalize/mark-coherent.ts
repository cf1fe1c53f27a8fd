// WGSL's `storageBarrier` and `textureBarrier` order every access that the workgroup makes to such memory. Vulkan's
// barriers order only memory that is declared coherent. So where a module has one of the two, everything that it can
// both read and write is declared so.

import { declares, setAttribute } from '../ir/attributes';
import { nextAtModuleLevel } from '../ir/control-flow';
import { immediateOf, NONE, Node, next, operand, opOf, typeOf } from '../ir/nodes';
import { accessOf, innermostOf, kindOf, spaceOf } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { BarrierOperand, Op, Ordering, Scope } from '../shared/ops';
import { Access, Kind, Space, Type } from '../shared/types';

export function markCoherent(): bool {
  let node = next(NONE);
  while (node !== NONE && !ordersResources(node)) node = next(node);
  if (node === NONE) return false;

  let progress = false;
  for (node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.Global || declares(node, Attribute.Coherent) || !isReadWriteResource(typeOf(node))) continue;
    setAttribute(node, Attribute.Coherent);
    progress = true;
  }
  return progress;
}

function ordersResources(node: Node): bool {
  if (opOf(node) !== Op.Barrier) return false;
  const ordering = immediateOf(operand(node, BarrierOperand.Ordering));
  return (
    immediateOf(operand(node, BarrierOperand.Execution)) === Scope.Workgroup &&
    immediateOf(operand(node, BarrierOperand.Memory)) === Scope.Workgroup &&
    (ordering === (Ordering.AcquireRelease | Ordering.Buffers) ||
      ordering === (Ordering.AcquireRelease | Ordering.Images))
  );
}

function isReadWriteResource(type: Type): bool {
  const one = innermostOf(type);
  const isResource = kindOf(one) === Kind.Pointer ? spaceOf(one) === Space.Storage : kindOf(one) === Kind.Texture;
  return isResource && accessOf(one) === Access.ReadWrite;
}

// The accesses of Vulkan's memory model, as plain ones between barriers.

import { rootOf } from '../../analysis/memory';
import { emit, loaded, numberIn, storeTo, uint } from '../../ir/builder';
import { flagsOf, immediateOf, NONE, Node, operand, operandCount, setFlags, typeOf } from '../../ir/nodes';
import { spaceOf } from '../../ir/type-table';
import { Op, Ordering, Scope } from '../../shared/ops';
import { Scope as SpirvScope, Spv } from '../../shared/spirv-grammar';
import { MemoryAccess, orderingOf, SCOPES } from '../../shared/spirv-tables';
import { Flag } from '../../shared/stream';
import { isFloat, isSigned, Space, Type } from '../../shared/types';
import { withAddend } from '../../spirv/read/atomics';
import { isVolatile } from '../../spirv/read/decorations';
import { operationFor } from '../../spirv/read/opcodes';

// These borrow a flag that a reader gives only to loops and `if`s.

/** On a load or a store: other workgroups have to see it, or to be seen by it. */
export const BEYOND_CACHES: Flag = Flag.Expand;
/** On an atomic minimum or maximum: it compares with a sign if its type has none, and the other way round. */
export const OTHER_SIGN: Flag = Flag.Expand;

/** `NONE` for any other instruction. */
export function lowerOrderedAccess(node: Node, code: Spv): Node {
  if (code === Spv.Load || code === Spv.Store) return lowerAccess(node, code === Spv.Store);
  if (code === Spv.ControlBarrier || code === Spv.MemoryBarrier) {
    const last = operandCount(node) - 1;
    const waiting = code === Spv.ControlBarrier ? scopeOf(operand(node, 0)) : Scope.None;
    barrier(waiting, scopeOf(operand(node, last - 1)), orderingOf(immediateOf(operand(node, last))));
    return node;
  }
  if (code < Spv.AtomicLoad || code > Spv.AtomicXor) return NONE;
  // A float is only exchanged.
  if (isFloat(typeOf(node)) && code === Spv.AtomicExchange) return NONE;
  return lowerAtomic(node, code);
}

function scopeOf(constant: Node): Scope {
  return immediateOf(constant) <= SpirvScope.Invocation ? SCOPES[immediateOf(constant)] : Scope.Device;
}

function barrier(waiting: Scope, scope: Scope, ordering: Ordering): void {
  emit(Op.Barrier, Type.Void, uint(waiting), uint(scope), uint(ordering));
}

function memoryBehind(pointer: Node): Ordering {
  const space = spaceOf(typeOf(pointer));
  return space === Space.Workgroup
    ? Ordering.WorkgroupMemory
    : space < Space.Workgroup
      ? Ordering.None
      : Ordering.Buffers;
}

function lowerAccess(node: Node, stores: bool): Node {
  const pointer = operand(node, 0);
  const maskAt = 1 + i32(stores);
  const mask = maskAt < operandCount(node) ? immediateOf(operand(node, maskAt)) : MemoryAccess.None;
  const isScoped = (mask & (MemoryAccess.MakeAvailable | MemoryAccess.MakeVisible)) !== 0;
  const scope = isScoped ? scopeOf(operand(node, operandCount(node) - 1)) : Scope.Invocation;
  const isVolatileAccess = (mask & MemoryAccess.Volatile) !== 0 || isVolatile(rootOf(pointer));
  // A barrier of one invocation costs nothing, but keeps a volatile access where it is.
  const fence = isScoped || isVolatileAccess ? memoryBehind(pointer) : Ordering.None;
  if (!stores && fence) barrier(Scope.None, scope, Ordering.Acquire | fence);
  const access = stores ? storeTo(pointer, operand(node, 1)) : loaded(pointer);
  if (isVolatileAccess || scope > Scope.Workgroup) setFlags(access, flagsOf(access) | BEYOND_CACHES);
  if (stores && fence) barrier(Scope.None, scope, Ordering.Release | fence);
  return stores ? node : access;
}

/** Its operands are the pointer, a scope, one or two orderings, and then the values. */
function lowerAtomic(node: Node, code: Spv): Node {
  const pointer = operand(node, 0);
  const type = typeOf(node);
  const scope = scopeOf(operand(node, 1));
  const ordering = orderingOf(immediateOf(operand(node, 2)));
  const value = operand(node, operandCount(node) - 1);
  if (ordering & Ordering.Release) barrier(Scope.None, scope, ordering & ~Ordering.Acquire);
  let result = node;
  if (code === Spv.AtomicLoad || code === Spv.AtomicStore) {
    const access = code === Spv.AtomicLoad ? loaded(pointer) : storeTo(pointer, value);
    setFlags(access, flagsOf(access) | BEYOND_CACHES);
    if (code === Spv.AtomicLoad) result = access;
    barrier(Scope.None, Scope.Invocation, Ordering.AcquireRelease | memoryBehind(pointer));
  } else if (code === Spv.AtomicCompareExchange) {
    result = emit(Op.AtomicCompareExchange, type, pointer, value, operand(node, operandCount(node) - 2));
  } else
    result = emit(
      operationFor(withAddend(code), false),
      type,
      pointer,
      withAddend(code) === code ? value : numberIn(type, 1),
    );
  const comparesSigned = code === Spv.AtomicSMin || code === Spv.AtomicSMax;
  if (code >= Spv.AtomicSMin && code <= Spv.AtomicUMax && comparesSigned !== isSigned(type))
    setFlags(result, flagsOf(result) | OTHER_SIGN);
  if (ordering & Ordering.Acquire) barrier(Scope.None, scope, ordering & ~Ordering.Release);
  return result;
}

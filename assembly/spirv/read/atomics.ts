// Atomic operations and barriers.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { emit, uint } from '../../ir/builder';
import { scalarConstant } from '../../ir/constants';
import { immediateOf, opOf, typeOf } from '../../ir/nodes';
import { elementOf, spaceOf } from '../../ir/type-table';
import { Scope as IrScope, Op, Ordering } from '../../shared/ops';
import { MemorySemantics, Scope, Spv } from '../../shared/spirv-grammar';
import { orderingOf, SCOPES } from '../../shared/spirv-tables';
import { Access, isInteger, isScalar, Space, Type } from '../../shared/types';
import { demand, length, opcode, rejectOpcode } from './binary';
import { hasCarriedStage } from './choose';
import { isVolatile } from './decorations';
import { entityAt } from './entities';
import { pointerFor } from './memory';
import { operationFor, scalarFor } from './opcodes';
import { hasVulkanModel } from './outline';
import { referenceAt, referenceFor } from './references';
import { constantAt, declaredTypeOf, define, valueAs, valueAt } from './values';

const ORDERED =
  MemorySemantics.Acquire |
  MemorySemantics.Release |
  MemorySemantics.AcquireRelease |
  MemorySemantics.SequentiallyConsistent;

/** Whether the IR's own operation does what the atomic one in hand does. */
export function isPlainAtomic(): bool {
  const first = opcode === Spv.AtomicStore ? 1 : 3;
  const target = entityAt(first);
  const root = referenceFor(target).root;
  const pointee = declaredTypeOf(target).pointee;
  if (hasVulkanModel || opOf(root) !== Op.Global || isVolatile(root) || pointee === null) return false;
  const isSigned = opcode === Spv.AtomicSMin || opcode === Spv.AtomicSMax;
  const isUnsigned = opcode === Spv.AtomicUMin || opcode === Spv.AtomicUMax;
  const hasType = pointee.type === Type.I32 ? !isUnsigned : pointee.type === Type.U32 && !isSigned;
  const semantics = valueAt(first + 2);
  const isRelaxed =
    opOf(valueAt(first + 1)) === Op.Const && opOf(semantics) === Op.Const && !(immediateOf(semantics) & ORDERED);
  return hasType && isRelaxed && spaceOf(typeOf(root)) <= Space.Storage;
}

/** The instruction that does the same with an operand of 1, for one that counts up or down. */
export function withAddend(code: Spv): Spv {
  return code === Spv.AtomicIIncrement ? Spv.AtomicIAdd : code === Spv.AtomicIDecrement ? Spv.AtomicISub : code;
}

export function readAtomic(): void {
  const code = withAddend(opcode);
  const op = operationFor(code, false);
  if (op === Op.None) rejectOpcode(opcode);
  // The pointer, the scope and the semantics follow the result, if there is one.
  const first = op === Op.AtomicStore ? 1 : 3;
  const pointer = pointerFor(entityAt(first), op === Op.AtomicLoad ? Access.Read : Access.Write);
  const type = elementOf(typeOf(pointer));
  const space = spaceOf(typeOf(pointer));
  const isShared =
    (space === Space.Storage || space === Space.Workgroup) && opOf(referenceAt(first).root) === Op.Global;
  demand(isScalar(type) && isInteger(type) && isShared, Message.AtomicPlace);
  demand((op !== Op.AtomicMin && op !== Op.AtomicMax) || scalarFor(op, code, type) === type, Message.AtomicSign);
  // The writer gives it the widest scope that its memory has, so a narrower one needs no keeping.
  demand(constantAt(first + 1) !== Scope.CrossDevice, Message.AtomicScope);
  demand((constantAt(first + 2) & ORDERED) === 0, Message.AtomicOrdering);

  if (op === Op.AtomicStore) emit(op, Type.Void, pointer, valueAs(first + 3, type));
  else if (op === Op.AtomicLoad) define(emit(op, type, pointer));
  // It has a second semantics, and takes the new value before the comparand.
  else if (op === Op.AtomicCompareExchange)
    define(emit(op, type, pointer, valueAs(first + 5, type), valueAs(first + 4, type)));
  else define(emit(op, type, pointer, code === opcode ? valueAs(first + 3, type) : scalarConstant(type, 1)));
}

/** The same of the barrier in hand. */
export function isPlainBarrier(): bool {
  for (let i = 1; i < length; i++) {
    const value = valueAt(i);
    const limit = i === length - 1 ? MemorySemantics.OutputMemory : SCOPES.length;
    if (opOf(value) !== Op.Const || <u32>immediateOf(value) >= <u32>limit) return false;
  }
  // In the stages that are carried through, a barrier may order outputs too.
  return !hasVulkanModel && !hasCarriedStage;
}

export function readBarrier(): void {
  const waits = opcode === Spv.ControlBarrier;
  const execution = waits ? constantAt(1) : 0;
  const scope = constantAt(waits ? 2 : 1);
  const semantics = constantAt(waits ? 3 : 2);
  demand(max(execution, scope) < <u32>SCOPES.length && semantics < <u32>MemorySemantics.OutputMemory, Message.Barrier);
  const ordering = orderingOf(semantics);
  if (waits || ordering !== Ordering.None)
    emit(Op.Barrier, Type.Void, uint(waits ? SCOPES[execution] : IrScope.None), uint(SCOPES[scope]), uint(ordering));
}

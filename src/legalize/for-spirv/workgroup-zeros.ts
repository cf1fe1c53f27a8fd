// WGSL's workgroup memory starts at zero. The invocations share the work in a loop: one store of a whole large array
// takes a driver seconds to compile.
import { Op, Ordering, Scope } from '../../../assembly/shared/ops';
import { Flag } from '../../../assembly/shared/stream';
import { Access, Kind, Space, Type } from '../../../assembly/shared/types';
import { NO_NODE, type NodeId } from '../../ir/node';
import type { TypeTable } from '../../ir/types';
import type { Emitter } from '../emitter';

/** A struct's member, or every element of an array; an override gives a length of 0. */
type Step = { member: number } | { length: number };

/** The ways down from a type to the parts that one store sets. */
function pathsIn(types: TypeTable, type: Type): Step[][] {
  const info = types.get(type);
  if (info.kind === Kind.Array) return pathsIn(types, info.element).map((path) => [{ length: info.length }, ...path]);
  if (info.kind !== Kind.Struct) return [[]];
  return info.members.flatMap(({ type }, member) => pathsIn(types, type).map((path) => [{ member }, ...path]));
}

export interface SharedVariable {
  pointer: NodeId;
  /** Its length as a `u32`, if an override gives that. */
  length: NodeId;
}

/** `first` is the invocation's index and `stride` the size of the workgroup. */
export function zeroWorkgroupMemory(out: Emitter, variables: SharedVariable[], first: NodeId, stride: NodeId): void {
  const uint = (value: number): NodeId => out.constant(Type.U32, value);
  const loops = new Map<NodeId, [NodeId, Step[]][]>();
  out.flags = Flag.Unguarded;
  for (const { pointer, length } of variables) {
    for (const path of pathsIn(out.types, out.pointee(pointer))) {
      const fixed = uint(countOf(path));
      const count = length === NO_NODE ? fixed : out.apply(Op.Mul, length, fixed);
      loops.set(count, [...(loops.get(count) ?? []), [pointer, path]]);
    }
  }
  for (const [count, parts] of loops) {
    const counter = out.unary(Op.Local, out.types.pointer(Type.U32, Space.Function, Access.ReadWrite), first);
    const marks = (...ops: Op[]): void => {
      for (const op of ops) out.emit(op, Type.Void);
    };
    marks(Op.Loop);
    const index = out.load(counter);
    out.unary(Op.If, Type.Void, out.apply(Op.Less, index, count));
    marks(Op.Exit, Op.Else, Op.Break, Op.End);
    for (const [pointer, path] of parts) storeZero(out, pointer, path, index);
    marks(Op.Continue, Op.Continuing);
    out.store(counter, out.apply(Op.Add, index, stride));
    marks(Op.Repeat, Op.End);
  }
  out.flags = Flag.None;
  out.barrier(Scope.Workgroup, Scope.Workgroup, Ordering.AcquireRelease | Ordering.WorkgroupMemory);
}

const countOf = (path: Step[]): number =>
  path.reduce((count, step) => count * ('length' in step ? step.length || 1 : 1), 1);

function storeZero(out: Emitter, pointer: NodeId, [step, ...rest]: Step[], index: NodeId): void {
  if (!step) {
    const isAtomic = out.types.get(out.pointee(pointer)).kind === Kind.Atomic;
    if (isAtomic) out.binary(Op.AtomicStore, Type.Void, pointer, out.zero(out.types.elementOf(out.pointee(pointer))));
    else out.store(pointer, out.zero(out.pointee(pointer)));
  } else if ('member' in step) storeZero(out, out.part(pointer, step.member), rest, index);
  else if (countOf(rest) === 1) storeZero(out, out.element(pointer, index), rest, out.constant(Type.U32, 0));
  else {
    const inner = out.constant(Type.U32, countOf(rest));
    storeZero(out, out.element(pointer, out.apply(Op.Div, index, inner)), rest, out.apply(Op.Rem, index, inner));
  }
}

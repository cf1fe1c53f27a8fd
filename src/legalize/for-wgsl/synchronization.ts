// WGSL's barriers and its compare-exchange, which promise less than SPIR-V's can.
import { has, Op, Ordering, Scope, Trait } from '../../../assembly/shared/ops';
import { Space, Type } from '../../../assembly/shared/types';
import { NO_NODE, type NodeId } from '../../ir/node';
import type { PointerType } from '../../ir/types';
import type { Rewriter } from '../rewriter';

export const isBarrier = (op: Op): boolean => op === Op.Barrier;

/**
 * Each of WGSL's barriers makes the workgroup wait, and orders memory for that workgroup alone. A barrier that only
 * orders memory shows only through such a wait, or through atomics. So without atomics, every wait can do its work.
 */
export class Barriers {
  /** The memory that atomics act on, and that which barriers away from any wait order. */
  private atomicMemory = 0;
  private looseMemory = 0;
  /** By barrier, what it and those in a row with it do together. */
  private readonly rows: { waits: boolean; semantics: number }[] = [];
  private readonly hasCoherent: boolean;

  constructor(private readonly rewriter: Rewriter) {
    const { module } = rewriter;
    this.hasCoherent = module.nodesOf(Op.Global).some((global) => module.attributes(global).coherent);
    for (let node = 1; node <= module.nodeCount; node++) {
      const op = module.op(node);
      if (isBarrier(op)) this.addToRow(node);
      if (!has(op, Trait.Atomic)) continue;
      const { space } = module.types.get(module.type(module.operand(node, 0))) as PointerType;
      this.atomicMemory |= space === Space.Storage ? Ordering.Buffers : Ordering.WorkgroupMemory;
    }
  }

  /** Barriers in a row become one row of WGSL's, at the last of them. */
  expand(node: NodeId): NodeId {
    const { rewriter } = this;
    const { execution, memory, semantics } = this.barrierAt(node);
    if (execution !== Scope.None && execution !== Scope.Workgroup)
      rewriter.refuse(node, 'WGSL has no barrier but one at which the whole workgroup waits');
    const ordersBuffers = semantics & (Ordering.Buffers | Ordering.Images);
    if (memory > Scope.Workgroup && ordersBuffers && this.hasCoherent && this.atomicMemory & Ordering.Buffers) {
      const message = 'WGSL cannot order coherent memory for other workgroups, which atomics may tell that it is ready';
      rewriter.refuse(node, message, 'if only this workgroup reads it, use groupMemoryBarrier()');
    }
    const row = this.rows[node];
    if (!row.waits) {
      if (this.atomicMemory)
        rewriter.refuse(node, 'WGSL cannot order memory around atomics without a barrier() beside');
      return NO_NODE;
    }
    if (this.rows[this.beside(node, 1)]) return NO_NODE;
    const ordered = row.semantics | this.looseMemory;
    const needed = [Ordering.WorkgroupMemory, Ordering.Buffers, Ordering.Images].filter((bit) => ordered & bit);
    for (const bit of needed.length > 0 ? needed : [Ordering.WorkgroupMemory])
      rewriter.out.barrier(Scope.Workgroup, Scope.Workgroup, Ordering.AcquireRelease | bit);
    return NO_NODE;
  }

  private barrierAt(node: NodeId) {
    const { module } = this.rewriter;
    const [execution, memory, semantics] = module.operands(node).map((operand) => module.immediate(operand));
    return { execution, memory, semantics };
  }

  /** Constants stand in no block, so they part no row. */
  private beside(node: NodeId, step: number): NodeId {
    do node += step;
    while (has(this.rewriter.module.op(node), Trait.Constant));
    return node;
  }

  private addToRow(node: NodeId): void {
    const { execution, semantics } = this.barrierAt(node);
    const row = this.rows[this.beside(node, -1)] ?? { waits: false, semantics: 0 };
    row.waits ||= execution !== Scope.None;
    row.semantics |= semantics;
    this.rows[node] = row;
    if (!row.waits && !isBarrier(this.rewriter.module.op(this.beside(node, 1)))) this.looseMemory |= row.semantics;
  }
}

/** A helper invocation never stores, and must not try for ever. */
const MAX_TRIES = 1024;

/** WGSL's may fail though the values are equal, so it is tried again until it stores or they differ. */
export function strongCompareExchange(rewriter: Rewriter, node: NodeId): NodeId {
  const { out } = rewriter;
  const [, comparand] = rewriter.operands(node);
  out.beginLoop([out.constant(Type.U32, MAX_TRIES)]);
  const left = out.apply(Op.Sub, out.emit(Op.Phi, Type.U32), out.constant(Type.U32, 1));
  const old = rewriter.copy(node);
  const isSettled = out.apply(
    Op.Or,
    out.unary(Op.AtomicExchanged, Type.Bool, old),
    out.apply(Op.NotEqual, old, comparand),
  );
  out.beginIf(out.apply(Op.Or, isSettled, out.apply(Op.Equal, left, out.zero(Type.U32))));
  out.jump(Op.Break, [old]);
  out.end();
  out.beginContinuing();
  out.jump(Op.Repeat, [left]);
  out.end();
  return out.emit(Op.Phi, out.type(old));
}

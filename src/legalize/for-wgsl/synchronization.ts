// WGSL's barriers and its compare-exchange, which promise less than SPIR-V's can.
import { Op } from '../../../assembly/shared/ops';
import { Space, Type } from '../../../assembly/shared/types';
import { BARRIER_MEMORY, type Barrier, unpackBarrier } from '../../ir/barriers';
import { NO_NODE, type NodeId } from '../../ir/node';
import type { PointerType } from '../../ir/types';
import { MemorySemantics, Scope } from '../../spirv/grammar';
import type { Rewriter } from '../rewriter';

export const isBarrier = (op: Op): boolean => op >= Op.StorageBarrier && op <= Op.WorkgroupBarrier;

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
      if (op < Op.AtomicLoad || op > Op.AtomicCompareExchangeWeak) continue;
      const { space } = module.types.get(module.type(module.operand(node, 0))) as PointerType;
      this.atomicMemory |= space === Space.Storage ? MemorySemantics.UniformMemory : MemorySemantics.WorkgroupMemory;
    }
  }

  /** Barriers in a row become one row of WGSL's, at the last of them. */
  expand(node: NodeId): NodeId {
    const { rewriter } = this;
    const { execution, memory, semantics } = this.barrierAt(node);
    if (execution !== undefined && execution !== Scope.Workgroup)
      rewriter.refuse(node, 'WGSL has no barrier but one at which the whole workgroup waits');
    const ordersBuffers = semantics & (MemorySemantics.UniformMemory | MemorySemantics.ImageMemory);
    if (
      memory < Scope.Workgroup &&
      ordersBuffers &&
      this.hasCoherent &&
      this.atomicMemory & MemorySemantics.UniformMemory
    ) {
      const message = 'WGSL cannot order coherent memory for other workgroups, which atomics may tell that it is ready';
      rewriter.refuse(node, message, 'if only this workgroup reads it, use groupMemoryBarrier()');
    }
    const row = this.rows[node];
    if (!row.waits) {
      if (this.atomicMemory)
        rewriter.refuse(node, 'WGSL cannot order memory around atomics without a barrier() beside');
      return NO_NODE;
    }
    if (this.rows[node + 1]) return NO_NODE;
    const ordered = row.semantics | this.looseMemory;
    const needed = BARRIER_MEMORY.filter(([, bit]) => ordered & bit);
    for (const [op] of needed.length > 0 ? needed : BARRIER_MEMORY.slice(0, 1)) rewriter.out.emit(op, Type.Void);
    return NO_NODE;
  }

  private barrierAt(node: NodeId): Barrier {
    const { module } = this.rewriter;
    return unpackBarrier(module.op(node), module.immediate(node));
  }

  private addToRow(node: NodeId): void {
    const { execution, semantics } = this.barrierAt(node);
    const row = this.rows[node - 1] ?? { waits: false, semantics: 0 };
    row.waits ||= execution !== undefined;
    row.semantics |= semantics;
    this.rows[node] = row;
    if (!row.waits && !isBarrier(this.rewriter.module.op(node + 1))) this.looseMemory |= row.semantics;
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

// WGSL's barriers and its compare-exchange, which promise less than SPIR-V's can.
import { Op } from '../../../assembly/shared/ops';
import { Type } from '../../../assembly/shared/types';
import { NO_NODE, type NodeId } from '../../ir/node';
import { BARRIER_MEMORY, unpackBarrier } from '../../spirv/barriers';
import { Scope } from '../../spirv/grammar';
import type { Rewriter } from '../rewriter';

/** Each of WGSL's barriers also makes the workgroup wait, so one that only orders memory has to stand before such a wait. */
export function expandBarrier(rewriter: Rewriter, node: NodeId): NodeId {
  const { module, out } = rewriter;
  const barrierAt = (at: NodeId) => unpackBarrier(module.op(at), module.immediate(at));
  const isBarrier = (at: NodeId): boolean => module.op(at) >= Op.StorageBarrier && module.op(at) <= Op.WorkgroupBarrier;
  let wait = node;
  while (isBarrier(wait) && barrierAt(wait).execution === undefined) wait++;
  if (!isBarrier(wait) || barrierAt(wait).execution !== Scope.Workgroup)
    rewriter.refuse(node, 'WGSL has no barrier but one at which the whole workgroup waits');
  const { semantics } = barrierAt(node);
  const needed = BARRIER_MEMORY.filter(([, memory]) => semantics & memory);
  for (const [op] of needed.length > 0 ? needed : BARRIER_MEMORY.slice(0, 1)) out.emit(op, Type.Void);
  return NO_NODE;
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

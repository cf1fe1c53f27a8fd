// A barrier that is not exactly one of WGSL's keeps SPIR-V's operands in its immediate.
import { Op } from '../../assembly/shared/ops';
import { MemorySemantics, Scope } from '../spirv/grammar';

export interface Barrier {
  /** Absent from a barrier that only orders memory. */
  execution?: Scope;
  memory: Scope;
  semantics: MemorySemantics;
}

/** The memory that each of WGSL's barriers orders. */
export const BARRIER_MEMORY = [
  [Op.WorkgroupBarrier, MemorySemantics.WorkgroupMemory],
  [Op.StorageBarrier, MemorySemantics.UniformMemory],
  [Op.TextureBarrier, MemorySemantics.ImageMemory],
] as const;

export function packBarrier({ execution, memory, semantics }: Barrier): [op: Op, immediate: number] {
  const [op] = BARRIER_MEMORY.find(([, bit]) => semantics === (MemorySemantics.AcquireRelease | bit)) ?? [];
  if (op && execution === Scope.Workgroup && memory === Scope.Workgroup) return [op, 0];
  return [Op.WorkgroupBarrier, (((execution ?? -1) + 1) << 20) | ((memory + 1) << 16) | semantics];
}

export function unpackBarrier(op: Op, immediate: number): Barrier {
  if (immediate === 0) {
    const [, bit] = BARRIER_MEMORY.find(([each]) => each === op) ?? BARRIER_MEMORY[0];
    return { execution: Scope.Workgroup, memory: Scope.Workgroup, semantics: MemorySemantics.AcquireRelease | bit };
  }
  const execution = immediate >> 20 ? (immediate >> 20) - 1 : undefined;
  return { execution, memory: ((immediate >> 16) & 15) - 1, semantics: immediate & 0xffff };
}

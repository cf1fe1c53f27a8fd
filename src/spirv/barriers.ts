// How SPIR-V's scopes and memory semantics correspond to the IR's.
import { Ordering, Scope } from '../../assembly/shared/ops';
import { MemorySemantics } from '../../assembly/shared/spirv-grammar';

/** By SPIR-V's scope. */
export const SCOPES = [Scope.CrossDevice, Scope.Device, Scope.Workgroup, Scope.Subgroup, Scope.Invocation];

/**
 * Vulkan ignores the other kinds of memory, and takes `SequentiallyConsistent` as `AcquireRelease` (Vulkan, "Validation
 * Rules within a Module").
 */
const ORDERINGS = [
  [MemorySemantics.Acquire, Ordering.Acquire],
  [MemorySemantics.Release, Ordering.Release],
  [MemorySemantics.AcquireRelease | MemorySemantics.SequentiallyConsistent, Ordering.AcquireRelease],
  [MemorySemantics.WorkgroupMemory, Ordering.WorkgroupMemory],
  [MemorySemantics.UniformMemory, Ordering.Buffers],
  [MemorySemantics.ImageMemory, Ordering.Images],
];

export function orderingOf(semantics: MemorySemantics): Ordering {
  const ordering = ORDERINGS.reduce((all, [bits, own]) => (semantics & bits ? all | own : all), Ordering.None);
  return ordering & Ordering.AllMemory ? ordering : Ordering.None;
}

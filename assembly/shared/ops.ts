// The opcodes, which operations.table declares, and what their immediates and constant operands mean.
import { ARITIES, Op, TRAITS } from '../../build/generated/ops';
import { Trait } from './traits';
import { Int } from './types';

export { Op, Trait };

/** -1 where only a typing rule says how many operands there are. */
export function arityOf(op: Op): Int {
  return ARITIES[op];
}

export function traitsOf(op: Op): Trait {
  return TRAITS[op];
}

/** Whether the opcode has any of the traits. */
export function has(op: Op, traits: Trait): boolean {
  return (TRAITS[op] & traits) !== 0;
}

/** The immediate of `Op.Terminate`. */
export const enum Ending {
  /** The device may keep the invocation as a helper: GLSL's `discard`, and `OpKill`. */
  Loose,
  /** It may not: `OpTerminateInvocation`. */
  Strict,
}

/** The operands of `Op.Barrier`. */
export const enum BarrierOperand {
  /** The `Scope` whose invocations wait for each other. */
  Execution,
  /** The `Scope` for which memory is ordered. */
  Memory,
  /** An `Ordering`. */
  Ordering,
}

/** A set of invocations. Each holds the one before. */
export const enum Scope {
  None,
  Invocation,
  Subgroup,
  Workgroup,
  Device,
  CrossDevice,
}

/** Which accesses a barrier keeps from crossing it, and to which memory. */
export const enum Ordering {
  None = 0,
  /** Later accesses stay after it. */
  Acquire = 1 << 0,
  /** Earlier accesses stay before it. */
  Release = 1 << 1,
  AcquireRelease = Acquire | Release,
  WorkgroupMemory = 1 << 2,
  Buffers = 1 << 3,
  Images = 1 << 4,
  AllMemory = WorkgroupMemory | Buffers | Images,
}

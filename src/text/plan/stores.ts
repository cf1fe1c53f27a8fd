// What a store leaves as it was, so that a writer can say `x += y` and `v.w = y`.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isVector, lanesOf } from '../../../assembly/shared/types';
import { type NodeId, swizzleLane } from '../../ir/node';
import type { Plan } from './plan';
import { Memory } from './survey';

/** Where a new composite differs from the variable's present value in one part only, which in a vector may be several components. */
export function soleChange(plan: Plan, value: NodeId, pointer: NodeId): { index: number; value: NodeId } | undefined {
  const { module } = plan;
  if (module.op(value) !== Op.Construct || !plan.isInline(value) || plan.memoryAt(pointer) === Memory.Shared) {
    return undefined;
  }
  // To WGSL's uniformity analysis a store to a part keeps the old value, even if it is the only part.
  if (module.operandCount(value) === 1) return undefined;
  let change: { index: number; value: NodeId } | undefined;
  let index = 0;
  for (const part of module.operands(value)) {
    const kept = keptCount(plan, part, pointer, index);
    if (kept === 0 && change) return undefined;
    if (kept === 0) change = { index, value: part };
    index += isVector(module.type(value)) ? lanesOf(module.type(part)) : 1;
  }
  return change;
}

/** How many of the variable's elements, from `index` on, the part is. */
export function keptCount(plan: Plan, part: NodeId, pointer: NodeId, index: number): number {
  const { module } = plan;
  const op = module.op(part);
  if ((op !== Op.Extract && op !== Op.Swizzle) || !plan.isInline(part)) return 0;
  if (!isLoadOf(plan, module.operand(part, 0), pointer)) return 0;
  if (op === Op.Extract) return module.immediate(part) === index ? 1 : 0;
  const count = module.types.countOf(module.type(part));
  for (let lane = 0; lane < count; lane++) if (swizzleLane(module.immediate(part), lane) !== index + lane) return 0;
  return count;
}

export function isLoadOf(plan: Plan, node: NodeId, pointer: NodeId): boolean {
  const { module } = plan;
  return module.op(node) === Op.Load && plan.isInline(node) && isSame(plan, module.operand(node, 0), pointer);
}

/** Whether two expressions of one statement are sure to be equal. */
export function isSame(plan: Plan, a: NodeId, b: NodeId): boolean {
  if (a === b) return true;
  const { module } = plan;
  const op = module.op(a);
  if (op !== module.op(b) || module.immediate(a) !== module.immediate(b) || module.type(a) !== module.type(b))
    return false;
  if (!plan.isInline(a) || !plan.isInline(b) || module.operandCount(a) !== module.operandCount(b)) return false;
  const isSteady = op === Op.Load ? plan.memoryAt(module.operand(a, 0)) !== Memory.Shared : has(op, Trait.Pure);
  return isSteady && module.operands(a).every((operand, i) => isSame(plan, operand, module.operand(b, i)));
}

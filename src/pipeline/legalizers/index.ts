// Picks and runs the legalisers.
import type { Job } from '../job';
import type { PassRunner } from '../runner';
import { GLSL_CONSTRAINTS, GLSL_LEGALIZERS } from './glsl';
import { LEGALITY_CONSTRAINTS, LEGALITY_LEGALIZERS } from './legality';
import type { Condition, Constraint, Slots } from './legalizer';
import { OPERATIONS_CONSTRAINTS, OPERATIONS_LEGALIZERS } from './operations';
import { RESOURCES_CONSTRAINTS, RESOURCES_LEGALIZERS } from './resources';
import { SPIRV_CONSTRAINTS, SPIRV_LEGALIZERS } from './spirv';
import { STAGES_CONSTRAINTS, STAGES_LEGALIZERS } from './stages';
import { WIDTHS_CONSTRAINTS, WIDTHS_LEGALIZERS } from './widths';

/** Within a slot, they run in this order. */
export const LEGALIZERS: readonly Slots[] = [
  WIDTHS_LEGALIZERS,
  STAGES_LEGALIZERS,
  RESOURCES_LEGALIZERS,
  OPERATIONS_LEGALIZERS,
  SPIRV_LEGALIZERS,
  GLSL_LEGALIZERS,
  LEGALITY_LEGALIZERS,
];

const rows: Partial<Record<keyof Slots, [name: string, isNeeded: Condition][]>> = {};

export function legalize<Name extends string>(passes: PassRunner<Name>, slot: keyof Slots, job: Job): void {
  rows[slot] ??= LEGALIZERS.flatMap((group) => Object.entries(group[slot] ?? {}));
  for (const [name, isNeeded] of rows[slot]) if (isNeeded(job, passes.core)) passes.legalize(name);
}

export const LEGALIZER_CONSTRAINTS: readonly Constraint[] = /* @__PURE__ */ [
  WIDTHS_CONSTRAINTS,
  STAGES_CONSTRAINTS,
  RESOURCES_CONSTRAINTS,
  OPERATIONS_CONSTRAINTS,
  SPIRV_CONSTRAINTS,
  GLSL_CONSTRAINTS,
  LEGALITY_CONSTRAINTS,
].flat();

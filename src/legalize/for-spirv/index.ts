// Gives a module what Vulkan demands of SPIR-V, whichever language it was read from.
import { Op } from '../../../assembly/shared/ops';
import type { Module } from '../../ir/module';
import type { GlslInterface } from '../../reflect/reflection';
import { layOutBuffers } from '../glsl-buffers';
import { describeLocations, planLocations } from '../locations';
import type { TranslationOptions } from '../options';
import { ResourcePlan } from '../resources';
import type { Blame } from '../rewriter';
import { placeVariables } from './from-glsl';
import { followsOthers } from './from-wgsl';

export { convertWgslInterface } from './from-wgsl';

export function legalizeGlslForSpirv(
  stages: Module[],
  options: TranslationOptions,
  blame: Blame,
): { modules: Module[]; glsl: GlslInterface } {
  const locations = planLocations(stages, options, blame);
  const plan = new ResourcePlan(stages, options, blame, false);
  const modules = stages.map((module, i) =>
    blame(i, () => layOutBuffers(placeVariables(module, locations[i], plan, options), plan, 'spirv')),
  );
  return { modules, glsl: { ...plan.described, dataTextures: [], ...describeLocations(stages, locations) } };
}

/** SPIR-V knows an override only by number. Those without an `@id` take the lowest that are free, in order. */
export function numberOverrides(module: Module): void {
  const overrides = module.nodesOf(Op.Override);
  const taken = new Set(overrides.map((override) => module.attributes(override).id));
  let id = 0;
  for (const override of overrides) {
    if (module.attributes(override).id !== undefined || followsOthers(module, override)) continue;
    while (taken.has(id)) id++;
    module.setAttributes(override, { ...module.attributes(override), id: id++, byName: 1 });
  }
}

// Gives a module what Vulkan demands of SPIR-V, whichever language it was read from.
import { Op } from '../../../assembly/shared/ops';
import type { Module } from '../../ir/module';
import type { GlslInterface } from '../../reflect/reflection';
import { moveCoordinates } from '../coordinates';
import { describeLocations, planLocations } from '../locations';
import type { TranslationOptions } from '../options';
import { followsOthers } from '../overrides';
import { type Blame, Inexpressible } from '../rewriter';
import { placeVariables } from './from-glsl';

export { convertWgslInterface } from './from-wgsl';

export function legalizeGlslForSpirv(
  sources: Module[],
  options: TranslationOptions,
  blame: Blame,
): { modules: Module[]; glsl: GlslInterface } {
  const stages = sources.map((module) => moveCoordinates(module, options, 'wgsl'));
  const locations = planLocations(stages, options, blame);
  const modules = stages.map((module, i) => blame(i, () => placeVariables(module, locations[i], options)));
  return { modules, glsl: { blocks: [], samplers: [], dataTextures: [], ...describeLocations(stages, locations) } };
}

/** SPIR-V knows an override only by number. Those without an `@id` take the lowest that are free, in order. */
export function numberOverrides(module: Module): void {
  const overrides = module.nodesOf(Op.Override);
  const taken = new Set(overrides.map((override) => module.attributes(override).id));
  let id = 0;
  for (const override of overrides) {
    const hasId = module.attributes(override).id !== undefined;
    if (hasId && followsOthers(module, override)) {
      throw new Inexpressible(
        module.span(override),
        `SPIR-V cannot tell whether '${module.name(override)}' was set, so it cannot both have an @id and follow other overrides`,
        "give it a value in 'overrides', or take away its @id or its default",
      );
    }
    if (hasId || followsOthers(module, override)) continue;
    while (taken.has(id)) id++;
    module.setAttributes(override, { ...module.attributes(override), id: id++, byName: 1 });
  }
}

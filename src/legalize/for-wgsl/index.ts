// Rewrites the IR of GLSL or SPIR-V as WGSL's, for one stage or for a vertex and a fragment stage together.
import type { Module } from '../../ir/module';
import type { CheckOptions } from '../../options';
import type { GlslInterface } from '../../reflect/reflection';
import { layOutBuffers } from '../glsl-buffers';
import { describeLocations, planLocations } from '../locations';
import type { TranslationOptions } from '../options';
import { ResourcePlan } from '../resources';
import type { Blame, Inexpressible } from '../rewriter';
import { expandBuiltins } from './builtins';
import { findExcesses } from './device-limits';
import { convertEntryPoint } from './entry-point';
import { splitSamplers } from './samplers';

export function legalizeForWgsl(
  stages: Module[],
  options: TranslationOptions & Pick<CheckOptions, 'from'>,
  blame: Blame,
  warn: (stage: number, warning: Inexpressible) => void,
): { modules: Module[]; glsl: GlslInterface } {
  const locations = planLocations(stages, options, blame);
  const converted = stages.map((module, i) =>
    blame(i, () =>
      expandBuiltins(convertEntryPoint(module, locations[i], options), options.robust ?? false, (warning) =>
        warn(i, warning),
      ),
    ),
  );
  const plan = new ResourcePlan(converted, options, blame, true);
  const suffix = options.samplerSuffix ?? '_sampler';
  const modules = converted.map((module, i) =>
    blame(i, () => layOutBuffers(splitSamplers(module, plan, suffix), plan, 'wgsl')),
  );
  for (const [i, module] of modules.entries()) for (const excess of findExcesses(module)) warn(i, excess);
  return { modules, glsl: { ...plan.described, dataTextures: [], ...describeLocations(stages, locations) } };
}

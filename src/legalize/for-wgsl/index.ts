// Rewrites the IR of GLSL or SPIR-V as WGSL's, for one stage or for a vertex and a fragment stage together.
import type { Module } from '../../ir/module';
import type { GlslInterface } from '../../reflect/reflection';
import { leaveLoopsOnDiscard } from '../discards';
import { describeLocations, planLocations } from '../locations';
import type { WgslChoices } from '../options';
import { deriveInFunctions, mergeSharedIds } from '../overrides';
import type { Blame, Inexpressible } from '../rewriter';
import { expandBuiltins } from './builtins';
import { findExcesses } from './device-limits';
import { convertEntryPoint } from './entry-point';

export function legalizeForWgsl(
  sources: Module[],
  options: WgslChoices,
  blame: Blame,
  warn: (stage: number, warning: Inexpressible) => void,
): { modules: Module[]; glsl: GlslInterface } {
  const stages = sources.map((module, i) =>
    options.to === 'glsl' ? module : blame(i, () => leaveLoopsOnDiscard(deriveInFunctions(mergeSharedIds(module)))),
  );
  const locations = planLocations(stages, options, blame);
  const modules = stages.map((module, i) =>
    blame(i, () => expandBuiltins(convertEntryPoint(module, locations[i], options))),
  );
  if (options.to !== 'glsl')
    for (const [i, module] of modules.entries()) for (const excess of findExcesses(module)) warn(i, excess);
  return { modules, glsl: { blocks: [], samplers: [], dataTextures: [], ...describeLocations(stages, locations) } };
}

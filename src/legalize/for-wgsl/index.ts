// Rewrites GLSL's IR as WGSL's, for one stage or for a vertex and a fragment stage together.
import { Stage } from '../../../assembly/shared/attributes';
import { Op } from '../../../assembly/shared/ops';
import { Space } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { GlslInterface } from '../../reflect/reflection';
import type { TranslationOptions } from '../options';
import { type Blame, useCounts } from '../rewriter';
import { assignLocations, globalsIn } from '../stage-variables';
import { matchVaryings } from '../varyings';
import { layOutBuffers } from './buffers';
import { expandBuiltins } from './builtins';
import { convertEntryPoint, type Locations } from './entry-point';
import { ResourcePlan } from './resources';
import { splitSamplers } from './samplers';

export function legalizeForWgsl(
  stages: Module[],
  options: TranslationOptions,
  blame: Blame,
): { modules: Module[]; glsl: GlslInterface } {
  const locations = stages.map((module, i) => blame(i, () => locationsOf(module, options)));
  if (stages.length === 2) blame(1, () => linkLocations(stages, locations, options));
  const converted = stages.map((module, i) =>
    blame(i, () => expandBuiltins(convertEntryPoint(module, locations[i], options))),
  );
  const plan = new ResourcePlan(converted, options, blame);
  const suffix = options.samplerSuffix ?? '_sampler';
  const modules = converted.map((module, i) =>
    blame(i, () => layOutBuffers(splitSamplers(module, plan, suffix), plan)),
  );

  const named = (stage: number, side: keyof Locations) =>
    locations[stage][side].flatMap((location, global) => ({ name: stages[stage].name(global), location }));
  return {
    modules,
    glsl: {
      ...plan.described,
      dataTextures: [],
      inputs: named(0, 'inputs'),
      outputs: named(stages.length - 1, 'outputs'),
    },
  };
}

/** Alone, a fragment stage counts the inputs that it ignores too, to meet a vertex stage that declares the same. */
function locationsOf(module: Module, { locations }: TranslationOptions): Locations {
  const { stage } = module.attributes(module.nodesOf(Op.EntryPoint)[0]);
  const uses = useCounts(module);
  const inputs = globalsIn(module, Space.Input).filter((input) => stage === Stage.Fragment || uses[input] > 0);
  return {
    inputs: assignLocations(module, inputs, locations),
    outputs: assignLocations(module, globalsIn(module, Space.Output), locations),
  };
}

/** An output that nothing reads gets no location, and so goes with the code behind it. */
function linkLocations(
  [vertex, fragment]: Module[],
  [sent, received]: Locations[],
  { locations }: TranslationOptions,
): void {
  const varyings = matchVaryings(vertex, fragment);
  received.inputs = assignLocations(
    fragment,
    varyings.map(({ input }) => input),
    locations,
  );
  sent.outputs = [];
  for (const { output, input } of varyings) sent.outputs[output] = received.inputs[input];
}

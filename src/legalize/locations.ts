// Gives locations to the inputs and outputs of one stage, or of two together.
import { Stage } from '../../assembly/shared/attributes';
import { Op } from '../../assembly/shared/ops';
import { Space } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import type { GlslInterface } from '../reflect/reflection';
import type { WgslChoices } from './options';
import { type Blame, Inexpressible, useCounts } from './rewriter';
import { globalsIn, type Leaf, leavesOf, locationOf } from './stage-variables';
import { matchVaryings } from './varyings';

/** The first location of each variable, by node. */
export interface Locations {
  inputs: number[];
  outputs: number[];
  /** By output of a linked vertex stage: the leaves of the input that it feeds, which say how it is interpolated. */
  fed?: Leaf[][];
}

export function planLocations(stages: Module[], { locations: given, from }: WgslChoices, blame: Blame): Locations[] {
  const locations = stages.map(
    (module, i): Locations =>
      blame(i, () => {
        const { stage } = module.attributes(module.nodesOf(Op.EntryPoint)[0]);
        const uses = useCounts(module);
        // A fragment stage counts the inputs that it ignores too, to meet a vertex stage that declares the same.
        const inputs = globalsIn(module, Space.Input).filter(
          (input) => stage === Stage.Fragment || uses[input] > 0 || from === 'spirv',
        );
        return {
          inputs: assignLocations(module, inputs, given),
          outputs: assignLocations(module, globalsIn(module, Space.Output), given),
        };
      }),
  );
  if (stages.length === 2) {
    locations[0].fed = [];
    for (const { output, input } of matchVaryings(stages[0], stages[1])) {
      locations[0].outputs[output] = locations[1].inputs[input];
      locations[0].fed[output] = leavesOf(stages[1], input);
    }
  }
  return locations;
}

export function describeLocations(stages: Module[], locations: Locations[]): Pick<GlslInterface, 'inputs' | 'outputs'> {
  const named = (stage: number, side: 'inputs' | 'outputs') =>
    locations[stage][side].flatMap((location, global) => ({ name: stages[stage].name(global), location }));
  return { inputs: named(0, 'inputs'), outputs: named(stages.length - 1, 'outputs') };
}

/** The first location of each variable, by node: the source's, or else `given`, or else the lowest run that is free. */
function assignLocations(module: Module, globals: NodeId[], given: Record<string, number> = {}): number[] {
  const locations: number[] = [];
  const taken: boolean[] = [];
  const variables = globals.filter((global) => module.attributes(global).builtin === undefined);
  const slotsFrom = (global: NodeId, first: number): number[] => {
    let slot = first - 1;
    return leavesOf(module, global).map(({ attributes }) => {
      slot = attributes.location ?? slot + 1;
      return slot;
    });
  };
  const place = (global: NodeId, first: number): void => {
    locations[global] = first;
    for (const slot of slotsFrom(global, first)) taken[slot] = true;
  };
  for (const global of variables) {
    const name = module.name(global);
    const location = locationOf(module, global);
    if (location !== undefined) place(global, location);
    else if (Object.hasOwn(given, name)) {
      if (slotsFrom(global, given[name]).some((slot) => taken[slot])) {
        throw new Inexpressible(module.span(global), `location ${given[name]}, given for '${name}', is taken`);
      }
      place(global, given[name]);
    }
  }
  for (const global of variables) {
    if (global in locations) continue;
    let first = 0;
    while (first < taken.length && slotsFrom(global, first).some((slot) => taken[slot])) first++;
    place(global, first);
  }
  return locations;
}

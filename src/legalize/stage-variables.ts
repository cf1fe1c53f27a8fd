// The inputs and outputs of a module that declares them as globals, and their locations.

import { Builtin } from '../../assembly/shared/attributes';
import { Op } from '../../assembly/shared/ops';
import { isScalarOrVector, Kind, type Space, type Type } from '../../assembly/shared/types';
import type { Attributes } from '../ir/attributes';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import type { TypeTable } from '../ir/types';
import { Inexpressible } from './rewriter';

/** A part of a variable that takes one location, or is one builtin. */
export interface Leaf {
  name: string;
  type: Type;
  /** The members and elements that lead to it. */
  path: number[];
  attributes: Readonly<Attributes>;
}

export function globalsIn(module: Module, space: Space): NodeId[] {
  return module.nodesOf(Op.Global).filter((global) => {
    const info = module.types.get(module.type(global));
    return info.kind === Kind.Pointer && info.space === space;
  });
}

export function leavesOf(module: Module, global: NodeId): Leaf[] {
  const type = module.types.elementOf(module.type(global));
  const { location: _, ...attributes } = module.attributes(global);
  return flatten(module.types, { name: module.name(global), type, path: [], attributes });
}

function flatten(types: TypeTable, whole: Leaf): Leaf[] {
  if (isScalarOrVector(whole.type) || whole.attributes.builtin === Builtin.ClipDistances) return [whole];
  const info = types.get(whole.type);
  return Array.from({ length: types.countOf(whole.type) }, (_, i) => {
    const member = info.kind === Kind.Struct ? info.members[i] : undefined;
    const { location, ...inherited } = whole.attributes;
    return flatten(types, {
      name: whole.name ? `${whole.name}_${member?.name ?? i}` : `${member?.name}`,
      type: types.elementOf(whole.type, i),
      path: [...whole.path, i],
      attributes: { ...(i === 0 && location !== undefined ? { location } : {}), ...inherited, ...member?.attributes },
    });
  }).flat();
}

/** The first location of each variable, by node: the source's, or else `given`, or else the lowest run that is free. */
export function assignLocations(module: Module, globals: NodeId[], given: Record<string, number> = {}): number[] {
  const locations: number[] = [];
  const taken: boolean[] = [];
  const variables = globals.filter((global) => module.attributes(global).builtin === undefined);
  const slotsFrom = (global: NodeId, first: number): number[] => leavesOf(module, global).map((_, i) => first + i);
  const place = (global: NodeId, first: number): void => {
    locations[global] = first;
    for (const slot of slotsFrom(global, first)) taken[slot] = true;
  };
  for (const global of variables) {
    const name = module.name(global);
    const { location } = module.attributes(global);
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
    while (slotsFrom(global, first).some((slot) => taken[slot])) first++;
    place(global, first);
  }
  return locations;
}

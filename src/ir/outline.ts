// What reflection needs to know of a shader. A module of IR gives it, and so does WGSL's checker, with no lowering.
import type { Stage } from '../../assembly/shared/attributes';
import type { Type } from '../../assembly/shared/types';
import type { Attributes } from './attributes';
import type { TypeTable } from './types';

/** The group, binding or location of what GLSL ES leaves for the host to place. */
export const UNPLACED = -1;

/** A global has the type of a pointer to it, unless it is a texture or sampler. */
export interface Declared {
  name: string;
  type: Type;
  attributes: Readonly<Attributes>;
  /** The type of an array of resources, where `type` is that of one of them. */
  array?: Type;
}

export interface Override extends Declared {
  hasDefault: boolean;
  /** The default, if it is a constant. A bool is 0 or 1. */
  constant: number | undefined;
}

export interface EntryPoint {
  name: string;
  stage: Stage;
  /** Each a number, an override, or `null` for an expression. */
  workgroupSize: (number | Override | null)[];
  inputs: Declared[];
  outputs: Declared[];
  /** What it statically uses, in the outline's order. */
  globals: Declared[];
  overrides: Override[];
  pairs: { texture: Declared; sampler: Declared }[];
}

export interface Outline {
  types: TypeTable;
  globals: Declared[];
  overrides: Override[];
  entryPoints: EntryPoint[];
}

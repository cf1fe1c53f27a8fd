// Where the legalisers put a shader's resources, inputs and outputs.
import type { Core, Finding } from '../core/binding';
import type { GlslInterface } from './reflection';

export function withPlacements(glsl: GlslInterface | undefined, _placements: Finding[], _core: Core) {
  return glsl;
}

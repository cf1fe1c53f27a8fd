// What decorations say of an input or output.
import { Builtin, Interpolation, Sampling } from '../../../assembly/shared/attributes';
import { BuiltIn, Decoration } from '../../../assembly/shared/spirv-grammar';
import type { Attributes } from '../../ir/attributes';
import { BUILTINS, PLACING_DECORATIONS } from '../tables';
import type { Binary } from './binary';
import type { Decorations } from './outline';

/** Far above what any device has. */
const MAX_PLACE = 0xffff;

export function interfaceAttributes(b: Binary, decorations: Decorations): Attributes {
  const attributes: Attributes = {};
  const builtIn = decorations[Decoration.BuiltIn];
  if (builtIn !== undefined) {
    const [known] = Object.entries(BUILTINS).find(([, [code]]) => code === builtIn) ?? [];
    if (known === undefined && builtIn !== BuiltIn.FragCoord) b.unsupported(`builtin ${builtIn}`);
    attributes.builtin = known === undefined ? Builtin.Position : Number(known);
  }
  for (const [key, decoration] of PLACING_DECORATIONS) {
    const value = decorations[decoration];
    if (value === undefined) continue;
    if (value > MAX_PLACE) b.fail('limit', `an input or output is placed above ${MAX_PLACE}`);
    attributes[key] = value;
  }
  if (Decoration.NoPerspective in decorations) attributes.interpolation = Interpolation.Linear;
  if (Decoration.Flat in decorations) attributes.interpolation = Interpolation.Flat;
  if (Decoration.Centroid in decorations) attributes.sampling = Sampling.Centroid;
  if (Decoration.Sample in decorations) attributes.sampling = Sampling.Sample;
  if (Decoration.Invariant in decorations) attributes.invariant = 1;
  return attributes;
}

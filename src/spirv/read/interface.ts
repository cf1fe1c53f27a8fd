// What decorations say of an input or output.
import { Builtin, Interpolation, Sampling } from '../../../assembly/shared/attributes';
import { BuiltIn, Decoration } from '../../../assembly/shared/spirv-grammar';
import { builtInOf, PLACING_ATTRIBUTES, PLACING_DECORATIONS } from '../../../assembly/shared/spirv-tables';
import { ATTRIBUTE_KEYS, type Attributes } from '../../ir/attributes';
import { BUILTIN_NAMES } from '../../ir/enum-names';
import type { Binary } from './binary';
import type { Decorations } from './outline';

/** Far above what any device has. */
const MAX_PLACE = 0xffff;

export function interfaceAttributes(b: Binary, decorations: Decorations): Attributes {
  const attributes: Attributes = {};
  const builtIn = decorations[Decoration.BuiltIn];
  if (builtIn !== undefined) {
    const known =
      builtIn === BuiltIn.FragCoord
        ? Builtin.Position
        : BUILTIN_NAMES.findIndex((_, builtin) => builtInOf(builtin) === builtIn);
    if (known < 0) b.unsupported(`builtin ${builtIn}`);
    attributes.builtin = known;
  }
  for (const [i, decoration] of PLACING_DECORATIONS.entries()) {
    const value = decorations[decoration];
    if (value === undefined) continue;
    if (value > MAX_PLACE) b.fail('limit', `an input or output is placed above ${MAX_PLACE}`);
    Object.assign(attributes, { [ATTRIBUTE_KEYS[PLACING_ATTRIBUTES[i]]]: value });
  }
  if (Decoration.NoPerspective in decorations) attributes.interpolation = Interpolation.Linear;
  if (Decoration.Flat in decorations) attributes.interpolation = Interpolation.Flat;
  if (Decoration.Centroid in decorations) attributes.sampling = Sampling.Centroid;
  if (Decoration.Sample in decorations) attributes.sampling = Sampling.Sample;
  if (Decoration.Invariant in decorations) attributes.invariant = 1;
  return attributes;
}

// The attributes that go before a name or a result type.
import { BUILTIN_VALUES, DEPTH_MODES, INTERPOLATIONS, SAMPLINGS } from '../../../build/generated/wgsl-spellings';
import { Attributes, attributeOf, hasAttribute, NO_ATTRIBUTES } from '../../ir/attributes';
import { Attribute, Builtin, Interpolation, Sampling } from '../../shared/attributes';
import { Name, NO_NAME } from '../../support/names';
import { spellingIn, wordAt } from '../../text/literals';
import { isCompact, put, putKeyword, putName, putNumber, putSpaced } from '../../text/output';
import { Extension, needExtension } from './directives';

export function putAttributes(set: Attributes): void {
  if (set === NO_ATTRIBUTES) return;
  if (hasAttribute(set, Attribute.Invariant)) putKeyword('@invariant');
  putNumeric(set, Attribute.Group, '@group(');
  putNumeric(set, Attribute.Binding, '@binding(');
  putNumeric(set, Attribute.Id, '@id(');
  putNumeric(set, Attribute.Location, '@location(');
  putNumeric(set, Attribute.BlendSource, '@blend_src(');
  if (hasAttribute(set, Attribute.BlendSource)) needExtension(Extension.DualSourceBlending);
  if (hasAttribute(set, Attribute.Builtin)) putBuiltin(set);
  if (hasAttribute(set, Attribute.Interpolation)) putInterpolation(set);
  putNumeric(set, Attribute.Align, '@align(');
  putNumeric(set, Attribute.Size, '@size(');
}

function putNumeric(set: Attributes, which: Attribute, opening: string): void {
  if (!hasAttribute(set, which)) return;
  const value = <u32>attributeOf(set, which);
  put(opening);
  putNumber(value);
  // Without a suffix it would have to fit an i32.
  if (value > <u32>i32.MAX_VALUE) put('u');
  putSpaced(') ');
}

function putEnumerants(opening: string, first: Name, second: Name): void {
  put(opening);
  putName(first);
  if (second !== NO_NAME) {
    putSpaced(', ');
    putName(second);
  }
  putSpaced(') ');
}

function putBuiltin(set: Attributes): void {
  const builtin: Builtin = attributeOf(set, Attribute.Builtin);
  const hasMode = hasAttribute(set, Attribute.DepthMode);
  const mode = hasMode ? wordAt(DEPTH_MODES, attributeOf(set, Attribute.DepthMode)) : NO_NAME;
  putEnumerants('@builtin(', spellingIn(BUILTIN_VALUES, builtin), mode);
  switch (builtin) {
    case Builtin.ClipDistances:
      needExtension(Extension.ClipDistances);
      break;
    case Builtin.PrimitiveIndex:
      needExtension(Extension.PrimitiveIndex);
      break;
    case Builtin.SubgroupInvocationId:
    case Builtin.SubgroupSize:
    case Builtin.SubgroupId:
    case Builtin.NumSubgroups:
      needExtension(Extension.Subgroups);
  }
}

/** Compact text leaves out what restates a default. */
function putInterpolation(set: Attributes): void {
  const interpolation: Interpolation = attributeOf(set, Attribute.Interpolation);
  const sampling: Sampling = attributeOf(set, Attribute.Sampling);
  const isDefault = sampling === Sampling.Center || sampling === Sampling.First;
  const hasSampling = hasAttribute(set, Attribute.Sampling) && !(isCompact() && isDefault);
  if (isCompact() && interpolation === Interpolation.Perspective && !hasSampling) return;
  const second = hasSampling ? wordAt(SAMPLINGS, sampling) : NO_NAME;
  putEnumerants('@interpolate(', wordAt(INTERPOLATIONS, interpolation), second);
}

// Names the inputs and outputs of a stage whose source knows them by number, for a target that knows them by name.
//
// A varying is named after its location, so that stages which are translated apart still link. Builtins get GLSL's names
// and types. What GLSL ES 3.00 cannot say of an input or output is refused.

import { builtinVariableName } from '../analysis/glsl-interface';
import { pointeeOf } from '../analysis/memory';
import {
  attributeOf,
  attributesOf,
  declared,
  declares,
  NO_ATTRIBUTES,
  setAttribute,
  setAttributes,
  withAttributesOf,
} from '../ir/attributes';
import { before, converted, loaded } from '../ir/builder';
import { remove, replace } from '../ir/edit';
import { globalsBefore, isGlobalIn, isUsedByCode, nextEntryPoint, unlist } from '../ir/entry-points';
import { notePlacement, refuse } from '../ir/findings';
import { NONE, Node, nameOf, setName, setType, typeOf } from '../ir/nodes';
import { spaceOf } from '../ir/type-table';
import { Attribute, Builtin, Interpolation, Sampling } from '../shared/attributes';
import { Placed } from '../shared/placements';
import { StageProblem } from '../shared/problems/stages';
import { isInteger, Space, Type } from '../shared/types';
import { draft, nameFrom } from '../support/names';
import { beginGlslNames, claimGlslName } from './claim-glsl-names';
import { accessesOf, builtinOf, inputPointerTo, isVaryingSpace, NO_BUILTIN } from './stage-variables';
import { matchVaryings, takeInterpolation } from './varyings';

export function nameInterface(): bool {
  const first = nextEntryPoint(NONE);
  const linked = nextEntryPoint(first);
  beginGlslNames();
  if (linked === NONE) return nameVariablesOf(first);
  const varyings = matchVaryings(first, linked);
  for (let i = 0; i < varyings.length; i++) takeInterpolation(varyings[i].output, varyings[i].input);
  const progress = nameVariablesOf(first);
  return nameVariablesOf(linked) || progress;
}

function nameVariablesOf(entry: Node): bool {
  if (declares(entry, Attribute.EarlyTests)) refuse(StageProblem.EarlyTests, entry);
  if (declares(entry, Attribute.FeedbackBuffer)) refuse(StageProblem.TransformFeedback, entry);
  const variables = globalsBefore(entry, Space.Input).concat(globalsBefore(entry, Space.Output));
  for (let i = 0; i < variables.length; i++) {
    const variable = variables[i];
    if (attributeOf(attributesOf(variable), Attribute.Component) !== 0) refuse(StageProblem.SharedLocation, variable);
    if (attributeOf(attributesOf(variable), Attribute.Location) < 0) refuse(StageProblem.HugeLocation, variable);
    if (declares(variable, Attribute.BlendSource)) refuse(StageProblem.BlendSource, variable);
    if (builtinOf(variable) !== NO_BUILTIN) nameBuiltin(variable);
    else if (isVaryingSpace(entry, spaceOf(typeOf(variable)))) nameVarying(variable);
    else nameForHost(variable);
  }
  return variables.length > 0;
}

function keepOnly(variable: Node, attributes: i32): void {
  setAttributes(variable, withAttributesOf(NO_ATTRIBUTES, attributesOf(variable), attributes));
}

/** An attribute or a colour. */
function nameForHost(variable: Node): void {
  const isInput = isGlobalIn(variable, Space.Input);
  const name = claimGlslName(
    draft()
      .text(isInput ? 'a_' : 'o_')
      .name(nameOf(variable))
      .intern(),
  );
  setName(variable, name);
  keepOnly(variable, 1 << Attribute.Location);
  notePlacement(isInput ? Placed.Input : Placed.Output, variable, name, declared(variable, Attribute.Location));
}

function nameVarying(variable: Node): void {
  const interpolation = declared(variable, Attribute.Interpolation);
  const sampling = declared(variable, Attribute.Sampling);
  if (interpolation === Interpolation.Linear) refuse(StageProblem.LinearInterpolation, variable);
  if (sampling === Sampling.Sample) refuse(StageProblem.SampleInterpolation, variable);
  setName(variable, draft().text('varying_').number(declared(variable, Attribute.Location)).intern());
  // Both stages must say the same, and Vulkan lets a vertex stage leave `flat` off an integer.
  const isFlat = interpolation === Interpolation.Flat || isInteger(pointeeOf(variable));
  keepOnly(variable, sampling === (isFlat ? Sampling.Either : Sampling.Centroid) ? 1 << Attribute.Sampling : 0);
  if (isFlat) setAttribute(variable, Attribute.Interpolation, Interpolation.Flat);
}

function nameBuiltin(variable: Node): void {
  const builtin = builtinOf(variable);
  const isOutput = isGlobalIn(variable, Space.Output);
  if (!isUsedByCode(variable)) {
    unlist(variable);
    remove(variable);
    return;
  }
  const name = builtinVariableName(builtin, isOutput);
  // These two need extensions that the host has to enable and to draw with.
  const needsHost = builtin === Builtin.DrawIndex || builtin === Builtin.ViewIndex;
  if (name.length === 0 || needsHost) refuse(StageProblem.BuiltinNotInGlsl, variable, builtin);
  setName(variable, nameFrom(name));
  keepOnly(variable, (1 << Attribute.Builtin) | (isOutput ? 1 << Attribute.Invariant : 0));
  if (pointeeOf(variable) === Type.U32) makeSigned(variable);
}

function makeSigned(input: Node): void {
  const loads = accessesOf(input);
  setType(input, inputPointerTo(Type.I32));
  for (let i = 0; i < loads.length; i++) {
    before(loads[i]);
    replace(loads[i], converted(loaded(input), Type.U32));
  }
}

// Pairs the outputs of a vertex stage with the inputs of the fragment stage that it is linked to.

import { pointeeOf } from '../analysis/memory';
import { attributeOf, attributeOr, attributesOf, clearAttribute, declared, setAttribute } from '../ir/attributes';
import { isUsedByCode } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { NONE, Node, nameOf } from '../ir/nodes';
import { Attribute, Interpolation } from '../shared/attributes';
import { StageProblem } from '../shared/problems/stages';
import { isScalarOrVector, isVector, lanesOf, Space, scalarOf } from '../shared/types';
import { Name, NO_NAME } from '../support/names';
import { TupleTable } from '../support/tuple-table';
import { blockNameOf } from './resources';
import { firstLocationOf, Leaf, leavesOf, NO_LOCATION, userVariablesOf } from './stage-variables';

const enum Key {
  Location,
  Name,
  BlockName,
}

/** By a `Key` and its values, the vertex stage's output. */
const outputsBy = new TupleTable();

export class Varying {
  constructor(
    public output: Node,
    public input: Node,
  ) {}
}

/** A block without an instance name goes by its own. */
export function linkNameOf(global: Node): Name {
  return nameOf(global) !== NO_NAME ? nameOf(global) : blockNameOf(global);
}

/** One for each input that the fragment stage uses. Refuses an input that has no output to fit it. */
export function matchVaryings(vertex: Node, fragment: Node): Varying[] {
  indexOutputs(userVariablesOf(vertex, Space.Output));
  const inputs = userVariablesOf(fragment, Space.Input);
  const varyings: Varying[] = [];
  for (let i = 0; i < inputs.length; i++) {
    const input = inputs[i];
    if (!isUsedByCode(input)) continue;
    const output = outputFor(input);
    if (output === NONE) refuse(StageProblem.MissingVarying, input, linkNameOf(input));
    if (!fit(output, input)) refuse(StageProblem.DifferentVarying, input, linkNameOf(input));
    varyings.push(new Varying(output, input));
  }
  return varyings;
}

function indexOutputs(outputs: Node[]): void {
  outputsBy.clear();
  // Backwards, so that the first of several with one key stays.
  for (let i = outputs.length - 1; i >= 0; i--) {
    const output = outputs[i];
    outputsBy[placeOf(output)] = output;
    outputsBy[outputsBy.rowOf(Key.Name, linkNameOf(output))] = output;
    outputsBy[outputsBy.rowOf(Key.BlockName, blockNameOf(output))] = output;
  }
}

/** Vulkan lets several variables share a location, each with components of its own. */
function placeOf(global: Node): i32 {
  return outputsBy.rowOf(Key.Location, firstLocationOf(global), attributeOf(attributesOf(global), Attribute.Component));
}

/** By location if the input has one, and otherwise by its name or its block's. */
function outputFor(input: Node): Node {
  if (firstLocationOf(input) !== NO_LOCATION) return outputsBy[placeOf(input)];
  const namesake = outputsBy[outputsBy.rowOf(Key.Name, linkNameOf(input))];
  return namesake !== NONE ? namesake : outputsBy[outputsBy.rowOf(Key.BlockName, blockNameOf(input))];
}

export function interpolationOf(leaf: Leaf): Interpolation {
  return attributeOr(leaf.attributes, Attribute.Interpolation, Interpolation.Perspective);
}

/** For a target in which both stages have to state it. */
export function takeInterpolation(output: Node, input: Node): void {
  const interpolation = declared(input, Attribute.Interpolation);
  if (interpolation < 0) clearAttribute(output, Attribute.Interpolation);
  else setAttribute(output, Attribute.Interpolation, interpolation);
}

/** Vulkan lets an input leave off the last components of a vector ("Interface Matching"). */
export function isNarrower(input: Node, output: Node): bool {
  const received = pointeeOf(input);
  const sent = pointeeOf(output);
  if (firstLocationOf(input) === NO_LOCATION || !isScalarOrVector(received) || !isVector(sent)) return false;
  return scalarOf(received) === scalarOf(sent) && lanesOf(received) < lanesOf(sent);
}

function componentOf(leaf: Leaf): i32 {
  return attributeOf(leaf.attributes, Attribute.Component);
}

/** Only Vulkan gives varyings locations, and there the fragment stage alone decides the interpolation. */
function fit(output: Node, input: Node): bool {
  if (isNarrower(input, output)) return true;
  const sent = leavesOf(output);
  const received = leavesOf(input);
  if (sent.length !== received.length) return false;
  for (let i = 0; i < sent.length; i++) {
    const mayDiffer = received[0].location !== NO_LOCATION;
    if (sent[i].type !== received[i].type || componentOf(sent[i]) !== componentOf(received[i])) return false;
    if (!mayDiffer && interpolationOf(sent[i]) !== interpolationOf(received[i])) return false;
  }
  return true;
}

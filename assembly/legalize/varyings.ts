// Pairs the outputs of a vertex stage with the inputs of the fragment stage that it is linked to.

import { attributeOr } from '../ir/attributes';
import { isUsedByCode } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { NONE, Node, nameOf } from '../ir/nodes';
import { Attribute, Interpolation } from '../shared/attributes';
import { StageProblem } from '../shared/problems/stages';
import { Space } from '../shared/types';
import { Name, NO_NAME } from '../support/names';
import { blockNameOf } from './resources';
import { firstLocationOf, Leaf, leavesOf, NO_LOCATION, userVariablesOf } from './stage-variables';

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
  const outputs = userVariablesOf(vertex, Space.Output);
  const inputs = userVariablesOf(fragment, Space.Input);
  const varyings: Varying[] = [];
  for (let i = 0; i < inputs.length; i++) {
    const input = inputs[i];
    if (!isUsedByCode(input)) continue;
    const output = outputFor(input, outputs);
    if (output === NONE) refuse(StageProblem.MissingVarying, input, linkNameOf(input));
    if (!fit(output, input)) refuse(StageProblem.DifferentVarying, input, linkNameOf(input));
    varyings.push(new Varying(output, input));
  }
  return varyings;
}

/** By location if the input has one, and otherwise by its name or its block's. */
function outputFor(input: Node, outputs: Node[]): Node {
  const location = firstLocationOf(input);
  for (let i = 0; i < outputs.length; i++) {
    const output = outputs[i];
    if (location !== NO_LOCATION ? firstLocationOf(output) === location : linkNameOf(output) === linkNameOf(input))
      return output;
  }
  for (let i = 0; location === NO_LOCATION && i < outputs.length; i++)
    if (blockNameOf(outputs[i]) === blockNameOf(input)) return outputs[i];
  return NONE;
}

export function interpolationOf(leaf: Leaf): Interpolation {
  return attributeOr(leaf.attributes, Attribute.Interpolation, Interpolation.Perspective);
}

/** Only Vulkan gives varyings locations, and there the fragment stage alone decides the interpolation. */
function fit(output: Node, input: Node): bool {
  const sent = leavesOf(output);
  const received = leavesOf(input);
  if (sent.length !== received.length) return false;
  for (let i = 0; i < sent.length; i++) {
    const mayDiffer = received[0].location !== NO_LOCATION;
    if (sent[i].type !== received[i].type) return false;
    if (!mayDiffer && interpolationOf(sent[i]) !== interpolationOf(received[i])) return false;
  }
  return true;
}

// Of linked stages, makes private the varyings that carry nothing. The optimiser then removes the code behind them.
// An input that is narrower than its output gets the output's type, since only Vulkan lets the two differ.

import { pointeeOf } from '../analysis/memory';
import { attributesOf, declares } from '../ir/attributes';
import { cursor, loaded, storeTo } from '../ir/builder';
import { insertGlobal, isGlobalIn, isUsedByCode, nextEntryPoint } from '../ir/entry-points';
import { notePlacement } from '../ir/findings';
import { appendOperand, NONE, Node, nameOf } from '../ir/nodes';
import { IDENTITY, swizzle } from '../ir/vectors';
import { Attribute } from '../shared/attributes';
import { Placed } from '../shared/placements';
import { Given } from '../shared/settings';
import { lanesOf, Space, Type } from '../shared/types';
import { givenFor } from '../support/settings';
import { SideTable } from '../support/side-table';
import { atStartOf } from './entry-code';
import { inputPointerTo, makePrivate, userVariablesOf } from './stage-variables';
import { isNarrower, linkNameOf, matchVaryings } from './varyings';

const isKept = new SideTable();

/** For a fragment stage that has been optimised on its own: tells the host which inputs it still reads. */
export function noteInputsRead(): void {
  const inputs = userVariablesOf(nextEntryPoint(NONE), Space.Input);
  for (let i = 0; i < inputs.length; i++)
    if (isUsedByCode(inputs[i])) notePlacement(Placed.Input, inputs[i], linkNameOf(inputs[i]));
}

export function dropVaryings(): bool {
  const vertex = nextEntryPoint(NONE);
  const fragment = nextEntryPoint(vertex);
  const varyings = matchVaryings(vertex, fragment);
  isKept.clear();
  for (let i = 0; i < varyings.length; i++) {
    const varying = varyings[i];
    if (givenFor(Given.Read, linkNameOf(varying.input)) > 0) isKept[varying.input] = isKept[varying.output] = 1;
  }
  const variables = userVariablesOf(vertex, Space.Output).concat(userVariablesOf(fragment, Space.Input));
  let progress = false;
  for (let i = 0; i < variables.length; i++) {
    const variable = variables[i];
    if (isKept[variable] || isCaptured(variable)) continue;
    makePrivate(variable);
    progress = true;
  }
  for (let i = 0; i < varyings.length; i++) {
    const varying = varyings[i];
    if (!isKept[varying.input] || !isNarrower(varying.input, varying.output)) continue;
    widen(fragment, varying.input, pointeeOf(varying.output));
    progress = true;
  }
  return progress;
}

/** By transform feedback, as SPIR-V says of an output itself and WebGL's host by name. */
function isCaptured(variable: Node): bool {
  if (!isGlobalIn(variable, Space.Output)) return false;
  return declares(variable, Attribute.FeedbackBuffer) || givenFor(Given.Captured, linkNameOf(variable)) > 0;
}

function widen(fragment: Node, input: Node, type: Type): void {
  const wide = insertGlobal(input, inputPointerTo(type), nameOf(input), attributesOf(input));
  appendOperand(fragment, wide);
  makePrivate(input);
  atStartOf(fragment);
  storeTo(input, swizzle(cursor(), loaded(wide), IDENTITY, lanesOf(pointeeOf(input))));
}

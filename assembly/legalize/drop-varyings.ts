// Of linked stages, makes private the varyings that carry nothing. The optimiser then removes the code behind them.

import { isGlobalIn, isUsedByCode, nextEntryPoint } from '../ir/entry-points';
import { notePlacement } from '../ir/findings';
import { NONE } from '../ir/nodes';
import { Placed } from '../shared/placements';
import { Given } from '../shared/settings';
import { Space } from '../shared/types';
import { givenFor } from '../support/settings';
import { SideTable } from '../support/side-table';
import { makePrivate, userVariablesOf } from './stage-variables';
import { linkNameOf, matchVaryings } from './varyings';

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
    const isCaptured = isGlobalIn(variable, Space.Output) && givenFor(Given.Captured, linkNameOf(variable)) > 0;
    if (isKept[variable] || isCaptured) continue;
    makePrivate(variable);
    progress = true;
  }
  return progress;
}

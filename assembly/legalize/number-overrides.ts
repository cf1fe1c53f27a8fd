// SPIR-V knows an override only by its ID. Those without one take the lowest that are free, in order.

import { followsOthers, nextOverride } from '../analysis/overrides';
import { declared, declares, setAttribute } from '../ir/attributes';
import { refuse } from '../ir/findings';
import { NONE, nameOf, nodeLimit } from '../ir/nodes';
import { Attribute } from '../shared/attributes';
import { StageProblem } from '../shared/problems/stages';
import { SideTable } from '../support/side-table';

const isTaken = new SideTable();

export function numberOverrides(): bool {
  isTaken.clear();
  for (let node = nextOverride(NONE); node !== NONE; node = nextOverride(node)) {
    if (!declares(node, Attribute.Id)) continue;
    if (followsOthers(node)) refuse(StageProblem.DerivedOverrideWithId, node, nameOf(node));
    // There are fewer overrides than nodes, so no higher ID can be in the way.
    if (<u32>declared(node, Attribute.Id) < <u32>nodeLimit()) isTaken[declared(node, Attribute.Id)] = 1;
  }
  let progress = false;
  for (let node = nextOverride(NONE), id = 0; node !== NONE; node = nextOverride(node)) {
    if (declares(node, Attribute.Id) || followsOthers(node)) continue;
    while (isTaken[id]) id++;
    setAttribute(node, Attribute.Id, id++);
    setAttribute(node, Attribute.ByName);
    progress = true;
  }
  return progress;
}

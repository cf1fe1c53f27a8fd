// For a target with no overrides, puts in the place of each the value that the host gave, or else its default.

import { followsOthers, nextOverride } from '../analysis/overrides';
import { declares } from '../ir/attributes';
import { openerOf } from '../ir/control-flow';
import { remove, replace } from '../ir/edit';
import { refuse, warn } from '../ir/findings';
import { is, isUsed, NONE, nameOf, operand, operandCount, opOf, previous } from '../ir/nodes';
import { specializeWithDefaults } from '../passes/specialize-overrides';
import { Attribute } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { StageProblem } from '../shared/problems/stages';
import { Setting } from '../shared/settings';
import { isSet } from '../support/settings';
import { SideTable } from '../support/side-table';

const isNeeded = new SideTable();

/** Changes nothing. A default is a guess at what the host would set, so where one is needed this says so. */
export function checkDefaults(): bool {
  isNeeded.clear();
  for (let node = previous(NONE); node !== NONE; node = previous(node)) {
    const mayGo = is(node, Trait.Pure) || opOf(node) === Op.Override || opOf(node) === Op.EntryPoint;
    for (let i = 0; (isNeeded[node] || !mayGo) && i < operandCount(node); i++) isNeeded[operand(node, i)] = 1;
  }
  for (let node = nextOverride(NONE); node !== NONE; node = nextOverride(node)) {
    if (!isNeeded[node] || declares(node, Attribute.Value) || followsOthers(node)) continue;
    if (isSet(Setting.TakesDefaults)) warn(StageProblem.FixedOverride, node, nameOf(node));
    else refuse(StageProblem.UnsetOverride, node, nameOf(node));
  }
  return false;
}

export function fixOverrides(): bool {
  if (nextOverride(NONE) === NONE) return false;
  specializeWithDefaults();
  // Backwards, so that what only an unused override uses goes too.
  for (let node = previous(NONE); node !== NONE; node = previous(node)) {
    if (opOf(node) === Op.End) node = openerOf(node);
    else if (opOf(node) === Op.Override && isUsed(node)) {
      if (operandCount(node) === 0) refuse(StageProblem.OverrideWithoutDefault, node, nameOf(node));
      replace(node, operand(node, 0));
    } else if ((opOf(node) === Op.Override || is(node, Trait.Pure)) && !isUsed(node)) remove(node);
  }
  return true;
}

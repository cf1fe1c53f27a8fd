// WGSL wants derivatives, subgroup operations and barriers in uniform control flow. A language without that rule has
// the first two read with a filter that turns it off. Here the filter goes wherever the rule holds anyway, and each
// place that still needs it gets a warning. No filter applies to a barrier, so one that breaks the rule is refused.

import { findLiveNodes, isLive } from '../analysis/liveness';
import { analyseUniformity, isInUniformFlow, isUniformValue } from '../analysis/uniformity';
import { refuse, warn } from '../ir/findings';
import { flagsOf, is, NONE, Node, next, operand, opOf, setFlags, spanOf } from '../ir/nodes';
import { Op, Scope, Trait } from '../shared/ops';
import { LegalityProblem } from '../shared/problems/legality';
import { Flag } from '../shared/stream';
import { TupleTable } from '../support/tuple-table';

/** By span, whether it has its warning. Inlining and unrolling make many instructions of one call. */
const warned = new TupleTable();

export function checkUniformity(): bool {
  findLiveNodes();
  warned.clear();
  const progress = checkAmong(Scope.Workgroup);
  return checkAmong(Scope.Subgroup) || progress;
}

function checkAmong(scope: Scope): bool {
  let isAnalysed = false;
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (!is(node, Trait.Convergent) || is(node, Trait.Subgroup) !== (scope === Scope.Subgroup)) continue;
    if (!isLive(node)) continue;
    if (!isAnalysed) analyseUniformity(scope);
    isAnalysed = true;
    if (is(node, Trait.Synchronizes)) {
      if (!isInUniformFlow(node)) refuse(LegalityProblem.DivergentBarrier, node);
      continue;
    }
    let filter = Flag.FilterOff;
    if (!isInUniformFlow(node)) warnOnce(LegalityProblem.DivergentCall, node);
    else if (isRelativeShuffle(node) && !isUniformValue(operand(node, 1)))
      warnOnce(LegalityProblem.VaryingDistance, node);
    else filter = Flag.None;
    if ((flagsOf(node) & Flag.Filter) === filter) continue;
    setFlags(node, (flagsOf(node) & ~Flag.Filter) | filter);
    progress = true;
  }
  return progress;
}

/** These also need their second operand to be uniform. */
function isRelativeShuffle(node: Node): bool {
  const op = opOf(node);
  return op === Op.SubgroupShuffleXor || op === Op.SubgroupShuffleUp || op === Op.SubgroupShuffleDown;
}

function warnOnce(problem: LegalityProblem, node: Node): void {
  const row = warned.rowOf(spanOf(node));
  if (!warned[row]) warn(problem, node, opOf(node));
  warned[row] = 1;
}

// Refuses a call that gives a function two ways to one variable, if it writes by either: WGSL's "Alias Analysis".
// It takes one sweep, and one more for each global whose address is passed.

import { resetBudget, spend } from '../analysis/budget';
import { findLiveNodes, isLive } from '../analysis/liveness';
import { isPointer, rootOf } from '../analysis/memory';
import { refuse } from '../ir/findings';
import { is, NONE, Node, next, nodeLimit, operand, operandCount, opOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { LegalityProblem } from '../shared/problems/legality';
import { Access } from '../shared/types';
import { SideTable } from '../support/side-table';

/** By parameter, the `Access` through it. By function, the `Access` to the global in hand, by it or by its callees. */
const accesses = new SideTable();
const isChecked = new SideTable();

export function checkAliasing(): bool {
  resetBudget();
  findLiveNodes();
  isChecked.clear();
  const globals = [NONE];
  for (let i = 0; i < globals.length; i++) sweep(globals[i], globals);
  return false;
}

/** Adds to `globals` those that it finds passed. */
function sweep(global: Node, globals: Node[]): void {
  accesses.clear();
  spend(nodeLimit());
  let fn = NONE;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (opOf(node) === Op.Function) fn = node;
    if (is(node, Trait.Reads | Trait.Writes) && isLive(node)) {
      const root = rootOf(operand(node, 0));
      accesses[root === global ? fn : root] |= is(node, Trait.Writes) ? Access.Write : Access.Read;
    }
    if (opOf(node) !== Op.Call) continue;
    const callee = operand(node, 0);
    accesses[fn] |= accesses[callee];
    for (let i = 1, param = next(callee); i < operandCount(node); i++, param = next(param)) {
      if (!isPointer(param)) continue;
      const root = rootOf(operand(node, i));
      accesses[root === global ? fn : root] |= accesses[param];
      if (root === global && accesses[param] && accesses[callee]) forbidWrites(node, param, callee);
      for (let j = 1, other = next(callee); j < i; j++, other = next(other))
        if (rootOf(operand(node, j)) === root) forbidWrites(node, param, other);
      if (opOf(root) === Op.Global && !isChecked[root]) globals.push(root);
      isChecked[root] = 1;
    }
  }
}

function forbidWrites(call: Node, one: Node, other: Node): void {
  if ((accesses[one] | accesses[other]) & Access.Write) refuse(LegalityProblem.AliasedArgument, call);
}

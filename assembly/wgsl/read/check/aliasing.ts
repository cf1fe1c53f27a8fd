// Refuses a call through which one variable is reached by two names, where either of them writes (WGSL, "Alias
// Analysis").

import { NONE } from '../../../ir/nodes';
import { kindOf } from '../../../ir/type-table';
import { Access, Kind } from '../../../shared/types';
import { List } from '../../../support/list';
import { abandonWith, complain, Message } from '../errors';
import { calleeOf, first, marks, Node, next, roots, second, types } from '../tree';
import { Mark } from './facts';
import { recall, remember, Topic } from './memo';
import { isFunction, isGlobal, newVisit, recordAccess, recordOf, spend } from './module';

export function checkAliases(call: Node): void {
  const callee = calleeOf(call);
  for (let argument = second[call], parameter = first[callee]; argument !== NONE; argument = next[argument]) {
    const access = marks[parameter] & Mark.Accesses;
    parameter = next[parameter];
    if (kindOf(types[argument]) !== Kind.Pointer) continue;
    const root = roots[argument];
    recordAccess(argument, access);
    marks[argument] |= Mark.Changed;
    for (let earlier = second[call], its = first[callee]; earlier !== argument; earlier = next[earlier]) {
      const isAlias = roots[earlier] === root && kindOf(types[earlier]) === Kind.Pointer;
      if (isAlias && (access | marks[its]) & Access.Write) rejectAlias(argument, earlier, Message.OtherPointer);
      its = next[its];
    }
    const direct = access !== 0 && isGlobal(root) ? deepAccess(callee, root) : 0;
    if (direct !== 0 && (access | direct) & Access.Write) rejectAlias(argument, callee, Message.AlsoByName);
  }
}

function rejectAlias(argument: Node, other: Node, message: Message): void {
  complain(argument, Message.Aliasing, roots[argument]);
  abandonWith(other, message);
}

const pending = new List();

/** What a function and its callees do to a module-scope variable. */
function deepAccess(fn: Node, variable: Node): Access {
  const visit = newVisit();
  pending.clear();
  pending.push(fn);
  let access = 0;
  for (let at = 0; at < pending.length; at++) {
    const known = recall(Topic.DeepAccess, pending[at], variable);
    if (known !== 0) {
      access |= known - 1;
      continue;
    }
    const accesses = recordOf(pending[at]).accesses;
    const uses = recordOf(pending[at]).uses;
    spend(accesses.length + uses.length);
    for (let i = 0; i < accesses.length; i += 2) if (accesses[i] === variable) access |= accesses[i + 1];
    for (let i = 0; i < uses.length; i++) {
      if (uses[i].visit !== visit && isFunction(uses[i])) pending.push(uses[i].node);
      uses[i].visit = visit;
    }
  }
  remember(access + 1, Topic.DeepAccess, fn, variable);
  return access;
}

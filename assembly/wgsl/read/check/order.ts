// Binds the names of module-scope declarations, and sorts them so that each comes after all that it uses.

import { NONE } from '../../../ir/nodes';
import { ItemField } from '../../../shared/wgsl-request';
import { Syntax } from '../../../shared/wgsl-syntax';
import { stop } from '../../../support/reporter';
import { SideTable } from '../../../support/side-table';
import { complain, Message, relate, reportRedeclaration } from '../errors';
import { items } from '../parse';
import { data, declarationOf, kinds, Node, records, third } from '../tree';
import { Declaration, declarations, isFunction, newVisit, ordered, recordOf } from './module';

/** A message lists no more places than this. */
export const MAX_RELATED = 20;

/** By name. */
const globals = new SideTable();

export function orderDeclarations(): void {
  listDeclarations();
  for (let i = 0; i < declarations.length; i++) bindUses(declarations[i]);
  const onPath = newVisit();
  const done = newVisit();
  // A chain of calls or constants may be any length, so the path is kept in `user`, and not on the stack.
  for (let i = 0; i < declarations.length; i++) {
    for (let top: Declaration | null = declarations[i]; top !== null && top.visit !== done; ) {
      top.visit = onPath;
      if (top.progress === top.uses.length) {
        top.visit = done;
        ordered.push(top);
        top = top.user;
        continue;
      }
      const used: Declaration = top.uses[top.progress++];
      if (isDefined(EDITOR) && used.visit === onPath) continue;
      if (used.visit === onPath) rejectCycle(used);
      if (used.visit === done) continue;
      used.user = top;
      top = used;
    }
  }
}

function listDeclarations(): void {
  globals.clear();
  for (let at = 0, earliest = 1; at < items.length; at += ItemField.Size) {
    const node = items[at];
    if (isDefined(EDITOR) && node === NONE) continue;
    if (kinds[node] !== Syntax.Directive) {
      const declaration = new Declaration(node, earliest);
      declarations.push(declaration);
      records[node] = changetype<i32>(declaration);
      if (globals[data[node]] !== NONE) reportRedeclaration(node, globals[data[node]]);
      else if (kinds[node] !== Syntax.Assert) globals[data[node]] = node;
    }
    earliest = node + 1;
  }
}

function bindUses(user: Declaration): void {
  const visit = newVisit();
  for (let use = user.earliest; use < user.node; use++) {
    if (kinds[use] !== Syntax.Name || third[use] !== NONE) continue;
    const global = globals[data[use]];
    if (global === NONE) continue;
    third[use] = global;
    const used = recordOf(global);
    if (used.visit !== visit) user.uses.push(used);
    used.visit = visit;
  }
}

function rejectCycle(start: Declaration): void {
  complain(start.node, Message.Cycle, start.node, i32(isFunction(start)));
  for (let user = start, count = 0; count < MAX_RELATED; count++) {
    const used = user.uses[user.progress - 1];
    relate(findUse(user, used), Message.Uses, user.node, used.node);
    if (used === start) break;
    user = used;
  }
  stop();
}

/** Where one declaration first names another. */
export function findUse(user: Declaration, used: Declaration): Node {
  let use = user.earliest;
  while (declarationOf(use) !== used.node) use++;
  return use;
}

// The local names in scope, as the parser goes.

import { List } from '../../../support/list';
import { SideTable } from '../../../support/side-table';
import { reportRedeclaration } from '../errors';
import { data, Node } from '../tree';

/** By name, the local declaration that it stands for here. */
export const locals = new SideTable();
/** Each local in scope, after the one that it shadows. */
const shadows = new List();
/** For each open scope, its earliest node. */
export const scopes = new List();

export function resetScopes(): void {
  locals.clear();
  shadows.clear();
  scopes.clear();
}

export function closeScope(): void {
  const earliest = scopes.pop();
  while (shadows.length > 0 && shadows.top() >= earliest) {
    const name = data[shadows.pop()];
    locals[name] = shadows.pop();
  }
}

export function declareLocal(local: Node): Node {
  const shadowed = locals[data[local]];
  if (shadowed >= scopes.top()) reportRedeclaration(local, shadowed);
  shadows.push(shadowed);
  shadows.push(local);
  locals[data[local]] = local;
  return local;
}

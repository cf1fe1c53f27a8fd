// Binds the names of module-scope declarations, and sorts them so that each comes after all that it uses.
import { STOP } from '../../../text/reporter';
import { reportRedeclaration } from '../parse/parser';
import { NONE, Syntax } from '../parse/tree';
import { type Checker, Declaration } from './checker';

export function orderDeclarations(c: Checker): void {
  bindGlobals(c);
  const onPath = ++c.visit;
  const done = ++c.visit;
  // An explicit stack, since a chain of calls or constants may be any length.
  const path: Declaration[] = [];
  const progress: number[] = [];
  const enter = (declaration: Declaration) => {
    if (declaration.visit === onPath) refuseCycle(c, path.slice(path.indexOf(declaration)));
    if (declaration.visit === done) return;
    declaration.visit = onPath;
    path.push(declaration);
    progress.push(0);
  };
  for (const declaration of c.declarations) {
    enter(declaration);
    for (let top = path.length - 1; top >= 0; top = path.length - 1) {
      const current = path[top];
      if (progress[top] < current.uses.length) enter(current.uses[progress[top]++]);
      else {
        current.visit = done;
        c.ordered.push(current);
        path.pop();
        progress.pop();
      }
    }
  }
}

function bindGlobals(c: Checker): void {
  const { tree, declarations } = c;
  const { kinds, data, third } = tree;
  const globals = new Int32Array(tree.names.length);
  let earliest = 1;
  for (const node of tree.declarations) {
    c.ordinals[node] = declarations.push(new Declaration(node, earliest, declarations.length));
    earliest = node + 1;
    if (kinds[node] === Syntax.Assert) continue;
    if (globals[data[node]] === NONE) globals[data[node]] = node;
    else reportRedeclaration(tree, c.reporter, node, globals[data[node]]);
  }
  for (const { node, earliest, uses } of declarations) {
    const visit = ++c.visit;
    for (let use = earliest; use < node; use++) {
      if (kinds[use] !== Syntax.Name || third[use] !== NONE || globals[data[use]] === NONE) continue;
      third[use] = globals[data[use]];
      const used = c.declarationAt(third[use]);
      if (used.visit !== visit) uses.push(used);
      used.visit = visit;
    }
  }
}

function refuseCycle(c: Checker, cycle: Declaration[]): never {
  const [{ node }] = cycle;
  const related = cycle.slice(0, 20).map((user, i) => {
    const used = cycle[(i + 1) % cycle.length];
    return c.related(findUse(c, user, used), `${c.quote(user.node)} uses ${c.quote(used.node)}`);
  });
  const help = c.tree.kinds[node] === Syntax.Function ? 'WGSL has no recursion: use a loop' : undefined;
  c.error(node, 'cycle', `${c.quote(node)} depends on itself`, { related, help });
  throw STOP;
}

/** Where one declaration first names another. */
export function findUse({ tree }: Checker, user: Declaration, used: Declaration): number {
  let use = user.earliest;
  while (tree.kinds[use] !== Syntax.Name || tree.third[use] !== used.node) use++;
  return use;
}

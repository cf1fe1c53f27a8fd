// Refuses a call through which one variable is reached by two names, where either of them writes.
import { Access, Kind } from '../../../../assembly/shared/types';
import { type Node, Syntax } from '../parse/tree';
import { type Checker, type Declaration, Mark } from './checker';

/** Notes that the current function reads or writes through a reference or pointer. */
export function recordAccess(c: Checker, view: Node, access: Access): void {
  const root = c.roots[view];
  if (c.ordinals[root] === 0) c.marks[root] |= access;
  else c.current.accesses.push(root, access);
}

export function checkAliasing(c: Checker, callee: Declaration, args: readonly Node[]): void {
  const accessAt = (index: number): Access => c.marks[callee.parameters[index].node] & Mark.Accesses;
  const isPointer = (argument: Node) => c.table.kindOf(c.types[argument]) === Kind.Pointer;
  args.forEach((argument, index) => {
    const root = c.roots[argument];
    if (!isPointer(argument)) return;
    const access = accessAt(index);
    recordAccess(c, argument, access);
    c.marks[argument] |= Mark.Changed;
    const refuse = (other: Node, message: string) =>
      c.fail(
        argument,
        'aliasing',
        `this pointer into '${c.tree.name(root)}' has an alias in the call, and one of them writes`,
        {
          related: [c.related(other, message)],
          help: 'pass a pointer to a copy, or pass the value',
        },
      );
    for (let earlier = 0; earlier < index; earlier++) {
      const isAlias = c.roots[args[earlier]] === root && isPointer(args[earlier]);
      if (isAlias && (access | accessAt(earlier)) & Access.Write) refuse(args[earlier], 'the other pointer');
    }
    const direct = access && c.ordinals[root] && deepAccess(c, callee, root);
    if (direct && (access | direct) & Access.Write) refuse(callee.node, 'this function also uses the variable by name');
  });
}

/** What a function and its callees do to a module-scope variable. */
function deepAccess(c: Checker, fn: Declaration, variable: Node): Access {
  const { index } = c.declarationAt(variable);
  const visit = ++c.visit;
  const pending = [fn];
  let access = 0;
  for (const { accesses, deepAccesses, uses } of pending) {
    const known = deepAccesses?.[index];
    access |= known ?? 0;
    if (known !== undefined) continue;
    c.spend(accesses.length + uses.length);
    for (let i = 0; i < accesses.length; i += 2) if (accesses[i] === variable) access |= accesses[i + 1];
    for (const used of uses) {
      if (used.visit !== visit && c.tree.kinds[used.node] === Syntax.Function) pending.push(used);
      used.visit = visit;
    }
  }
  fn.deepAccesses ??= [];
  fn.deepAccesses[index] = access;
  return access;
}

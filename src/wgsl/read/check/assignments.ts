import { Op } from '../../../../assembly/shared/ops';
import { Access, lanesOf, Type } from '../../../../assembly/shared/types';
import { ACCESS_NAMES, SPACE_NAMES } from '../../../ir/enum-names';
import { listOf } from '../../../ir/lists';
import { swizzleLane } from '../../../ir/node';
import { spell, Token } from '../parse/tokens';
import { NONE, type Node, Syntax } from '../parse/tree';
import { recordAccess } from './aliasing';
import { accessOf, type Checker, Mark, Role, spaceOf } from './checker';
import { checkExpression } from './expressions';
import { checkBinary } from './operators';
import { Holds } from './types';
import { convertTo, load } from './values';

export function checkAssignment(c: Checker, node: Node): void {
  const { tree } = c;
  const token: Token = tree.data[node];
  const target = tree.first[node];
  const value = tree.second[node];
  if (target === NONE) {
    load(c, checkExpression(c, value));
    return;
  }
  const type = checkTarget(c, checkExpression(c, target));
  if (value === NONE) {
    if (c.roles[target] !== Role.Reference || (type !== Type.I32 && type !== Type.U32)) {
      c.fail(
        target,
        'type-mismatch',
        `'${spell(token)}' takes an 'i32' or 'u32' in memory, not '${c.typeName(target)}'`,
      );
    }
    c.ops[node] = token === Token.PlusPlus ? Op.Add : Op.Sub;
  } else if (token === Token.Equal) {
    convertTo(c, checkExpression(c, value), type, 'the assigned value');
  } else {
    load(c, checkExpression(c, value));
    checkBinary(c, node, token - Token.StarEqual + Token.Star, target, value);
    if (c.types[node] !== type) {
      c.fail(
        node,
        'type-mismatch',
        `the result is '${c.typeName(node)}', which cannot be assigned to '${c.typeName(target)}'`,
      );
    }
  }
}

/** The accesses from a swizzle of memory out to `target`, the swizzle first. Empty if the target has none. */
export function swizzleChain(c: Checker, target: Node): Node[] {
  const { kinds, first } = c.tree;
  const chain: Node[] = [];
  for (let node = target; kinds[node] === Syntax.Member || kinds[node] === Syntax.Index; node = first[node]) {
    chain.push(node);
    if (c.marks[node] & Mark.ReadsBase) return chain.reverse();
  }
  return [];
}

/** The components of the vector in memory that a chain's swizzles leave. An index at its end is not applied. */
export function swizzledLanes(c: Checker, chain: readonly Node[]): number[] {
  let lanes = [0, 1, 2, 3];
  for (const node of chain) {
    if (c.tree.kinds[node] === Syntax.Index) break;
    const outer = lanes;
    lanes = listOf(lanesOf(c.types[node]), (lane) => outer[swizzleLane(c.details[node], lane)]);
  }
  return lanes;
}

function checkTarget(c: Checker, target: Node): Type {
  const type = c.types[target];
  let memory = target;
  if (c.roles[target] !== Role.Reference) {
    const chain = swizzleChain(c, target);
    memory = chain[0] ?? refuseValueTarget(c, target);
    const lanes = swizzledLanes(c, chain);
    if (lanesOf(type) > new Set(lanes).size) c.fail(target, 'not-assignable', 'this swizzle names a component twice');
    c.roots[target] = c.roots[memory];
    const base = c.tree.first[memory];
    const vector = c.roles[base] === Role.Reference ? c.types[base] : c.table.elementOf(c.types[base]);
    if (type === vector && !(c.marks[base] & Mark.Partial)) c.marks[target] &= ~Mark.Partial;
    else c.marks[target] |= Mark.Partial;
  }
  const view = c.views[memory];
  if (accessOf(view) === Access.Read) {
    c.fail(
      target,
      'not-assignable',
      `${c.quote(target)} is in ${ACCESS_NAMES[Access.Read]}-only '${SPACE_NAMES[spaceOf(view)]}' memory`,
      {
        related: [c.related(c.roots[memory], 'declared here')],
      },
    );
  }
  if (c.table.holds(type, Holds.Inconstructible)) {
    const help = c.table.holds(type, Holds.Unsized) ? undefined : 'write an atomic with atomicStore';
    c.fail(target, 'not-assignable', `'${c.typeName(target)}' cannot be assigned`, { help });
  }
  recordAccess(c, target, Access.Write);
  c.marks[target] |= Mark.Changed;
  return type;
}

function refuseValueTarget(c: Checker, target: Node): never {
  const { kinds, first, third } = c.tree;
  let name = target;
  while (kinds[name] === Syntax.Member || kinds[name] === Syntax.Index) name = first[name];
  const declaration = kinds[name] === Syntax.Name ? third[name] : NONE;
  const isPointer = c.table.holds(c.types[target], Holds.Pointer);
  return c.fail(target, 'not-assignable', `${c.quote(target)} is not a variable`, {
    related: declaration === NONE ? [] : [c.related(declaration, 'declared here')],
    help: isPointer ? "write through a pointer with '*'" : "only what is declared with 'var' can change",
  });
}

import { Kind } from '../../../assembly/shared/types';
import type { Checker, Declaration } from './check/checker';
import { tokenize } from './parse/lexer';
import { createSymbols } from './parse/symbols';
import { Token } from './parse/tokens';
import { Syntax } from './parse/tree';

/** A directive or a declaration, where the source has it. */
export interface LibraryItem {
  /** Empty for a directive or an assertion. */
  name: string;
  start: number;
  end: number;
  /** The bindings that it is, or statically uses. */
  bindings: ReadonlySet<string>;
  /** Whether it says something that the IR does not keep. */
  needsItsText: boolean;
}

export type Library = readonly LibraryItem[];

/** Lists what a module that has passed the checker declares. */
export function libraryOf(c: Checker): Library {
  const { tree } = c;
  // The IR has a filter only on the calls that it covers, and would write it as a directive for all that is joined.
  const hasFilter = tree.kinds.some((kind, node) => kind === Syntax.Attribute && tree.name(node) === 'diagnostic');
  const bindings: Set<string>[] = [];
  for (const { node, index, uses, attributes } of c.ordered) {
    const own = attributes.binding === undefined ? [] : [tree.name(node)];
    bindings[index] = new Set([...own, ...uses.flatMap((used) => [...bindings[used.index]])]);
  }
  return extentsOf(c).map(([start, end], i): LibraryItem => {
    const declaration = c.declarations[i - tree.directives.length];
    if (!declaration) return { name: '', start, end, bindings: new Set(), needsItsText: true };
    const { node, index } = declaration;
    return {
      name: tree.kinds[node] === Syntax.Assert ? '' : tree.name(node),
      start,
      end,
      bindings: bindings[index],
      needsItsText: hasFilter || takesOverrideSizedArray(c, declaration),
    };
  });
}

/** Only the source's own spelling of such a type names the same type. */
function takesOverrideSizedArray({ table, types }: Checker, { parameters }: Declaration): boolean {
  return parameters.some(({ node }) => {
    const held = table.get(table.elementOf(types[node]));
    return held.kind === Kind.Array && held.lengthNode !== 0;
  });
}

/** Each directive and declaration ends with a semicolon or a brace that no brace encloses. */
function extentsOf({ tree, reporter }: Checker): [start: number, end: number][] {
  const { kinds, starts, ends } = tokenize(tree.source, createSymbols(), reporter);
  const extents: [number, number][] = [];
  for (let at = 0, first = 0, depth = 0; kinds[at] !== Token.End; at++) {
    depth += Number(kinds[at] === Token.OpenBrace) - Number(kinds[at] === Token.CloseBrace);
    if (depth > 0 || (kinds[at] !== Token.Semicolon && kinds[at] !== Token.CloseBrace)) continue;
    if (at > first) extents.push([starts[first], ends[at]]);
    first = at + 1;
  }
  return extents;
}

// Outlines a module that has passed the checker. Whatever a function names counts as used, reached or not, as in WebGPU.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Kind } from '../../../assembly/shared/types';
import type { Attributes } from '../../ir/attributes';
import type { Declared, EntryPoint, Outline, Override } from '../../ir/outline';
import { accessOf, type Checker, type Declaration, Phase, Role, spaceOf } from './check/checker';
import { NONE, type Node, Syntax } from './parse/tree';

/** The declarations of a texture and a sampler, each a variable or a parameter. */
type Pair = [texture: Node, sampler: Node];

export function outline(c: Checker): Outline {
  const { tree, table } = c;
  const declared = ({ node, attributes }: { node: Node; attributes: Readonly<Attributes> }): Declared => {
    const view = c.views[node];
    const type =
      c.roles[node] === Role.Reference ? table.pointer(c.types[node], spaceOf(view), accessOf(view)) : c.types[node];
    return { name: tree.name(node), type, attributes };
  };
  const constantOf = (node: Node) => (c.phases[node] === Phase.Const ? (c.values[node] as number) : undefined);
  // Each of these is indexed by a declaration's place in the source.
  const globals: Declared[] = [];
  const overrides: Override[] = [];
  const pairs: Pair[][] = [];
  const ranks: number[] = [];
  c.ordered.forEach((declaration, rank) => {
    const { node, index } = declaration;
    const initial = tree.second[node];
    ranks[index] = rank;
    if (tree.kinds[node] === Syntax.Var) globals[index] = declared(declaration);
    else if (tree.kinds[node] === Syntax.Function) pairs[index] = findPairs(c, declaration, pairs);
    else if (tree.kinds[node] === Syntax.Override)
      overrides[index] = { ...declared(declaration), hasDefault: initial !== NONE, constant: constantOf(initial) };
  });
  const among = <Item>(declarations: Declaration[], items: Item[]): Item[] =>
    declarations.map(({ index }) => items[index]).filter(Boolean);
  const at = <Item>(node: Node, items: Item[]): Item => items[c.ordinals[node] - 1];

  const entryPoints = c.entryPoints.map(({ declaration, workgroupSize, reach }): EntryPoint => {
    const used = reach.toSorted((a, b) => ranks[a.index] - ranks[b.index]);
    const sizeOf = (size: Node | undefined) =>
      size ? (constantOf(size) ?? at(tree.third[size], overrides) ?? null) : 1;
    return {
      name: tree.name(declaration.node),
      stage: declaration.stage as EntryPoint['stage'],
      workgroupSize: [0, 1, 2].map((axis) => sizeOf(workgroupSize[axis])),
      inputs: declaration.parameters.map(declared),
      outputs: [{ ...declared(declaration), name: '' }],
      globals: among(used, globals),
      overrides: among(used, overrides),
      pairs: pairs[declaration.index].map((pair) => ({ texture: at(pair[0], globals), sampler: at(pair[1], globals) })),
    };
  });
  return { types: table, globals: among(c.ordered, globals), overrides: among(c.ordered, overrides), entryPoints };
}

/** The pairs that a function uses, itself or through its callees, whose own are in `known`. */
function findPairs(c: Checker, fn: Declaration, known: Pair[][]): Pair[] {
  const { tree, ops } = c;
  const { first, second, third } = tree;
  const pairs = new Map<number, Pair>();
  const add = (texture: Node, sampler: Node) => pairs.set(texture * tree.count + sampler, [texture, sampler]);
  for (let call = fn.earliest; call < fn.node; call++) {
    if (ops[call] === Op.Call) {
      const { index, parameters } = c.declarationAt(third[first[call]]);
      const passed = (handle: Node): Node =>
        c.ordinals[handle]
          ? handle
          : c.roots[tree.list(second[call])[parameters.findIndex(({ node }) => node === handle)]];
      for (const [texture, sampler] of known[index]) add(passed(texture), passed(sampler));
    } else if (has(ops[call], Trait.Texture)) {
      const args = tree.list(second[call]);
      const sampler = args.findIndex((argument) => c.table.kindOf(c.types[argument]) === Kind.Sampler);
      if (sampler > 0) add(c.roots[args[sampler - 1]], c.roots[args[sampler]]);
    }
  }
  return [...pairs.values()];
}

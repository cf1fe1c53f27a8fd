// Has the core read WGSL for an editor, and gives the table of its syntax: see assembly/shared/wgsl-syntax.ts.
import { MAX_SOURCE_LENGTH } from '../../../assembly/shared/limits';
import { ItemField, WgslQuery } from '../../../assembly/shared/wgsl-request';
import { Syntax, SyntaxField } from '../../../assembly/shared/wgsl-syntax';
import type { Core } from '../../core/binding';
import { endOfName } from '../../wgsl/reader';
import type { Range } from '../answers';
import { finishes, wordsFrom } from '../core';
import { holds } from '../symbols';
import type { Module } from './modules';

export class Tree {
  readonly count: number;
  /** All of the text of each declaration at module scope, by its node. */
  readonly items = new Map<number, Range>();

  constructor(
    private readonly rows: Int32Array,
    items: Int32Array,
  ) {
    this.count = rows.length / SyntaxField.Size;
    for (let at = 0; at < items.length; at += ItemField.Size)
      if (items[at]) this.items.set(items[at], { start: items[at + ItemField.Start], end: items[at + ItemField.End] });
  }

  get(node: number, field: SyntaxField): number {
    return this.rows[node * SyntaxField.Size + field];
  }

  kindOf(node: number): Syntax {
    return this.get(node, SyntaxField.Kind);
  }

  rangeOf(node: number): Range {
    return { start: this.get(node, SyntaxField.Start), end: this.get(node, SyntaxField.End) };
  }

  /** The list that a node's `First` starts. */
  childrenOf(node: number): number[] {
    const children: number[] = [];
    for (let child = this.get(node, SyntaxField.First); child; child = this.get(child, SyntaxField.Next))
      children.push(child);
    return children;
  }
}

const treeIn = (core: Core) => new Tree(wordsFrom(core, 'wgslSyntax'), wordsFrom(core, 'wgslItems'));

/** A text that is past the reader's limits has an empty tree. */
export function readTree(core: Core, source: string, modules: Module[]): Tree {
  let tree = new Tree(new Int32Array(), new Int32Array());
  core.read(
    () => {
      core.call('prepareWgsl');
      core.addSource(source.slice(0, MAX_SOURCE_LENGTH + 1).replaceAll('\0', ' '));
      core.call('parseWgsl');
      if (modules.length > 0) qualifyNames(core, treeIn(core), modules);
      finishes(core, 'checkParsedWgsl');
      tree = treeIn(core);
    },
    (query, a, b) => (query === WgslQuery.EndOfName ? endOfName(source, a) : core.nameFrom(source.slice(a, b))),
  );
  return tree;
}

/** Gives each of WESL's declarations the name `module::name`, and each use the name of what it means. */
function qualifyNames(core: Core, tree: Tree, modules: Module[]): void {
  const names = core.names();
  const nameOf = (node: number) => names[tree.get(node, SyntaxField.Data)];
  const qualify = (node: number, name: string) => core.call('qualifyName', node, core.nameFrom(name));
  const paths = new Map(modules.flatMap(({ qualified }) => qualified.map((item) => [item.start, item])));
  const scopes = modules.map(({ imports, start, end, path }) => ({
    start,
    end,
    path,
    meanings: new Map(imports.map(({ item, alias }) => [alias.name, `${item.module}::${item.name}`])),
  }));
  const scopeAt = (node: number) => scopes.find((scope) => holds(scope, tree.get(node, SyntaxField.Start)));
  for (const node of tree.items.keys()) {
    const scope = scopeAt(node);
    if (!scope || tree.kindOf(node) === Syntax.Directive || tree.kindOf(node) === Syntax.Assert) continue;
    scope.meanings.set(nameOf(node), `${scope.path}::${nameOf(node)}`);
    qualify(node, `${scope.path}::${nameOf(node)}`);
  }
  for (let node = 1; node < tree.count; node++) {
    if (tree.kindOf(node) !== Syntax.Name) continue;
    const item = paths.get(tree.get(node, SyntaxField.Start));
    const isLocal = tree.get(node, SyntaxField.Third) !== 0;
    const meaning = item ? `${item.module}::${item.name}` : !isLocal && scopeAt(node)?.meanings.get(nameOf(node));
    if (meaning) qualify(node, meaning);
  }
}

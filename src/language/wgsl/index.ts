// The index of a WGSL or WESL shader, from the table that the checker has filled.
import { Kind, Type } from '../../../assembly/shared/types';
import { SyntaxField as Field, Role, Syntax } from '../../../assembly/shared/wgsl-syntax';
import type { Core } from '../../core/binding';
import { decodeTables } from '../../ir/stream';
import type { Draft } from '../../project/model';
import { spellType } from '../../wgsl/fillers';
import { KEYWORDS, RESERVED_WORDS } from '../../wgsl/words';
import type { Range, SymbolKind } from '../answers';
import { inCore } from '../core';
import { type Binding, byStart, holds, type Index, type Named, signatureOf, type Use } from '../symbols';
import { codeOf, oneLine, previousMark, wordAround } from '../text';
import { Types } from '../types';
import { predeclared, wgslChoices, wordNamed } from './builtins';
import { gather, type Item, type Module } from './modules';
import { readTree, type Tree } from './tree';

/** Each declaration's kind of symbol, and its keyword. */
const DECLARATIONS: Partial<Record<Syntax, [SymbolKind, string]>> = {
  [Syntax.Var]: ['variable', 'var '],
  [Syntax.Let]: ['variable', 'let '],
  [Syntax.Const]: ['constant', 'const '],
  [Syntax.Override]: ['constant', 'override '],
  [Syntax.Alias]: ['alias', 'alias '],
  [Syntax.Parameter]: ['parameter', ''],
  [Syntax.Field]: ['member', ''],
  [Syntax.Struct]: ['struct', 'struct '],
  [Syntax.Function]: ['function', 'fn '],
};

/** `vec3<f32>` becomes `vec3f`, and a struct loses the path of its module. */
const shortened = (type: string): string =>
  type
    .replace(/[^\s<,]+::/g, '')
    .replace(/\b((?:vec|mat\dx)\d)<(?:([iuf])32|f16)>/g, (_, shape, letter = 'h') => shape + letter);

class Indexer {
  readonly uses: Use[] = [];
  readonly bindings: Binding[] = [];
  readonly inferred: Named[] = [];
  /** The type before each dot, by the dot's position. */
  readonly bases = new Map<number, Type>();
  readonly types: Types;
  /** By node. */
  private readonly symbols = new Map<number, Named>();
  /** By the name that the core knows. */
  private readonly globals = new Map<string, Named>();
  /** The uses of builtins, by their nodes. */
  private readonly callees = new Map<number, Use | undefined>();
  private readonly names: string[];

  constructor(
    private readonly core: Core,
    private readonly tree: Tree,
    private readonly code: string,
    private readonly modules: Module[],
  ) {
    const { types, strings } = decodeTables(core.tables());
    const spell = (type: Type) => shortened(spellType(types, type));
    this.names = strings;
    this.types = new Types(types, spell, (name, type) => `${name}: ${type}`, ['xyzw', 'rgba']);
  }

  run(): this {
    const { tree } = this;
    // A node comes after its children, but a use may come before its declaration.
    for (let node = 1; node < tree.count; node++) this.declare(node);
    this.bindGlobals();
    const globals = this.bindings.length;
    for (let node = 1; node < tree.count; node++) this.bindLocals(node);
    for (const local of this.bindings.splice(globals).sort(byStart)) this.bindings.push(local);
    for (let node = 1; node < tree.count; node++) this.use(node);
    this.uses.sort(byStart);
    return this;
  }

  private nameOf(node: number): string {
    return this.names[this.tree.get(node, Field.Data)];
  }

  private textOf({ start, end }: Range): string {
    return this.code.slice(start, end);
  }

  private declare(node: number): void {
    const { tree, types } = this;
    const syntax = tree.kindOf(node);
    const [kind, keyword] = DECLARATIONS[syntax] ?? [];
    const at = tree.rangeOf(node);
    if (!kind || at.start === at.end) return;
    const name = this.textOf(at);
    const item = tree.items.get(node);
    const [stated, initial, attribute] = [Field.First, Field.Second, Field.Attributes].map((i) => tree.get(node, i));
    const start = item?.start ?? (attribute ? tree.rangeOf(attribute) : at).start;
    const extent = item ?? { start, end: Math.max(at.end, tree.rangeOf(stated).end, tree.rangeOf(initial).end) };
    const head = `${item ? '' : keyword}${oneLine(this.code.slice(start, at.end))}`;
    const isReadOnly = syntax !== Syntax.Var && ['variable', 'constant', 'parameter'].includes(kind);
    const symbol: Named = { name, kind, declaration: head, at, extent, isGlobal: item !== undefined, isReadOnly };
    this.symbols.set(node, symbol);
    if (kind === 'function') this.describeFunction(node, symbol);
    else if (kind === 'struct') this.describeStruct(node, symbol);
    else {
      const type = tree.get(node, Field.Type);
      const value = syntax === Syntax.Const ? tree.get(node, Field.Value) : 0;
      const isNamed = stated && (!type || /\boverride\b/.test(types.spell(type)));
      symbol.type = isNamed ? oneLine(this.textOf(tree.rangeOf(stated))) : type ? types.spell(type) : undefined;
      if (symbol.type) symbol.declaration += `${kind === 'alias' ? ' =' : ':'} ${symbol.type}`;
      if (value) symbol.declaration += ` = ${types.valueOf(this.core, type, value)}`;
      else if (syntax === Syntax.Override && initial)
        symbol.declaration += ` = ${oneLine(this.textOf(tree.rangeOf(initial)))}`;
      const isConstructed = tree.kindOf(initial) === Syntax.Call && this.spellsType(tree.get(initial, Field.First));
      if (!stated && type && !isConstructed) this.inferred.push(symbol);
    }
  }

  private spellsType(callee: number): boolean {
    return this.tree.get(callee, Field.Role) === Role.Type;
  }

  private childSymbols(node: number): Named[] {
    return this.tree.childrenOf(node).flatMap((child) => this.symbols.get(child) ?? []);
  }

  private describeFunction(node: number, symbol: Named): void {
    const { tree } = this;
    const parameters = this.childSymbols(node).map(({ name, type }) => `${name}: ${type ?? ''}`);
    const result = tree.get(tree.get(node, Field.Second), Field.First);
    const arrow = result ? ` -> ${oneLine(this.textOf(tree.rangeOf(result)))}` : '';
    const signature = signatureOf(`fn ${symbol.name}`, parameters, arrow);
    symbol.stage = /@\s*(vertex|fragment|compute)\b/.exec(symbol.declaration)?.[1];
    symbol.type = signature.label.slice(`fn ${symbol.name}`.length);
    symbol.declaration += symbol.type;
    symbol.signatures = () => [signature];
  }

  private describeStruct(node: number, symbol: Named): void {
    const members = this.distinct(this.tree.childrenOf(node));
    const type = this.tree.get(node, Field.Type);
    symbol.members = members;
    symbol.declaration += ` {\n${members.map(({ declaration }) => `  ${declaration},\n`).join('')}}`;
    symbol.signatures = () => [
      signatureOf(
        symbol.name,
        members.map(({ name, type }) => `${name}: ${type}`),
      ),
    ];
    const info = this.types.table.get(type);
    if (info.kind !== Kind.Struct) return;
    if (!this.types.structIn(type)) this.types.setStruct(type, symbol);
    if (info.members.length === this.tree.childrenOf(node).length) this.types.noteLayout(type, symbol);
  }

  /** The symbols of some declarations. Those of one name, as in the arms of a condition, become one. */
  private distinct(nodes: Iterable<number>, known = new Map<string, Named>()): Named[] {
    for (const node of nodes) {
      const symbol = this.symbols.get(node);
      if (!symbol) continue;
      const twin = known.get(this.nameOf(node)) ?? symbol;
      known.set(this.nameOf(node), twin);
      this.symbols.set(node, twin);
      if (twin === symbol) continue;
      for (const member of [twin, symbol].flatMap(({ members = [] }) => members))
        member.fixed = 'its struct is declared twice';
    }
    return [...known.values()];
  }

  private bindGlobals(): void {
    const { modules, bindings } = this;
    for (const symbol of this.distinct(this.tree.items.keys(), this.globals)) {
      const { start = 0, end = Infinity } = modules.find((module) => holds(module, symbol.at?.start ?? 0)) ?? {};
      bindings.push({ start, end, name: symbol.name, symbol });
    }
    for (const { imports, start, end } of modules) {
      for (const { item, alias } of imports) {
        const symbol = this.globals.get(`${item.module}::${item.name}`);
        if (!symbol) continue;
        bindings.push({ start, end, name: alias.name, symbol });
        this.uses.push({ start: item.start, end: item.end, symbol });
        if (alias.start !== item.start) this.uses.push({ start: alias.start, end: alias.end, symbol });
      }
    }
  }

  private bindLocals(node: number): void {
    const { tree } = this;
    const kind = tree.kindOf(node);
    if (kind !== Syntax.Block && kind !== Syntax.Function) return;
    const children = tree.childrenOf(node);
    // The block around a `for` ends with the loop's body, which may lack its brace.
    const last = children.at(-1) ?? 0;
    const body = tree.kindOf(last) === Syntax.Loop ? tree.get(last, Field.Second) : 0;
    const { end } = tree.rangeOf(kind === Syntax.Function ? tree.get(node, Field.Third) : node);
    const limit = Math.max(end, tree.rangeOf(body).end);
    for (const symbol of this.distinct(children)) {
      const own = (symbol.extent as Range).end;
      this.bindings.push({
        // The initialiser may be still to come.
        start: (symbol.kind === 'parameter' ? own : this.next(/[;\n]|$/g, own)) + 1,
        end: this.code[limit - 1] === '}' ? limit - 1 : this.next(/\S|$/g, limit),
        name: symbol.name,
        symbol,
      });
    }
  }

  private next(pattern: RegExp, start: number): number {
    pattern.lastIndex = start;
    return (pattern.exec(this.code) as RegExpExecArray).index;
  }

  private use(node: number): void {
    const { tree, types, code } = this;
    const kind = tree.kindOf(node);
    const { start, end } = tree.rangeOf(node);
    const add = (start: number, length: number, symbol: Named | undefined) => {
      if (symbol && length > 0) this.uses.push({ start, end: start + length, symbol });
    };
    const declared = this.symbols.get(node);
    if (declared) {
      declared.struct = types.structIn(tree.get(node, Field.Type));
      add(start, end - start, declared);
    } else if (kind === Syntax.Name) {
      const name = this.nameOf(node);
      const declaration = tree.get(node, Field.Third);
      // The range has the template list in it.
      const length = (tree.get(node, Field.First) ? wordAround(code, start).end : end) - start;
      add(start, length, declaration ? this.symbols.get(declaration) : predeclared().names.get(name));
      if (!declaration) this.callees.set(node, this.uses.at(-1));
    } else if (kind === Syntax.Call) {
      const use = this.callees.get(tree.get(node, Field.First));
      if (use?.start === start && tree.get(node, Field.Role) === Role.Value)
        use.result = types.spell(tree.get(node, Field.Type));
    } else if (kind === Syntax.Member) {
      const [base, at] = [tree.get(node, Field.First), tree.get(node, Field.Third)];
      const type = tree.get(base, Field.Role) === Role.Failed ? Type.Void : tree.get(base, Field.Type);
      this.bases.set(previousMark(code, at), type);
      add(at, end - at, types.memberOf(type, this.nameOf(node)));
    } else if (kind === Syntax.Attribute) {
      const name = this.nameOf(node);
      add(code.indexOf(name, start), name.length, predeclared().attributes.get(name));
    } else if (kind === Syntax.Word) add(start, this.nameOf(node).length, wordNamed(this.nameOf(node)));
  }

  /** What the module at the start of a path declares. */
  itemsOf({ module }: Item): Named[] {
    return [...this.globals].flatMap(([name, symbol]) => (name === `${module}::${symbol.name}` ? symbol : []));
  }
}

export function indexWgsl(draft: Draft): Index {
  const { text, plain, modules } = draft.modules
    ? gather(draft.text, draft.modules)
    : { text: draft.text, plain: draft.text.text, modules: [] };
  const code = codeOf(text.text, true);
  const paths = modules.flatMap(({ imports, qualified }) => [...imports.map(({ item }) => item), ...qualified]);
  return inCore((core) => {
    const indexer = new Indexer(core, readTree(core, plain, modules), code, modules).run();
    const { uses, bindings, inferred, bases, types } = indexer;
    return {
      text,
      code,
      uses,
      bindings,
      inferred,
      errors: core.call('errorCount'),
      builtins: () => predeclared().names,
      membersAfter: (dot, typed) => types.membersOf(bases.get(dot) ?? Type.Void, typed),
      choicesAt(position, visible) {
        const item = paths.find((each) => holds(each, position));
        return item ? indexer.itemsOf(item) : wgslChoices(code, position, visible);
      },
      isReserved: (name) =>
        !/^(?!__|_$)[_\p{XID_Start}]\p{XID_Continue}*$/u.test(name) ||
        KEYWORDS.includes(name) ||
        RESERVED_WORDS.includes(name),
    };
  });
}

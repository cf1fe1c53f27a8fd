// Writes a library. Its functions come from the IR, and all else from the source: the IR has no constants, aliases or
// abstract types to give back.
import { Op } from '../../../assembly/shared/ops';
import { Kind, Type } from '../../../assembly/shared/types';
import { OP_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import { type NodeId, packSpan } from '../../ir/node';
import type { Identifier, Output } from '../../text/output';
import type { Library, LibraryItem } from '../library';
import { ModuleWriter } from './declarations';
import { stripWgsl } from './strip';

export class LibraryWriter extends ModuleWriter {
  /** The functions that came out with other needs than their source has. Write again, with these as they were. */
  readonly unfaithful: LibraryItem[] = [];
  private readonly items = new Map<string, LibraryItem>();
  /** The functions, variables and overrides. */
  private readonly declared = new Set<Identifier>();
  /** The names that the source calls. */
  private readonly called: Set<string>;

  constructor(
    module: Module,
    out: Output,
    private readonly source: string,
    private readonly library: Library,
    private readonly asWritten: ReadonlySet<LibraryItem>,
  ) {
    super(module, out, false);
    this.called = new Set(source.match(/\w+(?=\s*[(<])/g));
    for (const item of library) if (item.name) this.items.set(item.name, item);
  }

  override write(): void {
    const { module, out } = this;
    const nodes = new Map<string, NodeId>();
    for (const node of [Op.Function, Op.Global, Op.Override].flatMap((op) => module.nodesOf(op))) {
      nodes.set(module.name(node), node);
      const identifier = this.expressions.identifierOf(node);
      identifier.name = identifier.hint;
      this.declared.add(identifier);
    }
    const functions = new Map<LibraryItem, Identifier[]>();
    for (const item of this.library) {
      const node = nodes.get(item.name) ?? 0;
      const firstMention = out.mentioned.length;
      if (module.op(node) === Op.Function && !item.needsItsText && !this.asWritten.has(item)) {
        if (module.attributes(node).mustUse) this.mustUse();
        if (this.gainsBuiltin(() => this.function(node))) this.unfaithful.push(item);
        // The first mention is of the function itself.
        functions.set(item, out.mentioned.slice(firstMention + 1));
      } else if (module.op(node) === Op.Override && module.attributes(node).value !== undefined) {
        this.variable(node);
      } else {
        this.quote(item);
      }
    }
    if (out.pieces.at(-1)?.endsWith(';')) out.line();
    this.nameStructs();
    for (const identifier of this.declared) this.globals.push(identifier);

    const hidesBuiltin = this.library.some(({ name }) => out.predeclared.has(name));
    for (const [item, mentioned] of functions)
      if (hidesBuiltin || !this.isFaithful(item, mentioned)) this.unfaithful.push(item);
  }

  /** The joined code may declare the name of any builtin function that the library does not use. */
  private gainsBuiltin(write: () => void): boolean {
    const { predeclared } = this.out;
    const earlier = [...predeclared];
    predeclared.clear();
    write();
    const gains = [...predeclared].some((name) => OP_NAMES.includes(name) && !this.called.has(name));
    for (const name of earlier) predeclared.add(name);
    return gains;
  }

  private mustUse(): void {
    const { out } = this;
    out.line();
    out.text('@must_use');
    if (out.compact) out.gap();
  }

  private quote({ start, end }: LibraryItem): void {
    const { out } = this;
    const text = this.source.slice(start, end);
    let at = start;
    for (const line of out.compact ? [stripWgsl(text)] : text.split('\n')) {
      out.line();
      out.quote(line.trimEnd(), packSpan(at, end));
      at += line.length + 1;
    }
    if (text.endsWith('}')) out.line();
  }

  private nameStructs(): void {
    const { types } = this.expressions;
    for (const struct of types.declared) {
      if (!struct || !this.items.has(struct.hint)) continue;
      struct.name = struct.hint;
      this.globals.push(struct);
    }
    this.module.types.rows.forEach(({ kind }, row) => {
      if (kind !== Kind.Struct) return;
      for (const member of types.membersOf(Type.FirstInTable + row)) member.name = member.hint;
    });
  }

  /** A new declaration, such as a table's, could clash with the joined code. A lost binding would change its layouts. */
  private isFaithful({ bindings }: LibraryItem, mentioned: readonly Identifier[]): boolean {
    const used = new Set<string>();
    for (const identifier of new Set(mentioned)) {
      const { hint, name, scope } = identifier;
      if (hint && !name && !scope) return false;
      if (this.declared.has(identifier)) for (const binding of this.items.get(name)?.bindings ?? []) used.add(binding);
    }
    return used.size === bindings.size;
  }
}

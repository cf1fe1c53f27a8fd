import { has, Op, Trait } from '../../assembly/shared/ops';
import { EntryOperand, Field, Flag, Packing } from '../../assembly/shared/stream';
import { Kind, Type } from '../../assembly/shared/types';
import type { Attributes } from '../ir/attributes';
import type { Module } from '../ir/module';
import { NO_NODE, type NodeId } from '../ir/node';
import { Emitter } from './emitter';

/** Thrown for what the target cannot express. `span` is packed, as in the IR. */
export class Inexpressible {
  readonly code: 'inexpressible' | 'link' = 'inexpressible';

  constructor(
    readonly span: number,
    readonly message: string,
    readonly help?: string,
  ) {}
}

/** Runs work on the n-th stage, so that what it finds `Inexpressible` is laid at that stage's source. */
export type Blame = <Result>(stage: number, work: () => Result) => Result;

/** Gives what stands for a node, `NO_NODE` if nothing does, or `undefined` to have it copied. */
export type Rewrite = (node: NodeId) => NodeId | undefined;

/** Copies a module node by node, and lets a legalising pass put something else in the place of any. Type IDs stay. */
export class Rewriter {
  readonly out: Emitter;
  private readonly copies: Int32Array;
  /** By new global, the old one that it was made for. */
  private readonly origins: NodeId[] = [];

  /** Without `keepsLists`, the module has one entry point, which lists only what the new code uses. */
  constructor(
    readonly module: Module,
    private readonly keepsLists = false,
  ) {
    const { types, words, attributeSets, strings } = module;
    this.out = new Emitter(
      types.copy(),
      words.length + (words.length >> 2) + 1024,
      attributeSets.slice(),
      strings.slice(),
    );
    this.copies = new Int32Array(module.nodeCount + 1);
  }

  run(rewrite: Rewrite): Module {
    const { module, out } = this;
    this.runOver(1, module.nodeCount, rewrite);
    for (const row of out.types.rows) if (row.kind === Kind.Array) row.lengthNode = this.copies[row.lengthNode];
    return out.finish();
  }

  /** A range may be run over again, for another copy of it. */
  runOver(from: NodeId, last: NodeId, rewrite: Rewrite): void {
    const { module, out } = this;
    for (let node = from; node <= last; node++) {
      out.span = module.span(node);
      out.flags = module.flags(node);
      const first = out.lastNode + 1;
      this.copies[node] =
        rewrite(node) ?? (has(module.op(node), Trait.Constant) ? this.copy(node) : out.copy(module, node, this.copies));
      // A lookup's precision is its texel's, and not that of the steps which lead up to it.
      if (has(module.op(node), Trait.Texture))
        for (let made = first; made < out.lastNode && !has(out.op(made), Trait.Texture); made++)
          out.clearFlags(made, Flag.Precision);
      if (this.keepsLists && module.op(node) === Op.Global)
        for (let made = first; made <= out.lastNode; made++) this.origins[made] = node;
    }
  }

  /** What stands for an earlier node. */
  copyOf(node: NodeId): NodeId {
    return this.copies[node];
  }

  operands(node: NodeId): NodeId[] {
    const operands = this.module.operands(node);
    for (let i = 0; i < operands.length; i++) operands[i] = this.copies[operands[i]];
    return operands;
  }

  copy(node: NodeId, type = this.module.type(node), operands = this.operands(node)): NodeId {
    const { module, out } = this;
    const op = module.op(node);
    if (has(op, Trait.Declaration)) return out.declare(op, type, module.name(node), module.attributes(node), operands);
    if (op === Op.Const) return out.constant(type, module.scalarValue(node));
    if (op === Op.Zero) return out.zero(type);
    if (op === Op.Undef) return out.undef(type);
    const copy =
      op === Op.Composite ? out.composite(type, operands) : out.emit(op, type, operands, module.immediate(node));
    return out.name(copy, module.name(node));
  }

  /** Copies an entry point, listing the new globals that are used, and with `keepsLists` those that it listed before. */
  relistEntryPoint(entryPoint: NodeId, main?: NodeId): NodeId {
    const { module, out, origins } = this;
    const written = out.finish();
    const uses = useCounts(written);
    const listed = new Set(module.operands(entryPoint).slice(EntryOperand.FirstGlobal));
    const globals = written.nodesOf(Op.Global).filter((global) => {
      const origin = origins[global];
      if (origin === undefined) return uses[global] > 0;
      return (
        listed.has(origin) && (uses[global] > 0 || (origins[global - 1] !== origin && origins[global + 1] !== origin))
      );
    });
    const [fn, ...sizes] = this.operands(entryPoint).slice(0, EntryOperand.FirstGlobal);
    const name = this.keepsLists ? module.name(entryPoint) : 'main';
    return out.declare(Op.EntryPoint, Type.Void, name, module.attributes(entryPoint), [
      main ?? fn,
      ...sizes,
      ...globals,
    ]);
  }

  /** Copies an entry point whose function has no parameters, with one around that function that calls it at `call`. */
  surroundEntryPoint(entryPoint: NodeId, surround: (call: () => void) => void): NodeId {
    const { out } = this;
    const wrapper = out.declare(Op.Function, Type.Void, 'main');
    surround(() => out.unary(Op.Call, Type.Void, this.copyOf(this.module.operand(entryPoint, EntryOperand.Function))));
    out.endFunction();
    return this.relistEntryPoint(entryPoint, wrapper);
  }

  global(type: Type, name: string, attributes?: Attributes): NodeId {
    return this.out.declare(Op.Global, type, name, attributes);
  }

  refuse(node: NodeId, message: string, help?: string): never {
    throw new Inexpressible(this.module.span(node), message, help);
  }
}

/** The variable or parameter that a pointer or handle is part of. */
export function rootOf(module: Module, part: NodeId): NodeId {
  while (!has(module.op(part), Trait.Declaration) && module.op(part) !== Op.Local) part = module.operand(part, 0);
  return part;
}

/** How often code uses each node. An entry point's list of globals does not count. */
export function useCounts(module: Module): Int32Array {
  const uses = new Int32Array(module.nodeCount + 1);
  const { words } = module;
  for (let at = 0; at < words.length; ) {
    const head = words[at + Field.Head];
    const end = at + Field.Operands + (head >>> Packing.OpBits);
    if ((head & Packing.OpMask) !== Op.EntryPoint) for (at += Field.Operands; at < end; at++) uses[words[at]]++;
    at = end;
  }
  uses[NO_NODE] = 0;
  return uses;
}

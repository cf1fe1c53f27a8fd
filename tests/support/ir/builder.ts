import { Op } from '../../../assembly/shared/ops';
import { Field, Flag, Packing } from '../../../assembly/shared/stream';
import { isFloat, isScalar, Type } from '../../../assembly/shared/types';
import { type Attributes, NO_ATTRIBUTES } from '../../../src/ir/attributes';
import { Module } from '../../../src/ir/module';
import type { NodeId } from '../../../src/ir/node';
import { floatToBits } from './bits';
import { TypeBuilder } from './types';

const NO_OPERANDS: readonly NodeId[] = [];

/** For the modules that tests make. Appends nodes to a module's stream, and interns its constants. `CodeBuilder` adds control flow. */
export class Builder {
  /** Stamped on each node that follows; see `packSpan`. */
  span = 0;
  /** Stamped on each instruction that follows. */
  flags = Flag.None;

  private words: Int32Array;
  private wordCount = 0;
  private readonly offsets: number[] = [0];
  private readonly scalars: Map<number, NodeId>[] = [];
  private readonly composites = new Map<string, NodeId>();

  constructor(
    readonly types = new TypeBuilder(),
    expectedWords = 1024,
    private readonly attributeSets: Readonly<Attributes>[] = [NO_ATTRIBUTES],
    private readonly strings = [''],
  ) {
    this.words = new Int32Array(expectedWords);
  }

  finish(): Module {
    const words = this.words.subarray(0, this.wordCount);
    return new Module(words, this.offsets.length - 1, this.types, this.attributeSets, this.strings);
  }

  op(node: NodeId): Op {
    return this.words[this.offsets[node] + Field.Head] & Packing.OpMask;
  }

  type(node: NodeId): Type {
    return this.words[this.offsets[node] + Field.Type];
  }

  immediate(node: NodeId): number {
    return this.words[this.offsets[node] + Field.Immediate];
  }

  operand(node: NodeId, index: number): NodeId {
    return this.words[this.offsets[node] + Field.Operands + index];
  }

  get lastNode(): NodeId {
    return this.offsets.length - 1;
  }

  emit(op: Op, type: Type, operands = NO_OPERANDS, immediate = 0): NodeId {
    let at = this.append(op, type, operands.length, immediate, this.flags);
    for (let i = 0; i < operands.length; i++) this.words[at++] = operands[i];
    return this.offsets.length - 1;
  }

  unary(op: Op, type: Type, operand: NodeId, immediate = 0): NodeId {
    const at = this.append(op, type, 1, immediate, this.flags);
    this.words[at] = operand;
    return this.offsets.length - 1;
  }

  /** An override, global, parameter or entry point. */
  declare(op: Op, type: Type, name: string, attributes = NO_ATTRIBUTES, operands = NO_OPERANDS): NodeId {
    const set = attributes === NO_ATTRIBUTES ? 0 : this.attributeSets.push(attributes) - 1;
    return this.name(this.emit(op, type, operands, set), name);
  }

  /** Names a value, unless it has a name or is a scalar constant, which unrelated code shares. */
  name(node: NodeId, name: string): NodeId {
    const at = this.offsets[node] + Field.Name;
    if (name && this.words[at] === 0 && this.op(node) !== Op.Const) this.words[at] = this.strings.push(name) - 1;
    return node;
  }

  /** A scalar constant. A bool is 0 or 1, and an f16 is already rounded. */
  constant(type: Type, value: number): NodeId {
    const bits = isFloat(type) ? floatToBits(value) : value | 0;
    this.scalars[type] ??= new Map();
    let node = this.scalars[type].get(bits);
    if (node === undefined) {
      this.append(Op.Const, type, 0, bits, Flag.None);
      node = this.offsets.length - 1;
      this.scalars[type].set(bits, node);
    }
    return node;
  }

  /** A constant with one constant for each element. */
  composite(type: Type, elements: readonly NodeId[]): NodeId {
    const isZero = type >= Type.FirstInTable && elements.every((element) => element === this.zero(this.type(element)));
    return isZero ? this.zero(type) : this.intern(Op.Composite, type, elements);
  }

  zero(type: Type): NodeId {
    if (isScalar(type)) return this.constant(type, 0);
    if (type >= Type.FirstInTable) return this.intern(Op.Zero, type, NO_OPERANDS);
    return this.composite(type, new Array(this.types.countOf(type)).fill(this.zero(this.types.elementOf(type))));
  }

  undef(type: Type): NodeId {
    return this.intern(Op.Undef, type, NO_OPERANDS);
  }

  private intern(op: Op, type: Type, elements: readonly NodeId[]): NodeId {
    const key = [op, type, ...elements].join();
    const known = this.composites.get(key);
    if (known) return known;
    const at = this.append(op, type, elements.length, 0, Flag.None);
    for (let i = 0; i < elements.length; i++) this.words[at + i] = elements[i];
    this.composites.set(key, this.lastNode);
    return this.lastNode;
  }

  /** Returns where the node's operands go. */
  private append(op: Op, type: Type, operandCount: number, immediate: number, flags: Flag): number {
    const at = this.wordCount;
    this.wordCount += Field.Operands + operandCount;
    if (this.wordCount > this.words.length) this.grow();
    const { words } = this;
    words[at + Field.Head] = op | (operandCount << Packing.OpBits);
    words[at + Field.Type] = type;
    words[at + Field.Flags] = flags;
    words[at + Field.Immediate] = immediate;
    words[at + Field.Span] = this.span;
    this.offsets.push(at);
    return at + Field.Operands;
  }

  private grow(): void {
    const grown = new Int32Array(2 * this.wordCount);
    grown.set(this.words);
    this.words = grown;
  }
}

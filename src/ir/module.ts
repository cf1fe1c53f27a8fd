import { has, Op, Trait } from '../../assembly/shared/ops';
import { Field, type Flag, Packing } from '../../assembly/shared/stream';
import { scalarBytes, Type } from '../../assembly/shared/types';
import type { Attributes } from './attributes';
import { type NodeId, scalarFromBits } from './node';
import type { TypeTable } from './types';

/** A module as the host reads it: the nodes' words, and the tables that they index. */
export class Module {
  private readonly offsets: Int32Array;
  private readonly ops: Uint16Array;
  private markerLinks: Int32Array | undefined = undefined;

  constructor(
    readonly words: Int32Array,
    /** Nodes are numbered from 1 to this. */
    readonly nodeCount: number,
    readonly types: TypeTable,
    /** Set 0 is empty. */
    readonly attributeSets: Readonly<Attributes>[],
    /** String 0 is empty. */
    readonly strings: string[],
  ) {
    const buffer = new ArrayBuffer(6 * (nodeCount + 1));
    const offsets = new Int32Array(buffer, 0, nodeCount + 1);
    const ops = new Uint16Array(buffer, offsets.byteLength);
    for (let node = 1, offset = 0; node <= nodeCount; node++) {
      const head = words[offset + Field.Head];
      offsets[node] = offset;
      ops[node] = head & Packing.OpMask;
      offset += Field.Operands + (head >>> Packing.OpBits);
    }
    this.offsets = offsets;
    this.ops = ops;
  }

  op(node: NodeId): Op {
    return this.ops[node];
  }

  type(node: NodeId): Type {
    return this.words[this.offsets[node] + Field.Type];
  }

  flags(node: NodeId): Flag {
    return this.words[this.offsets[node] + Field.Flags];
  }

  immediate(node: NodeId): number {
    return this.words[this.offsets[node] + Field.Immediate];
  }

  /** The source's name for the value, or ''. Names need not be unique. */
  name(node: NodeId): string {
    return this.strings[this.words[this.offsets[node] + Field.Name]];
  }

  /** Packed: see `spanStart` and `spanEnd`. */
  span(node: NodeId): number {
    return this.words[this.offsets[node] + Field.Span];
  }

  operandCount(node: NodeId): number {
    return this.words[this.offsets[node] + Field.Head] >>> Packing.OpBits;
  }

  operand(node: NodeId, index: number): NodeId {
    return this.words[this.offsets[node] + Field.Operands + index];
  }

  operands(node: NodeId): NodeId[] {
    const { words } = this;
    const at = this.offsets[node];
    const operands: NodeId[] = [];
    for (let i = 0, count = this.operandCount(node); i < count; i++) operands.push(words[at + Field.Operands + i]);
    return operands;
  }

  attributes(declaration: NodeId): Readonly<Attributes> {
    return this.attributeSets[this.immediate(declaration)];
  }

  /** The value of an `Op.Const`. A bool is 0 or 1. */
  scalarValue(constant: NodeId): number {
    const type = this.type(constant);
    if (scalarBytes(type) < 8) return scalarFromBits(type, this.immediate(constant));
    const bits = this.bits(constant);
    return type === Type.F64
      ? new Float64Array(BigUint64Array.of(bits).buffer)[0]
      : Number(type === Type.I64 ? BigInt.asIntN(64, bits) : bits);
  }

  /** Of a scalar constant of any width. */
  bits(constant: NodeId): bigint {
    const [upper] = this.operands(constant);
    return (BigInt(upper ? this.immediate(upper) >>> 0 : 0) << 32n) | BigInt(this.immediate(constant) >>> 0);
  }

  /** Every node with this opcode, in order. */
  nodesOf(op: Op): NodeId[] {
    const nodes: NodeId[] = [];
    const { ops } = this;
    for (let node = 1; node < ops.length; node++) if (ops[node] === op) nodes.push(node);
    return nodes;
  }

  /** The next marker of the same construct: `If` to `Else` to `End`, and from `End` back to the opener. */
  nextMarker(marker: NodeId): NodeId {
    this.markerLinks ??= this.linkMarkers();
    return this.markerLinks[marker];
  }

  endOf(marker: NodeId): NodeId {
    let end = marker;
    while (this.op(end) !== Op.End) end = this.nextMarker(end);
    return end;
  }

  /** Each construct's markers form a ring at all times, so closing one is no special case. */
  private linkMarkers(): Int32Array {
    const links = new Int32Array(this.nodeCount + 1);
    const arms: NodeId[] = [];
    for (let node = 1; node <= this.nodeCount; node++) {
      const op = this.op(node);
      if (!has(op, Trait.Marker)) continue;
      const previous = has(op, Trait.Opens) ? node : (arms.pop() as NodeId);
      links[node] = links[previous];
      links[previous] = node;
      if (op !== Op.End) arms.push(node);
    }
    return links;
  }
}

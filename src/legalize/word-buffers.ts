// Reads a buffer by byte offset, from rows of four words, where the target cannot lay its type out as the source does.
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Flag } from '../../assembly/shared/stream';
import { isScalar, Kind, Type, vectorOf } from '../../assembly/shared/types';
import { NO_NODE, type NodeId } from '../ir/node';
import type { Rewriter } from './rewriter';

const ROW = vectorOf(Type.U32, 4);
const ROW_BYTES = 16;

/** A byte offset into a buffer: a fixed part, and the indices with their strides. */
interface Address {
  rows: NodeId;
  offset: number;
  steps: [index: NodeId, stride: number][];
}

export class WordBuffers {
  private readonly addresses: Address[] = [];

  constructor(private readonly rewriter: Rewriter) {}

  /** The array of rows that holds a value of the type. */
  rowsFor(type: Type): Type {
    const { types } = this.rewriter.out;
    return types.array(ROW, Math.ceil(types.sizeOf(type) / ROW_BYTES));
  }

  /** `rows` points to such an array, or to a struct of just that, or is a texture whose texels are the rows. */
  replace(buffer: NodeId, rows: NodeId): void {
    this.addresses[buffer] = { rows, offset: 0, steps: [] };
  }

  /** Nothing for a node that does not reach into one of these buffers. */
  rewrite(node: NodeId): NodeId | undefined {
    const { rewriter } = this;
    const { module, out } = rewriter;
    const op = module.op(node);
    const address =
      has(op, Trait.Access | Trait.Reads) || op === Op.ArrayLength
        ? this.addresses[module.operand(node, 0)]
        : undefined;
    if (!address) return undefined;
    if (op === Op.ArrayLength)
      rewriter.refuse(node, 'a buffer that is read from a texture has no length', 'pass it in a uniform');
    if (op === Op.Load) return out.name(this.load(address, module.type(node)), module.name(node));
    const whole = module.types.elementOf(module.type(module.operand(node, 0)));
    const index = op === Op.Element ? module.operand(node, 1) : NO_NODE;
    if (op === Op.Member || module.op(index) === Op.Const) {
      this.addresses[node] = this.partOf(
        address,
        whole,
        op === Op.Member ? module.immediate(node) : module.scalarValue(index),
      );
    } else {
      const stride = this.partOf(address, whole, 1).offset - address.offset;
      this.addresses[node] = {
        ...address,
        steps: [...address.steps, [out.convert(rewriter.copyOf(index), Type.I32), stride]],
      };
    }
    return NO_NODE;
  }

  private partOf(address: Address, whole: Type, index: number): Address {
    const { types } = this.rewriter.module;
    const info = types.get(whole);
    if (info.kind === Kind.Struct) return { ...address, offset: address.offset + info.members[index].offset };
    return {
      ...address,
      offset:
        address.offset + index * (info.kind === Kind.Array ? info.stride : types.strideOf(types.elementOf(whole))),
    };
  }

  private load(address: Address, type: Type): NodeId {
    const { out } = this.rewriter;
    if (!isScalar(type))
      return out.construct(type, (i) => this.load(this.partOf(address, type, i), out.types.elementOf(type, i)));
    const word = this.pick(this.row(address.rows, this.quotient(address, ROW_BYTES)), address, 4);
    if (type === Type.F16) return this.pick(out.unary(Op.Bitcast, vectorOf(type, 2), word), address, 2);
    return type === Type.U32 ? word : out.unary(Op.Bitcast, type, word);
  }

  /** The component, of so many bytes, that an address falls in. */
  private pick(vector: NodeId, address: Address, bytes: number): NodeId {
    const { out } = this.rewriter;
    const lanes = out.types.countOf(out.type(vector));
    if (address.steps.every(([, stride]) => stride % (bytes * lanes) === 0))
      return out.extract(vector, Math.floor(address.offset / bytes) % lanes);
    const lane = out.apply(Op.And, this.quotient(address, bytes), out.constant(Type.I32, lanes - 1));
    return out.binary(Op.Index, out.types.elementOf(out.type(vector)), vector, lane);
  }

  /** The address in whole units of a power of two. */
  private quotient({ offset, steps }: Address, unit: number): NodeId {
    const { out } = this.rewriter;
    const exact = steps.every(([, stride]) => stride % unit === 0) ? unit : 1;
    const int = (value: number): NodeId => out.constant(Type.I32, Math.floor(value / exact));
    const sum = steps.reduce(
      (total, [index, stride]) => out.apply(Op.Add, total, out.apply(Op.Mul, index, int(stride))),
      int(offset),
    );
    return exact === unit ? sum : out.apply(Op.ShiftRight, sum, out.constant(Type.U32, Math.log2(unit)));
  }

  /** A texture holds its rows from left to right, and then line by line. */
  private row(rows: NodeId, index: NodeId): NodeId {
    const { out } = this.rewriter;
    if (out.types.get(out.type(rows)).kind === Kind.Pointer) {
      return out.load(
        out.element(out.types.get(out.pointee(rows)).kind === Kind.Struct ? out.part(rows, 0) : rows, index),
      );
    }
    out.flags = Flag.Unguarded;
    const level = out.constant(Type.I32, 0);
    const width = out.convert(
      out.extract(out.binary(Op.TextureDimensions, vectorOf(Type.U32, 2), rows, level), 0),
      Type.I32,
    );
    const texel = out.binary(
      Op.Construct,
      vectorOf(Type.I32, 2),
      out.apply(Op.Rem, index, width),
      out.apply(Op.Div, index, width),
    );
    return out.emit(Op.TextureLoad, ROW, [rows, texel, level]);
  }
}

// Operations that GLSL ES 3.00 lacks, or leaves undefined where the IR does not, in terms of those that it has.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isScalar, lanesOf, scalarOf, Type, vectorOf, withScalar } from '../../../assembly/shared/types';
import type { NodeId } from '../../ir/node';
import type { Emitter } from '../emitter';

/** A number stands for a constant of the first operand's type. */
type Term = NodeId | { value: number };
const k = (value: number): Term => ({ value });

const BYTES = vectorOf(Type.U32, 4);

export class Formulas {
  constructor(private readonly out: Emitter) {}

  /** The operations that are long enough to deserve a function. `undefined` for any other. */
  long(op: Op, type: Type, [x, y, z, w]: NodeId[]): NodeId | undefined {
    const { out } = this;
    const isSigned = scalarOf(type) === Type.I32;
    switch (op) {
      case Op.Div:
        return this.of(Op.Div, x, this.safeDivisor(x, y));
      case Op.Rem:
        return isSigned ? this.remainder(x, this.safeDivisor(x, y)) : this.of(Op.Rem, x, this.safeDivisor(x, y));
      case Op.CountOneBits:
        return this.onBits(x, (bits) => this.countOnes(bits));
      case Op.CountLeadingZeros:
        return this.onBits(x, (bits) => this.countOnes(this.of(Op.Not, this.smear(bits))));
      case Op.CountTrailingZeros:
        return this.onBits(x, (bits) => this.trailingZeros(bits));
      case Op.FirstLeadingBit:
        return this.onBits(isSigned ? this.of(Op.Xor, x, this.shift(Op.ShiftRight, x, 31)) : x, (bits) =>
          this.highestBit(bits),
        );
      case Op.FirstTrailingBit:
        return this.onBits(x, (bits) => this.highestBit(this.of(Op.And, bits, this.plus(this.of(Op.Not, bits), 1))));
      case Op.ReverseBits:
        return this.onBits(x, (bits) => this.reverse(bits));
      case Op.ExtractBits:
        return this.extractBits(x, y, z);
      case Op.InsertBits:
        return this.insertBits(x, y, z, w);
      case Op.FrexpExponent:
      case Op.FrexpFraction:
        return this.frexp(op, x);
      case Op.Ldexp: {
        // In two steps, since the power itself may be out of range where the product is not.
        const exponent = this.of(Op.Clamp, y, k(-252), k(254));
        const half = this.shift(Op.ShiftRight, exponent, 1);
        return this.of(Op.Mul, this.of(Op.Mul, x, this.power(half)), this.power(this.of(Op.Sub, exponent, half)));
      }
      case Op.QuantizeToF16:
        return this.byLane(type, [x], (lane) => {
          const pair = vectorOf(Type.F32, 2);
          const packed = out.unary(Op.Pack2x16float, Type.U32, out.unary(Op.Splat, pair, lane));
          return out.extract(out.unary(Op.Unpack2x16float, pair, packed), 0);
        });
      case Op.Dot4U8Packed:
      case Op.Dot4I8Packed:
        return this.dot(this.unpack(x, type), this.unpack(y, type));
      default:
        return this.packing(op, type, x);
    }
  }

  of(op: Op, first: NodeId, ...rest: Term[]): NodeId {
    const { out } = this;
    const type = has(op, Trait.Broadcasts) ? scalarOf(out.type(first)) : out.type(first);
    return out.apply(
      op,
      first,
      ...rest.map((term) => (typeof term === 'number' ? term : out.filled(type, term.value))),
    );
  }

  clamp(x: NodeId, low: number, high: number): NodeId {
    return this.of(Op.Clamp, x, k(low), k(high));
  }

  mask(x: NodeId, bits: number): NodeId {
    return this.of(Op.And, x, k(bits));
  }

  /** With the sign of the dividend. */
  remainder(x: NodeId, y: NodeId): NodeId {
    const quotient = this.of(Op.Div, x, y);
    const isFloat = scalarOf(this.out.type(x)) === Type.F32;
    return this.of(Op.Sub, x, this.of(Op.Mul, isFloat ? this.of(Op.Trunc, quotient) : quotient, y));
  }

  dot(x: NodeId, y: NodeId): NodeId {
    return this.combineLanes(Op.Add, this.of(Op.Mul, x, y));
  }

  /** Only floats have a choice by component. */
  select(ifFalse: NodeId, ifTrue: NodeId, condition: NodeId): NodeId {
    const { out } = this;
    const type = out.type(ifFalse);
    if (isScalar(out.type(condition)) || scalarOf(type) === Type.F32) {
      return out.emit(Op.Select, type, [ifFalse, ifTrue, condition]);
    }
    return this.byLane(type, [ifFalse, ifTrue, condition], (a, b, c) => this.select(a, b, c));
  }

  byLane(type: Type, operands: NodeId[], compute: (...lanes: NodeId[]) => NodeId): NodeId {
    const { out } = this;
    if (isScalar(type)) return compute(...operands);
    const laneOf = (value: NodeId, lane: number): NodeId =>
      isScalar(out.type(value)) ? value : out.extract(value, lane);
    return out.construct(type, (lane) => compute(...operands.map((operand) => laneOf(operand, lane))));
  }

  private plus(x: NodeId, value: number): NodeId {
    return this.of(Op.Add, x, k(value));
  }

  private combineLanes(op: Op, vector: NodeId): NodeId {
    const { out } = this;
    let result = out.extract(vector, 0);
    for (let lane = 1; lane < lanesOf(out.type(vector)); lane++)
      result = this.of(op, result, out.extract(vector, lane));
    return result;
  }

  private splat(scalar: NodeId, like: NodeId): NodeId {
    const { out } = this;
    const type = withScalar(out.type(like), scalarOf(out.type(scalar)));
    return isScalar(out.type(scalar)) && !isScalar(type) ? out.unary(Op.Splat, type, scalar) : scalar;
  }

  private shift(op: Op, x: NodeId, count: number): NodeId {
    return this.of(op, x, this.out.filled(withScalar(this.out.type(x), Type.U32), count));
  }

  /** 1 in the place of 0, and of -1 under the least integer. */
  private safeDivisor(dividend: NodeId, divisor: NodeId): NodeId {
    const { out } = this;
    if (scalarOf(out.type(divisor)) === Type.U32) return this.of(Op.Max, divisor, k(1));
    const type = isScalar(out.type(divisor)) ? out.type(dividend) : out.type(divisor);
    return this.byLane(type, [dividend, divisor], (x, y) => {
      const overflows = this.of(Op.And, this.of(Op.Equal, x, k(-(2 ** 31))), this.of(Op.Equal, y, k(-1)));
      return this.select(y, out.constant(Type.I32, 1), this.of(Op.Or, this.of(Op.Equal, y, k(0)), overflows));
    });
  }

  private onBits(x: NodeId, compute: (bits: NodeId) => NodeId): NodeId {
    return this.out.convert(compute(this.out.convert(x, Type.U32)), scalarOf(this.out.type(x)));
  }

  /** Sums neighbouring fields of 1, 2 and 4 bits, and then the bytes. */
  private countOnes(bits: NodeId): NodeId {
    [0x55555555, 0x33333333, 0x0f0f0f0f].forEach((fields, step) => {
      bits = this.of(Op.Add, this.mask(bits, fields), this.mask(this.shift(Op.ShiftRight, bits, 1 << step), fields));
    });
    return this.shift(Op.ShiftRight, this.of(Op.Mul, bits, k(0x01010101)), 24);
  }

  /** Sets every bit below the highest. */
  private smear(bits: NodeId): NodeId {
    for (let count = 1; count < 32; count *= 2) bits = this.of(Op.Or, bits, this.shift(Op.ShiftRight, bits, count));
    return bits;
  }

  private highestBit(bits: NodeId): NodeId {
    return this.of(Op.Sub, this.countOnes(this.smear(bits)), k(1));
  }

  private trailingZeros(bits: NodeId): NodeId {
    return this.countOnes(this.of(Op.And, this.of(Op.Not, bits), this.of(Op.Sub, bits, k(1))));
  }

  private reverse(bits: NodeId): NodeId {
    [0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff].forEach((fields, step) => {
      const up = this.shift(Op.ShiftLeft, this.mask(bits, fields), 1 << step);
      bits = this.of(Op.Or, up, this.mask(this.shift(Op.ShiftRight, bits, 1 << step), fields));
    });
    return bits;
  }

  /** The field's offset, how many bits a value has besides the field, and whether that is all of them. */
  private field(offset: NodeId, count: NodeId): [offset: NodeId, spare: NodeId, isEmpty: NodeId] {
    const width = this.out.constant(Type.U32, 32);
    const start = this.of(Op.Min, offset, width);
    const length = this.of(Op.Min, count, this.of(Op.Sub, width, start));
    return [start, this.of(Op.Sub, width, length), this.of(Op.Equal, length, k(0))];
  }

  private extractBits(x: NodeId, offset: NodeId, count: NodeId): NodeId {
    const [start, spare, isEmpty] = this.field(offset, count);
    const atTop = this.of(Op.ShiftLeft, x, this.splat(this.of(Op.Sub, spare, start), x));
    return this.select(this.of(Op.ShiftRight, atTop, this.splat(spare, x)), this.out.zero(this.out.type(x)), isEmpty);
  }

  private insertBits(x: NodeId, bits: NodeId, offset: NodeId, count: NodeId): NodeId {
    const { out } = this;
    const [start, spare, isEmpty] = this.field(offset, count);
    const ones = this.of(Op.ShiftLeft, this.of(Op.ShiftRight, out.constant(Type.U32, -1), spare), start);
    const mask = this.splat(out.convert(ones, scalarOf(out.type(x))), x);
    const changes = this.of(Op.Xor, x, this.of(Op.ShiftLeft, bits, this.splat(start, x)));
    return this.select(this.of(Op.Xor, x, this.of(Op.And, changes, mask)), x, isEmpty);
  }

  private bitcast(x: NodeId, scalar: Type): NodeId {
    return this.out.unary(Op.Bitcast, withScalar(this.out.type(x), scalar), x);
  }

  private power(exponent: NodeId): NodeId {
    return this.bitcast(this.shift(Op.ShiftLeft, this.plus(exponent, 127), 23), Type.F32);
  }

  /** Zero gives zeros, and so does a subnormal number, which any GPU may flush. */
  private frexp(op: Op, x: NodeId): NodeId {
    const bits = this.bitcast(x, Type.I32);
    const biased = this.mask(this.shift(Op.ShiftRight, bits, 23), 255);
    const isNormal = this.of(Op.Sign, biased);
    if (op === Op.FrexpExponent) return this.of(Op.Mul, this.of(Op.Sub, biased, k(126)), isNormal);
    const fraction = this.of(Op.Or, this.mask(bits, 0x807fffff), k(0x3f000000));
    return this.bitcast(this.of(Op.Mul, fraction, isNormal), Type.F32);
  }

  private packing(op: Op, type: Type, x: NodeId): NodeId | undefined {
    const { out } = this;
    const quantize = (low: number, scale: number): NodeId => {
      const scaled = this.of(Op.Mul, this.clamp(x, low, 1), k(scale));
      return this.pack(out.convert(this.of(Op.Floor, this.plus(scaled, 0.5)), Type.I32));
    };
    const normalize = (scalar: Type, scale: number): NodeId =>
      this.of(Op.Div, out.convert(this.unpack(x, scalar), Type.F32), k(scale));
    switch (op) {
      case Op.Pack4x8snorm:
        return quantize(-1, 127);
      case Op.Pack4x8unorm:
        return quantize(0, 255);
      case Op.Pack4xI8:
      case Op.Pack4xU8:
        return this.pack(x);
      case Op.Pack4xI8Clamp:
        return this.pack(this.clamp(x, -128, 127));
      case Op.Pack4xU8Clamp:
        return this.pack(this.of(Op.Min, x, k(255)));
      case Op.Unpack4x8snorm:
        return this.of(Op.Max, normalize(Type.I32, 127), k(-1));
      case Op.Unpack4x8unorm:
        return normalize(Type.U32, 255);
      case Op.Unpack4xI8:
      case Op.Unpack4xU8:
        return this.unpack(x, scalarOf(type));
      default:
        return undefined;
    }
  }

  private byteShifts(...counts: number[]): NodeId {
    const { out } = this;
    return out.composite(
      BYTES,
      counts.map((count) => out.constant(Type.U32, count)),
    );
  }

  private pack(bytes: NodeId): NodeId {
    const low = this.mask(this.out.convert(bytes, Type.U32), 255);
    return this.combineLanes(Op.Or, this.of(Op.ShiftLeft, low, this.byteShifts(0, 8, 16, 24)));
  }

  private unpack(word: NodeId, scalar: Type): NodeId {
    const atTop = this.of(Op.ShiftLeft, this.out.unary(Op.Splat, BYTES, word), this.byteShifts(24, 16, 8, 0));
    return this.shift(Op.ShiftRight, this.out.convert(atTop, scalar), 24);
  }
}

// Replaces what the dialect lacks, and guards what it leaves undefined, after the optimiser has had its say.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Flag } from '../../../assembly/shared/stream';
import {
  isFloat,
  isInteger,
  isScalar,
  isVector,
  Kind,
  scalarOf,
  Type,
  withScalar,
} from '../../../assembly/shared/types';
import { everyScalar } from '../../ir/constants';
import { OP_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import { Rewriter } from '../rewriter';
import { Formulas } from './formulas';

/** The largest floats that the integer types hold. */
const LARGEST_I32 = 2147483520;
const LARGEST_U32 = 4294967040;

export function expandOperations(module: Module, isEs100: boolean): Module {
  return new Expander(module, isEs100).run();
}

class Expander {
  private readonly rewriter: Rewriter;
  private readonly formulas: Formulas;
  /** By signature. */
  private readonly helpers = new Map<string, NodeId>();
  private readonly signedSizes: Int32Array;
  private functionEnd = 0;

  constructor(
    private readonly module: Module,
    private readonly isEs100: boolean,
  ) {
    this.signedSizes = new Int32Array(module.nodeCount + 1);
    this.rewriter = new Rewriter(module);
    this.formulas = new Formulas(this.rewriter.out);
  }

  run(): Module {
    const { module } = this;
    for (let node = 1; node <= module.nodeCount; node++) {
      if (scalarOf(module.type(node)) === Type.F16 && !has(module.op(node), Trait.Constant))
        this.rewriter.refuse(node, 'GLSL ES has no f16');
    }
    return this.rewriter.run((node) => {
      const op = module.op(node);
      if (op === Op.Function) this.declareHelpers(node);
      if (op === Op.Override) return this.defaultOf(node);
      if (!has(op, Trait.Pure | Trait.Calculates)) return undefined;
      const expanded = this.isLong(node, op) ? this.long(node, op) : this.short(node, op);
      return expanded && this.rewriter.out.name(expanded, module.name(node));
    });
  }

  private defaultOf(override: NodeId): NodeId {
    const [value] = this.rewriter.operands(override);
    const name = this.module.name(override);
    return value || this.rewriter.refuse(override, `GLSL ES has no overrides, and '${name}' has no value`);
  }

  private isLong(node: NodeId, op: Op): boolean {
    const { module } = this;
    if (op === Op.Div || op === Op.Rem) {
      if (!this.needsGuard(node) || !isInteger(module.type(node))) return false;
      return !everyScalar(module, module.operand(node, 1), (divisor) => divisor !== 0 && divisor !== -1);
    }
    const isLongPacking = has(op, Trait.Packing) && OP_NAMES[op].includes('4x');
    return (
      isLongPacking ||
      [
        Op.QuantizeToF16,
        Op.FrexpFraction,
        Op.FrexpExponent,
        Op.CountLeadingZeros,
        Op.CountTrailingZeros,
        Op.CountOneBits,
        Op.FirstLeadingBit,
        Op.FirstTrailingBit,
        Op.ReverseBits,
        Op.Ldexp,
        Op.ExtractBits,
        Op.InsertBits,
        Op.Dot4U8Packed,
        Op.Dot4I8Packed,
      ].includes(op)
    );
  }

  /** Only GLSL is written as ES 1.00, and it promises nothing in the edge cases. */
  private needsGuard(node: NodeId): boolean {
    return !this.isEs100 && !(this.module.flags(node) & Flag.Unguarded);
  }

  private signatureOf(node: NodeId): string {
    const { module } = this;
    return `${module.op(node)} ${module.operands(node).map((operand) => module.type(operand))}`;
  }

  private declareHelpers(fn: NodeId): void {
    const { module } = this;
    const { out } = this.rewriter;
    const { flags, span } = out;
    this.functionEnd = module.nextMarker(fn);
    out.flags = Flag.Unguarded;
    for (let node = fn; node < this.functionEnd; node++) {
      const op = module.op(node);
      if (!this.isLong(node, op) || this.helpers.has(this.signatureOf(node))) continue;
      out.span = module.span(node);
      this.helpers.set(this.signatureOf(node), out.declare(Op.Function, module.type(node), OP_NAMES[op]));
      const parameters = module
        .operands(node)
        .map((operand, i) => out.declare(Op.Param, module.type(operand), 'xyzw'[i]));
      out.endFunction(this.formulas.long(op, module.type(node), parameters));
    }
    out.flags = flags;
    out.span = span;
  }

  /** Outside a function, where a call is no constant expression, it is spelled out. */
  private long(node: NodeId, op: Op): NodeId | undefined {
    const { module, rewriter } = this;
    const helper = node < this.functionEnd && this.helpers.get(this.signatureOf(node));
    if (!helper) return this.formulas.long(op, module.type(node), rewriter.operands(node));
    return rewriter.out.emit(Op.Call, module.type(node), [helper, ...rewriter.operands(node)]);
  }

  private short(node: NodeId, op: Op): NodeId | undefined {
    const { module, rewriter, formulas } = this;
    const { out } = rewriter;
    const type = module.type(node);
    const operand = (index: number): NodeId => rewriter.copyOf(module.operand(node, index));
    switch (op) {
      case Op.Element:
      case Op.Index:
        return this.withIndexInRange(node);
      case Op.Select:
        return formulas.select(operand(0), operand(1), operand(2));
      case Op.Extract:
      case Op.Swizzle: {
        const size = this.signedSizes[module.operand(node, 0)];
        return size ? this.signedSize(node, [size]) : undefined;
      }
      case Op.TextureDimensions:
      case Op.TextureNumLayers:
        return this.signedSize(node, rewriter.operands(node));
      case Op.Convert: {
        const size = this.signedSizes[module.operand(node, 0)];
        return size ? out.convert(size, scalarOf(type)) : this.guardedConversion(node, type);
      }
      case Op.Rem:
        return isFloat(type) || this.isEs100 || (scalarOf(type) === Type.I32 && this.needsGuard(node))
          ? formulas.remainder(operand(0), operand(1))
          : undefined;
      case Op.Mod:
        if (out.type(operand(0)) === type) return undefined;
        return out.apply(op, out.unary(Op.Splat, type, operand(0)), operand(1));
      case Op.And:
      case Op.Or:
        if (!isVector(type) || scalarOf(type) !== Type.Bool) return undefined;
        return formulas.byLane(type, rewriter.operands(node), (x, y) => out.apply(op, x, y));
      case Op.Xor:
        return scalarOf(type) === Type.Bool ? out.apply(Op.NotEqual, operand(0), operand(1)) : undefined;
      case Op.Min:
      case Op.Max:
        if (!this.isEs100 || !isInteger(type)) return undefined;
        return formulas.byLane(type, rewriter.operands(node), (x, y) =>
          formulas.select(y, x, out.apply(op === Op.Min ? Op.Less : Op.Greater, x, y)),
        );
      case Op.ShiftLeft:
      case Op.ShiftRight:
        if (!this.needsGuard(node) || everyScalar(module, module.operand(node, 1), (count) => count < 32))
          return undefined;
        return out.apply(op, operand(0), formulas.mask(operand(1), 31));
      case Op.Abs:
        return scalarOf(type) === Type.U32 ? operand(0) : undefined;
      case Op.Saturate:
        return formulas.clamp(operand(0), 0, 1);
      case Op.ModfFraction:
        return out.apply(Op.Sub, operand(0), out.apply(Op.Trunc, operand(0)));
      case Op.Clamp:
        if (isFloat(type) || this.hasOrderedBounds(node)) return undefined;
        return out.apply(Op.Min, out.apply(Op.Max, operand(0), operand(1)), operand(2));
      case Op.Fma:
        return out.apply(Op.Add, out.apply(Op.Mul, operand(0), operand(1)), operand(2));
      case Op.Dot:
        return isInteger(type) ? formulas.dot(operand(0), operand(1)) : undefined;
      case Op.All:
      case Op.Any:
        return isScalar(out.type(operand(0))) ? operand(0) : undefined;
      default:
        return undefined;
    }
  }

  /** A texture's size is signed in GLSL, and most users convert the IR's. */
  private signedSize(node: NodeId, operands: NodeId[]): NodeId {
    const { module, rewriter } = this;
    this.signedSizes[node] = rewriter.copy(node, withScalar(module.type(node), Type.I32), operands);
    return rewriter.out.convert(this.signedSizes[node], Type.U32);
  }

  private hasOrderedBounds(clamp: NodeId): boolean {
    const { module } = this;
    const [, low, high] = module.operands(clamp);
    return everyScalar(module, low, (least) => everyScalar(module, high, (most) => least <= most));
  }

  private guardedConversion(node: NodeId, type: Type): NodeId | undefined {
    const { module, rewriter } = this;
    const value = module.operand(node, 0);
    if (!isInteger(type) || !isFloat(module.type(value)) || !this.needsGuard(node)) return undefined;
    const [low, high] = scalarOf(type) === Type.I32 ? [-(2 ** 31), LARGEST_I32] : [0, LARGEST_U32];
    return rewriter.out.convert(this.formulas.clamp(rewriter.copyOf(value), low, high), scalarOf(type));
  }

  /** A constant index out of range does not compile. WebGL clamps any other, so this one gets the same. */
  private withIndexInRange(node: NodeId): NodeId | undefined {
    const { module, rewriter } = this;
    const index = module.operand(node, 1);
    if (module.op(index) !== Op.Const) return undefined;
    const base = module.operand(node, 0);
    const info = module.types.get(module.type(base));
    const count = module.types.countOf(info.kind === Kind.Pointer ? info.element : module.type(base));
    const value = module.scalarValue(index);
    if (value >= 0 && value < count) return undefined;
    const nearest = rewriter.out.constant(Type.I32, value < 0 ? 0 : count - 1);
    return rewriter.copy(node, undefined, [rewriter.copyOf(base), nearest]);
  }
}

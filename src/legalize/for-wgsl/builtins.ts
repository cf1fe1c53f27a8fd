// Spells out the operations that GLSL has and WGSL lacks.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { columnsOf, matrixOf, scalarOf, TextureFlag, Type, withScalar } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { TextureType } from '../../ir/types';
import type { Emitter } from '../emitter';
import { Rewriter } from '../rewriter';
import { Barriers, isBarrier, strongCompareExchange } from './synchronization';

const INFINITY_BITS = 0x7f800000;

export function expandBuiltins(module: Module, isRobust: boolean): Module {
  const rewriter = new Rewriter(module);
  const { out } = rewriter;
  let barriers: Barriers | undefined;
  const inverses: NodeId[] = [];
  for (const node of module.nodesOf(Op.Inverse)) inverses[module.type(node)] ??= defineInverse(out, module.type(node));

  return rewriter.run((node) => {
    const op = module.op(node);
    if (op === Op.TextureLoad && isRobust) return fetchOrZero(rewriter, node);
    if (has(op, Trait.Texture)) return roundLayer(rewriter, node);
    if (isBarrier(op)) {
      barriers ??= new Barriers(rewriter);
      return barriers.expand(node);
    }
    const type = module.type(node);
    const a = rewriter.copyOf(module.operandCount(node) > 0 ? module.operand(node, 0) : 0);
    const b = rewriter.copyOf(module.operandCount(node) > 1 ? module.operand(node, 1) : 0);
    switch (op) {
      case Op.Mod:
        return out.apply(Op.Sub, a, out.apply(Op.Mul, b, out.apply(Op.Floor, out.apply(Op.Div, a, b))));
      case Op.OuterProduct:
        return out.construct(type, (i) => out.apply(Op.Mul, a, out.extract(b, i)));
      case Op.MatrixCompMult:
        return out.construct(type, (i) => out.apply(Op.Mul, out.extract(a, i), out.extract(b, i)));
      case Op.SubgroupAllEqual: {
        const number = out.type(a) === Type.Bool ? out.convert(a, Type.U32) : a;
        return out.apply(Op.SubgroupAll, out.apply(Op.Equal, number, out.apply(Op.SubgroupBroadcastFirst, number)));
      }
      case Op.AtomicCompareExchangeWeak:
        return strongCompareExchange(rewriter, node);
      case Op.Inverse:
        return out.binary(Op.Call, type, inverses[type], a);
      case Op.IsNan:
      case Op.IsInf: {
        // By the bits, since WGSL may assume that a comparison never meets either.
        const words = withScalar(type, Type.U32);
        const magnitude = out.apply(Op.And, out.unary(Op.Bitcast, words, a), out.filled(words, 0x7fffffff));
        return out.apply(op === Op.IsNan ? Op.Greater : Op.Equal, magnitude, out.filled(words, INFINITY_BITS));
      }
      default:
        return undefined;
    }
  });
}

/** The adjugate over the determinant. */
function defineInverse(out: Emitter, type: Type): NodeId {
  const size = columnsOf(type);
  const fn = out.declare(Op.Function, type, `inverse${size}`);
  const matrix = out.declare(Op.Param, type, 'm');
  const at = (column: number, row: number): NodeId => out.extract(out.extract(matrix, column), row);
  const cofactor = (column: number, row: number): NodeId => {
    const other = (i: number, skipped: number): number => (i < skipped ? i : i + 1);
    let minor = size === 2 ? at(1 - column, 1 - row) : undefined;
    if (minor === undefined) {
      const smaller = matrixOf(scalarOf(type), size - 1, size - 1);
      const rest = out.construct(smaller, (i) =>
        out.construct(out.types.elementOf(smaller), (j) => at(other(i, column), other(j, row))),
      );
      minor = out.unary(Op.Determinant, scalarOf(type), rest);
    }
    return (column + row) % 2 ? out.apply(Op.Negate, minor) : minor;
  };
  const adjugate = out.construct(type, (i) => out.construct(out.types.elementOf(type), (j) => cofactor(j, i)));
  const scale = out.apply(Op.Div, out.constant(scalarOf(type), 1), out.unary(Op.Determinant, scalarOf(type), matrix));
  out.endFunction(out.apply(Op.Mul, adjugate, scale));
  return fn;
}

/** Out of bounds, WebGL gives zero, and WebGPU may give any texel. */
function fetchOrZero(rewriter: Rewriter, node: NodeId): NodeId {
  const { out } = rewriter;
  const [texture, coordinates, ...rest] = rewriter.operands(node);
  const { flags } = out.types.get(out.type(texture)) as TextureType;
  const hasLevels = !(flags & (TextureFlag.Multisampled | TextureFlag.Storage));
  const last = rest[rest.length - 1];
  const isBelow = (value: NodeId, query: Op, ...operands: NodeId[]): NodeId => {
    const unsigned = out.convert(value, Type.U32);
    return out.apply(Op.Less, unsigned, out.emit(query, out.type(unsigned), [texture, ...operands]));
  };
  const tests = [
    out.unary(Op.All, Type.Bool, isBelow(coordinates, Op.TextureDimensions, ...(hasLevels ? [last] : []))),
  ];
  if (flags & TextureFlag.Arrayed) tests.push(isBelow(rest[0], Op.TextureNumLayers));
  if (!(flags & TextureFlag.Storage) && last !== out.zero(out.type(last)))
    tests.push(isBelow(last, hasLevels ? Op.TextureNumLevels : Op.TextureNumSamples));
  const texel = rewriter.copy(node);
  return out.apply(
    Op.Select,
    out.zero(out.type(texel)),
    texel,
    tests.reduce((all, test) => out.apply(Op.And, all, test)),
  );
}

/** A sample's layer is a whole number in WGSL. */
function roundLayer(rewriter: Rewriter, node: NodeId): NodeId | undefined {
  const { module, out } = rewriter;
  const { flags } = module.types.get(module.type(module.operand(node, 0))) as TextureType;
  if (!has(module.op(node), Trait.Samples) || !(flags & TextureFlag.Arrayed)) return undefined;
  const operands = rewriter.operands(node);
  operands[3] = out.convert(out.apply(Op.Floor, out.apply(Op.Add, operands[3], out.float(0.5))), Type.I32);
  return rewriter.copy(node, module.type(node), operands);
}

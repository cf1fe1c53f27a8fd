// Spells out the operations that GLSL has and WGSL lacks.
import { Op } from '../../../assembly/shared/ops';
import { columnsOf, matrixOf, scalarOf, Type, withScalar } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { Emitter } from '../emitter';
import { Rewriter } from '../rewriter';
import { Barriers, isBarrier, strongCompareExchange } from './synchronization';

const INFINITY_BITS = 0x7f800000;

export function expandBuiltins(module: Module): Module {
  const rewriter = new Rewriter(module);
  const { out } = rewriter;
  let barriers: Barriers | undefined;
  const inverses: NodeId[] = [];
  for (const node of module.nodesOf(Op.Inverse)) inverses[module.type(node)] ??= defineInverse(out, module.type(node));

  return rewriter.run((node) => {
    const op = module.op(node);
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

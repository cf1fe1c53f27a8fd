// With only the capabilities of SPV_KHR_16bit_storage, an f16 may be loaded, stored and converted, and nothing else.
// The optimiser also makes constants, shuffles and phis of them. Those hold the same numbers as f32 instead.
import { Op } from '../../../assembly/shared/ops';
import { Kind, Space, scalarOf, Type, withScalar } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import { Rewriter } from '../rewriter';

export function widenHalves(module: Module): Module {
  const rewriter = new Rewriter(module);
  const { out } = rewriter;
  const isHalf = (node: NodeId): boolean => node > 0 && scalarOf(module.type(node)) === Type.F16;
  const as = (scalar: Type, node: NodeId): NodeId =>
    isHalf(node) ? out.convert(rewriter.copyOf(node), scalar) : rewriter.copyOf(node);
  const widened = (type: Type): Type => {
    const info = out.types.get(type);
    if (info.kind === Kind.Pointer && info.space === Space.Function)
      return out.types.pointer(widened(info.element), info.space, info.access);
    return scalarOf(type) === Type.F16 ? withScalar(type, Type.F32) : type;
  };
  return rewriter.run((node) => {
    const op = module.op(node);
    const type = module.type(node);
    const operands = module.operands(node);
    if (op === Op.Convert && isHalf(operands[0])) return as(scalarOf(type), operands[0]);
    if (op === Op.Convert || (widened(type) === type && !operands.some(isHalf))) return undefined;
    if (op === Op.Load) return out.load(rewriter.copyOf(operands[0]));
    if (op === Op.Store) {
      const pointer = rewriter.copyOf(operands[0]);
      return out.store(pointer, as(scalarOf(out.pointee(pointer)), operands[1]));
    }
    const wide = operands.map((operand) => as(Type.F32, operand));
    return rewriter.copy(node, widened(type), wide);
  });
}

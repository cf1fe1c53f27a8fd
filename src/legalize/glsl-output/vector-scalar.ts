// NVIDIA's OpenGL driver 387.92 miscompiles the sum of a float vector and a scalar, and a vector that is constructed
// from nothing but a scalar product or quotient. This does all three on vectors.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isFloat, isScalar, isVector, lanesOf, scalarOf, Type, vectorOf } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import { Rewriter } from '../rewriter';

export function vectorizeVectorScalar(module: Module): Module {
  const lanes = findWidenedProducts(module);
  const rewriter = new Rewriter(module);
  const { out } = rewriter;
  const vectors = new Int32Array(module.nodeCount + 1);

  const widen = (value: NodeId, count: number): NodeId => {
    if (!isScalar(module.type(value))) return rewriter.copyOf(value);
    const type = vectorOf(module.type(value), count);
    if (vectors[value]) return lanes[value] === count ? vectors[value] : out.unary(Op.Swizzle, type, vectors[value], 0);
    const source = unconverted(module, value);
    if (vectors[source]) return out.convert(widen(source, count), scalarOf(type));
    const scalar = rewriter.copyOf(value);
    return has(module.op(value), Trait.Constant)
      ? out.composite(type, new Array(count).fill(scalar))
      : out.unary(Op.Splat, type, scalar);
  };
  const onVectors = (node: NodeId, count: number): NodeId =>
    out.apply(module.op(node), ...module.operands(node).map((operand) => widen(operand, count)));

  return rewriter.run((node) => {
    const count = lanesOf(module.type(node));
    if (module.op(node) === Op.Splat) return out.name(widen(module.operand(node, 0), count), module.name(node));
    if (isVectorSum(module, node)) return out.name(onVectors(node, count), module.name(node));
    if (!lanes[node]) return undefined;
    vectors[node] = onVectors(node, lanes[node]);
    return out.name(out.extract(vectors[node], 0), module.name(node));
  });
}

const isVectorSum = (module: Module, node: NodeId): boolean =>
  module.op(node) === Op.Add && isVector(module.type(node)) && isFloat(module.type(node));

/** A constructor converts its argument, so `ivec2(int(a * b))` is the pattern too. */
const unconverted = (module: Module, value: NodeId): NodeId =>
  module.op(value) === Op.Convert ? module.operand(value, 0) : value;

/** For each scalar product or quotient that becomes a vector, the most lanes that a user wants. */
function findWidenedProducts(module: Module): Uint8Array {
  const lanes = new Uint8Array(module.nodeCount + 1);
  for (let node = module.nodeCount; node > 0; node--) {
    const widens = module.op(node) === Op.Splat || isVectorSum(module, node);
    const count = widens ? lanesOf(module.type(node)) : lanes[node];
    if (count === 0) continue;
    for (const operand of module.operands(node)) {
      const source = unconverted(module, operand);
      const isProduct = module.op(source) === Op.Mul || module.op(source) === Op.Div;
      if (isProduct && module.type(source) === Type.F32) lanes[source] = Math.max(lanes[source], count);
    }
  }
  return lanes;
}

// Questions about a module's constants.
import { Op } from '../../assembly/shared/ops';
import { isVector } from '../../assembly/shared/types';
import type { Module } from './module';
import type { NodeId } from './node';

/** An undefined value may as well be zero. */
export function isZero(module: Module, node: NodeId): boolean {
  const op = module.op(node);
  if (op === Op.Composite) return module.operands(node).every((element) => isZero(module, element));
  return op === Op.Zero || op === Op.Undef || (op === Op.Const && module.immediate(node) === 0);
}

/** The one scalar in every lane of a constant vector, or else the node itself. */
export function unsplat(module: Module, node: NodeId): NodeId {
  if (module.op(node) !== Op.Composite || !isVector(module.type(node))) return node;
  const first = module.operand(node, 0);
  for (let i = module.operandCount(node) - 1; i > 0; i--) if (module.operand(node, i) !== first) return node;
  return first;
}

/** Whether the node is a constant, and each scalar in it passes the test. */
export function everyScalar(module: Module, node: NodeId, test: (value: number) => boolean): boolean {
  const op = module.op(node);
  if (op === Op.Composite) return module.operands(node).every((element) => everyScalar(module, element, test));
  return op === Op.Const ? test(module.scalarValue(node)) : isZero(module, node) && test(0);
}

import { is, Node, operandCount, opOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';

/** Roughly what a node adds to written code, where an operator with one more operand is 1. */
export function weightOf(node: Node): i32 {
  if (opOf(node) === Op.Load) return 0;
  if (opOf(node) === Op.Exit) return operandCount(node);
  return is(node, Trait.Access | Trait.Broadcasts | Trait.Comparison) ? 1 : 1 + (operandCount(node) >> 1);
}

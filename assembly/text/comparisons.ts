import { is, Node, operand, opOf, typeOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { isFloat } from '../shared/types';

/** The comparison that is true exactly when the node is false, or `Op.None`. With a NaN, orderings have none. */
export function oppositeOf(node: Node): Op {
  const op = opOf(node);
  if (op === Op.Equal || op === Op.NotEqual) return op === Op.Equal ? Op.NotEqual : Op.Equal;
  if (!is(node, Trait.Comparison) || isFloat(typeOf(operand(node, 0)))) return Op.None;
  if (op === Op.Less || op === Op.GreaterEqual) return op === Op.Less ? Op.GreaterEqual : Op.Less;
  return op === Op.Greater ? Op.LessEqual : Op.Greater;
}

import { declares } from '../ir/attributes';
import { nextAtModuleLevel } from '../ir/control-flow';
import { NONE, Node, operand, operandCount, opOf } from '../ir/nodes';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';

/** Whether an override takes its value from others, since its default is an expression and the host gave it none. */
export function followsOthers(node: Node): bool {
  return operandCount(node) > 0 && opOf(operand(node, 0)) !== Op.Const && !declares(node, Attribute.Value);
}

/** The override after `node` at module level; from `NONE`, the first. */
export function nextOverride(node: Node): Node {
  do node = nextAtModuleLevel(node);
  while (node !== NONE && opOf(node) !== Op.Override);
  return node;
}

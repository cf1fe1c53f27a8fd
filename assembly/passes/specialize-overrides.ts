// Replaces the overrides that the host has given values, and folds the module-level expressions that use them.
// An override stays declared, with its value as the default, so a pipeline that still names it is valid.

import { attributeOf, hasAttribute } from '../ir/attributes';
import { isConstant, scalarConstant } from '../ir/constants';
import { nextAtModuleLevel } from '../ir/control-flow';
import { remove, replaceUses } from '../ir/edit';
import { fold } from '../ir/evaluate';
import {
  appendOperand,
  immediateOf,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  truncateOperands,
  typeOf,
} from '../ir/nodes';
import { lengthNodeOf, setArrayLength, typeLimit } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';
import { Type } from '../shared/types';
import { SideTable } from '../support/side-table';

const values = new SideTable();

export function specializeOverrides(): bool {
  return specialize(false);
}

/** As creating a pipeline does. */
export function specializeWithDefaults(): bool {
  return specialize(true);
}

function specialize(takesDefaults: bool): bool {
  let progress = false;
  values.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    const value = opOf(node) === Op.Override ? givenValue(node, takesDefaults) : fold(node);
    if (value === NONE) continue;
    values[node] = value;
    replaceUses(node, value);
    truncateOperands(node, 0);
    if (opOf(node) === Op.Override) appendOperand(node, value);
    else remove(node);
    progress = true;
  }
  for (let type = Type.FirstInTable; type < typeLimit(); type++) {
    const length = values[lengthNodeOf(type)];
    if (length !== NONE) setArrayLength(type, immediateOf(length), NONE);
  }
  return progress;
}

function givenValue(node: Node, takesDefault: bool): Node {
  const attributes = immediateOf(node);
  if (hasAttribute(attributes, Attribute.Value))
    return scalarConstant(typeOf(node), attributeOf(attributes, Attribute.Value));
  return takesDefault && operandCount(node) > 0 && isConstant(operand(node, 0)) ? operand(node, 0) : NONE;
}
